//! Requests that are refused, and partitions that are left out.

use crate::{request, support::*};
use reseat::{
    cluster::{BrokerIx, Cluster, Hold},
    failure::Reason,
    request::{Request, Strategy},
};

fn cluster() -> Cluster {
    brokers("----", 1)
        .topic("a", 1, &[&[1, 2], &[2, 3]])
        .topic("b", 1, &[&[3, 1]])
}

#[test]
fn a_bad_assignment_names_its_partition() {
    let refused = |partition, places, request: Request, word| {
        let request = Request {
            assignments: vec![assignment("a", partition, places)],
            ..request
        };
        assert_refused(&cluster(), &request, &[&format!("a-{partition}"), word]);
    };
    refused(0, "1,9", request!(), "no broker 9");
    refused(0, "1,1", request!(), "broker 1 twice");
    refused(0, "1,3", request!("replica_count": 3), "factor of 3");
    refused(0, "1,2,3", request!(), "a-1 is missing");
    refused(7, "1,2", request!(), "does not have");
    refused(0, "1,2,3,4,5", request!(), "above the number of brokers");
    refused(0, "1", request!(), "--allow-lower");
    refused(0, "", request!(), "no broker");
    refused(0, "1,2", request!("drain": ["2"]), "retired");
    refused(0, "1,2:/nowhere", request!(), "no disk 2:/nowhere");
}

#[test]
fn naming_the_present_replicas_locks_a_partition() {
    let request = Request {
        assignments: vec![assignment("a", 0, "1,2")],
        ..request!("replica_count": 3)
    };
    let grid = planned(&cluster(), &request).after.grid("a");
    assert_eq!((&grid[0], grid[1].len()), (&vec![1, 2], 3));
}

#[test]
fn bad_parameters_are_named() {
    assert_refused(
        &cluster(),
        &request!("disk_threshold": 150),
        &["--disk-threshold", "150"],
    );
    assert_refused(
        &cluster(),
        &request!("replica_count": 0),
        &["--replica-count"],
    );
    assert_refused(
        &cluster(),
        &request!("allow_lower": true),
        &["explicit factor"],
    );
    assert_refused(
        &cluster(),
        &request!("topics": "("),
        &["not a regular expression"],
    );
    assert_refused(&cluster(), &request!("topics": "c"), &["No topic is left"]);
    assert_refused(&cluster(), &request!("drain": ["9"]), &["no broker 9"]);
    assert_refused(
        &cluster(),
        &request!("replace": [[1, 2]], "drain": ["2"]),
        &["can't replace"],
    );
}

#[test]
fn strategies_read_back_what_they_print() {
    for name in Strategy::NAMES {
        let strategy = Strategy::parse(name, None).unwrap();
        assert_eq!(
            Strategy::parse(strategy.name(), strategy.param().as_deref()),
            Ok(strategy)
        );
    }
    for (name, param) in [
        ("per-topic", None),
        ("topic_count", Some("0")),
        ("custom", Some("{\"big\":1}")),
        ("paced", Some("-1")),
    ] {
        assert_eq!(
            Strategy::parse(name, param).unwrap_err().reason,
            Reason::BadParam
        );
    }
}

#[test]
fn a_drain_refuses_to_leave_anything_behind() {
    let drain = request!("drain": ["1"]);
    let blocks = |change: fn(&mut Cluster), request: &Request, word| {
        let mut cluster = cluster();
        change(&mut cluster);
        assert_eq!(failure(&cluster, request).reason, Reason::Unsafe);
        assert_refused(&cluster, request, &[word]);
    };
    blocks(
        |cluster| cluster.topics[0].declared_partitions = Some(3),
        &drain,
        "PartitionCount",
    );
    blocks(
        |cluster| cluster.unlisted_partitions.push("c-0".into()),
        &drain,
        "c-0",
    );
    blocks(
        |cluster| cluster.partitions[2].hold = Some(Hold::Moving),
        &drain,
        "b-0",
    );
    blocks(
        |_| {},
        &request!("drain": ["1"], "exclude_topics": "b"),
        "b-0",
    );
}

#[test]
fn what_is_unsafe_is_left_out_by_name() {
    let mut cluster = cluster();
    cluster.partitions[0].hold = Some(Hold::Observers);
    let result = planned(&cluster, &request!("replica_count": 3));
    assert_eq!(result.plan.moves().count(), 2);
    assert!(
        result
            .warnings
            .iter()
            .any(|warning| warning.contains("a-0") && warning.contains("observers"))
    );
    cluster
        .partitions
        .iter_mut()
        .for_each(|partition| partition.hold = Some(Hold::OrderUnknown));
    assert_refused(
        &cluster,
        &request!("replica_count": 3),
        &["Nothing can be planned", "describe"],
    );
}

#[test]
fn a_partition_on_a_dead_broker_changes_only_with_a_heal() {
    let mut cluster = cluster();
    cluster[BrokerIx(1)].dead = true;
    cluster.partitions[1].replicas.reverse();
    cluster.partitions[1].leader = reseat::cluster::Leader::Broker(BrokerIx(2));
    let result = planned(&cluster, &request!("replica_count": 3));
    assert!(result.plan.moves().count() == 1 && result.warns("request-left-out"));
    assert_eq!(
        planned(&cluster, &request!("replica_count": 3, "heal": true))
            .plan
            .moves()
            .count(),
        3
    );
}

#[test]
fn a_broker_that_is_in_no_isr_receives_nothing() {
    let mut cluster = brokers("---", 1)
        .topic("a", 1, &[&[1, 2], &[1]])
        .filled(3, 60);
    cluster.partitions[0].replicas[1].in_sync = Some(false);
    let result = planned(&cluster, &Request::default());
    assert!(result.after.grid("a")[1] == [1, 3] && result.warns("request-lagging-brokers"));
}
