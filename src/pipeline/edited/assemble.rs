//! Turns records into the cluster before the change, and the plan that they spell out.

use super::{
    disks::{Hardware, hardware},
    records::{Record, Records},
};
use crate::{
    check::MergedRow,
    cluster::{Cluster, Partition, PartitionIx, Replica, Seats, Topic, TopicIx},
    failure::Failure,
    input::Options,
    message::Field,
    msg,
    plan::{Cause, Move, Plan},
};
use std::collections::BTreeMap;

pub(super) struct Assembled {
    pub cluster: Cluster,
    pub plan: Plan,
    /// One for each record, by partition.
    pub rows: Vec<MergedRow>,
    /// What a plain raise raises to.
    pub factor: Option<u16>,
}

/// `brokers` is what the broker table gives, if there is one.
pub(super) fn assemble(
    mut records: Records,
    brokers: Option<Cluster>,
    options: &Options,
) -> Result<Assembled, Failure> {
    let mut hardware = hardware(&records, brokers, &options.suffix())?;
    records
        .records
        .sort_by(|a, b| (&a.topic, a.number).cmp(&(&b.topic, b.number)));
    hardware.cluster.has_sizes = has_sizes(&records.records)?;
    let raised = records
        .records
        .iter()
        .filter(|r| !r.added.is_empty() && !records.is_extended);
    let factor = usual_length(raised.map(|record| record.before.len() + record.added.len()));
    let mut waves = BTreeMap::<u32, Vec<Move>>::new();
    let mut rows = Vec::new();
    for record in &records.records {
        let partition = add_partition(&mut hardware, record);
        let to = final_seats(&hardware, record)?;
        if to != hardware.cluster[partition].seats() {
            let usual = if records.is_extended {
                Cause::Manual
            } else {
                Cause::Raise
            };
            waves.entry(record.wave.max(1)).or_default().push(Move {
                partition,
                to: to.clone(),
                cause: record.cause.unwrap_or(usual),
            });
        }
        rows.push(MergedRow {
            partition,
            size: record.stated_size.or(record.size).unwrap_or(0),
            wanted: factor.map_or(to.len(), |factor| factor.max(record.before.len())),
            marked: record.marked,
            to,
        });
    }
    Ok(Assembled {
        cluster: hardware.cluster,
        plan: Plan {
            waves: waves.into_values().collect(),
            ..Plan::default()
        },
        rows,
        factor: factor.and_then(|factor| factor.try_into().ok()),
    })
}

/// The commonest length, so that one damaged row is the one that gets named.
pub(super) fn usual_length(lengths: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts = BTreeMap::<usize, usize>::new();
    lengths.for_each(|length| *counts.entry(length).or_default() += 1);
    counts
        .into_iter()
        .max_by_key(|&(_, count)| count)
        .map(|(length, _)| length)
}

/// A blank is never taken for zero: if any row has a size, each that gets a new replica needs one.
fn has_sizes(records: &[Record]) -> Result<bool, Failure> {
    let has_sizes = records.iter().any(|record| record.size.is_some());
    let mut blank = records
        .iter()
        .filter(|r| r.size.is_none() && !r.added.is_empty())
        .peekable();
    if has_sizes && blank.peek().is_some() {
        let partitions = Field::list(blank.map(Record::name));
        return Err(Failure::bad_input(msg!(
            "pipeline-no-size",
            partitions = partitions
        )));
    }
    Ok(has_sizes)
}

/// Records come sorted. A partition that is listed twice is added once.
fn add_partition(Hardware { cluster, spots }: &mut Hardware, record: &Record) -> PartitionIx {
    if cluster
        .topics
        .last()
        .is_none_or(|topic| topic.name != record.topic)
    {
        cluster.topics.push(Topic {
            name: record.topic.clone(),
            declared_partitions: record.declared,
            configs: None,
        });
    }
    let (topic, size) = (
        TopicIx::from(cluster.topics.len() - 1),
        record.size.unwrap_or(0),
    );
    if cluster
        .partitions
        .last()
        .is_none_or(|last| (last.topic, last.number) != (topic, record.number))
    {
        let replicas = record.before.iter().map(|site| {
            let (disk, log_dir) = spots[site];
            Replica {
                broker: cluster[disk].broker,
                disk,
                size,
                log_dir,
                in_sync: None,
            }
        });
        let replicas = replicas.collect();
        cluster.partitions.push(Partition {
            topic,
            number: record.number,
            size,
            replicas,
            ..Partition::default()
        });
    }
    PartitionIx::from(cluster.partitions.len() - 1)
}

/// The present replicas less the removed ones, then the new ones, in the given order if any.
fn final_seats(hardware: &Hardware, record: &Record) -> Result<Seats, Failure> {
    let is_present = |id: &u32| record.before.iter().any(|(own, _)| own == id);
    if let Some(&broker) = record.removed.iter().find(|id| !is_present(id)) {
        return Err(Failure::bad_input(msg!(
            "pipeline-removes-absent",
            partition = record.name(),
            broker = broker
        )));
    }
    let kept = record
        .before
        .iter()
        .filter(|(id, _)| !record.removed.contains(id));
    let mut sites: Vec<_> = kept.chain(&record.added).collect();
    if !record.order.is_empty() {
        sites.sort_by_key(|(id, _)| record.order.iter().position(|own| own == id));
        let mut brokers: Vec<_> = sites.iter().map(|(id, _)| *id).collect();
        brokers.dedup();
        if brokers[..] != record.order[..] {
            let (order, brokers) = (Field::list(&record.order), Field::list(brokers));
            let message = msg!(
                "pipeline-order-differs",
                partition = record.name(),
                order = order,
                brokers = brokers
            );
            return Err(Failure::bad_input(message));
        }
    }
    Ok(sites
        .into_iter()
        .map(|site| hardware.spots[site].0)
        .collect())
}
