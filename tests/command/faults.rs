//! Cases that the table workflow used to get wrong. Disks are 100 GB.

use super::*;

#[test]
fn a_raise_keeps_every_replica_and_skips_what_is_at_the_target() {
    let topics = "a,0,3,/d,1 a,0,1,/d,1 b,0,2,/d,1 c,0,2,/d,1 c,0,3,/d,1 c,0,1,/d,1";
    let desk = Desk::with_tables(topics, "1,/d,100,9, 2,/d,100,9, 3,/d,100,9,");
    for stage in [&format!("{ALLOCATE} --replica-count 3"), MERGE, EMIT] {
        desk.pass(stage);
    }
    let placed = desk.placed();
    assert_eq!(placed["a-0"], [3, 1, 2]);
    assert_eq!(
        (placed["b-0"][0], placed["b-0"].len(), placed.len()),
        (2, 3, 2)
    );
}

#[test]
fn broker_zero_is_an_ordinary_broker() {
    let desk = Desk::with_tables("a,0,0.0,/d,1 a,1,1,/d,1", "0,/d,100,1, 1,/d,100,1,");
    desk.pass(PLAN);
    assert_eq!(
        desk.placed().into_values().collect::<Vec<_>>(),
        [[0, 1], [1, 0]]
    );
}

#[test]
fn an_exact_fit_is_found() {
    let desk = Desk::with_tables(
        "a,0,1,/d,10 b,0,1,/d,30",
        "1,/d,100,40, 2,/d,100,40, 3,/d,100,60,",
    );
    desk.pass(PLAN);
    assert_eq!(
        desk.placed().into_values().collect::<Vec<_>>(),
        [[1, 3], [1, 2]]
    );
    let desk = Desk::with_tables("a,0,1,/d,5", "1,/d,100,5, 2,/d,100,50,");
    assert_eq!(
        *desk
            .pass(&format!("{PLAN} --disk-threshold 55"))
            .stat("max_disk_usage"),
        55.0
    );
}

#[test]
fn a_wrong_parameter_is_named() {
    let desk = Desk::small();
    for (flags, named) in [
        ("--disk-threshold 150", "150"),
        ("--disk-threshold -5", "-5"),
        ("--strategy per-topic", "per-topic"),
        ("--strategy topic_count --strategy-param many", "many"),
        ("--replica-count 0", "--replica-count"),
        ("--replica-count 129", "128"),
        ("--throttle 0", "--throttle"),
        ("--throttle 50", "50MB"),
        ("--drain 9", "9"),
    ] {
        desk.refuse(&format!("{PLAN} {flags}"), 1, "BAD_PARAM")
            .mentions(named);
    }
}

#[test]
fn empty_partitions_are_spread() {
    let topics: String = (0..30)
        .map(|number| format!("a,{number},1,/d,0 "))
        .collect();
    let desk = Desk::with_tables(&topics, "1,/d,100,1, 2,/d,100,1, 3,/d,100,20, 4,/d,100,40,");
    desk.pass(PLAN);
    for broker in 2..=4 {
        assert_eq!(
            desk.placed()
                .values()
                .filter(|replicas| replicas[1] == broker)
                .count(),
            10
        );
    }
}

#[test]
fn a_shortage_is_given_exactly_with_a_ceiling_that_works() {
    let desk = Desk::with_tables("a,0,1,/d,50", "1,/d,100,50, 2,/d,100,21,");
    let said = desk.refuse(PLAN, 2, "L3_BLOCKED");
    said.mentions("1 GB short")
        .mentions("A ceiling of 71% works");
    assert_eq!(said.json["proven"], true);
    let flags = items(&said.json["advice"])
        .iter()
        .find_map(|own| own["flags"].as_array());
    assert_eq!(*flags.unwrap(), ["--disk-threshold", "71"]);
    desk.pass(&format!("{PLAN} --disk-threshold 71"));
}

#[test]
fn too_few_brokers_is_not_taken_for_too_little_room() {
    let desk = Desk::with_tables("a,0,1,/d,1", "1,/d,100,1, 2,/d,100,1,");
    desk.refuse(&format!("{PLAN} --replica-count 3"), 2, "NO_OTHER_BROKER")
        .mentions("too few brokers");
}

#[test]
fn merge_and_emit_take_the_factor_from_the_tables() {
    let desk = Desk::small();
    desk.pass(&format!("{ALLOCATE} --replica-count 3"));
    desk.refuse(&format!("{MERGE} --replica-count 2"), 1, "BAD_PARAM")
        .mentions("the tables give 3");
    desk.pass(MERGE);
    desk.refuse(&format!("{EMIT} --replica-count 4"), 1, "BAD_PARAM");
    desk.pass(EMIT);
    assert!(desk.placed().values().all(|replicas| replicas.len() == 3));
}

#[test]
fn awkward_topic_names_stay_themselves_through_every_file() {
    let long = "x".repeat(249);
    let names = [
        "007", "1.10", "1e5", "2024_01", "-a", "Orders", "orders", &long,
    ];
    let topics: String = names
        .iter()
        .map(|name| format!("{name},0,1,/d1,1 "))
        .collect();
    let desk = Desk::with_tables(&topics, "1,/d1,100,8, 2,/d1,100,1, 2,/d2,100,1,");
    for stage in [ALLOCATE, MERGE, &format!("{EMIT} --strategy per_topic")] {
        desk.pass(stage);
    }
    assert!(
        names
            .iter()
            .all(|name| desk.placed().contains_key(&format!("{name}-0")))
    );
    assert_eq!(desk.names("out/json").len(), names.len());
    desk.pass(&format!("{PLAN} --strategy per_topic"));
}

#[test]
fn markup_and_formulas_in_a_cell_stay_text() {
    let desk = Desk::with_tables(
        "a,0,1,/d,1",
        "1,/d,100,1,<script>alert(1)</script> 2,/d,100,1,=1+1",
    );
    desk.pass(PLAN);
    let report = desk.text("out/report.html");
    assert!(report.contains("&lt;script&gt;alert(1)") && !report.contains("<script>alert"));
    assert_eq!(desk.sheet("out/broker_updated.xlsx")[2][8], "=1+1");
}

#[test]
fn a_cut_off_topic_and_an_unlisted_mount_are_warnings() {
    let desk = Desk::with_tables("", "1,/d,100,1, 2,/d,100,1,");
    desk.write(
        "topic.csv",
        "Topic,PartitionCount,Partition,Broker ID,Path,Size(GB)\na,2,0,1,/other,1\n",
    );
    desk.pass(PLAN).mentions("/other").mentions("a (1)");
    assert_eq!(desk.placed()["a-0"], [1, 2]);
}

#[test]
fn a_log_dir_is_read_or_guessed_or_left_to_the_broker() {
    for (topics, brokers, flags, expected) in [
        (
            "a,0,1,/d,1",
            "2,/d,100,1, 2,/e,100,60,",
            "",
            "/d/kafka-logs",
        ),
        (
            "a,0,1,/d,1",
            "2,/d,100,1, 2,/e,100,60,",
            "--log-dir-suffix /logs",
            "/d/logs",
        ),
        (
            "a,0,1,/d,1",
            "2,/d/kafka-logs,100,1, 2,/e,100,60,",
            "",
            "/d/kafka-logs",
        ),
        ("a,0,1,/d,1", "2,/d,100,1,", "", "any"),
        (
            "a,0,1,/d,1 b,0,2,/d/own,1 b,0,1,/d,1",
            "2,/d,100,1,",
            "",
            "/d/own",
        ),
    ] {
        let desk = Desk::with_tables(topics, &format!("1,/d,100,9, {brokers}"));
        let log_dirs = || desk.json("out/json/1common.json")["partitions"][0]["log_dirs"].clone();
        desk.pass(&format!("{PLAN} {flags}"));
        assert_eq!(log_dirs(), serde_json::json!(["any", expected]));
        for stage in [MERGE, EMIT] {
            desk.pass(stage);
        }
        assert_eq!(log_dirs()[1], expected, "through the stages");
    }
}
