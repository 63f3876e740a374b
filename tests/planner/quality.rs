//! How close plans for seeded clusters of ordinary size come to their bounds.

use crate::{request, support::*};
use reseat::{
    cluster::{Cluster, Traffic},
    request::Request,
    sample::Sample,
    units::{GB, MB, Percent},
};

fn sample(seed: u64, factor: usize, empty_brokers: usize) -> Sample {
    Sample {
        seed,
        partitions: 1200,
        factor,
        brokers: 9,
        empty_brokers,
        fill: Percent::whole(36),
        ..Sample::default()
    }
}

fn off_mean(cluster: &Cluster) -> f64 {
    let sum =
        |of: fn(&reseat::cluster::Disk) -> u64| cluster.disks.iter().map(of).sum::<u64>() as f64;
    let mean = 100.0 * sum(|disk| disk.used) / sum(|disk| disk.capacity.unwrap());
    cluster
        .levels()
        .iter()
        .map(|level| (level - mean).abs())
        .fold(0.0, f64::max)
}

#[test]
fn a_raise_ends_within_a_tenth_of_a_point_of_the_lowest_peak() {
    for seed in 0..4 {
        let cluster = Sample {
            racks: 3 * (seed as usize % 2),
            ..sample(seed, 2, 0)
        }
        .cluster();
        let result = planned(&cluster, &request!("replica_count": 3));
        let levels = result.after.levels().into_iter().zip(cluster.levels());
        let peak = levels
            .filter(|(after, before)| after > before)
            .map(|(after, _)| after)
            .fold(0.0, f64::max);
        let gap = peak - f64::from(result.plan.bounds.peak.unwrap());
        assert!((0.0..0.1).contains(&gap), "seed {seed}: {gap}");
        assert_eq!(result.copied, result.plan.bounds.copied_bytes);
        assert!(spread(&result.after.counts().0) <= 4, "seed {seed}");
    }
}

#[test]
fn a_rebalance_meets_the_tolerance_for_little_more_than_the_fewest_bytes() {
    for seed in 0..4 {
        let result = planned(
            &sample(seed, 3, 3 * (seed as usize % 2)).cluster(),
            &request!("rebalance": true),
        );
        let (held, led) = result.after.counts();
        assert!(
            off_mean(&result.after) <= 1.0,
            "seed {seed}: {:?}",
            result.warnings
        );
        assert!(
            result.copied as f64 <= 1.15 * result.plan.bounds.copied_bytes as f64,
            "seed {seed}"
        );
        assert!(
            spread(&held) <= 6 && spread(&led) <= 1,
            "seed {seed}: {held:?} {led:?}"
        );
    }
}

#[test]
fn planning_again_changes_nothing_unless_the_plan_says_so() {
    let cases = std::env::var("RESEAT_CASES").map_or(32, |cases| cases.parse().unwrap());
    let mut unfinished = 0;
    for seed in 0..cases {
        let mut rng = fastrand::Rng::with_seed(seed);
        let sample = Sample {
            seed,
            partitions: rng.usize(10..250),
            factor: rng.usize(1..=3),
            brokers: rng.usize(5..=9),
            empty_brokers: rng.usize(0..=2),
            racks: rng.usize(0..=4),
            disks: (0..rng.u32(1..=3)).map(|_| rng.u64(1..=3)).collect(),
            fill: Percent::whole(rng.u32(2..65)),
        };
        let request = request!("rebalance": true);
        let first = planned(&sample.cluster(), &request);
        let has_more = planned(&first.after, &request).plan.moves().count() > 0;
        assert_eq!(has_more, first.warns("plan-more-afterwards"), "seed {seed}");
        unfinished += u64::from(has_more);
    }
    assert!(
        unfinished <= 1 + cases / 50,
        "{unfinished} need a second plan"
    );
}

#[test]
fn a_larger_budget_buys_more_balance() {
    let cluster = sample(1, 3, 3).cluster();
    let whole = planned(&cluster, &request!("rebalance": true)).copied;
    let mut before = off_mean(&cluster);
    for budget in [whole / 4, whole / 2, whole * 3 / 4] {
        let result = planned(&cluster, &request!("rebalance": true, "max_move": budget));
        let expected = off_mean(&cluster) * (1.0 - budget as f64 / whole as f64) + 1.5;
        assert!(
            result.copied <= budget && off_mean(&result.after) < expected.min(before),
            "{} for {expected}",
            off_mean(&result.after)
        );
        assert!(
            result
                .warnings
                .iter()
                .any(|warning| warning.contains("budget")),
            "{:?}",
            result.warnings
        );
        before = off_mean(&result.after);
    }
}

#[test]
fn unequal_racks_are_evened_within_and_named_as_the_obstacle() {
    let cluster = Sample {
        brokers: 7,
        ..sample(2, 3, 0)
    }
    .cluster();
    let result = planned(&cluster, &request!("rebalance": true));
    assert!(
        result
            .warnings
            .iter()
            .any(|warning| warning.contains("The racks are unequal")),
        "{:?}",
        result.warnings
    );
    for rack in cluster.rack_ixs() {
        let disks = result
            .after
            .disks
            .iter()
            .filter(|disk| cluster[disk.broker].rack == Some(rack));
        assert!(
            off_mean(&Cluster {
                disks: disks.cloned().collect(),
                ..Cluster::default()
            }) <= 1.0
        );
    }
}

#[test]
fn a_nearly_empty_cluster_still_gets_even_counts() {
    let mut cluster = brokers("------", 1).topic("t", 0, &[]);
    let disks: Vec<_> = cluster.disk_ixs().collect();
    (0..60).for_each(|number| cluster.partition(MB, &[disks[number % 3], disks[(number + 1) % 3]]));
    let result = planned(&cluster, &request!("rebalance": true));
    assert_eq!(
        (result.after.counts(), result.copied),
        ((vec![20; 6], vec![10; 6]), 60 * MB)
    );
}

#[test]
fn known_traffic_is_evened_too() {
    let mut cluster = sample(3, 2, 0).cluster();
    for partition in &mut cluster.partitions {
        let bytes_in = if partition.replicas[0].broker.0 == 0 {
            100_000
        } else {
            10_000
        };
        partition.traffic = Some(Traffic {
            bytes_in,
            bytes_out: 3 * bytes_in,
        });
    }
    let busiest_over_mean = |cluster: &Cluster| {
        let mut loads = vec![0; cluster.brokers.len()];
        for partition in &cluster.partitions {
            let traffic = partition.traffic.unwrap();
            loads[partition.replicas[0].broker.index()] += traffic.bytes_in + traffic.bytes_out;
            partition
                .replicas
                .iter()
                .for_each(|replica| loads[replica.broker.index()] += traffic.bytes_in);
        }
        *loads.iter().max().unwrap() as f64 * loads.len() as f64 / loads.iter().sum::<u64>() as f64
    };
    let request = Request {
        throttle: reseat::request::Throttle::Rate(GB),
        ..request!("rebalance": true)
    };
    let after = planned(&cluster, &request).after;
    assert!(
        busiest_over_mean(&cluster) > 3.0 && busiest_over_mean(&after) < 1.1,
        "{}",
        busiest_over_mean(&after)
    );
    assert!(off_mean(&after) <= 1.0 && spread(&after.counts().1) <= 1);
}

#[test]
fn the_peak_of_a_replace_is_bounded_by_what_its_heir_must_hold() {
    let cluster = sample(1, 3, 1).cluster();
    let result = planned(&cluster, &request!("replace": [[3, 9]]));
    let levels = result.after.levels();
    let heir = cluster.disks_of(cluster.broker_by_id(9).unwrap());
    let peak = heir.map(|disk| levels[disk.index()]).fold(0.0, f64::max);
    let gap = peak - f64::from(result.plan.bounds.peak.unwrap());
    assert!((0.0..0.1).contains(&gap), "{gap}");
}

/// Replicas beyond the even share of their topic on any of `brokers` brokers.
fn crowded(cluster: &Cluster, brokers: usize) -> usize {
    let of_topic = |topic| {
        let mut held = vec![0usize; cluster.brokers.len()];
        let partitions = cluster.partitions_of(topic);
        for replica in partitions.flat_map(|partition| &cluster[partition].replicas) {
            held[replica.broker.index()] += 1;
        }
        let share = held.iter().sum::<usize>().div_ceil(brokers);
        held.iter()
            .map(|own| own.saturating_sub(share))
            .sum::<usize>()
    };
    cluster.topic_ixs().map(of_topic).sum()
}

#[test]
fn a_drain_that_crowds_topics_spends_its_slack_on_them() {
    // With exactly even counts, the search ends at 569 and 617.
    for (seed, most) in [(30, 550), (57, 590)] {
        let sample = Sample {
            partitions: 3000,
            brokers: 15,
            disks: vec![1],
            fill: Percent::whole(48),
            ..sample(seed, 3, 0)
        };
        let result = planned(&sample.cluster(), &request!("drain": ["4", "8", "12"]));
        assert!(crowded(&result.after, 12) <= most, "seed {seed}");
        let mut held = result.after.counts().0;
        held.retain(|&count| count > 0);
        assert!(spread(&held) <= 9000 / 12 / 100, "seed {seed}");
    }
}

#[test]
fn a_lowering_that_crowds_topics_searches_on_and_keeps_counts_even() {
    // The first search ends at 1,037.
    let sample = Sample {
        partitions: 6000,
        brokers: 48,
        ..sample(1, 3, 0)
    };
    let lower = request!("replica_count": 2, "allow_lower": true);
    let after = planned(&sample.cluster(), &lower).after;
    let crowded = crowded(&after, 48);
    assert!(crowded <= 1010, "{crowded}");
    assert!(spread(&after.counts().0) <= 1);
}
