//! Uneven disks, replicas and leaders.

use super::{
    Finding, Fix,
    Severity::{Info, Warning},
    about,
    brokers::level,
    partitions_where,
};
use crate::{
    cluster::{BrokerIx, Cluster, Leader},
    message::Message,
    msg,
    units::Percent,
};

/// Between the fullest and the emptiest disk.
const UNEVEN_LEVELS: Percent = Percent::whole(10);
/// Between the most and the fewest, as a share of the mean.
const UNEVEN_COUNTS: Percent = Percent::whole(20);

pub fn findings(cluster: &Cluster) -> Vec<Option<Finding>> {
    let replicas = cluster.partitions.iter().flat_map(|p| &p.replicas);
    let replicas = uneven_counts(cluster, replicas.map(|replica| replica.broker));
    let leaders = cluster.partitions.iter().filter(|p| p.hold.is_none());
    let leaders = leaders.filter_map(|partition| partition.replicas.first());
    let leaders = uneven_counts(cluster, leaders.map(|replica| replica.broker));
    let can_reorder = cluster.partitions.iter().any(|p| p.replicas.len() > 1);
    vec![
        uneven_disks(cluster),
        replicas.map(|range| {
            Finding::new(Info, msg!("health-uneven-replicas", range = range))
                .fixed_by(Fix::Rebalance)
        }),
        leaders.filter(|_| can_reorder).map(|range| {
            let message = msg!("health-uneven-leaders", range = range);
            Finding::new(Info, message).fixed_by(Fix::BalanceLeaders)
        }),
        not_preferred(cluster),
    ]
}

fn uneven_disks(cluster: &Cluster) -> Option<Finding> {
    let disks = cluster.disk_ixs().filter(|_| cluster.has_sizes);
    let levels = disks.filter_map(|ix| Some((level(cluster, ix)?, ix)));
    let ((low, emptiest), (high, fullest)) = (levels.clone().min()?, levels.max()?);
    (high.millionths() - low.millionths() > UNEVEN_LEVELS.millionths()).then(|| {
        let message = msg!(
            "health-uneven-disks",
            low = low,
            emptiest = cluster.disk_name(emptiest),
            high = high,
            fullest = cluster.disk_name(fullest)
        );
        let on_fullest =
            partitions_where(cluster, |p| p.replicas.iter().any(|r| r.disk == fullest));
        let finding = Finding::new(Warning, message).concerning(on_fullest);
        finding.fixed_by(Fix::Rebalance)
    })
}

/// The range over live brokers, if it is wide.
fn uneven_counts(cluster: &Cluster, items: impl Iterator<Item = BrokerIx>) -> Option<Message> {
    let mut counts = vec![0; cluster.brokers.len()];
    items.for_each(|broker| counts[broker.index()] += 1);
    let live = counts.iter().zip(&cluster.brokers).filter(|(_, b)| !b.dead);
    let live = live.map(|(&count, broker): (&usize, _)| (count, broker.id));
    let ((low, fewest), (high, most)) = (live.clone().min()?, live.clone().max()?);
    let mean = live.clone().map(|(count, _)| count).sum::<usize>() / live.count();
    ((high - low) as u64 > UNEVEN_COUNTS.of(mean as u64).max(2)).then(|| {
        msg!(
            "health-range",
            low = low,
            fewest = fewest,
            high = high,
            most = most
        )
    })
}

fn not_preferred(cluster: &Cluster) -> Option<Finding> {
    let found = partitions_where(cluster, |partition| {
        let preferred = partition
            .replicas
            .first()
            .filter(|r| r.in_sync == Some(true));
        let others_lead = |own| matches!(partition.leader, Leader::Broker(leader) if leader != own);
        partition.hold.is_none() && preferred.is_some_and(|replica| others_lead(replica.broker))
    });
    about(cluster, Info, found, |count, names| {
        msg!("health-not-preferred", count = count, partitions = names)
    })
}
