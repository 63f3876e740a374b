//! The gate of stage 1: where the replicas end.

use super::{
    Change, Findings, Rule,
    change::{View, by_partition, disk_names, final_counts, open_brokers, repeated},
    gauge::{Gauge, over_ceiling},
    intent, racks,
};
use crate::{
    cluster::{Cluster, DiskState},
    message::Field,
    msg,
    request::{DiskRole, Freedom, Goal},
};

pub struct Allocation<'a> {
    /// In running order. A wave may use the space that earlier ones free.
    pub waves: Vec<Vec<Change<'a>>>,
    /// Partitions that don't exist yet.
    pub created: Vec<Change<'a>>,
    /// The bytes on each disk afterwards, as the broker table will state them.
    pub used: &'a [u64],
}

pub fn allocation(cluster: &Cluster, goal: &Goal, allocation: &Allocation) -> Findings {
    let mut findings = Findings::default();
    let changes = allocation.waves.iter().flatten().chain(&allocation.created);
    let views = changes.clone().map(|&c| View::new(cluster, goal, c));
    let ends = by_partition(cluster, changes.copied());
    for (ix, end) in cluster.partition_ixs().zip(ends) {
        let seats = cluster[ix].seats();
        let view = View::new(cluster, goal, (ix, end.unwrap_or(&seats)));
        if view.freedom() != Freedom::Frozen {
            factor(view, &mut findings);
            vacated(view, &mut findings);
            intent::pins(view, &mut findings);
        }
    }
    for view in views.clone() {
        distinct(view, &mut findings);
        eligible(view, &mut findings);
        intent::only_with_cause(view, &mut findings);
        intent::in_sync(view, &mut findings);
    }
    let counts = final_counts(cluster, views.clone());
    disks(cluster, goal, allocation, &mut findings);
    brokers(cluster, goal, views.clone(), &counts, &mut findings);
    racks::check(Rule::Racks, cluster, goal, views, &counts, &mut findings);
    findings
}

fn factor(view: View, findings: &mut Findings) {
    let wanted = view.goal.partitions[view.ix.index()].factor;
    if view.to.len() != usize::from(wanted) {
        findings.fail(Rule::Factor, || {
            let (partition, count) = (view.name(), view.to.len());
            msg!(
                "check-wrong-count",
                partition = partition,
                count = count,
                wanted = wanted
            )
        });
    }
}

fn vacated(view: View, findings: &mut Findings) {
    for &disk in view.to {
        if view.goal.disks[disk.index()] == DiskRole::Vacate {
            findings.fail(Rule::Vacated, || {
                let disk = view.cluster.disk_name(disk);
                msg!("check-left-behind", partition = view.name(), disk = disk)
            });
        }
    }
}

fn distinct(view: View, findings: &mut Findings) {
    if let Some(broker) = repeated(view.brokers()) {
        findings.fail(Rule::Distinct, || {
            msg!(
                "check-broker-twice",
                partition = view.name(),
                broker = view.id(broker)
            )
        });
    }
}

fn eligible(view: View, findings: &mut Findings) {
    let View { cluster, goal, .. } = view;
    for disk in view.new_disks() {
        let broker = cluster[disk].broker;
        let named = || {
            goal.pins.contains_key(&view.ix) || goal.successors.values().any(|&own| own == broker)
        };
        let works = cluster[disk].state == DiskState::Online && !cluster[broker].dead;
        if !works || goal.disks[disk.index()] != DiskRole::Open && !named() {
            findings.fail(Rule::Eligible, || {
                msg!(
                    "check-closed-disk",
                    partition = view.name(),
                    disk = cluster.disk_name(disk)
                )
            });
        }
    }
}

/// The ceiling wave by wave, the broker table's figures, and the bytes copied.
fn disks(cluster: &Cluster, goal: &Goal, allocation: &Allocation, findings: &mut Findings) {
    let mut gauge = Gauge::new(cluster, goal.ceiling);
    let mut copied = 0;
    for wave in &allocation.waves {
        for view in wave.iter().map(|&change| View::new(cluster, goal, change)) {
            for disk in view.new_disks() {
                gauge.add(disk, view.before.size);
                copied += view.before.size;
            }
            for replica in view.leaving() {
                gauge.free(replica.disk, replica.size);
            }
        }
        gauge.settle(Rule::Ceiling, None, findings);
        gauge.release();
    }
    gauge.conclude(Rule::Ceiling, findings);
    let over: Vec<_> = over_ceiling(cluster, goal.ceiling).collect();
    if !over.is_empty() {
        findings.warn(Rule::Ceiling, || {
            let disks = disk_names(cluster, over);
            msg!(
                "check-over-beforehand",
                disks = disks,
                ceiling = goal.ceiling
            )
        });
    }
    for (disk, &stated) in cluster.disk_ixs().zip(allocation.used) {
        if gauge.used(disk) != stated {
            findings.fail(Rule::Sizes, || {
                let (stated, real) = (Field::Bytes(stated), Field::Bytes(gauge.used(disk)));
                msg!(
                    "check-used-differs",
                    disk = cluster.disk_name(disk),
                    stated = stated,
                    real = real
                )
            });
        }
    }
    copied_bytes(cluster, goal, copied, findings);
}

fn copied_bytes(cluster: &Cluster, goal: &Goal, copied: u64, findings: &mut Findings) {
    findings.figures(
        Rule::Sizes,
        msg!("check-copied", copied = Field::Bytes(copied)),
    );
    if !cluster.has_sizes {
        findings.skip(Rule::Sizes, || msg!("check-no-sizes"));
    }
    match goal.max_move {
        Some(_) if !cluster.has_sizes => findings.skip(Rule::Budget, || msg!("check-no-sizes")),
        Some(most) if copied > most => findings.fail(Rule::Budget, || {
            msg!(
                "check-copies-too-much",
                copied = Field::Bytes(copied),
                most = Field::Bytes(most)
            )
        }),
        _ => {}
    }
}

/// The replica counts of the brokers that receive any.
fn brokers<'a>(
    cluster: &Cluster,
    goal: &Goal,
    views: impl Iterator<Item = View<'a>>,
    counts: &[usize],
    findings: &mut Findings,
) {
    let mut receives = vec![false; counts.len()];
    for broker in views.flat_map(View::new_brokers) {
        receives[broker.index()] = true;
    }
    let open = open_brokers(cluster, goal);
    let of_open = counts.iter().zip(open).filter(|(_, open)| *open);
    let (total, open) = of_open.fold((0, 0), |(total, n), (count, _)| (total + count, n + 1));
    let mean = total.div_ceil(open.max(1));
    for broker in cluster
        .broker_ixs()
        .filter(|broker| receives[broker.index()])
    {
        let (id, count) = (cluster[broker].id, counts[broker.index()]);
        if count > 2 * mean {
            findings.warn(Rule::Spread, || {
                msg!("check-piled-up", broker = id, count = count, mean = mean)
            });
        }
        if let Some(most) = goal.max_replicas.filter(|&most| count > most as usize) {
            findings.fail(Rule::Budget, || {
                msg!(
                    "check-too-many-replicas",
                    broker = id,
                    count = count,
                    most = most as usize
                )
            });
        }
    }
}
