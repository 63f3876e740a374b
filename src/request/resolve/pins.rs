//! The user's own replica lists.

use super::disks::disks_at;
use crate::{
    cluster::{Cluster, DiskIx, PartitionIx},
    failure::Failure,
    message::Message,
    msg,
    request::{DiskRole, Freedom, Goal, PartitionGoal, Pin, Place, Request},
};
use std::collections::BTreeSet;

/// `asked` is the factor that the request gives each topic.
pub fn add_assignments(
    goal: &mut Goal,
    cluster: &Cluster,
    request: &Request,
    asked: &[Option<u16>],
    floors: Option<&[u16]>,
) -> Result<(), Failure> {
    let mut assigned = Vec::new();
    for assignment in &request.assignments {
        let Some(partition) = cluster.partition_by_name(&assignment.topic, assignment.partition)
        else {
            let name = format!("{}-{}", assignment.topic, assignment.partition);
            return Err(Failure::bad_param(msg!(
                "pin-unknown-partition",
                partition = name
            )));
        };
        assigned.push((partition, goal.partitions[partition.index()].factor));
        pin(goal, cluster, floors, partition, &assignment.replicas)?;
    }
    if request.allow_mixed_factors {
        return Ok(());
    }
    let factor_of = |partition: PartitionIx| goal.partitions[partition.index()].factor;
    let mut checked = BTreeSet::new();
    for (partition, expected) in assigned {
        let (topic, length) = (cluster[partition].topic, factor_of(partition));
        let present = cluster[partition]
            .replicas
            .iter()
            .map(|replica| replica.broker);
        let is_lock = goal.pins[&partition]
            .iter()
            .map(|pin| pin.broker)
            .eq(present);
        if length == expected || is_lock || !checked.insert((topic, length)) {
            continue;
        }
        let name = cluster.partition_name(partition);
        let fault = match asked[topic.index()] {
            Some(_) => Some(msg!(
                "pin-wrong-length",
                partition = name,
                length = length,
                factor = expected
            )),
            None => cluster
                .partitions_of(topic)
                .find(|&other| factor_of(other) != length)
                .map(|other| {
                    let other = cluster.partition_name(other);
                    msg!(
                        "pin-mixed-factors",
                        partition = name,
                        length = length,
                        other = other
                    )
                }),
        };
        if let Some(fault) = fault {
            return Err(Failure::bad_param(fault));
        }
    }
    Ok(())
}

pub fn pin(
    goal: &mut Goal,
    cluster: &Cluster,
    floors: Option<&[u16]>,
    partition: PartitionIx,
    places: &[Place],
) -> Result<(), Failure> {
    let fail = |cause: Message| {
        let partition = cluster.partition_name(partition);
        Failure::bad_param(msg!("pin-fault", partition = partition, cause = cause))
    };
    if let Some(fault) = length_fault(cluster, floors, partition, places.len()) {
        return Err(fail(fault));
    }
    let mut pins: Vec<Pin> = Vec::new();
    for place in places {
        let pin = resolve(goal, cluster, partition, place).map_err(fail)?;
        if pins.iter().any(|other| other.broker == pin.broker) {
            return Err(fail(msg!("pin-repeated-broker", broker = place.broker)));
        }
        pins.push(pin);
    }
    goal.partitions[partition.index()] = PartitionGoal {
        factor: pins.len() as u16,
        freedom: Freedom::Forced,
    };
    match goal.pins.insert(partition, pins) {
        Some(_) => Err(fail(msg!("pin-twice"))),
        None => Ok(()),
    }
}

fn length_fault(
    cluster: &Cluster,
    floors: Option<&[u16]>,
    partition: PartitionIx,
    length: usize,
) -> Option<Message> {
    let (present, brokers) = (cluster[partition].replicas.len(), cluster.brokers.len());
    if length == 0 {
        Some(msg!("pin-empty"))
    } else if length > brokers {
        Some(msg!(
            "request-above-broker-count",
            factor = length,
            brokers = brokers
        ))
    } else if length >= present {
        None
    } else if let Some(floors) = floors {
        let least = floors[cluster[partition].topic.index()];
        (length < least.into()).then(|| msg!("pin-below-min-isr", length = length, least = least))
    } else {
        Some(msg!(
            "request-needs-allow-lower",
            present = present,
            factor = length
        ))
    }
}

fn resolve(
    goal: &Goal,
    cluster: &Cluster,
    partition: PartitionIx,
    place: &Place,
) -> Result<Pin, Message> {
    let disks = disks_at(cluster, place).map_err(|failure| failure.message)?;
    let broker = cluster[disks[0]].broker;
    let present = cluster[partition]
        .replica_on(broker)
        .map(|replica| replica.disk);
    let may_hold = |disk: DiskIx| match goal.disks[disk.index()] {
        DiskRole::Vacate => false,
        _ if present == Some(disk) => !cluster.is_lost(disk),
        DiskRole::Open => present.is_none() || cluster.can_change_disk(partition, broker),
        DiskRole::Closed => false,
    };
    if cluster[broker].dead {
        return Err(msg!("pin-dead-broker", broker = place.broker));
    }
    if !disks.iter().copied().any(may_hold) {
        return Err(msg!("pin-closed-place", place = place.to_string()));
    }
    Ok(Pin {
        broker,
        disk: place.path.is_some().then_some(disks[0]),
    })
}
