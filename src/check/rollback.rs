//! The rollback files, run in reverse, restore replicas, their order and their known log dirs.

use super::{Findings, Replay, Rule, Status, Written, parse};
use crate::{
    cluster::{Cluster, PartitionIx, Replica},
    msg,
};
use rustc_hash::FxHashSet;

/// `contents` holds the partitions of each file, and `replay` has run them all.
pub(super) fn check(
    cluster: &Cluster,
    files: &[Written],
    contents: &[Vec<PartitionIx>],
    mut replay: Replay,
    findings: &mut Findings,
) {
    let mut refusals = Findings::default();
    for (file, partitions) in files.iter().zip(contents).rev() {
        let name = format!("rollback/{}", file.name);
        let entries = file.rollback.map(|json| parse(&name, json, &mut refusals));
        let effect = replay.run(&name, &entries.unwrap_or_default(), &mut refusals);
        let marked: FxHashSet<_> = file.irreversible.iter().collect();
        let own: FxHashSet<_> = partitions.iter().collect();
        for &(_, partition) in effect.accepted.iter().filter(|(_, p)| !own.contains(p)) {
            findings.fail(Rule::Rollback, || {
                let partition = cluster.partition_name(partition);
                msg!("check-undoes-another", file = &name, partition = partition)
            });
        }
        for partition in partitions {
            let name = || cluster.partition_name(*partition);
            if marked.contains(partition) && is_irreversible(cluster, *partition, &replay) {
                findings.warn(Rule::Rollback, || {
                    msg!("check-irreversible", partition = name())
                });
            } else if !is_restored(cluster, *partition, &replay) {
                findings.fail(Rule::Rollback, || {
                    msg!("check-not-restored", partition = name())
                });
            }
        }
    }
    // Going back may well cross the ceiling: a disk may have started above it.
    let refused = refusals.tallies().filter(|(rule, _)| *rule != Rule::Peak);
    for (_, tally) in refused.filter(|(_, tally)| tally.status == Status::Fail) {
        findings.fail(Rule::Rollback, || tally.examples[0].clone());
    }
}

fn is_restored(cluster: &Cluster, partition: PartitionIx, replay: &Replay) -> bool {
    let (before, now) = (&cluster[partition].replicas, replay.spots(partition));
    before.len() == now.len()
        && before.iter().zip(now).all(|(replica, &spot)| {
            let same_place = (replica.disk, replica.log_dir) == spot;
            let same_broker = replica.broker == cluster[spot.0].broker;
            same_place || same_broker && !has_known_dir(cluster, partition, replica)
        })
}

fn has_known_dir(cluster: &Cluster, partition: PartitionIx, replica: &Replica) -> bool {
    !cluster[replica.disk].log_dirs.is_empty() && cluster.can_name_log_dir(partition)
}

/// It left a place that is gone, or only a log dir that the input does not name.
fn is_irreversible(cluster: &Cluster, partition: PartitionIx, replay: &Replay) -> bool {
    let now = replay.seats(partition);
    let mut left = cluster[partition]
        .replicas
        .iter()
        .filter(|r| !now.contains(&r.disk));
    let is_gone = |replica: &Replica| cluster.is_lost(replica.disk);
    left.clone().any(is_gone) || left.next().is_some() && is_restored(cluster, partition, replay)
}
