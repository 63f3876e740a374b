//! The eight cases that the table workflow has always passed.

use super::*;
use std::collections::BTreeSet;

/// 22 partitions of three topics, one of them empty, on 16 brokers of 5 disks.
fn golden(first_disk_used: u32) -> Desk {
    let partitions = [("big", 6, 12), ("empty", 4, 0), ("small", 12, 1)]
        .into_iter()
        .flat_map(|(topic, count, size)| (0..count).map(move |number| (topic, number, size)));
    let topics = (0..).zip(partitions).map(|(at, (topic, number, size))| {
        format!("{topic},{number},{},/d{},{size}\n", at % 16, at % 5)
    });
    let disks = (0..80).map(|at| {
        let used = if at == 0 { first_disk_used } else { 20 };
        format!("{},/d{},100,{used},\n", at / 5, at % 5)
    });
    Desk::with_tables(&topics.collect::<String>(), &disks.collect::<String>())
}

#[test]
fn the_three_stages_pass_and_spread_the_new_replicas() {
    let desk = golden(20);
    let allocated = desk.pass(ALLOCATE);
    assert_eq!(*allocated.stat("new_replicas_assigned"), 22);
    assert_eq!(*allocated.stat("topics_processed"), 3);
    assert_eq!(allocated.check("1.6"), "PASS");
    assert_eq!(
        desk.names("out"),
        ["broker_updated.xlsx", "topic.xlsx", "topic_new.xlsx"]
    );
    assert_eq!(*desk.pass(MERGE).stat("merged_rows"), 22);
    let rows = desk.sheet("out/topic_all.xlsx");
    let header = "Topic,PartitionCount,Partition,Original Broker ID,Original Path,\
        Allocation Broker ID,Allocation Path,Size(bytes),Size(GB),degradation";
    assert_eq!(rows[0].join(","), header);
    assert_eq!(
        [&rows[1][0], &rows[5][0], &rows[22][0]],
        ["empty", "small", "big"]
    );
    let emitted = desk.pass(EMIT);
    assert_eq!(*emitted.stat("total_entries"), 22);
    assert_eq!(
        emitted.json["file_groups"][1],
        serde_json::json!({"filename": "2big.json", "partition_count": 6})
    );
    assert_eq!(desk.names("out/json"), ["1common.json", "2big.json"]);
    let receivers: BTreeSet<_> = desk.placed().values().map(|replicas| replicas[1]).collect();
    assert!(receivers.len() >= 12, "{receivers:?}");
}

#[test]
fn the_input_folder_is_no_output_folder() {
    let desk = golden(20);
    desk.pass("export topic.csv broker.csv -o in");
    desk.refuse(
        "allocate --topic in/topic.xlsx --broker in/broker.xlsx --output-dir in",
        1,
        "OUTPUT_OVERWRITES_INPUT",
    );
}

#[test]
fn one_broker_with_room_has_no_other_broker() {
    let disks: String = (1..=5).map(|disk| format!("1,/d{disk},100,1, ")).collect();
    let desk = Desk::with_tables("orders,0,1,/d1,1", &disks);
    let said = desk.refuse(ALLOCATE, 2, "NO_OTHER_BROKER");
    assert_eq!(*said.stat("blocked_replicas"), 1);
    assert!(said.json["blockers"][0]["message"].is_string());
    assert!(!desk.path("out").exists());
}

#[test]
fn one_broker_without_room_is_short_of_room() {
    let desk = Desk::with_tables("orders,0,1,/d1,1", "1,/d1,100,99,");
    desk.refuse(ALLOCATE, 2, "L3_BLOCKED");
    assert!(!desk.path("out").exists());
}

#[test]
fn two_runs_give_the_same_bytes_and_leave_the_inputs() {
    let desk = golden(20);
    let inputs = desk.tree("");
    desk.pass("plan topic.csv broker.csv -o one");
    desk.pass("plan broker.csv topic.csv -o two");
    assert!(desk.tree("one") == desk.tree("two"));
    assert!(
        inputs
            .iter()
            .all(|(name, bytes)| desk.text(name).as_bytes() == bytes)
    );
}

#[test]
fn a_disk_over_the_ceiling_beforehand_is_listed_and_receives_nothing() {
    let desk = golden(90);
    let said = desk.pass(ALLOCATE);
    assert_eq!(said.check("1.1"), "WARN");
    let listed = serde_json::json!([{"broker": 0, "path": "/d0", "usage": 90.0}]);
    assert_eq!(*said.stat("pre_existing_over_threshold"), listed);
    assert!(
        desk.sheet("out/topic_new.xlsx")
            .iter()
            .all(|row| row[3..5] != ["0", "/d0"])
    );
    assert_eq!(desk.sheet("out/broker_updated.xlsx")[1][5], "90");
}

#[test]
fn factor_three_numbers_the_allocations() {
    let desk = golden(20);
    assert_eq!(
        *desk
            .pass(&format!("{ALLOCATE} --replica-count 3"))
            .stat("new_replicas_assigned"),
        44
    );
    desk.pass(&format!("{MERGE} --replica-count 3"));
    let header: BTreeSet<_> = desk
        .sheet("out/topic_all.xlsx")
        .remove(0)
        .into_iter()
        .collect();
    assert_eq!(header.len(), 12);
    assert!(header.contains("Allocation Broker ID 1") && header.contains("Allocation Path 2"));
    desk.pass(&format!(
        "{EMIT} --replica-count 3 --strategy topic_count --strategy-param 2"
    ));
    assert_eq!(desk.names("out/json"), ["batch_1.json", "batch_2.json"]);
}

#[test]
fn a_broker_twice_in_a_merged_row_fails_3_4() {
    let said = stages::merged("orders,1,0,1,/d1,1,/d2,1073741824,1,").refuse(
        stages::EMIT_EDITED,
        1,
        "VALIDATION_FAIL",
    );
    assert_eq!(said.check("3.4"), "FAIL");
}

#[test]
fn a_topic_name_that_kafka_refuses_gives_no_json() {
    for name in ["../pwn", "中文topic"] {
        let desk = stages::merged(&format!("{name},1,0,1,/d1,2,/d2,1073741824,1,"));
        desk.refuse(
            &format!("{} --strategy per_topic", stages::EMIT_EDITED),
            1,
            "INVALID_TOPIC_NAME",
        );
        let desk = Desk::with_tables(&format!("{name},0,1,/d1,1"), "1,/d1,100,1, 2,/d1,100,1,");
        desk.refuse(PLAN, 1, "INVALID_TOPIC_NAME");
    }
}
