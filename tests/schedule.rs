//! Cutting plans into files, and timing them.

use fastrand::Rng;
use reseat::{
    cluster::{BrokerIx, Cluster, DiskIx, Leader, Partition, Replica, Topic, TopicIx, Traffic},
    failure::{Failure, Reason},
    plan::{Cause, Move, Plan},
    request::{Request, Strategy, Throttle},
    sample::Sample,
    schedule::{Batch, Schedule, schedule},
    units::{GB, MB},
};
use std::collections::{BTreeMap, BTreeSet};

/// A cluster of one-disk brokers and a plan, built move by move. Topics must come in name order.
struct Case {
    cluster: Cluster,
    plan: Plan,
}

impl Case {
    fn new(brokers: usize) -> Self {
        let hardware = Sample {
            partitions: 0,
            brokers,
            disks: vec![1],
            ..Sample::default()
        };
        let mut case = Self {
            cluster: hardware.cluster(),
            plan: Plan::default(),
        };
        case.plan.waves.push(Vec::new());
        case
    }

    fn add(&mut self, topic: &str, size: u64, from: &[u32], to: &[u32]) -> &mut Move {
        let cluster = &mut self.cluster;
        if cluster.topics.last().is_none_or(|last| last.name != topic) {
            cluster.topics.push(Topic {
                name: topic.to_owned(),
                ..Topic::default()
            });
        }
        let topic = TopicIx::from(cluster.topics.len() - 1);
        let replica = |&at: &u32| Replica {
            broker: BrokerIx(at),
            disk: DiskIx(at),
            size,
            ..Replica::default()
        };
        cluster.partitions.push(Partition {
            topic,
            number: cluster.partitions_of(topic).len() as u32,
            size,
            replicas: from.iter().map(replica).collect(),
            ..Partition::default()
        });
        let wave = self.plan.waves.last_mut().unwrap();
        wave.push(Move {
            partition: (cluster.partitions.len() - 1).into(),
            to: to.iter().copied().map(DiskIx).collect(),
            cause: Cause::Drain,
        });
        wave.last_mut().unwrap()
    }

    /// One partition of each topic, with this many GB, gets a second replica.
    fn raising(topics: &[(&str, u64)]) -> Self {
        let mut case = Self::new(2);
        for &(topic, size) in topics {
            case.add(topic, size * GB, &[0], &[0, 1]);
        }
        case
    }

    fn cut(&self, strategy: Strategy) -> Schedule {
        let request = Request {
            strategy,
            ..Request::default()
        };
        schedule(&self.cluster, &request, &self.plan).unwrap()
    }

    fn names(&self, strategy: Strategy) -> Vec<String> {
        let batches = self.cut(strategy).batches.into_iter();
        batches.map(|batch| batch.name).collect()
    }

    fn throttled(&self, throttle: Throttle) -> Result<Schedule, Failure> {
        let request = Request {
            throttle,
            ..Request::default()
        };
        schedule(&self.cluster, &request, &self.plan)
    }

    fn write_at(&mut self, bytes_in: u64) {
        self.cluster.partitions[0].traffic = Some(Traffic {
            bytes_in,
            bytes_out: 0,
        });
    }

    /// Copies and bytes for each broker, sending (`true`) and receiving.
    fn lanes<'a>(&self, moves: impl Iterator<Item = &'a Move>) -> Vec<(u32, u64)> {
        let mut lanes = BTreeMap::<_, (u32, u64)>::new();
        for step in moves {
            let partition = &self.cluster[step.partition];
            let before = partition.seats();
            for &disk in step.to.iter().filter(|disk| !before.contains(disk)) {
                for lane in [(before[0], true), (disk, false)] {
                    let lane = lanes.entry(lane).or_default();
                    *lane = (lane.0 + 1, lane.1 + partition.size);
                }
            }
        }
        lanes.into_values().collect()
    }

    fn busiest<'a>(&self, moves: impl Iterator<Item = &'a Move>) -> u64 {
        self.lanes(moves).iter().map(|l| l.1).max().unwrap_or(0)
    }
}

/// Three of 15 brokers are drained onto the rest, in partitions of heavy-tailed size.
fn drain(seed: u64, partitions: usize) -> Case {
    let mut rng = Rng::with_seed(seed);
    let mut case = Case::new(15);
    for number in 0..partitions {
        let mut brokers: Vec<u32> = (3..15).collect();
        rng.shuffle(&mut brokers);
        let (leaving, seat) = (rng.u32(0..3), rng.usize(0..3));
        let (mut from, to) = (brokers[..3].to_vec(), &brokers[..3]);
        from[seat] = leaving;
        let doublings = rng.u32(0..=8) + rng.u32(0..=8);
        let size = rng.u64(0..=MB << doublings);
        case.add(&format!("t{:05}", number / 12), size, &from, to);
    }
    case
}

const TOPICS: [(&str, u64); 6] = [
    ("__consumer_offsets", 0),
    ("audit", 30),
    ("billing", 10),
    ("clicks", 11),
    ("devices", 2),
    ("empty", 0),
];

#[test]
fn each_strategy_names_its_files_with_small_topics_first() {
    let case = Case::raising(&TOPICS);
    let names = |strategy| case.names(strategy).join(" ").replace(".json", "");
    assert_eq!(
        names(Strategy::default()),
        "1common 2clicks 3audit internal"
    );
    assert_eq!(names(Strategy::SingleFile), "all_partitions");
    assert_eq!(
        names(Strategy::TopicCount { topics: 2 }),
        "batch_1 batch_2 batch_3 internal"
    );
    assert_eq!(
        names(Strategy::PerTopic),
        "empty devices billing clicks audit __consumer_offsets"
    );
    let custom = Strategy::Custom {
        big_bytes: 10 * GB,
        topics: 2,
    };
    assert_eq!(
        names(custom),
        "small_batch_1 small_batch_2 2clicks 3audit internal"
    );
}

#[test]
fn names_stay_apart_on_any_file_system() {
    let long = "x".repeat(249);
    let longer = "x".repeat(248) + "y";
    let case = Case::raising(&[("Orders", 1), ("aux.log", 2), ("orders", 3)]);
    assert_eq!(
        case.names(Strategy::PerTopic),
        ["Orders.json", "~aux.log.json", "orders~2.json"]
    );
    let mut case = Case::new(2);
    for topic in [&long, &longer] {
        (0..1001).for_each(|_| _ = case.add(topic, 11 * GB, &[0], &[0, 1]));
    }
    for strategy in [Strategy::PerTopic, Strategy::default()] {
        let names = case.names(strategy);
        assert!(names.iter().all(|name| name.len() <= 255), "{names:?}");
        assert_eq!(BTreeSet::from_iter(names).len(), 4);
    }
}

#[test]
fn a_large_group_is_cut_into_numbered_parts() {
    let mut case = Case::new(2);
    for number in 0..10_001 {
        case.add(&format!("t{:03}", number / 100), MB, &[0], &[0, 1]);
    }
    let sizes = |s| Vec::from_iter(case.cut(s).batches.iter().map(|b| b.moves.len()));
    assert_eq!(sizes(Strategy::SingleFile), [10_000, 1]);
    assert_eq!(sizes(Strategy::default())[9..], [1000, 1]);
    assert_eq!(case.names(Strategy::default())[10], "1common_part11.json");
}

#[test]
fn a_topics_throttle_list_fits_a_config_value() {
    let mut case = Case::new(4);
    (0..3000).for_each(|_| _ = case.add("wide", MB, &[0, 1, 2], &[0, 1, 3]));
    let list = |batch: &Batch| -> usize {
        let numbers = batch.moves.iter().map(|m| case.cluster[m.partition].number);
        numbers.map(|n| format!("{n}:1,{n}:2,{n}:3,").len()).sum()
    };
    let batches = case.cut(Strategy::SingleFile).batches;
    assert_eq!(batches.len(), 2);
    assert!((32_700..=32_767).contains(&list(&batches[0])));
}

#[test]
fn waves_never_share_a_file_and_the_later_one_waits() {
    let mut case = Case::raising(&[("a", 1)]);
    case.plan.waves.push(Vec::new());
    case.add("b", 0, &[0], &[1]);
    let batches = case.cut(Strategy::SingleFile).batches;
    let facts = batches
        .iter()
        .map(|b| (&*b.name, b.waits_for_space, b.seconds));
    assert_eq!(
        Vec::from_iter(facts),
        [
            ("all_partitions_part1.json", false, Some(35)),
            ("all_partitions_part2.json", true, Some(65))
        ]
    );
}

#[test]
fn every_strategy_keeps_each_move_once_and_within_the_limits() {
    let strategies = [
        Strategy::default(),
        Strategy::TopicCount { topics: 7 },
        Strategy::PerTopic,
        Strategy::Paced { bytes: 70 * GB },
    ];
    for seed in 0..24 {
        let case = drain(seed, 300);
        let mut rng = Rng::with_seed(seed);
        let request = Request {
            strategy: strategies[seed as usize % 4],
            max_partitions: rng.u32(1..200),
            max_broker_moves: rng.bool().then(|| rng.u32(1..9)),
            ..Request::default()
        };
        let batches = schedule(&case.cluster, &request, &case.plan)
            .unwrap()
            .batches;
        let mut moves: Vec<_> = batches.iter().flat_map(|b| b.moves.clone()).collect();
        moves.sort_by_key(|step| step.partition);
        assert_eq!(moves, case.plan.waves[0], "seed {seed}");
        for batch in &batches {
            assert!((1..=request.max_partitions as usize).contains(&batch.moves.len()));
            let most = case.lanes(batch.moves.iter()).iter().map(|l| l.0).max();
            assert!(most.unwrap() <= request.max_broker_moves.unwrap_or(u32::MAX));
        }
    }
}

#[test]
fn paced_files_lose_little_time_and_grow_from_small_moves_to_large() {
    for seed in 0..8 {
        let case = drain(seed, 3000);
        let batches = case.cut(Strategy::Paced { bytes: 500 * GB }).batches;
        assert!(batches.len() > 5 && batches.iter().all(|b| b.bytes <= 500 * GB));
        let paced: u64 = batches.iter().map(|b| case.busiest(b.moves.iter())).sum();
        let ratio = paced as f64 / case.busiest(case.plan.moves()) as f64;
        assert!(ratio < 1.1, "seed {seed}: {ratio}");
        let largest = |b: &Batch| b.moves.iter().map(|m| case.cluster[m.partition].size).max();
        assert!(batches.iter().map(largest).is_sorted());
    }
}

#[test]
fn paced_puts_urgent_work_first_and_says_when_one_partition_is_too_much() {
    let mut case = Case::raising(&[("a", 1)]);
    case.add("b", 2 * GB, &[0], &[1]).cause = Cause::Relieve;
    case.add("c", 9 * GB, &[0], &[1]).cause = Cause::Heal;
    let paced = case.cut(Strategy::Paced { bytes: 5 * GB });
    let files = paced.batches.iter().map(|b| (&*b.name, b.bytes / GB));
    assert_eq!(
        Vec::from_iter(files),
        [
            ("paced_1.json", 9),
            ("paced_2.json", 2),
            ("paced_3.json", 1)
        ]
    );
    assert_eq!(paced.warnings[0].id, "schedule-oversize");
}

/// Copies of 100 MB, each from a leader to a new replica.
fn copies(pairs: &[(u32, u32)]) -> Case {
    let mut case = Case::new(3);
    for &(leader, new) in pairs {
        case.add("t", 100 * MB, &[leader], &[leader, new]);
    }
    case
}

/// The worked examples of Huawei's guide to calculating a throttle.
#[test]
fn a_deadline_gives_the_lowest_whole_throttle_that_meets_it() {
    let mut written = Case::new(3);
    written.add("t", 100 * MB, &[0, 1], &[0, 1, 2]);
    written.write_at(7 * MB / 10);
    let examples = [
        (copies(&[(0, 2), (0, 1), (0, 2)]), 1.5, 0),
        (copies(&[(0, 2), (1, 2), (1, 2), (2, 0)]), 1.5, 2),
        (written, 1.9, 0),
    ];
    for (case, exact, bottleneck) in examples {
        let met = case.throttled(Throttle::Deadline(200)).unwrap();
        assert_eq!(met.throttle, Some(2 * MB));
        assert_eq!(met.batches[0].bottleneck, Some(BrokerIx(bottleneck)));
        let exact = Throttle::Rate((exact * MB as f64).ceil() as u64);
        assert_eq!(case.throttled(exact).unwrap().seconds, Some(200));
    }
}

#[test]
fn the_leader_sends_even_when_it_is_not_the_preferred_one() {
    let mut case = Case::new(4);
    case.add("t", 60 * MB, &[0, 1], &[0, 1, 2, 3]);
    case.cluster.partitions[0].leader = Leader::Broker(BrokerIx(1));
    let batch = &case.throttled(Throttle::Conservative).unwrap().batches[0];
    assert_eq!(
        (batch.bottleneck, batch.seconds),
        (Some(BrokerIx(1)), Some(4))
    );
}

#[test]
fn a_throttle_that_can_never_finish_is_refused() {
    let mut case = copies(&[(0, 1)]);
    case.write_at(40 * MB);
    let refusal = |throttle| {
        let failure = case.throttled(throttle).unwrap_err();
        assert_eq!(failure.reason, Reason::BadParam);
        failure.to_string()
    };
    assert!(refusal(Throttle::Rate(40 * MB)).contains("on broker 2, new writes"));
    assert!(refusal(Throttle::Deadline(0)).contains("cannot finish"));
    let default = case.throttled(Throttle::Conservative).unwrap();
    assert_eq!(
        (default.throttle, default.seconds),
        (Some(70 * MB), Some(4))
    );
}

#[test]
fn no_time_is_made_up_without_sizes_or_a_throttle() {
    let mut case = copies(&[(0, 1)]);
    let off = case.throttled(Throttle::Off).unwrap();
    assert_eq!((off.throttle, off.seconds), (None, None));
    assert_eq!(off.warnings[0].id, "schedule-unthrottled");
    case.cluster.has_sizes = false;
    assert_eq!(
        case.throttled(Throttle::Conservative).unwrap().seconds,
        None
    );
    assert!(case.throttled(Throttle::Deadline(60)).is_err());
}

#[test]
fn a_raise_that_would_stop_producers_is_named() {
    let mut case = Case::raising(&[("relaxed", 1), ("strict", 1)]);
    assert_eq!(case.cut(Strategy::default()).warnings, []);
    case.cluster.topics[1].configs = Some([("min.insync.replicas".into(), "2".into())].into());
    let warning = case.cut(Strategy::default()).warnings[0].text(Default::default());
    assert!(warning.contains("catches up: strict."), "{warning}");
}
