//! A small cluster, plans for it, and its snapshots.

use reseat::{
    cluster::{Cluster, DiskIx, Leader, Partition, PartitionIx, Replica, Topic},
    output::{self, Document, Manifest, OutputFile, Planned},
    plan::{Cause, Move, Plan},
    request::{Goal, Request, Strategy},
    sample::Sample,
    schedule::schedule,
    units::GB,
};

/// Brokers 1 to 3 with two disks of 100 GB each, so disks 0 and 1 are broker 1's. Topics `a` and
/// `b` have one partition of 30 GB each, on disks 0 and 2, and on disks 2 and 4.
pub fn cluster() -> Cluster {
    let hardware = Sample {
        partitions: 0,
        brokers: 3,
        ..Sample::default()
    };
    let mut cluster = hardware.cluster();
    for disk in &mut cluster.disks {
        (disk.capacity, disk.used) = (Some(100 * GB), 0);
    }
    for (index, name) in ["a", "b"].into_iter().enumerate() {
        cluster.topics.push(Topic {
            name: name.into(),
            declared_partitions: Some(1),
            configs: Some(Default::default()),
        });
        cluster.partitions.push(Partition {
            topic: index.into(),
            size: 30 * GB,
            ..Partition::default()
        });
    }
    moved(&moved(&cluster, 0, &[0, 2]), 1, &[2, 4])
}

/// The cluster with one partition on these disks.
pub fn moved(cluster: &Cluster, partition: u32, disks: &[u32]) -> Cluster {
    let (mut after, ix) = (cluster.clone(), PartitionIx(partition));
    let size = cluster[ix].size;
    for old in &cluster[ix].replicas {
        after[old.disk].used -= old.size;
    }
    let replica = |&disk: &u32| Replica {
        broker: cluster[DiskIx(disk)].broker,
        disk: DiskIx(disk),
        size,
        log_dir: 0,
        in_sync: Some(true),
    };
    disks.iter().for_each(|&d| after[DiskIx(d)].used += size);
    after[ix].replicas = disks.iter().map(replica).collect();
    after[ix].leader = Leader::Broker(after[ix].replicas[0].broker);
    after
}

pub fn with_config(cluster: &Cluster, key: &str, value: &str) -> Cluster {
    let mut after = cluster.clone();
    after.topics[0].configs = Some([(key.into(), value.into())].into());
    after
}

pub fn request() -> Request {
    Request {
        strategy: Strategy::PerTopic,
        rebalance: true,
        ..Request::default()
    }
}

/// Everything that a plan writes. Each move, a partition and its disks, is a wave of its own.
pub struct Written {
    pub files: Vec<OutputFile>,
    pub manifest: Manifest,
}

impl Written {
    pub fn new(cluster: &Cluster, request: &Request, moves: &[(u32, &[u32])]) -> Self {
        let wave = |&(partition, disks): &(u32, &[u32])| {
            vec![Move {
                partition: PartitionIx(partition),
                to: disks.iter().copied().map(DiskIx).collect(),
                cause: Cause::Manual,
            }]
        };
        let plan = Plan {
            waves: moves.iter().map(wave).collect(),
            ..Plan::default()
        };
        let planned = Planned {
            cluster,
            request,
            goal: &Goal::new(cluster, request).unwrap(),
            plan: &plan,
            schedule: &schedule(cluster, request, &plan).unwrap(),
        };
        let batches = planned.schedule.batches.iter();
        let documents: Vec<_> = batches.map(|b| Document::new(cluster, b)).collect();
        let mut files = output::script(planned, &documents, "0123");
        files.extend(
            documents
                .iter()
                .flat_map(Document::files)
                .map(|json| OutputFile {
                    path: json.path.clone(),
                    bytes: json.bytes.clone(),
                }),
        );
        Self {
            manifest: Manifest::new(planned, &documents, "0123"),
            files,
        }
    }

    pub fn text(&self, path: &str) -> String {
        let file = self.files.iter().find(|file| file.path == path).unwrap();
        String::from_utf8(file.bytes.clone()).unwrap()
    }
}
