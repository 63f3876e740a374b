//! Topics and partitions, each replica on its disk, and which partitions can't be planned.

use super::{
    Cases,
    disks::Disks,
    layouts::{METADATA_LOG, id_list},
    take_run, traffic,
};
use crate::{
    cluster::{BrokerIx, Cluster, Hold, Leader, Partition, Replica, Topic, TopicIx},
    failure::Failure,
    input::facts::{Facts, Layout, Log, TopicHeader, TrafficFact},
    message::{Field, Message},
    msg,
};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

struct Builder<'a> {
    cluster: &'a mut Cluster,
    facts: &'a Facts,
    disks: &'a mut Disks,
    brokers: FxHashMap<u32, BrokerIx>,
    /// The logs that no partition has taken yet.
    logs: &'a [Log],
    strays: Cases,
    absent: Cases,
    headers: Cases,
    traffic: Cases,
    conflicts: Cases,
}

pub fn add(
    cluster: &mut Cluster,
    facts: &Facts,
    mut layouts: &[Layout],
    logs: &[Log],
    disks: &mut Disks,
    warnings: &mut Vec<Message>,
) -> Result<(), Failure> {
    cluster.partitions.reserve_exact(layouts.len());
    let mut builder = Builder {
        brokers: cluster.broker_ixs().map(|b| (cluster[b].id, b)).collect(),
        cluster,
        facts,
        disks,
        logs,
        strays: Cases::default(),
        absent: Cases::default(),
        headers: Cases::default(),
        traffic: Cases::default(),
        conflicts: Cases::default(),
    };
    let (mut headers, mut traffic) = (&facts.headers[..], &facts.traffic[..]);
    let mut idle = BTreeSet::new();
    for topic in 0..facts.topic_names.len() as u32 {
        let headers = take_run(&mut headers, |header| header.topic == topic);
        let layouts = take_run(&mut layouts, |layout| layout.key.topic == topic);
        let traffic = take_run(&mut traffic, |fact| fact.topic == topic);
        if !headers.is_empty() || !layouts.is_empty() {
            builder.add_topic(topic, headers, layouts, traffic);
        } else if !traffic.is_empty() {
            idle.insert(&facts.topic_names[topic]);
        }
    }
    builder.add_unlisted(builder.logs);
    builder.conflicts.refuse()?;
    let cases = [
        builder.strays,
        builder.absent,
        builder.headers,
        builder.traffic,
    ];
    warnings.extend(cases.into_iter().filter_map(Cases::message));
    if !idle.is_empty() {
        warnings.push(msg!("input-traffic-unknown", topics = Field::list(idle)));
    }
    Ok(())
}

impl Builder<'_> {
    fn add_topic(
        &mut self,
        name: u32,
        headers: &[TopicHeader],
        layouts: &[Layout],
        traffic: &[TrafficFact],
    ) {
        let topic = self.topic(name, headers, layouts);
        let configs = topic.configs.as_ref();
        let placement = configs.and_then(|all| all.get("confluent.placement.constraints"));
        let hold = if headers.iter().any(|header| header.marked_for_deletion) {
            Some(Hold::MarkedForDeletion)
        } else {
            placement
                .filter(|json| !json.is_empty())
                .map(|_| Hold::Observers)
        };
        let least_factor = layouts.iter().map(|l| l.replicas.len()).min().unwrap_or(0);
        let first = self.cluster.partitions.len();
        for layout in layouts {
            let unlisted = take_run(&mut self.logs, |log| log.key < layout.key);
            self.add_unlisted(unlisted);
            let logs = take_run(&mut self.logs, |log| log.key == layout.key);
            let mut partition = self.partition(layout, logs);
            let is_moving = self.add_other_logs(layout, logs)
                || layout.replicas.len() > least_factor && self.is_catching_up(layout, &partition);
            let lacks_size = self.cluster.has_sizes && logs.iter().all(|log| log.size.is_none());
            let holds = [
                hold,
                layout.hold,
                is_moving.then_some(Hold::Moving),
                (partition.leader == Leader::None).then_some(Hold::NoLeader),
                lacks_size.then_some(Hold::SizeUnknown),
            ];
            partition.hold = holds.into_iter().flatten().next();
            self.cluster.partitions.push(partition);
        }
        let partitions = &mut self.cluster.partitions[first..];
        traffic::add(partitions, &topic, traffic, self.facts, &mut self.traffic);
        self.cluster.topics.push(topic);
    }

    /// Partitions are only ever added, so the highest count is the newest.
    fn topic(&mut self, name: u32, headers: &[TopicHeader], layouts: &[Layout]) -> Topic {
        let name = &self.facts.topic_names[name];
        let counted = headers
            .iter()
            .filter_map(|h| Some((h.partitions?, h.origin)));
        let (least, most) = (
            counted.clone().min_by_key(|c| c.0),
            counted.max_by_key(|c| c.0),
        );
        if let Some((least, most)) = least.zip(most).filter(|(a, b)| a.0 != b.0) {
            self.headers.add(|| {
                msg!(
                    "input-counts-differ",
                    topic = name,
                    first = most.0 as usize,
                    first_at = self.facts.place(most.1),
                    second = least.0 as usize,
                    second_at = self.facts.place(least.1)
                )
            });
        }
        // Numbers run from 0, so a gap shows a missing partition as a count does.
        let numbered = layouts.last().map(|layout| layout.key.number + 1);
        let numbered = numbered.filter(|&count| count as usize > layouts.len());
        Topic {
            name: name.to_owned(),
            declared_partitions: most.map(|(count, _)| count).max(numbered),
            configs: headers.iter().rev().find_map(|h| h.configs.clone()),
        }
    }

    fn partition(&mut self, layout: &Layout, logs: &[Log]) -> Partition {
        let own = logs
            .iter()
            .filter(|log| layout.replicas.contains(&log.broker));
        let largest = own.filter_map(|log| log.size).max();
        let size = largest.or_else(|| logs.iter().filter_map(|log| log.size).max());
        let size = size.unwrap_or(0);
        let replicas = layout.replicas.iter();
        Partition {
            topic: TopicIx::from(self.cluster.topics.len()),
            number: layout.key.number,
            size,
            replicas: replicas
                .map(|&id| self.replica(id, size, layout, logs))
                .collect(),
            leader: match layout.state.as_ref().map(|state| state.leader) {
                Some(None) => Leader::None,
                Some(Some(id)) if layout.replicas.contains(&id) => {
                    Leader::Broker(self.brokers[&id])
                }
                _ => Leader::Unknown,
            },
            ..Partition::default()
        }
    }

    fn replica(&mut self, id: u32, largest: u64, layout: &Layout, logs: &[Log]) -> Replica {
        let broker = self.brokers[&id];
        let isr = layout.state.as_ref().and_then(|state| state.isr.as_ref());
        let in_sync = isr.map(|isr| isr.contains(&id));
        let log = logs.iter().find(|log| log.broker == id && !log.future);
        let place = log.and_then(|log| self.disks.of_log(log));
        let is_led = layout.state.as_ref().is_some_and(|s| s.leader.is_some());
        let may_be_lost = !(is_led && in_sync == Some(true));
        let (disk, log_dir) =
            place.unwrap_or_else(|| (self.disks.without_log(broker, may_be_lost), 0));
        if let (None, Some(other)) = (log, logs.first())
            && self.disks.is_observed(broker)
            && self.disks.without_log(broker, false) == disk
        {
            self.absent.add(|| {
                msg!(
                    "input-log-absent",
                    partition = self.facts.name(layout.key),
                    broker = id,
                    first_at = self.facts.place(layout.origin),
                    second_at = self.facts.place(other.origin)
                )
            });
        }
        let size = log.and_then(|log| log.size).unwrap_or(largest);
        self.disks.hold(disk, size);
        Replica {
            broker,
            disk,
            size,
            log_dir,
            in_sync,
        }
    }

    /// Counts the space of future copies and strays. Tells whether the partition is on the move.
    fn add_other_logs(&mut self, layout: &Layout, logs: &[Log]) -> bool {
        let mut is_moving = false;
        let largest = logs.iter().filter_map(|log| log.size).max();
        for log in logs.iter().filter(|log| log.size.is_some()) {
            if log.future {
                // It will grow to the full size.
                self.hold(&Log {
                    size: largest,
                    ..*log
                });
                is_moving = true;
            } else if !layout.replicas.contains(&log.broker) {
                self.hold(log);
                let both = || stray(layout, log, self.facts);
                if self.facts.kind(layout.origin).is_observed() {
                    self.strays.add(|| msg!("input-stray", both = both()));
                } else {
                    self.conflicts
                        .add(|| msg!("input-stray-conflict", both = both()));
                }
                // A replica gone here and new there has moved between the two commands.
                is_moving |= layout.replicas.iter().any(|id| {
                    self.disks.is_observed(self.brokers[id]) && logs.iter().all(|l| l.broker != *id)
                });
            }
        }
        is_moving
    }

    /// Tools before 2.6 show a reassignment only as a longer list with a live replica behind.
    fn is_catching_up(&self, layout: &Layout, partition: &Partition) -> bool {
        let is_behind = |r: &Replica| r.in_sync == Some(false) && !self.cluster[r.broker].dead;
        !layout.shows_moves && partition.replicas.iter().any(is_behind)
    }

    fn add_unlisted(&mut self, logs: &[Log]) {
        for same in logs.chunk_by(|a, b| a.key == b.key) {
            same.iter().for_each(|log| self.hold(log));
            if &self.facts.topic_names[same[0].key.topic] != METADATA_LOG {
                let name = self.facts.name(same[0].key);
                self.cluster.unlisted_partitions.push(name);
            }
        }
    }

    fn hold(&mut self, log: &Log) {
        if let Some((disk, _)) = self.disks.of_log(log) {
            self.disks.hold(disk, log.size.unwrap_or(0));
        }
    }
}

fn stray(layout: &Layout, log: &Log, facts: &Facts) -> Message {
    msg!(
        "input-layout-and-log",
        partition = facts.name(layout.key),
        replicas = id_list(&layout.replicas),
        first_at = facts.place(layout.origin),
        broker = log.broker,
        second_at = facts.place(log.origin)
    )
}
