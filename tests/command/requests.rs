//! Each kind of request and each further command, from flags to files.

use super::*;
use reseat::{
    cluster::{BrokerIx, Leader},
    input::Options,
    pipeline,
    request::Request,
};

const DEFINITION: &str = "apiVersion: v1\nkind: topic\nmetadata:\n  name: fresh\n  labels:\n    team: shop\n\
    spec:\n  partitions: 2\n  replicationFactor: 2\n";

#[test]
fn assignments_come_from_flags_and_from_a_file() {
    let desk = Desk::small();
    desk.write(
        "mine.json",
        r#"{"version":1,"partitions":[{"topic":"orders","partition":1,"replicas":[1,2]}]}"#,
    );
    desk.pass(&format!(
        "{PLAN} --replica-count 2 --assign orders-0=1,3:/d2 --assignments mine.json"
    ));
    assert_eq!(
        desk.placed().into_values().collect::<Vec<_>>(),
        [[1, 3], [1, 2]]
    );
    assert!(
        desk.text("out/plan.json")
            .contains(r#""logDirs":["any","/d2/kafka-logs"]"#)
    );
    desk.refuse(&format!("{PLAN} --assign orders-0=9"), 1, "BAD_PARAM")
        .mentions("orders-0");
}

#[test]
fn an_imagined_broker_makes_the_plan_hypothetical() {
    let desk = Desk::small();
    let said = desk.pass(&format!(
        "{PLAN} --replica-count 4 --add-disk 9:/x=1TB --rack 9=d"
    ));
    assert_eq!(
        [
            &said.json["hypothetical"],
            &desk.json("out/plan.json")["hypothetical"]
        ],
        [true; 2]
    );
    assert!(desk.placed().values().all(|replicas| replicas.contains(&9)));
}

#[test]
fn kdef_definitions_are_told_by_content_overridden_and_exported() {
    let desk = Desk::with_cluster(&sample());
    desk.write("anything.txt", DEFINITION);
    let said = desk.pass("plan anything.txt cluster.txt -o out -P topic.spec.maintainLeaders=true");
    assert_eq!(*said.stat("partitions_created"), 2);
    let exported = desk.text("out/topics.yaml");
    assert!(
        exported.contains("team: shop") && exported.contains("maintainLeaders: true"),
        "{exported}"
    );
    desk.refuse(
        "plan cluster.txt -o out -P topic.spec.maintainLeaders=true",
        1,
        "BAD_PARAM",
    );
    desk.pass("export cluster.txt --kdef -o defined");
    assert_eq!(
        *desk
            .pass("plan cluster.txt defined/topics.yaml -o out")
            .stat("total_entries"),
        0
    );
}

#[test]
fn auto_heals_only_after_the_grace_period_and_otherwise_writes_nothing() {
    let mut cluster = sample();
    cluster[BrokerIx(3)].dead = true;
    for partition in &mut cluster.partitions {
        for replica in &mut partition.replicas {
            replica.in_sync = Some(replica.broker != BrokerIx(3));
        }
        let alive = partition.replicas.iter().find(|r| r.in_sync == Some(true));
        partition.leader = Leader::Broker(alive.unwrap().broker);
    }
    let desk = Desk::with_cluster(&cluster);
    for (name, time) in [("then.txt", 1_800_000_000), ("now.txt", 1_800_007_200)] {
        desk.write(
            name,
            format!(
                "# reseat-collected-at: {time}\n{}",
                desk.text("cluster.txt")
            ),
        );
    }
    let auto = "plan now.txt -o out --auto empty-broker";
    for waits in ["", "--earlier then.txt --grace 3h"] {
        assert_eq!(
            *desk.pass(&format!("{auto} {waits}")).stat("total_entries"),
            0
        );
        assert!(!desk.path("out").exists());
    }
    assert_eq!(
        desk.pass(&format!("{auto} --earlier then.txt"))
            .check("3.17"),
        "WARN"
    );
    assert!(!desk.placed().is_empty() && desk.placed().values().all(|own| !own.contains(&4)));
}

#[test]
fn a_project_gives_the_same_plan_until_a_flag_changes_it() {
    let desk = Desk::with_cluster(&sample());
    let saved = desk
        .pass("plan cluster.txt -o first --drain 4 --throttle 80MB/s --save-project mine.reseat");
    desk.pass("plan mine.reseat -o out");
    assert!(desk.tree("first") == desk.tree("out"));
    let changed = desk.pass("plan mine.reseat -o out --drain 5");
    assert_ne!(changed.json["fingerprint"], saved.json["fingerprint"]);
    assert_eq!(*changed.stat("throttle"), 80 << 20);
    assert_eq!(*desk.pass("inspect mine.reseat").stat("partitions"), 120);
}

#[test]
fn inspect_counts_and_fails_on_a_severity() {
    let desk = Desk::small();
    let said = desk.pass("inspect topic.csv broker.csv");
    assert_eq!(
        ["topics", "partitions", "replicas", "brokers"].map(|name| said.stat(name)),
        [1, 2, 2, 3]
    );
    let findings = items(&said.json["findings"]);
    assert!(
        findings
            .iter()
            .any(|own| own["flags"][0] == "--replica-count" && own["partitions"][1] == "orders-1")
    );
    desk.refuse(
        "inspect topic.csv broker.csv --fail-on warning",
        1,
        "VALIDATION_FAIL",
    );
    desk.refuse("inspect broker.csv --fail-on critical", 1, "BAD_INPUT");
    Desk::with_cluster(&sample()).pass("inspect cluster.txt --fail-on critical");
}

#[test]
fn exported_workbooks_give_the_same_plan() {
    let desk = Desk::with_cluster(&sample());
    desk.pass("export cluster.txt -o in");
    let fingerprint =
        |files| desk.pass(&format!("plan {files} -o out --drain 4")).json["fingerprint"].clone();
    assert_eq!(
        fingerprint("in/topic.xlsx in/broker.xlsx"),
        fingerprint("cluster.txt")
    );
}

#[test]
fn check_passes_our_own_files_and_refuses_an_overflow() {
    let desk = Desk::small();
    desk.pass(PLAN);
    let check = "check topic.csv broker.csv --plan out/json/*.json";
    assert_eq!(
        *desk
            .pass(&format!("{check} --report audit.html"))
            .stat("entries"),
        2
    );
    assert!(desk.text("audit.html").contains("<html"));
    desk.refuse(&format!("{check} --disk-threshold 5"), 1, "VALIDATION_FAIL");
}

#[test]
fn progress_counts_what_is_done_and_plans_the_rest() {
    let desk = Desk::small();
    desk.pass(&format!("{PLAN} --replica-count 3"));
    let done: String = desk.placed()["orders-0"]
        .iter()
        .map(|id| format!("orders,0,{id},,10\n"))
        .collect();
    desk.write("now.csv", format!("{TOPIC_HEADER}\n{done}orders,1,2,,20\n"));
    let said = desk.pass("progress out now.csv broker.csv -o rest");
    assert_eq!([said.stat("done"), said.stat("pending")], [1, 1]);
    assert_eq!(said.json["rest"]["total_entries"], 1);
    assert!(desk.path("rest/run.sh").exists());
    desk.refuse(
        "progress out now.csv broker.csv -o out",
        1,
        "OUTPUT_OVERWRITES_INPUT",
    );
}

#[test]
fn collect_writes_a_script_for_this_server() {
    let desk = Desk::new();
    desk.pass("collect --bootstrap-server kafka.example:9093")
        .mentions("kafka.example:9093");
    assert!(desk.text("collect.sh").contains("kafka.example:9093"));
    assert!(desk.shell("test -x collect.sh").status.success());
}

#[test]
fn the_command_that_the_page_shows_runs_in_a_shell() {
    let desk = Desk::small();
    desk.shell("mv topic.csv ./\"-it's a \\$file\"");
    let request: Request = serde_json::from_str(
        r#"{"replica_count": 3, "topics": "ord.*|\\d+", "broker_edits": [{"broker": 1, "rack": "$(touch x) 'a'"}],
            "strategy": {"name": "custom", "big_bytes": 1610612736, "topics": 4}}"#,
    )
    .unwrap();
    let line = pipeline::command_line(
        &request,
        &Options::default(),
        &["-it's a $file", "broker.csv"].map(String::from),
        &[],
    );
    assert_eq!(desk.said(&line).code, Some(0), "{line}");
    assert_eq!(
        desk.json("plan/plan.json")["request"],
        serde_json::json!(request)
    );
    assert!(!desk.path("x").exists());
}

#[test]
fn export_keeps_traffic_and_leaves_out_what_is_moving() {
    let desk = Desk::with_tables("", "1,/d,100,1, 2,/d,100,1,");
    desk.write(
        "topic.csv",
        format!("{TOPIC_HEADER},Bytes In,Bytes Out\na,0,1,/d,1,500,700\n"),
    );
    let moving = "Topic: b Partition: 0 Leader: 1 Replicas: 2,1 Isr: 1 Adding Replicas: 2 Removing Replicas: 1";
    desk.write("moving.txt", moving);
    desk.pass("export topic.csv broker.csv moving.txt -o in")
        .mentions("left out: b-0");
    let rows: Vec<_> = desk
        .sheet("in/topic.xlsx")
        .iter()
        .map(|row| row.join(","))
        .collect();
    assert_eq!(rows[1..], ["a,1,0,1,/d,1073741824,1,500,700"]);
    desk.pass("export in/topic.xlsx in/broker.xlsx -o again");
    assert!(desk.tree("in")["topic.xlsx"] == desk.tree("again")["topic.xlsx"]);
}

#[test]
fn an_unknown_size_is_never_written_as_zero() {
    let desk = Desk::small();
    desk.write(
        "more.txt",
        "Topic: sizeless Partition: 0 Leader: 1 Replicas: 1 Isr: 1",
    );
    desk.pass("plan topic.csv broker.csv more.txt -o out");
    assert_eq!(
        desk.sheet("out/topic_all.xlsx")[1].join(","),
        "sizeless,1,0,1,,,,,,,,,,"
    );
    for stage in [EMIT, MERGE, EMIT] {
        desk.pass(stage);
    }
    assert_eq!(desk.placed().len(), 2);
}
