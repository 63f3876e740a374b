//! A plan against newer snapshots, read as Kafka prints them.

use crate::fixture::{Written, cluster, moved, request};
use reseat::{
    cluster::{Cluster, DiskIx},
    input::{self, InputFile, print},
    message::Lang,
    output::Manifest,
    progress::{Progress, compare, settled},
    request::{Goal, Request},
    units::GB,
};

/// Drains broker 2 in two files of 30 GB.
fn drain() -> Manifest {
    let drain = Request {
        drain: vec!["2".parse().unwrap()],
        rebalance: false,
        ..request()
    };
    Written::new(&cluster(), &drain, &[(0, &[0, 5]), (1, &[1, 4])]).manifest
}

fn read(texts: &[String]) -> Cluster {
    let files: Vec<_> = texts
        .iter()
        .map(|t| InputFile::new("now.txt", t.clone()))
        .collect();
    input::read(&files, &Default::default()).unwrap().cluster
}

fn described(cluster: &Cluster) -> Cluster {
    read(&[print::describe(cluster)])
}

fn summary(progress: &Progress) -> String {
    progress.total.summary().text(Lang::En)
}

#[test]
fn describe_alone_shows_what_is_done_and_the_time_left() {
    let plan = drain();
    let untouched = compare(&plan, &described(&cluster()));
    assert_eq!(untouched.total.seconds_left, plan.seconds);

    let half = moved(&cluster(), 0, &[0, 5]);
    let progress = compare(&plan, &described(&half));
    assert_eq!(
        summary(&progress),
        "1 done, 0 running, 1 pending, 0 drifted; 30 GB left to copy, about 18 min"
    );
    assert!(progress.files[0].1.is_finished());
    assert_eq!(progress.rest.as_ref(), Some(&plan.request));

    let finished = compare(&plan, &described(&moved(&half, 1, &[1, 4])));
    assert_eq!(
        summary(&finished),
        "2 done, 0 running, 0 pending, 0 drifted"
    );
    assert_eq!(finished.rest, None);
}

#[test]
fn a_running_move_counts_what_it_has_copied_and_does_not_block_a_fresh_drain() {
    let mut live = moved(&cluster(), 0, &[0, 5, 2]);
    live.partitions[0].replicas[1].size = 20 * GB;
    let marks = "Isr: 1,2\tAdding Replicas: 3\tRemoving Replicas: 2";
    let describe = print::describe(&live).replace("Isr: 1,3,2", marks);
    let (plan, live) = (drain(), read(&[describe, print::log_dirs(&live)]));
    let progress = compare(&plan, &live);
    assert_eq!(
        progress.files[0].1.summary().text(Lang::En),
        "0 done, 1 running, 0 pending, 0 drifted; 10 GB left to copy, about 6 min"
    );

    let (rest, settled) = (progress.rest.unwrap(), settled(&plan, &live));
    assert_eq!(settled.partitions[0].seats()[..], [DiskIx(0), DiskIx(5)]);
    assert_eq!([settled.disks[2].used, settled.disks[5].used], [30 * GB; 2]);
    let goal = Goal::new(&settled, &rest).unwrap();
    let fresh = reseat::plan::plan(&settled, &rest, &goal).unwrap();
    assert_eq!(Vec::from_iter(fresh.moves().map(|m| m.partition.0)), [1]);
}

#[test]
fn drift_is_spelled_out() {
    let mut live = moved(&cluster(), 0, &[3, 0]);
    live.topics[1].name = "renamed".into();
    let progress = compare(&drain(), &described(&live));
    assert_eq!(
        Vec::from_iter(progress.drifts.iter().map(|drift| drift.text(Lang::En))),
        [
            "a-0 has drifted: its replicas are 2,1, and the plan takes it from 1,2 to 1,3.",
            "b-0 no longer exists."
        ]
    );
}

#[test]
fn a_move_between_disks_is_done_only_when_log_dirs_show_it() {
    let plan = Written::new(&cluster(), &request(), &[(0, &[1, 2])]).manifest;
    let after = moved(&cluster(), 0, &[1, 2]);
    let blind = compare(&plan, &described(&after));
    assert_eq!(
        (blind.total.pending, &*blind.warnings[0].id),
        (1, "progress-unconfirmed")
    );
    assert_eq!(compare(&plan, &after).total.done, 1);
    assert_eq!(compare(&plan, &cluster()).total.pending, 1);
}

#[test]
fn the_rest_has_only_the_budget_that_is_left_and_never_becomes_a_raise() {
    let budgeted = Request {
        max_move: Some(70 * GB),
        ..request()
    };
    let plan = Written::new(&cluster(), &budgeted, &[(0, &[0, 5]), (1, &[1, 4])]).manifest;
    let half = moved(&cluster(), 0, &[0, 5]);
    assert_eq!(compare(&plan, &half).rest.unwrap().max_move, Some(40 * GB));

    let without_broker = compare(&drain(), &described(&moved(&half, 1, &[0])));
    assert_eq!(
        (without_broker.total.drifted, without_broker.rest),
        (1, None)
    );
}
