//! What `RUNBOOK.md` tells an operator to type.

use crate::fixture::{Written, cluster, moved, request, with_config};
use reseat::{message::Lang, request::Request};

fn commands(runbook: &str) -> Vec<&str> {
    let lines = runbook.lines().filter(|line| line.starts_with("kafka-"));
    lines
        .map(|line| line.split_once("\" ").unwrap().1)
        .collect()
}

fn assert_in_order(runbook: &str, wanted: &[&str]) {
    let mut commands = commands(runbook).into_iter();
    for wanted in wanted {
        assert!(
            commands.any(|c| c.contains(wanted)),
            "{wanted} in {runbook}"
        );
    }
}

#[test]
fn a_raise_keeps_the_topic_writable_and_rolls_back_in_reverse() {
    let strict = with_config(&moved(&cluster(), 0, &[0]), "min.insync.replicas", "2");
    let written = |lang| {
        let request = Request { lang, ..request() };
        Written::new(&strict, &request, &[(0, &[0, 3]), (1, &[1, 4])])
    };
    let runbook = written(Lang::En).text("RUNBOOK.md");
    let steps = [
        "--list",
        "--topic=a --add-config min.insync.replicas=1",
        "json/a.json --timeout 120000 --throttle 31457280 --replica-alter-log-dirs-throttle 31457280",
        "--verify --reassignment-json-file json/a.json",
        "preferred --path-to-json-file json/a.json",
        "--topic=a --add-config min.insync.replicas=2",
        "--execute --reassignment-json-file json/b.json",
        "--under-replicated-partitions",
        "--cancel --preserve-throttles",
        "rollback/b.json",
        "rollback/a.json",
        "--generate --topics-to-move-json-file run/topics-to-move.json --broker-list 1,2,3",
    ];
    assert_in_order(&runbook, &steps);
    assert!(runbook.contains("about 30 GB of the 60 GB to copy"));
    assert!(runbook.contains("This file needs the space"));
    let chinese = written(Lang::Zh).text("RUNBOOK.md");
    assert!(chinese.contains("操作手册"));
    assert_eq!(commands(&chinese), commands(&runbook));
}

#[test]
fn a_dead_source_gets_its_throttle_by_hand() {
    let mut broken = with_config(&cluster(), "cleanup.policy", "compact");
    broken.brokers[1].dead = true;
    let heal = Request {
        heal: true,
        ..request()
    };
    let runbook = Written::new(&broken, &heal, &[(0, &[0, 5])]).text("RUNBOOK.md");
    let steps = [
        "follower.replication.throttled.replicas=[0:3]",
        "--broker=1",
        "--broker=3",
        "--execute",
    ];
    assert_in_order(&runbook, &steps);
    let is_unsafe = |c: &&str| c.contains("--broker=2") || c.contains("--throttle ");
    assert_eq!(commands(&runbook).into_iter().find(is_unsafe), None);
    assert!(runbook.contains("in no rollback file: 1"));
    assert!(
        !runbook.contains("retention"),
        "a compacted topic does not shrink"
    );
}
