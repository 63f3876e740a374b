//! Drains where racks or full disks keep the brokers from ending alike.

use crate::{request, support::*};
use reseat::{cluster::Cluster, sample::Sample};

/// The spread of replicas and of leaders among the brokers that are left after broker 4.
fn spreads_after_drain(cluster: &Cluster) -> (usize, usize) {
    let (mut held, mut led) = planned(cluster, &request!("drain": ["4"])).after.counts();
    assert_eq!((held.remove(3), led.remove(3)), (0, 0));
    (spread(&held), spread(&led))
}

#[test]
fn the_peak_bound_counts_what_two_racks_must_take_together() {
    let cluster = brokers("abcdc", 1)
        .topic("to-a-or-b", 2, &[&[3, 4, 5][..]; 2])
        .topic("to-c-or-d", 2, &[&[1, 2, 5][..]; 8])
        .filled(3, 30)
        .filled(4, 30);
    let result = planned(&cluster, &request!("drain": ["5"]));
    assert_eq!(result.after.levels(), [18.0, 18.0, 38.0, 38.0, 0.0]);
    let bound = f64::from(result.plan.bounds.peak.unwrap());
    assert!((37.99..=38.0).contains(&bound), "{bound}");
}

#[test]
fn a_broker_that_gets_few_copies_gets_those_that_it_can_lead() {
    for seed in 0..4 {
        let sample = Sample {
            seed,
            partitions: 2000,
            brokers: 9,
            racks: 4,
            ..Sample::default()
        };
        let (_, leaders) = spreads_after_drain(&sample.cluster());
        assert!(leaders <= 6, "seed {seed}: {leaders}");
    }
}

#[test]
fn empty_replicas_go_to_the_full_broker_that_is_furthest_short() {
    // Brokers 1 and 2 are too full for data, and lack 17 and 9 of the mean of 21 replicas.
    let mut cluster = brokers("----", 1);
    for (name, gb, broker, count) in [("a", 0, 1, 4), ("b", 0, 2, 12), ("c", 0, 3, 7)] {
        cluster = cluster.topic(name, gb, &vec![&[broker][..]; count]);
    }
    cluster = cluster.topic("data", 1, &[&[4][..]; 30]);
    for number in 0..10 {
        cluster = cluster.topic(&format!("empty-{number}"), 0, &[&[4]]);
    }
    let cluster = cluster.filled(1, 60).filled(2, 60);
    let result = planned(&cluster, &request!("drain": ["4"]));
    assert_eq!(result.after.counts().0, [13, 13, 37, 0]);
}

#[test]
fn counts_that_cannot_be_even_are_not_given_up_for_the_sake_of_topics() {
    for seed in 0..4 {
        let sample = Sample {
            seed,
            partitions: 3000,
            factor: 3,
            brokers: 13,
            racks: 5,
            disks: vec![1],
            ..Sample::default()
        };
        let (replicas, _) = spreads_after_drain(&sample.cluster());
        assert!(replicas <= 48, "seed {seed}: {replicas}");
    }
}

#[test]
fn what_full_brokers_cannot_take_is_shared_by_the_rest() {
    // In these clusters, several brokers start above the lowest peak.
    for seed in [4, 14, 22] {
        let sample = Sample {
            seed,
            partitions: 30_000,
            factor: 3,
            brokers: 60,
            disks: vec![1],
            ..Sample::default()
        };
        let result = planned(&sample.cluster(), &request!("drain": ["4", "8", "12"]));
        let (mut held, _) = result.after.counts();
        held.retain(|&count| count > 0);
        assert!(spread(&held) <= 14, "seed {seed}: {held:?}");
    }
}
