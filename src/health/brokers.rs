//! Brokers and disks that are down, idle or full.

use super::{
    Finding, Fix,
    Severity::{self, Critical, Warning},
    partitions_where,
};
use crate::{
    cluster::{BrokerIx, Cluster, DiskIx, DiskState, Leader},
    message::{Field, Message},
    msg,
    units::Percent,
};
use std::cmp::Reverse;

/// A disk within this many points of the ceiling is near it.
const NEAR: Percent = Percent::whole(5);
/// Whatever the ceiling, a disk this full may soon stop its broker.
const ALMOST_FULL: Percent = Percent::whole(90);

#[derive(Clone, Default)]
struct Load {
    replicas: usize,
    in_sync: usize,
    behind: usize,
}

pub fn findings(cluster: &Cluster, ceiling: Percent) -> Vec<Option<Finding>> {
    let mut loads = vec![Load::default(); cluster.brokers.len()];
    for partition in &cluster.partitions {
        for replica in &partition.replicas {
            let load = &mut loads[replica.broker.index()];
            load.replicas += 1;
            load.in_sync +=
                usize::from(replica.in_sync == Some(true) && partition.leader != Leader::None);
            load.behind += usize::from(replica.in_sync == Some(false));
        }
    }
    let is_live = |ix: BrokerIx| !cluster[ix].dead;
    let load = |ix: BrokerIx| &loads[ix.index()];
    let dead = on_brokers(
        cluster,
        Critical,
        |ix| !is_live(ix),
        |count, ids| msg!("health-dead-brokers", count = count, brokers = ids),
    );
    let is_behind = |ix| is_live(ix) && load(ix).behind > 0 && load(ix).in_sync == 0;
    let behind = on_brokers(cluster, Warning, is_behind, |count, ids| {
        msg!("health-brokers-behind", count = count, brokers = ids)
    });
    let is_empty = |ix| is_live(ix) && load(ix).replicas == 0 && !cluster.partitions.is_empty();
    let empty = on_brokers(cluster, Warning, is_empty, |count, ids| {
        msg!("health-empty-brokers", count = count, brokers = ids)
    });
    let mut findings = vec![
        dead.map(healed),
        offline_disks(cluster).map(healed),
        behind,
        empty.map(|finding| finding.fixed_by(Fix::Rebalance)),
    ];
    findings.extend(full_disks(cluster, ceiling));
    findings
}

fn healed(finding: Finding) -> Finding {
    let fix = (!finding.partitions.is_empty()).then_some(Fix::Heal);
    finding.fixed_by(fix)
}

fn on_brokers(
    cluster: &Cluster,
    severity: Severity,
    is_one: impl Fn(BrokerIx) -> bool,
    words: impl FnOnce(usize, Field) -> Message,
) -> Option<Finding> {
    let found: Vec<_> = cluster.broker_ixs().filter(|&ix| is_one(ix)).collect();
    found.first()?;
    let ids = Field::list(found.iter().map(|&ix| cluster[ix].id));
    let partitions = partitions_where(cluster, |p| p.replicas.iter().any(|r| is_one(r.broker)));
    Some(Finding::new(severity, words(found.len(), ids)).concerning(partitions))
}

/// The fullest disks are named first, each with its level.
fn on_disks(
    cluster: &Cluster,
    severity: Severity,
    is_one: impl Fn(DiskIx) -> bool,
    words: impl FnOnce(usize, Field) -> Message,
) -> Option<Finding> {
    let chosen: Vec<_> = cluster.disk_ixs().map(is_one).collect();
    let mut found: Vec<_> = cluster.disk_ixs().filter(|ix| chosen[ix.index()]).collect();
    found.first()?;
    found.sort_by_key(|&ix| Reverse(level(cluster, ix)));
    let name = |&ix: &DiskIx| match level(cluster, ix) {
        Some(level) => format!("{} ({:.1}%)", cluster.disk_name(ix), f64::from(level)),
        None => cluster.disk_name(ix),
    };
    let message = words(found.len(), Field::list(found.iter().map(name)));
    let partitions = partitions_where(cluster, |p| {
        p.replicas.iter().any(|r| chosen[r.disk.index()])
    });
    Some(Finding::new(severity, message).concerning(partitions))
}

/// Of a disk that works.
pub fn level(cluster: &Cluster, ix: DiskIx) -> Option<Percent> {
    let disk = &cluster[ix];
    let works = disk.state == DiskState::Online && !cluster[disk.broker].dead;
    disk.level(disk.used).filter(|_| works)
}

fn offline_disks(cluster: &Cluster) -> Option<Finding> {
    let is_offline = |ix: DiskIx| cluster[ix].state == DiskState::Offline;
    on_disks(cluster, Critical, is_offline, |count, disks| {
        msg!("health-offline-disks", count = count, disks = disks)
    })
}

fn full_disks(cluster: &Cluster, ceiling: Percent) -> [Option<Finding>; 3] {
    let near = Percent::from_millionths(ceiling.millionths().saturating_sub(NEAR.millionths()));
    let between = |low: Percent, high: Percent| {
        move |ix| level(cluster, ix).is_some_and(|level| level > low && level <= high)
    };
    let top = Percent::from_millionths(u32::MAX);
    let findings = [
        on_disks(
            cluster,
            Critical,
            between(ALMOST_FULL, top),
            |count, disks| msg!("health-disks-full", count = count, disks = disks),
        ),
        on_disks(
            cluster,
            Warning,
            between(ceiling, ALMOST_FULL),
            |count, disks| {
                msg!(
                    "health-disks-over",
                    count = count,
                    disks = disks,
                    ceiling = ceiling
                )
            },
        ),
        on_disks(
            cluster,
            Warning,
            between(near, ceiling.min(ALMOST_FULL)),
            |count, disks| {
                msg!(
                    "health-disks-near",
                    count = count,
                    disks = disks,
                    ceiling = ceiling
                )
            },
        ),
    ];
    // Moving data helps only if some disk has room.
    let has_room = cluster
        .disk_ixs()
        .any(|ix| level(cluster, ix).is_some_and(|own| own <= near));
    findings.map(|finding| Some(finding?.fixed_by(has_room.then_some(Fix::Rebalance))))
}
