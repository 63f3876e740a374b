//! What the loss of any one broker or rack would do.

use super::{
    Finding, Fix, Severity::Warning, about, least_in_sync, live_brokers, partitions_where, sound,
};
use crate::{
    cluster::{Cluster, Partition, PartitionIx, RackIx, Replica},
    message::Field,
    msg,
};
use std::{cmp::Reverse, collections::BTreeMap, fmt::Display};

pub fn findings(cluster: &Cluster) -> Vec<Option<Finding>> {
    let mut findings = vec![of_broker(cluster)];
    if cluster.racks.len() > 1 {
        findings.extend([of_rack(cluster), writes_after_rack(cluster)]);
    }
    findings
}

fn of_broker(cluster: &Cluster) -> Option<Finding> {
    let (found, brokers) = dependants(cluster, |replica| Some(cluster[replica.broker].id));
    let fix = raise_singles(cluster, &found);
    let finding = about(cluster, Warning, found, |count, names| {
        msg!(
            "health-broker-loss",
            count = count,
            partitions = names,
            brokers = brokers
        )
    });
    Some(finding?.fixed_by(fix))
}

fn of_rack(cluster: &Cluster) -> Option<Finding> {
    let rack = |replica: &Replica| cluster[replica.broker].rack.map(|ix| &cluster[ix]);
    let (found, racks) = dependants(cluster, rack);
    let is_crowded = found
        .iter()
        .any(|&ix| sound(cluster, &cluster[ix]).count() > 1);
    let fix = raise_singles(cluster, &found).or(is_crowded.then_some(Fix::Rebalance));
    let finding = about(cluster, Warning, found, |count, names| {
        msg!(
            "health-rack-loss",
            count = count,
            partitions = names,
            racks = racks
        )
    });
    Some(finding?.fixed_by(fix))
}

/// The partitions whose sound replicas are all in one place, and how many each place has.
fn dependants<P: Ord + Display>(
    cluster: &Cluster,
    place_of: impl Fn(&Replica) -> Option<P>,
) -> (Vec<PartitionIx>, Field) {
    let sole_place = |partition: &Partition| {
        let mut places = sound(cluster, partition).map(&place_of);
        let first = places.next()?;
        places.all(|other| other == first).then_some(first)?
    };
    let mut counts = BTreeMap::<_, usize>::new();
    let mut found = Vec::new();
    for ix in cluster.partition_ixs() {
        if let Some(place) = sole_place(&cluster[ix]) {
            *counts.entry(place).or_default() += 1;
            found.push(ix);
        }
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    let places = counts
        .iter()
        .map(|(place, count)| format!("{place} ({count})"));
    (found, Field::list(places))
}

fn raise_singles(cluster: &Cluster, partitions: &[PartitionIx]) -> Option<Fix> {
    let has_singles = partitions.iter().any(|&ix| cluster[ix].replicas.len() == 1);
    (has_singles && live_brokers(cluster) > 1).then_some(Fix::Raise(2))
}

/// Partitions that outlast any one broker, and would stay online but refuse writes without a rack.
fn writes_after_rack(cluster: &Cluster) -> Option<Finding> {
    let least = least_in_sync(cluster);
    let found = partitions_where(cluster, |partition| {
        let (least, sound) = (least[partition.topic.index()], sound(cluster, partition));
        let racks = sound.map(|replica| cluster[replica.broker].rack);
        let left = |lost: RackIx| racks.clone().filter(|&rack| rack != Some(lost)).count();
        racks.clone().count() > least
            && racks
                .clone()
                .flatten()
                .any(|r| (1..least).contains(&left(r)))
    });
    about(cluster, Warning, found, |count, names| {
        msg!("health-rack-loss-writes", count = count, partitions = names)
    })
}
