//! Random clusters and combined requests, from Kafka's text through the gates.
//!
//! A request may be refused or blocked, but a plan that the planner hands over must pass every
//! check, and advice must work. `SEEDS=0..5000 cargo test --test random_requests` tries more.

use fastrand::Rng;
use reseat::{
    cluster::{BrokerIx, Cluster, DiskIx, DiskState, Leader, TopicIx},
    failure::Reason,
    input::{InputFile, Options, print},
    message::Lang,
    pipeline::{self, Loaded, Outcome, Run},
    request::{Assignment, BrokerEdit, Definition, Place, Request, Strategy, parse_definitions},
    sample::Sample,
    units::{GB, Percent},
};
use serde_json::json;
use std::{ops::Range, panic};

fn seeds() -> Range<u64> {
    let range = std::env::var("SEEDS").unwrap_or("0..30".into());
    let (first, end) = range.split_once("..").unwrap();
    first.parse().unwrap()..end.parse().unwrap()
}

fn sometimes(rng: &mut Rng, one_in: u32) -> bool {
    rng.u32(0..one_in) == 0
}

fn cluster(rng: &mut Rng) -> Cluster {
    let (holders, empty_brokers) = (rng.usize(3..=7), rng.usize(0..=2));
    let sample = Sample {
        seed: rng.u64(..),
        partitions: rng.usize(1..=60),
        factor: rng.usize(1..=3),
        brokers: holders + empty_brokers,
        empty_brokers,
        racks: [0, 1, 2, 3, 3][rng.usize(0..5)],
        disks: (0..rng.usize(1..=3)).map(|_| rng.u64(1..=2)).collect(),
        fill: Percent::whole(rng.u32(5..=65)),
    };
    let mut cluster = sample.cluster();
    if sometimes(rng, 4) {
        cluster.topics[0].name = "__consumer_offsets".into();
    }
    for topic in &mut cluster.topics {
        let least = if sometimes(rng, 6) { "2" } else { "1" };
        topic.configs = Some([("min.insync.replicas".into(), least.into())].into());
    }
    if sometimes(rng, 5) {
        cluster[BrokerIx::from(rng.usize(0..holders))].dead = true;
    }
    if sometimes(rng, 8) {
        let disk = DiskIx::from(rng.usize(0..cluster.disks.len()));
        cluster[disk].state = DiskState::Offline;
    }
    lag_and_elect(&mut cluster, rng);
    cluster
}

fn lag_and_elect(cluster: &mut Cluster, rng: &mut Rng) {
    let lost: Vec<_> = cluster
        .disk_ixs()
        .map(|disk| cluster.is_lost(disk))
        .collect();
    let lags = sometimes(rng, 3);
    for partition in &mut cluster.partitions {
        let late = (lags && partition.replicas.len() > 1).then(|| rng.usize(0..8));
        for (position, replica) in partition.replicas.iter_mut().enumerate() {
            replica.size -= replica.size / 10 * position as u64;
            replica.in_sync = Some(!lost[replica.disk.index()] && late != Some(position));
        }
        let able = partition
            .replicas
            .iter()
            .filter(|r| r.in_sync == Some(true));
        let leader = if lags {
            able.clone().next_back()
        } else {
            able.clone().next()
        };
        partition.leader = leader.map_or(Leader::None, |replica| Leader::Broker(replica.broker));
    }
}

/// All that Kafka prints, or a part of it.
fn snapshot(cluster: &Cluster, rng: &mut Rng) -> Vec<InputFile> {
    let mut files = print::files(cluster);
    if sometimes(rng, 4) {
        files.truncate(rng.usize(1..=3));
    }
    files
}

fn place(cluster: &Cluster, rng: &mut Rng) -> Place {
    let disk = &cluster.disks[rng.usize(0..cluster.disks.len())];
    Place {
        broker: cluster[disk.broker].id,
        path: (sometimes(rng, 3) && !disk.path.is_empty()).then(|| disk.path.clone()),
    }
}

fn request(cluster: &Cluster, rng: &mut Rng) -> Request {
    let topic = |rng: &mut Rng| {
        cluster.topics[rng.usize(0..cluster.topics.len())]
            .name
            .clone()
    };
    let places =
        |rng: &mut Rng, one_in| Vec::from_iter(sometimes(rng, one_in).then(|| place(cluster, rng)));
    let replica_count = sometimes(rng, 2).then(|| rng.u16(1..=4));
    let mut request = Request {
        replica_count,
        allow_lower: replica_count.is_some() && sometimes(rng, 2),
        disk_threshold: Percent::whole(rng.u32(55..=95)),
        rebalance: sometimes(rng, 3),
        balance_leaders: sometimes(rng, 5),
        heal: sometimes(rng, 2),
        drain: places(rng, 4),
        cordon: places(rng, 5),
        max_move: sometimes(rng, 8).then(|| rng.u64(0..50 * GB)),
        max_replicas: sometimes(rng, 6).then(|| rng.u32(5..=40)),
        relax_racks: sometimes(rng, 8),
        exclude_topics: sometimes(rng, 8).then(|| topic(rng)),
        topic_replica_counts: sometimes(rng, 6)
            .then(|| (topic(rng), rng.u16(1..=4)))
            .into_iter()
            .collect(),
        strategy: Strategy::parse(
            Strategy::NAMES[rng.usize(0..6)],
            sometimes(rng, 2).then_some("2"),
        )
        .unwrap_or_default(),
        max_partitions: [1000, 7][rng.usize(0..2)],
        max_broker_moves: sometimes(rng, 4).then(|| rng.u32(1..=4)),
        ..Request::default()
    };
    if sometimes(rng, 6) {
        request
            .replace
            .push((place(cluster, rng).broker, place(cluster, rng).broker));
    }
    if sometimes(rng, 6) {
        request.broker_edits.push(BrokerEdit {
            broker: 99,
            rack: cluster.racks.first().cloned(),
            ..BrokerEdit::default()
        });
    }
    if sometimes(rng, 5) {
        request.assignments.push(assignment(cluster, &request, rng));
    }
    if sometimes(rng, 5) {
        request.definitions = definitions(cluster, rng);
    }
    request
}

/// More partitions and another factor for a topic, or a new topic.
fn definitions(cluster: &Cluster, rng: &mut Rng) -> Vec<Definition> {
    let topic = TopicIx::from(rng.usize(0..cluster.topics.len()));
    let name = if sometimes(rng, 4) {
        "fresh"
    } else {
        &cluster[topic].name
    };
    let (count, factor) = (
        cluster.partitions_of(topic).len() + rng.usize(0..=2),
        rng.usize(1..=3),
    );
    let mut managed = json!({"balance": if rng.bool() { "new" } else { "all" }});
    if !cluster.racks.is_empty() && rng.bool() {
        let rack = |at: usize| &cluster.racks[at % cluster.racks.len()];
        let rows = (0..count).map(|first| json!(Vec::from_iter((first..first + factor).map(rack))));
        managed["rackConstraints"] = rows.collect();
    }
    let spec =
        json!({"partitions": count, "replicationFactor": factor, "managedAssignments": managed});
    let text =
        json!({"apiVersion": "v1", "kind": "topic", "metadata": {"name": name}, "spec": spec});
    parse_definitions("topics.json", &text.to_string()).unwrap()
}

fn assignment(cluster: &Cluster, request: &Request, rng: &mut Rng) -> Assignment {
    let partition = &cluster.partitions[rng.usize(0..cluster.partitions.len())];
    let mut brokers: Vec<_> = cluster.brokers.iter().map(|broker| broker.id).collect();
    rng.shuffle(&mut brokers);
    brokers.truncate(
        request
            .replica_count
            .map_or(partition.replicas.len(), usize::from),
    );
    Assignment {
        topic: cluster[partition.topic].name.clone(),
        partition: partition.number,
        replicas: brokers
            .into_iter()
            .map(|broker| Place { broker, path: None })
            .collect(),
    }
}

fn run(loaded: &Loaded, request: &Request) -> Run {
    pipeline::run(loaded, request, &mut |_| {})
}

fn describe(run: &Run) -> String {
    let flags = pipeline::flags(&run.request, &Options::default()).join(" ");
    match &run.outcome {
        Outcome::Passed(_) => flags,
        Outcome::Blocked(blocked) => format!("{flags}: {}", blocked.message.text(Lang::En)),
        Outcome::Failed(failure) => format!("{flags}: {failure}"),
    }
}

/// Gives whether there is a plan.
fn try_seed(seed: u64) -> bool {
    let rng = &mut Rng::with_seed(seed);
    let mut files = snapshot(&cluster(rng), rng);
    let loaded = pipeline::load(&files, &Options::default()).unwrap();
    let request = request(&loaded.cluster, rng);
    let first = run(&loaded, &request);
    match &first.outcome {
        Outcome::Failed(failure) => {
            assert!(
                matches!(
                    failure.reason,
                    Reason::BadParam | Reason::BadInput | Reason::Unsafe
                ),
                "{}",
                describe(&first)
            );
        }
        Outcome::Blocked(blocked) => {
            for advised in blocked
                .advice
                .iter()
                .filter_map(|advice| advice.request.as_ref())
            {
                let again = run(&loaded, advised);
                assert!(again.planned().is_some(), "advice {}", describe(&again));
            }
        }
        Outcome::Passed(_) if seed.is_multiple_of(5) => {
            rng.shuffle(&mut files);
            let again = run(
                &pipeline::load(&files, &Options::default()).unwrap(),
                &request,
            );
            assert!(
                again.zip() == first.zip(),
                "not repeatable: {}",
                describe(&first)
            );
        }
        Outcome::Passed(_) => {}
    }
    first.planned().is_some()
}

#[test]
fn every_plan_passes_its_gates() {
    let results: Vec<_> = seeds()
        .map(|seed| {
            (
                seed,
                panic::catch_unwind(|| try_seed(seed))
                    .inspect_err(|_| eprintln!("that was seed {seed}"))
                    .ok(),
            )
        })
        .collect();
    let failed: Vec<_> = results
        .iter()
        .filter(|(_, own)| own.is_none())
        .map(|(seed, _)| seed)
        .collect();
    assert!(failed.is_empty(), "seeds {failed:?}");
    let planned = results.iter().filter(|(_, own)| *own == Some(true)).count();
    assert!(
        planned >= results.len() / 3,
        "only {planned} requests gave a plan"
    );
}
