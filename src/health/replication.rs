//! Partitions with too few replicas, or too few that work.

use super::{
    Finding, Fix,
    Severity::{Critical, Info, Warning},
    about, least_in_sync, live_brokers, partitions_where, sound,
};
use crate::{
    cluster::{Cluster, Hold, Partition, PartitionIx, TopicIx},
    msg,
};
use std::collections::{BTreeMap, BTreeSet};

pub fn findings(cluster: &Cluster) -> Vec<Option<Finding>> {
    let least = least_in_sync(cluster);
    vec![
        offline(cluster),
        refusing_writes(cluster, &least),
        under_replicated(cluster),
        single(cluster),
        at_minimum(cluster, &least),
        mixed(cluster),
        sharing_racks(cluster),
        moving(cluster),
    ]
}

/// Whether its list shows its real factor.
fn is_settled(partition: &Partition) -> bool {
    !matches!(partition.hold, Some(Hold::Moving | Hold::MarkedForDeletion))
}

fn offline(cluster: &Cluster) -> Option<Finding> {
    let found = partitions_where(cluster, |p| {
        p.hold != Some(Hold::MarkedForDeletion) && sound(cluster, p).next().is_none()
    });
    about(cluster, Critical, found, |count, names| {
        msg!("health-offline", count = count, partitions = names)
    })
}

fn refusing_writes(cluster: &Cluster, least: &[usize]) -> Option<Finding> {
    let found = partitions_where(cluster, |p| {
        (1..least[p.topic.index()].min(p.replicas.len())).contains(&sound(cluster, p).count())
    });
    let fix = heal(cluster, &found);
    let finding = about(cluster, Critical, found, |count, names| {
        msg!("health-below-min-isr", count = count, partitions = names)
    });
    Some(finding?.fixed_by(fix))
}

fn under_replicated(cluster: &Cluster) -> Option<Finding> {
    let found = partitions_where(cluster, |p| {
        // Observers are out of sync by design.
        let is_usual = is_settled(p) && p.hold != Some(Hold::Observers);
        let is_short = (1..p.replicas.len()).contains(&sound(cluster, p).count());
        is_short && (is_usual || p.replicas.iter().any(|r| cluster.is_lost(r.disk)))
    });
    let fix = heal(cluster, &found);
    let finding = about(cluster, Warning, found, |count, names| {
        msg!("health-under-replicated", count = count, partitions = names)
    });
    Some(finding?.fixed_by(fix))
}

/// A replica that is merely behind catches up by itself.
fn heal(cluster: &Cluster, partitions: &[PartitionIx]) -> Option<Fix> {
    let mut replicas = partitions.iter().flat_map(|&ix| &cluster[ix].replicas);
    replicas
        .any(|r| cluster.is_lost(r.disk))
        .then_some(Fix::Heal)
}

fn single(cluster: &Cluster) -> Option<Finding> {
    let found = partitions_where(cluster, |p| is_settled(p) && p.replicas.len() == 1);
    let finding = about(cluster, Warning, found, |count, names| {
        msg!("health-single-replica", count = count, partitions = names)
    });
    Some(finding?.fixed_by((live_brokers(cluster) > 1).then_some(Fix::Raise(2))))
}

fn at_minimum(cluster: &Cluster, least: &[usize]) -> Option<Finding> {
    let found = partitions_where(cluster, |p| {
        let least = least[p.topic.index()];
        is_settled(p) && least > 1 && p.replicas.len() <= least
    });
    let fix = raise(cluster, &found, |topic| least[topic.index()] + 1);
    let finding = about(cluster, Warning, found, |count, names| {
        msg!("health-at-min-isr", count = count, partitions = names)
    });
    Some(finding?.fixed_by(fix))
}

fn mixed(cluster: &Cluster) -> Option<Finding> {
    let mut highest = vec![0; cluster.topics.len()];
    for partition in cluster.partitions.iter().filter(|p| is_settled(p)) {
        let own = &mut highest[partition.topic.index()];
        *own = partition.replicas.len().max(*own);
    }
    let found = partitions_where(cluster, |p| {
        is_settled(p) && p.replicas.len() < highest[p.topic.index()]
    });
    let fix = raise(cluster, &found, |topic| highest[topic.index()]);
    let finding = about(cluster, Warning, found, |count, names| {
        msg!("health-mixed-factors", count = count, partitions = names)
    });
    Some(finding?.fixed_by(fix))
}

/// Raises those of the partitions' topics for which there are enough brokers.
fn raise(
    cluster: &Cluster,
    partitions: &[PartitionIx],
    factor: impl Fn(TopicIx) -> usize,
) -> Option<Fix> {
    let brokers = live_brokers(cluster);
    let topics: BTreeSet<_> = partitions.iter().map(|&ix| cluster[ix].topic).collect();
    let possible = topics.into_iter().filter(|&topic| factor(topic) <= brokers);
    let factors = possible.map(|topic| (cluster[topic].name.clone(), factor(topic) as u16));
    let factors: BTreeMap<_, _> = factors.collect();
    (!factors.is_empty()).then_some(Fix::RaiseTopics(factors))
}

fn sharing_racks(cluster: &Cluster) -> Option<Finding> {
    let live = cluster.brokers.iter().filter(|broker| !broker.dead);
    let racks = live.filter_map(|b| b.rack).collect::<BTreeSet<_>>().len();
    let found = partitions_where(cluster, |p| {
        let own = p.replicas.iter().filter_map(|r| cluster[r.broker].rack);
        let is_first = |&(at, rack): &(usize, _)| own.clone().take(at).all(|other| other != rack);
        let spread = own.clone().enumerate().filter(is_first).count();
        is_settled(p) && p.hold != Some(Hold::Observers) && spread < own.count().min(racks)
    });
    let finding = about(cluster, Warning, found, |count, names| {
        msg!("health-shared-racks", count = count, partitions = names)
    });
    Some(finding?.fixed_by(Fix::Rebalance))
}

fn moving(cluster: &Cluster) -> Option<Finding> {
    let found = partitions_where(cluster, |p| p.hold == Some(Hold::Moving));
    about(cluster, Info, found, |count, names| {
        msg!("health-moving", count = count, partitions = names)
    })
}
