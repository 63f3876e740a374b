//! `merge` and `emit` on tables that people have edited.

use super::*;

pub const EMIT_EDITED: &str = "emit --input all.csv -o out";
const MERGE_EDITED: &str = "merge --main topic.csv --new new.csv -o out";
const NEW_HEADER: &str = "Topic,Partition,Broker ID,Path,Size(GB),degradation";
const MERGED_HEADER: &str = "Topic,PartitionCount,Partition,Original Broker ID,Original Path,\
    Allocation Broker ID,Allocation Path,Size(bytes),Size(GB),degradation";

/// The small cluster, with these rows in `all.csv`.
pub fn merged(rows: &str) -> Desk {
    let desk = Desk::small();
    desk.write(
        "all.csv",
        format!("{MERGED_HEADER}\n{}\n", rows.replace(' ', "\n")),
    );
    desk
}

#[test]
fn the_stages_write_what_plan_writes_for_every_kind_of_change() {
    let desk = Desk::with_cluster(&sample());
    for change in [
        "--replica-count 4",
        "--topic-replica-count orders=4",
        "--replica-count 2 --allow-lower",
        "--rebalance",
        "--drain 4,5:/data1",
        "--replace 2=7",
        "--balance-leaders",
    ] {
        desk.pass(&format!("plan cluster.txt -o out {change}"));
        let files = || (desk.tree("out/json"), desk.tree("out/rollback"));
        let (planned, table) = (files(), desk.sheet("out/topic_all.xlsx"));
        desk.pass(MERGE);
        assert!(table == desk.sheet("out/topic_all.xlsx"), "{change}");
        desk.pass(EMIT);
        assert!(planned == files(), "{change}");
        let checked = desk.pass(&format!("{EMIT} --broker cluster.txt"));
        assert_eq!(checked.check("3.14"), "PASS");
        assert!(planned == files(), "{change}");
    }
}

#[test]
fn merge_checks_the_table_of_new_replicas() {
    for (rows, reason, check) in [
        ("orders,0,2,/d2,10,", "INCOMPLETE_ALLOCATION", "2.4"),
        (
            "orders,0,2,/d2,10, orders,1,2,/d2,20,",
            "VALIDATION_FAIL",
            "2.5",
        ),
        (
            "orders,0,2,/d2,10, orders,1,3,/d2,2,",
            "VALIDATION_FAIL",
            "2.6",
        ),
        (
            "orders,0,2,/d2,10, orders,1,3,/d2,20,L2",
            "INCOMPLETE_ALLOCATION",
            "2.7",
        ),
        (
            "orders,0,2,/d2,10, orders,1,,,20,L3",
            "INCOMPLETE_ALLOCATION",
            "2.7",
        ),
    ] {
        let desk = Desk::small();
        desk.write(
            "new.csv",
            format!("{NEW_HEADER}\n{}\n", rows.replace(' ', "\n")),
        );
        assert_eq!(
            desk.refuse(MERGE_EDITED, 1, reason).check(check),
            "FAIL",
            "{rows}"
        );
    }
    let desk = Desk::small();
    desk.write("new.csv", format!("{NEW_HEADER}\norders,7,2,/d2,10,\n"));
    desk.refuse(MERGE_EDITED, 1, "BAD_INPUT")
        .mentions("row 2")
        .mentions("orders-7");
}

#[test]
fn emit_checks_the_ceiling_and_racks_only_with_the_broker_table() {
    let with_brokers = format!("{EMIT_EDITED} --broker broker.csv");
    let desk = merged("orders,1,0,1,/d1,2,/d1,,60,");
    assert_eq!(
        desk.refuse(&with_brokers, 1, "VALIDATION_FAIL")
            .check("3.14"),
        "FAIL"
    );
    let said = desk.pass(EMIT_EDITED);
    assert_eq!([said.check("3.14"), said.check("3.15")], ["NOT_CHECKED"; 2]);
    desk.pass(&format!("{with_brokers} --disk-threshold 80"));

    let desk = merged("orders,1,0,1,/d1,2,/d1,,1,");
    desk.write("broker.csv", desk.text("broker.csv").replace(",b", ",a"));
    assert_eq!(
        desk.refuse(&with_brokers, 1, "VALIDATION_FAIL")
            .check("3.15"),
        "FAIL"
    );
    assert_eq!(
        desk.pass(&format!("{with_brokers} --relax-racks"))
            .check("3.15"),
        "WARN"
    );
    merged("orders,1,0,1,/d1,2,/d9,,1,")
        .refuse(&with_brokers, 1, "BAD_INPUT")
        .mentions("2:/d9");
}

#[test]
fn emit_refuses_the_broker_table_from_after_the_plan() {
    let desk = Desk::small();
    desk.pass(PLAN);
    desk.refuse(
        &format!("{EMIT} --broker out/broker_updated.xlsx"),
        1,
        "BAD_PARAM",
    );
}

#[test]
fn emit_checks_the_merged_table() {
    let first = "orders,2,0,1,/d1,2,/d1,,1,";
    for (second, reason, words) in [
        (
            "orders,2,1,1,/d1,,,,1,",
            "INCOMPLETE_ALLOCATION",
            "orders-1",
        ),
        (
            "orders,2,1,1,/d1,,/d1,,1,",
            "INCOMPLETE_ALLOCATION",
            "row 3",
        ),
        (
            "orders,2,1,1,/d1,2,/d1,,1,L2",
            "INCOMPLETE_ALLOCATION",
            "orders-1",
        ),
        (
            "orders,2,1,1,/d1,two,/d1,,1,",
            "BAD_INPUT",
            "Allocation Broker ID",
        ),
        ("orders,2,1,1,/d1,2,/d1,,,", "BAD_INPUT", "orders-1"),
        ("orders,2,1,1,/d1,2,d1,,1,", "VALIDATION_FAIL", "3.10"),
        (first, "VALIDATION_FAIL", "3.8"),
    ] {
        merged(&format!("{first} {second}"))
            .refuse(EMIT_EDITED, 1, reason)
            .mentions(words);
    }
}

#[test]
fn the_columns_for_other_changes_must_agree() {
    let desk = Desk::new();
    let table = |row: &str| {
        desk.write(
            "all.csv",
            format!("{MERGED_HEADER},Removed Broker ID,Replica Order\n{row}\n"),
        )
    };
    table(r#"orders,1,0,"1,2","/a,/b",3,/c,,1,,1,"3,2""#);
    desk.pass(EMIT_EDITED);
    assert_eq!(desk.placed()["orders-0"], [3, 2]);
    let rollback = desk.text("out/rollback/1common.json");
    assert!(
        rollback.contains(r#"[1,2],"log_dirs":["/a/kafka-logs","any"]"#),
        "{rollback}"
    );
    table(r#"orders,1,0,"1,2","/a,/b",4,/c,,1,,1,"3,2""#);
    desk.refuse(EMIT_EDITED, 1, "BAD_INPUT")
        .mentions("Replica Order");
    table(r#"orders,1,0,"1,2","/a,/b",3,/c,,1,,5,"3,2""#);
    desk.refuse(EMIT_EDITED, 1, "BAD_INPUT")
        .mentions("broker 5");
}

#[test]
fn older_tab_separated_intermediates_still_work() {
    let desk = Desk::new();
    let columns = "Topic\tPartitionCount\tPartition\tBroker ID\tPath\tSize(bytes)\tSize(GB)";
    desk.write(
        "dolce_main.csv",
        format!("{columns}\norders\t1\t0\t0\t/d1/kafka-logs\t1073741824\t1.0\n"),
    );
    desk.write(
        "dolce_main_new.csv",
        format!("{columns}\tdegradation\norders\t1\t0\t1\t/d2\t1073741824\t1.0\t\n"),
    );
    desk.pass("merge --main dolce_main.csv --new dolce_main_new.csv -o out");
    let rows: Vec<_> = desk
        .sheet("out/topic_all.xlsx")
        .iter()
        .map(|row| row.join("\t"))
        .collect();
    desk.write("dolce_main_all.csv", rows.join("\n"));
    desk.pass("emit --input dolce_main_all.csv -o out");
    let entry =
        r#"{"topic":"orders","partition":0,"replicas":[0,1],"log_dirs":["any","/d2/kafka-logs"]}"#;
    assert_eq!(
        desk.text("out/json/1common.json"),
        format!("{{\"version\":1,\"partitions\":[\n{entry}]}}\n")
    );
}

#[test]
fn a_request_that_is_already_met_passes_every_stage() {
    let desk = Desk::small();
    for stage in [
        &format!("{ALLOCATE} --replica-count 1"),
        MERGE,
        EMIT,
        &format!("{PLAN} --replica-count 1"),
    ] {
        desk.pass(stage);
    }
    assert!(desk.placed().is_empty());
}
