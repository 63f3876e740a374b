//! Leaves out by name what can't be planned safely, or blocks where leaving it out would be unsafe.

use super::disks::retired_disks;
use crate::{
    cluster::{Cluster, Hold, PartitionIx},
    failure::{Failure, Reason},
    message::{Field, Message},
    msg,
    request::{DiskRole, Freedom, Goal, PartitionGoal, Request},
};
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Obstacle {
    Excluded,
    Held(Hold),
    /// Kafka refuses a list that keeps a dead broker, and may wait for ever for an offline replica.
    LostReplica,
    /// Nothing is left to copy from.
    AllLost,
}

pub fn freeze_unsafe(goal: &mut Goal, cluster: &Cluster, request: &Request) -> Result<(), Failure> {
    let block = |message| Err(Failure::new(Reason::Unsafe, message));
    let mut is_retired = vec![false; cluster.disks.len()];
    for disk in retired_disks(cluster, request)? {
        is_retired[disk.index()] = true;
    }
    if is_retired.contains(&true)
        && let Some(gap) = input_gap(cluster)
    {
        return block(gap);
    }
    let mut left_out = BTreeMap::<Obstacle, Vec<PartitionIx>>::new();
    let mut stranded = left_out.clone();
    let mut can_change_any = false;
    for partition in cluster.partition_ixs() {
        let is_wanted = is_wanted(goal, cluster, partition);
        let Some(obstacle) = obstacle(goal, cluster, partition) else {
            can_change_any |= is_wanted;
            continue;
        };
        let replicas = &cluster[partition].replicas;
        let must_change = goal.pins.contains_key(&partition)
            || goal.rack_pins.contains_key(&partition)
            || replicas
                .iter()
                .any(|replica| is_retired[replica.disk.index()]);
        if must_change && obstacle != Obstacle::Held(Hold::MarkedForDeletion) {
            stranded.entry(obstacle).or_default().push(partition);
        } else if is_wanted {
            left_out.entry(obstacle).or_default().push(partition);
        }
        goal.pins.remove(&partition);
        goal.rack_pins.remove(&partition);
        goal.partitions[partition.index()] = PartitionGoal {
            factor: replicas.len() as u16,
            freedom: Freedom::Frozen,
        };
    }
    let names = |partitions: &[PartitionIx]| Field::list(cluster.partition_names(partitions));
    if let Some((&obstacle, all)) = stranded.first_key_value() {
        return block(msg!(
            "request-stranded",
            count = all.len(),
            partitions = names(all),
            cause = obstacle.message()
        ));
    }
    for (obstacle, all) in left_out {
        let message = msg!(
            "request-left-out",
            count = all.len(),
            partitions = names(&all),
            cause = obstacle.message()
        );
        if !can_change_any && obstacle != Obstacle::Excluded {
            return block(msg!("request-nothing-safe", cause = message));
        }
        goal.warnings.push(message);
    }
    Ok(())
}

/// Why the input visibly lacks partitions, which a drain would leave behind.
fn input_gap(cluster: &Cluster) -> Option<Message> {
    let is_cut = |&topic: &_| {
        let read = cluster.partitions_of(topic).len();
        cluster[topic]
            .declared_partitions
            .is_some_and(|declared| read < declared as usize)
    };
    let cut: Vec<_> = cluster.topic_ixs().filter(is_cut).collect();
    if !cut.is_empty() {
        let topics = Field::list(cut.iter().map(|&topic| &cluster[topic].name));
        Some(msg!("request-drain-cut-off", topics = topics))
    } else if cluster.missing_topics > 0 {
        Some(msg!(
            "request-drain-missing-topics",
            count = cluster.missing_topics
        ))
    } else if !cluster.unlisted_partitions.is_empty() {
        Some(msg!(
            "request-drain-unlisted",
            partitions = Field::list(&cluster.unlisted_partitions)
        ))
    } else {
        None
    }
}

fn is_wanted(goal: &Goal, cluster: &Cluster, partition: PartitionIx) -> bool {
    let (own, replicas) = (
        goal.partitions[partition.index()],
        &cluster[partition].replicas,
    );
    own.freedom > Freedom::Forced
        || usize::from(own.factor) != replicas.len()
        || goal.pins.contains_key(&partition)
        || goal.rack_pins.contains_key(&partition)
        || replicas
            .iter()
            .any(|replica| goal.disks[replica.disk.index()] == DiskRole::Vacate)
}

fn obstacle(goal: &Goal, cluster: &Cluster, partition: PartitionIx) -> Option<Obstacle> {
    let replicas = &cluster[partition].replicas;
    let mut lost = replicas
        .iter()
        .filter(|replica| cluster.is_lost(replica.disk));
    if goal.partitions[partition.index()].freedom == Freedom::Frozen {
        Some(Obstacle::Excluded)
    } else if let Some(hold) = cluster[partition].hold {
        Some(Obstacle::Held(hold))
    } else if !replicas.is_empty() && lost.clone().count() == replicas.len() {
        Some(Obstacle::AllLost)
    } else if goal.pins.contains_key(&partition) {
        None
    } else {
        lost.any(|replica| goal.disks[replica.disk.index()] != DiskRole::Vacate)
            .then_some(Obstacle::LostReplica)
    }
}

impl Obstacle {
    fn message(self) -> Message {
        match self {
            Self::Excluded => msg!("hold-excluded"),
            Self::LostReplica => msg!("hold-lost-replica"),
            Self::AllLost | Self::Held(Hold::NoLeader) => msg!("hold-no-leader"),
            Self::Held(Hold::Moving) => msg!("hold-moving"),
            Self::Held(Hold::MarkedForDeletion) => msg!("hold-deleted"),
            Self::Held(Hold::Observers) => msg!("hold-observers"),
            Self::Held(Hold::OrderUnknown) => msg!("hold-order-unknown"),
            Self::Held(Hold::SizeUnknown) => msg!("hold-size-unknown"),
        }
    }
}
