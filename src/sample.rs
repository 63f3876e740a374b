//! Seeded, made-up clusters: the page's example, and material for tests and benchmarks.

use crate::{
    cluster::{
        Broker, BrokerIx, Cluster, Disk, DiskIx, Leader, LogDir, Partition, RackIx, Replica, Topic,
        TopicIx,
    },
    units::{GB, MB, Percent},
};
use fastrand::Rng;
use std::collections::BTreeMap;

/// A cluster laid out as Kafka would, blind to size. Topic sizes are heavy-tailed.
#[derive(Clone, Debug)]
pub struct Sample {
    pub seed: u64,
    pub partitions: usize,
    pub factor: usize,
    pub brokers: usize,
    /// How many of the brokers, the last ones, hold nothing.
    pub empty_brokers: usize,
    /// 0 for none.
    pub racks: usize,
    /// The relative size of each disk of a broker.
    pub disks: Vec<u64>,
    /// The mean level of the disks that hold data.
    pub fill: Percent,
}

impl Default for Sample {
    fn default() -> Self {
        Self {
            seed: 1,
            partitions: 400,
            factor: 2,
            brokers: 6,
            empty_brokers: 0,
            racks: 3,
            disks: vec![1, 1],
            fill: Percent::whole(40),
        }
    }
}

impl Sample {
    pub fn cluster(&self) -> Cluster {
        let mut rng = Rng::with_seed(self.seed);
        let mut cluster = self.hardware();
        self.add_topics(&mut cluster, &mut rng);
        self.place_replicas(&mut cluster, &mut rng);
        self.size_disks(&mut cluster, &mut rng);
        cluster
    }

    fn hardware(&self) -> Cluster {
        let broker = |index: usize| Broker {
            id: index as u32 + 1,
            host: Some(format!("kafka-{}.example", index + 1)),
            rack: index.checked_rem(self.racks).map(RackIx::from),
            dead: false,
        };
        let disk = |index: usize| {
            let path = format!("/data{}", index % self.disks.len() + 1);
            let log_dir = format!("{path}/kafka-logs");
            Disk {
                broker: BrokerIx::from(index / self.disks.len()),
                log_dirs: vec![LogDir {
                    path: log_dir,
                    guessed: false,
                }],
                path,
                ..Disk::default()
            }
        };
        Cluster {
            racks: ('a'..='z')
                .take(self.racks)
                .map(|c| format!("zone-{c}"))
                .collect(),
            brokers: (0..self.brokers).map(broker).collect(),
            disks: (0..self.brokers * self.disks.len()).map(disk).collect(),
            has_sizes: true,
            ..Cluster::default()
        }
    }

    fn add_topics(&self, cluster: &mut Cluster, rng: &mut Rng) {
        const TEAMS: [&str; 6] = ["orders", "billing", "clicks", "search", "audit", "devices"];
        const KINDS: [&str; 5] = ["events", "changelog", "requests", "metrics", "retry"];
        const WIDTHS: [u32; 12] = [1, 1, 3, 3, 3, 6, 6, 6, 12, 12, 24, 48];
        let mut widths = BTreeMap::new();
        let mut left = self.partitions as u32;
        while left > 0 {
            let width = pick(rng, &WIDTHS).min(left);
            let (team, kind) = (pick(rng, &TEAMS), pick(rng, &KINDS));
            widths.insert(format!("{team}.{kind}.v{}", widths.len() + 1), width);
            left -= width;
        }
        for (name, width) in widths {
            let doublings = rng.u32(0..=4) + rng.u32(0..=4) + rng.u32(0..=4);
            let typical = u64::from(rng.u32(0..5) > 0) * ((10 * MB) << doublings);
            let topic = TopicIx::from(cluster.topics.len());
            cluster
                .partitions
                .extend((0..width).map(|number| Partition {
                    topic,
                    number,
                    size: rng.u64(typical * 3 / 4..=typical * 5 / 4),
                    ..Partition::default()
                }));
            cluster.topics.push(Topic {
                name,
                declared_partitions: Some(width),
                configs: Some([("min.insync.replicas".into(), "1".into())].into()),
            });
        }
    }

    fn place_replicas(&self, cluster: &mut Cluster, rng: &mut Rng) {
        let live = (self.brokers - self.empty_brokers) as u32;
        let mut held = vec![0; self.brokers];
        let mut start = 0;
        for partition in &mut cluster.partitions {
            if partition.number == 0 {
                start = rng.u32(0..live);
            }
            let mut broker = BrokerIx((start + partition.number) % live);
            partition.leader = Leader::Broker(broker);
            while partition.replicas.len() < self.factor {
                let rack = |broker: BrokerIx| cluster.brokers[broker.index()].rack;
                let wants_new_rack = partition.replicas.len() < self.racks.min(live as usize);
                let clashes = |other: &Replica| {
                    other.broker == broker || wants_new_rack && rack(other.broker) == rack(broker)
                };
                if !partition.replicas.iter().any(clashes) {
                    let turn = held[broker.index()] % self.disks.len();
                    let disk = DiskIx::from(broker.index() * self.disks.len() + turn);
                    held[broker.index()] += 1;
                    cluster.disks[disk.index()].used += partition.size;
                    partition.replicas.push(Replica {
                        broker,
                        disk,
                        size: partition.size,
                        log_dir: 0,
                        in_sync: Some(true),
                    });
                }
                broker = BrokerIx(rng.u32(0..live));
            }
        }
    }

    fn size_disks(&self, cluster: &mut Cluster, rng: &mut Rng) {
        let shares = self.disks.iter().sum::<u64>() * (self.brokers - self.empty_brokers) as u64;
        let used: u64 = cluster.disks.iter().map(|disk| disk.used).sum();
        let weighted = cluster.disks.iter().zip(self.disks.iter().cycle());
        let fullest = weighted.map(|(disk, weight)| disk.used / weight).max();
        let for_fill = used / shares / u64::from(self.fill.millionths()) * 1_000_000;
        let unit = for_fill
            .max(fullest.unwrap_or(0) / 9 * 10)
            .div_ceil(GB)
            .max(1)
            * GB;
        for (disk, weight) in cluster.disks.iter_mut().zip(self.disks.iter().cycle()) {
            disk.capacity = Some(unit * weight);
            disk.used += rng.u64(0..=unit * weight / 100);
        }
    }
}

/// Draws a `u32`, as a `usize` would differ between WebAssembly and native code.
fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.u32(0..choices.len() as u32) as usize]
}
