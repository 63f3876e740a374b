//! Plans carried out by `run.sh` on a real cluster: `cargo test --test kafka -- --ignored`.
//!
//! Needs Java 17 and Maven. `KAFKA_VERSION=3.9.1` picks another release. The tests take turns with
//! one cluster, whose logs stay in `target/tmp/kafka-VERSION`.

mod harness;

use harness::{Folder, Kafka, wait_for};
use reseat::progress;
use std::fs;

/// Kafka lets one fetch through in each quota window of 11 s, however low the throttle.
const BROKER_SETTINGS: &str = "replica.fetch.max.bytes=32768";
/// A partition of a few MB takes many minutes at this rate, so a test can act in mid-file.
const CRAWL: [&str; 2] = ["--throttle", "4KB"];

fn plan_slowly(kafka: &Kafka, name: &str, arguments: &[&str]) -> Folder {
    kafka.plan(name, &[arguments, &CRAWL].concat())
}

#[test]
#[ignore = "starts Kafka"]
fn a_raise_from_one_to_three_keeps_a_producer_writing() {
    let mut kafka = Kafka::take_turn();
    let own_list = "leader.replication.throttled.replicas=0:1,1:2";
    kafka.create("strict", "1,2,3,4", &["min.insync.replicas=2", own_list]);
    kafka.create("-loose.v1", "2,4", &[]);
    kafka.write("strict", 20_000);
    kafka.write("-loose.v1", 2000);
    let own_rate = "--alter --broker 2 --add-config leader.replication.throttled.rate=900000000";
    kafka.tool("configs", own_rate);
    let plan = plan_slowly(&kafka, "raise", &["--replica-count", "3"]);
    let settings = kafka.settings();
    assert!(settings.contains("2 leader.replication.throttled.rate=900000000"));
    let report = fs::read_to_string(plan.path.join("report.html")).unwrap();
    assert!(report.contains("would refuse acks=all writes"));

    let producer = kafka.start_producer("strict");
    let running = plan.start();
    running.wait_until_it_says("time left");
    let during = kafka.settings();
    assert!(
        during.contains("strict min.insync.replicas=1"),
        "{during:?}"
    );
    assert!(during.contains("2 leader.replication.throttled.rate=4096"));
    producer.wait_for_writes();
    assert!(plan.fail(&[]).contains("already being run"));
    plan.run(&["throttle", "20MB"]);
    running.wait_until_it_says("exit 0");
    producer.wait_for_writes();

    assert_eq!(kafka.stop_producer(producer), [""; 0]);
    kafka.assert_as_planned(&plan);
    kafka.assert_intact(&settings);
    assert!(kafka.layout().values().all(|replicas| replicas.len() == 3));
    plan.run(&["rollback"]);
    assert_eq!(kafka.layout(), plan.before);
    kafka.assert_intact(&settings);
    let key = "leader.replication.throttled.rate";
    kafka.tool(
        "configs",
        &format!("--alter --broker 2 --delete-config {key}"),
    );
}

/// Why `run.sh` lowers `min.insync.replicas`. It then cleans up after a raise that it did not start.
#[test]
#[ignore = "starts Kafka"]
fn the_same_raise_by_kafkas_tool_alone_stops_the_producer() {
    let mut kafka = Kafka::take_turn();
    kafka.create("bare", "1", &["min.insync.replicas=2"]);
    kafka.write("bare", 8000);
    let settings = kafka.settings();
    let plan = plan_slowly(&kafka, "bare", &["--replica-count", "3"]);
    let producer = kafka.start_producer("bare");
    let file = plan.path.join(&plan.manifest.batches[0].file);
    let mut tool = kafka.brokers.tool("reassign-partitions");
    tool.args(["--throttle", "4096", "--reassignment-json-file"]);
    assert!(
        tool.arg(&file)
            .arg("--execute")
            .output()
            .unwrap()
            .status
            .success()
    );
    wait_for("a refusal", || !producer.refusals().is_empty());
    assert!(producer.refusals()[0].contains("NotEnoughReplicas"));

    plan.run(&["cancel"]);
    producer.wait_for_writes();
    assert_eq!(kafka.layout(), plan.before);
    assert_eq!(kafka.settings(), settings);

    // A resume in a fresh copy of the folder has only the cluster to go by.
    plan.start().wait_until_it_says("0 of 1 done");
    fs::remove_dir_all(plan.path.join(".state")).unwrap();
    plan.run(&["cancel"]);
    kafka.stop_producer(producer);
    kafka.assert_intact(&settings);
}

#[test]
#[ignore = "starts Kafka"]
fn a_rebalance_a_drain_a_lowering_and_a_heal() {
    let mut kafka = Kafka::take_turn();
    kafka.create("orders", "1:2:3,2:3:1,3:1:2,1:3:2,2:1:3,3:2:1", &[]);
    kafka.create("clicks", "1:2,2:3,3:1,1:3", &[]);
    kafka.write("orders", 30_000);
    kafka.write("clicks", 12_000);
    let settings = kafka.settings();
    let holds = |kafka: &Kafka, id| kafka.layout().values().flatten().any(|seat| seat.0 == id);
    let carry_out = |kafka: &Kafka, name, arguments: &[&str]| {
        let plan = kafka.plan(name, arguments);
        let printed = plan.run(&[]);
        kafka.assert_as_planned(&plan);
        kafka.assert_intact(&settings);
        (plan, printed)
    };

    assert!(!holds(&kafka, 4));
    carry_out(&kafka, "rebalance", &["--rebalance", "--tolerance", "0.2"]);
    assert!(holds(&kafka, 4));

    let paced = ["--strategy", "paced", "--strategy-param", "0.015"];
    let (_, printed) = carry_out(&kafka, "drain", &[&["--drain", "1"][..], &paced].concat());
    assert!(printed.contains("Broker 1 is empty") && !holds(&kafka, 1));

    carry_out(&kafka, "lower", &["--replica-count", "2", "--allow-lower"]);
    assert_eq!(kafka.layout()["orders-0"].len(), 2);

    kafka.brokers.kill(2);
    let heal = plan_slowly(&kafka, "heal", &["--heal"]);
    let running = heal.start();
    running.wait_until_it_says("time left");
    assert!(
        kafka
            .settings()
            .contains("1 follower.replication.throttled.rate=4096")
    );
    heal.run(&["throttle", "20MB"]);
    running.wait_until_it_says("exit 0");
    kafka.assert_as_planned(&heal);
    kafka.assert_intact(&settings);
    assert!(!holds(&kafka, 2));
    assert!(heal.run(&["rollback"]).contains("stay where they are"));
    kafka.brokers.revive();
}

#[test]
#[ignore = "starts Kafka"]
fn killed_in_mid_file_it_resumes_and_restores_the_operators_settings() {
    let mut kafka = Kafka::take_turn();
    let own_list = "follower.replication.throttled.replicas=*";
    kafka.create("tiny", "1:2", &[]);
    kafka.create("large", "1,2,3", &["min.insync.replicas=2", own_list]);
    kafka.create("larger", "3:4,2:1", &[]);
    kafka.write("large", 15_000);
    kafka.write("larger", 16_000);
    let settings = kafka.settings();
    let arguments = ["--replica-count", "3", "--strategy", "per_topic"];
    let plan = plan_slowly(&kafka, "resume", &arguments);
    assert!(plan.run(&["--dry-run"]).contains("json/larger.json"));
    assert_eq!(kafka.settings(), settings);

    plan.start()
        .wait_until_it_says("json/large.json: 0 of 3 done");
    assert!(plan.path.join(".running").exists());
    assert!(
        plan.run(&["status"])
            .contains("1 done, 3 running, 2 pending, 0 drifted")
    );
    let seen = progress::compare(&plan.manifest, &kafka.cluster()).total;
    assert_eq!((seen.done, seen.running, seen.pending), (1, 3, 2));

    let running = plan.start();
    running.wait_until_it_says("json/large.json: 0 of 3 done");
    drop(running);
    plan.run(&["throttle", "20MB"]);
    assert!(!plan.run(&[]).contains("tiny"));
    kafka.assert_as_planned(&plan);
    kafka.assert_intact(&settings);
    assert!(!plan.run(&[]).contains("Starting"));
}

#[test]
#[ignore = "starts Kafka"]
fn a_cancel_and_a_rollback_restore_replicas_order_and_log_dirs() {
    let mut kafka = Kafka::take_turn();
    kafka.create("first", "3:2,2:3,2:1", &[]);
    kafka.create("second", "3:1:2,2:3:1,1:2:3,2:1:4", &[]);
    kafka.write("second", 24_000);
    let settings = kafka.settings();
    let layout = kafka.layout();
    let disk = format!("2:{}", layout["second-3"][0].1);
    let arguments = ["--drain", "3", "--drain", &disk, "--strategy", "per_topic"];
    let plan = plan_slowly(&kafka, "rollback", &arguments);
    let start_and_reach_second = || {
        let running = plan.start();
        running.wait_until_it_says("json/second.json: 0 of 4 done");
        running
    };

    let running = start_and_reach_second();
    let disk_rate = "2 replica.alter.log.dirs.io.max.bytes.per.second=4096";
    assert!(kafka.settings().contains(disk_rate));
    plan.run(&["cancel"]);
    running.wait_until_it_says("exit 1");
    let cancelled = kafka.layout();
    assert_ne!(cancelled["first-0"], layout["first-0"]);
    (0..4).for_each(|n| {
        assert_eq!(
            cancelled[&format!("second-{n}")],
            layout[&format!("second-{n}")]
        )
    });
    kafka.assert_intact(&settings);

    let _running = start_and_reach_second();
    plan.run(&["rollback"]);
    assert_eq!(kafka.layout(), layout);
    kafka.assert_intact(&settings);
    assert!(!plan.path.join(".running").exists());
}

#[test]
#[ignore = "starts Kafka"]
fn on_a_drifted_or_busy_cluster_it_changes_nothing() {
    let mut kafka = Kafka::take_turn();
    kafka.create("early", "1:2", &[]);
    kafka.create("late", "2:3", &[]);
    kafka.create("theirs", "1:2:3", &[]);
    kafka.write("late", 100);
    kafka.write("theirs", 8000);
    let settings = kafka.settings();
    let plan = kafka.plan(
        "drift",
        &["--replica-count", "3", "--strategy", "per_topic"],
    );
    let reassign = |topic: &str, replicas: &str, action: &[&str]| {
        let file = kafka.brokers.home.join("theirs.json");
        let entry = format!(r#"{{"topic":"{topic}","partition":0,"replicas":[{replicas}]}}"#);
        fs::write(&file, format!(r#"{{"partitions":[{entry}]}}"#)).unwrap();
        let mut tool = kafka.brokers.tool("reassign-partitions");
        tool.arg("--reassignment-json-file").arg(file).args(action);
        assert!(tool.output().unwrap().status.success());
    };
    let refuses = |why: &str| {
        let before = (kafka.layout(), kafka.settings());
        assert!(plan.fail(&[]).contains(why));
        assert_eq!((kafka.layout(), kafka.settings()), before);
        assert!(!plan.path.join(".running").exists());
    };

    reassign("theirs", "4,2,3", &["--execute", "--throttle", "4096"]);
    refuses("theirs-0 is being moved by somebody else");
    reassign("theirs", "4,2,3", &["--cancel"]);
    reassign("late", "3,2", &["--execute"]);
    refuses("late-0 has drifted: its replicas are 3,2, and the plan assumed 2,3");
    kafka.assert_intact(&settings);
}

#[test]
#[ignore = "starts Kafka"]
fn a_kdef_definition_gets_its_partitions_and_configs() {
    let mut kafka = Kafka::take_turn();
    let configs = ["retention.ms=86400000", "segment.ms=7200000"];
    kafka.create("store.events", "1:2,2:3", &configs);
    kafka.create("storeXevents", "1:2", &[]);
    kafka.write("store.events", 4000);
    let mut settings = kafka.settings();
    let definitions = kafka.brokers.home.join("topics.yml");
    fs::write(&definitions, include_str!("topics.yml")).unwrap();
    let plan = kafka.plan("kdef", &[definitions.to_str().unwrap()]);
    kafka.adopt("store.audit");

    plan.run(&[]);
    kafka.assert_as_planned(&plan);
    let layout = kafka.layout();
    let shape = |topic: &str| {
        let own = layout.iter().filter(|(name, _)| name.starts_with(topic));
        Vec::from_iter(own.map(|(_, replicas)| replicas.len()))
    };
    assert_eq!(shape("store.events"), [3; 5]);
    assert_eq!(shape("store.audit"), [2; 2]);
    settings.retain(|setting| !setting.starts_with("store.events"));
    settings.extend(
        [
            "store.events retention.ms=172800000",
            "store.events min.insync.replicas=3",
            "store.audit cleanup.policy=compact,delete",
        ]
        .map(String::from),
    );
    kafka.assert_intact(&settings);
    plan.run(&[]);
    assert_eq!((kafka.layout(), kafka.settings()), (layout, settings));
}
