//! Small clusters written as grids, and runs through the gates.

use reseat::{
    cluster::{
        Broker, BrokerIx, Cluster, Disk, DiskIx, Leader, LogDir, Partition, PartitionIx, RackIx,
        Replica, Topic, TopicIx,
    },
    failure::Failure,
    message::Lang,
    pipeline::{self, Loaded, Outcome, Run},
    plan::{Blocked, Plan},
    request::{Assignment, Place, Request},
    units::GB,
};
use std::sync::Arc;

/// Brokers 1, 2, … with disks `/d1`, `/d2`, … of 100 GB. `racks` has a letter for each, or `-`.
pub fn brokers(racks: &str, disks: usize) -> Cluster {
    let mut cluster = Cluster {
        has_sizes: true,
        ..Cluster::default()
    };
    cluster.racks = racks
        .chars()
        .filter(|&rack| rack != '-')
        .map(String::from)
        .collect();
    cluster.racks.sort();
    cluster.racks.dedup();
    for (id, rack) in (1..).zip(racks.chars()) {
        let rack = cluster
            .racks
            .binary_search(&rack.to_string())
            .ok()
            .map(RackIx::from);
        cluster.brokers.push(Broker {
            id,
            rack,
            ..Broker::default()
        });
        cluster.disks.extend((1..=disks).map(|number| Disk {
            broker: BrokerIx(id - 1),
            path: format!("/d{number}"),
            log_dirs: vec![LogDir {
                path: format!("/d{number}/logs"),
                guessed: false,
            }],
            capacity: Some(100 * GB),
            ..Disk::default()
        }));
    }
    cluster
}

pub trait Grid {
    /// Adds a topic, in order of name. Each row is a partition's brokers, on their first disks.
    fn topic(self, name: &str, gb: u64, rows: &[&[u32]]) -> Self;
    fn partition(&mut self, size: u64, seats: &[DiskIx]);
    /// Fills the broker's disks with other data up to `gb`.
    fn filled(self, broker: u32, gb: u64) -> Self;
    fn grid(&self, topic: &str) -> Vec<Vec<u32>>;
    /// For each broker, the replicas that it holds and the partitions that it leads.
    fn counts(&self) -> (Vec<usize>, Vec<usize>);
    fn levels(&self) -> Vec<f64>;
}

impl Grid for Cluster {
    fn topic(mut self, name: &str, gb: u64, rows: &[&[u32]]) -> Self {
        self.topics.push(Topic {
            name: name.into(),
            configs: Some(Default::default()),
            ..Topic::default()
        });
        for row in rows {
            let first_disk = |&id| {
                self.disks_of(self.broker_by_id(id).unwrap())
                    .next()
                    .unwrap()
            };
            let seats: Vec<_> = row.iter().map(first_disk).collect();
            self.partition(gb * GB, &seats);
        }
        self
    }

    fn partition(&mut self, size: u64, seats: &[DiskIx]) {
        let topic = TopicIx::from(self.topics.len() - 1);
        let replica = |&disk: &DiskIx| Replica {
            broker: self[disk].broker,
            disk,
            size,
            log_dir: 0,
            in_sync: Some(true),
        };
        self.partitions.push(Partition {
            topic,
            number: self.partitions_of(topic).len() as u32,
            size,
            replicas: seats.iter().map(replica).collect(),
            leader: Leader::Broker(self[seats[0]].broker),
            ..Partition::default()
        });
        seats.iter().for_each(|&disk| self[disk].used += size);
    }

    fn filled(mut self, broker: u32, gb: u64) -> Self {
        for disk in self.disks_of(self.broker_by_id(broker).unwrap()) {
            self[disk].used = gb * GB;
        }
        self
    }

    fn grid(&self, topic: &str) -> Vec<Vec<u32>> {
        let row = |partition: PartitionIx| {
            self[partition]
                .replicas
                .iter()
                .map(|replica| self[replica.broker].id)
                .collect()
        };
        self.partitions_of(self.topic_by_name(topic).unwrap())
            .map(row)
            .collect()
    }

    fn counts(&self) -> (Vec<usize>, Vec<usize>) {
        let (mut held, mut led) = (vec![0; self.brokers.len()], vec![0; self.brokers.len()]);
        for partition in &self.partitions {
            led[partition.replicas[0].broker.index()] += 1;
            partition
                .replicas
                .iter()
                .for_each(|replica| held[replica.broker.index()] += 1);
        }
        (held, led)
    }

    fn levels(&self) -> Vec<f64> {
        self.disks
            .iter()
            .map(|disk| 100.0 * disk.used as f64 / disk.capacity.unwrap() as f64)
            .collect()
    }
}

/// A request from the JSON that a saved project holds.
#[macro_export]
macro_rules! request {
    ($($json:tt)*) => {
        serde_json::from_value::<reseat::request::Request>(serde_json::json!({ $($json)* })).unwrap()
    };
}

pub fn assignment(topic: &str, partition: u32, places: &str) -> Assignment {
    let replicas = places
        .split(',')
        .filter(|place| !place.is_empty())
        .map(|place| place.parse::<Place>().unwrap())
        .collect();
    Assignment {
        topic: topic.into(),
        partition,
        replicas,
    }
}

pub fn loaded(cluster: &Cluster) -> Loaded {
    Loaded {
        cluster: Arc::new(cluster.clone()),
        ..pipeline::load(
            reseat::input::print::files(&brokers("-", 1).topic("t", 1, &[&[1]])),
            &Default::default(),
        )
        .unwrap()
    }
}

pub fn run(cluster: &Cluster, request: &Request) -> Run {
    pipeline::run(&loaded(cluster), request, &mut |_| {})
}

pub struct Planned {
    pub plan: Plan,
    pub after: Cluster,
    pub copied: u64,
    pub warnings: Vec<String>,
    pub run: Run,
}

impl Planned {
    pub fn warns(&self, id: &str) -> bool {
        self.run
            .evidence
            .warnings
            .iter()
            .any(|warning| warning.id == id)
    }
}

#[track_caller]
pub fn passed(run: Run) -> Planned {
    let Some(planned) = run.planned() else {
        panic!("no plan: {:?}", run.outcome);
    };
    Planned {
        plan: planned.plan.clone(),
        after: planned.plan.apply(planned.cluster),
        copied: planned
            .schedule
            .batches
            .iter()
            .map(|batch| batch.bytes)
            .sum(),
        warnings: run
            .evidence
            .warnings
            .iter()
            .map(|warning| warning.text(Lang::En))
            .collect(),
        run,
    }
}

#[track_caller]
pub fn planned(cluster: &Cluster, request: &Request) -> Planned {
    passed(run(cluster, request))
}

#[track_caller]
pub fn blocked(cluster: &Cluster, request: &Request) -> Blocked {
    match run(cluster, request).outcome {
        Outcome::Blocked(blocked) => *blocked,
        other => panic!("not blocked: {other:?}"),
    }
}

#[track_caller]
pub fn failure(cluster: &Cluster, request: &Request) -> Failure {
    match run(cluster, request).outcome {
        Outcome::Failed(failure) => failure,
        other => panic!("no failure: {other:?}"),
    }
}

/// The request fails with a message that has each of these.
#[track_caller]
pub fn assert_refused(cluster: &Cluster, request: &Request, words: &[&str]) {
    let text = failure(cluster, request).to_string();
    assert!(words.iter().all(|word| text.contains(word)), "{text}");
}

pub fn spread(counts: &[usize]) -> usize {
    counts.iter().max().unwrap() - counts.iter().min().unwrap()
}
