//! Each check passes a sound plan, and fails when the plan is damaged in the way that it is for.

mod allocation;
mod files;
mod merged;

use reseat::{
    check::{Findings, Rule, Stage, Status},
    cluster::{Cluster, DiskIx, Leader, Partition, PartitionIx, Replica, Seats, Topic, TopicIx},
    plan::{Cause, Move},
    request::{Goal, Request},
    sample::Sample,
    units::GB,
};

/// Brokers 1 to 6 in racks a, b, c, a, b, c. Disk 41 is broker 4's `/data1`, of 100 GB.
fn disk(code: u32) -> DiskIx {
    DiskIx((code / 10 - 1) * 2 + code % 10 - 1)
}

fn seats(codes: &[u32]) -> Seats {
    codes.iter().map(|&code| disk(code)).collect()
}

/// One topic, with a partition of 10 GB for each list of disks.
fn cluster(partitions: &[&[u32]]) -> Cluster {
    let empty = Sample {
        partitions: 0,
        ..Sample::default()
    };
    let mut cluster = empty.cluster();
    for disk in &mut cluster.disks {
        (disk.capacity, disk.used) = (Some(100 * GB), 0);
    }
    cluster.topics.push(Topic {
        name: "orders".into(),
        declared_partitions: None,
        configs: Some([("min.insync.replicas".into(), "1".into())].into()),
    });
    for (number, codes) in (0..).zip(partitions) {
        let mut partition = Partition {
            topic: TopicIx(0),
            number,
            size: 10 * GB,
            ..Partition::default()
        };
        for disk in seats(codes) {
            cluster[disk].used += 10 * GB;
            partition.replicas.push(Replica {
                broker: cluster[disk].broker,
                disk,
                size: 10 * GB,
                log_dir: 0,
                in_sync: Some(true),
            });
        }
        partition.leader = Leader::Broker(partition.replicas[0].broker);
        cluster.partitions.push(partition);
    }
    cluster
}

/// The new list of each partition in turn; an empty one stays as it is.
fn moves(lists: &[&[u32]]) -> Vec<Move> {
    let numbered = (0..).zip(lists).filter(|(_, codes)| !codes.is_empty());
    let change = |(number, codes): (u32, &&[u32])| Move {
        partition: PartitionIx(number),
        to: seats(codes),
        cause: Cause::Raise,
    };
    numbered.map(change).collect()
}

fn request(json: &str) -> Request {
    serde_json::from_str(json).unwrap()
}

fn goal(cluster: &Cluster, json: &str) -> Goal {
    Goal::new(cluster, &request(json)).unwrap()
}

/// The ids of the checks with this status.
fn with(status: Status, findings: &Findings) -> Vec<String> {
    let rules = Rule::ALL
        .iter()
        .filter(|&&rule| findings.status(rule) == status);
    let checks = rules.map(|&rule| findings.check(rule));
    // Formatting a message proves that the catalogues take its fields.
    let worded = checks.inspect(|check| assert!(!check.detail.text(Default::default()).is_empty()));
    worded.map(|check| check.id).collect()
}

#[track_caller]
fn assert_fails(findings: &Findings, ids: &[&str]) {
    assert_eq!(with(Status::Fail, findings), ids, "{findings:?}");
}

#[track_caller]
fn assert_sound(findings: &Findings) {
    let others = findings
        .tallies()
        .filter(|(_, tally)| tally.status != Status::Pass);
    assert_eq!(others.count(), 0, "{findings:?}");
}

#[test]
fn every_check_is_seen_to_fail_or_warn_by_some_test() {
    let tests = [
        include_str!("allocation.rs"),
        include_str!("merged.rs"),
        include_str!("files.rs"),
    ];
    for (stage, source) in [Stage::Allocate, Stage::Merge, Stage::Emit]
        .into_iter()
        .zip(tests)
    {
        for check in Findings::default().checks(stage) {
            assert!(
                source.contains(&format!("\"{}\"", check.id)),
                "{}",
                check.id
            );
        }
    }
}
