//! What one file may hold, and what it may be called.

use super::{Findings, Replay, Rule, Written};
use crate::{
    cluster::{BrokerIx, Cluster, PartitionIx, TopicIx},
    message::{Field, Message},
    msg,
    request::{Request, Strategy, Throttle},
};
use std::collections::{BTreeMap, BTreeSet};

/// The most characters in a topic's config value.
const LONGEST_THROTTLE_LIST: usize = 32_767;
const LONGEST_FILE_NAME: usize = 255;

/// A file that has just been replayed.
struct File<'a> {
    cluster: &'a Cluster,
    partitions: &'a [PartitionIx],
    replay: &'a Replay<'a>,
}

pub(super) fn file_size(
    cluster: &Cluster,
    request: &Request,
    name: &str,
    partitions: &[PartitionIx],
    replay: &Replay,
    findings: &mut Findings,
) {
    let file = File {
        cluster,
        partitions,
        replay,
    };
    let split = request.strategy != Strategy::SingleFile;
    let (count, most) = (partitions.len(), request.max_partitions as usize);
    let faults = [
        (split && count > most).then(|| msg!("check-too-many-entries", count = count, most = most)),
        file.mixed_internal().filter(|_| split),
        file.long_throttle_list()
            .filter(|_| request.throttle != Throttle::Off),
        request
            .max_broker_moves
            .filter(|_| split)
            .and_then(|most| file.busy_broker(most)),
        match request.strategy {
            Strategy::Paced { bytes } => file.too_many_bytes(bytes),
            _ => None,
        },
    ];
    for fault in faults.into_iter().flatten() {
        findings.fail(Rule::FileSize, || {
            msg!("check-in-file", file = name, fault = fault)
        });
    }
}

impl File<'_> {
    fn new_brokers(&self, partition: PartitionIx) -> impl Iterator<Item = BrokerIx> {
        let spots = self.replay.spots(partition).iter();
        let brokers = spots.map(|spot| self.cluster[spot.0].broker);
        brokers.filter(move |&broker| self.cluster[partition].replica_on(broker).is_none())
    }

    fn mixed_internal(&self) -> Option<Message> {
        let mut topics = self
            .partitions
            .iter()
            .map(|&p| &self.cluster[self.cluster[p].topic]);
        let internal = topics.clone().find(|topic| topic.is_internal())?;
        let mixed = topics.any(|topic| !topic.is_internal());
        mixed.then(|| msg!("check-mixed-internal", topic = &internal.name))
    }

    /// A throttle lists `partition:broker,` for each present replica, and for each new one.
    fn long_throttle_list(&self) -> Option<Message> {
        let digits = |number: u32| number.max(1).ilog10() as usize + 1;
        let mut lengths = BTreeMap::<TopicIx, [usize; 2]>::new();
        for &ix in self.partitions {
            let partition = &self.cluster[ix];
            let item =
                |broker: BrokerIx| digits(partition.number) + digits(self.cluster[broker].id) + 2;
            let [leader, follower] = lengths.entry(partition.topic).or_default();
            *leader += partition
                .replicas
                .iter()
                .map(|r| item(r.broker))
                .sum::<usize>();
            *follower += self.new_brokers(ix).map(item).sum::<usize>();
        }
        let too_long = |lists: &[usize; 2]| lists[0].max(lists[1]) - 1 > LONGEST_THROTTLE_LIST;
        let (&topic, _) = lengths.iter().find(|(_, lists)| too_long(lists))?;
        Some(msg!(
            "check-throttle-list",
            topic = &self.cluster[topic].name
        ))
    }

    /// One partition can't be split, so it may exceed this limit and the next on its own.
    fn busy_broker(&self, most: u32) -> Option<Message> {
        let mut loads = BTreeMap::<_, (u32, BTreeSet<_>)>::new();
        for &ix in self.partitions {
            for target in self.new_brokers(ix) {
                let sender = self.cluster[ix].source().map(|source| (source, "out"));
                for side in sender.into_iter().chain([(target, "in")]) {
                    let (copies, partitions) = loads.entry(side).or_default();
                    *copies += 1;
                    partitions.insert(ix);
                }
            }
        }
        let mut loads = loads.into_iter();
        let ((broker, _), (count, _)) = loads.find(|(_, (n, own))| *n > most && own.len() > 1)?;
        let (broker, count, most) = (self.cluster[broker].id, count as usize, most as usize);
        Some(msg!(
            "check-busy-broker",
            broker = broker,
            count = count,
            most = most
        ))
    }

    fn too_many_bytes(&self, most: u64) -> Option<Message> {
        let bytes = |&ix: &PartitionIx| self.new_brokers(ix).count() as u64 * self.cluster[ix].size;
        let copies = self.partitions.iter().map(bytes).filter(|&bytes| bytes > 0);
        let (count, copied) = copies.fold((0, 0), |(count, sum), bytes| (count + 1, sum + bytes));
        (count > 1 && copied > most).then(|| {
            msg!(
                "check-copies-too-much",
                copied = Field::Bytes(copied),
                most = Field::Bytes(most)
            )
        })
    }
}

/// Names are safe in a folder and stay distinct on a file system that ignores case.
pub(super) fn file_names(files: &[Written], findings: &mut Findings) {
    let mut taken = BTreeSet::new();
    for &Written { name, .. } in files {
        let safe = |c: u8| c.is_ascii_alphanumeric() || b"._-~".contains(&c);
        let stem = name.strip_suffix(".json").unwrap_or_default();
        if stem.is_empty() || name.len() > LONGEST_FILE_NAME || !name.bytes().all(safe) {
            findings.fail(Rule::FileNames, || msg!("check-bad-file-name", file = name));
        } else if !taken.insert(name.to_ascii_lowercase()) {
            findings.fail(Rule::FileNames, || {
                msg!("check-file-name-twice", file = name)
            });
        }
    }
}
