//! Slips in flags and files that must not pass unnoticed.

use super::*;

#[test]
fn commas_separate_patterns_but_not_a_repetition_count() {
    let topics = "a,0,1,/d,1 bb,0,1,/d,1 c,0,1,/d,1";
    let desk = Desk::with_tables(topics, "1,/d,100,9, 2,/d,100,9,");
    let said = desk.pass(&format!("{PLAN} --exclude-topics 'a, b{{1,2}}'"));
    assert_eq!(desk.placed().into_keys().collect::<Vec<_>>(), ["c-0"]);
    assert!(!said.stderr.contains("matches no topic"));
    desk.pass(&format!("{PLAN} --exclude-topics b"))
        .mentions("matches no topic");
}

#[test]
fn an_imagined_disk_loses_its_trailing_slash() {
    let desk = Desk::with_tables("a,0,1,/d,1", "1,/d,100,9, 2,/d,100,99,");
    desk.pass(&format!("{PLAN} --add-disk 2:/e/=1TB"));
    let entry = &desk.json("out/json/1common.json")["partitions"][0];
    assert_eq!(entry["log_dirs"][1], "/e");
}

#[test]
fn sizes_in_the_wrong_unit_overflow_no_sum() {
    let desk = Desk::new();
    let rows = |count, row: &str| -> String {
        let numbered = (0..count).map(|number: u32| format!("a,{number},{row},8000000\n"));
        numbered.collect()
    };
    let header = "Topic,Partition,Broker ID,Size(GB)";
    desk.write("topic.csv", format!("{header}\n{}", rows(100, "1")));
    let raise = "plan topic.csv -o out --replica-count 30 --add-broker $(seq -s, 2 30)";
    desk.refuse(raise, 1, "BAD_INPUT").mentions("units");
    let header = "Topic,Partition,Original Broker ID,Allocation Broker ID,Size(GB)";
    desk.write("all.csv", format!("{header}\n{}", rows(3000, "1,2")));
    desk.refuse("emit --input all.csv -o out", 1, "BAD_INPUT")
        .mentions("units");
}

#[test]
fn an_audit_names_a_byte_order_mark_unless_the_file_is_only_saved_output() {
    let desk = Desk::small();
    let json = r#"{"partitions":[{"topic":"orders","partition":0,"replicas":[1,3]}]}"#;
    let check = "check topic.csv broker.csv --plan theirs";
    desk.write("theirs", format!("\u{feff}{json}"));
    desk.refuse(check, 1, "VALIDATION_FAIL")
        .mentions("byte-order mark");
    // As PowerShell redirects it.
    let saved = format!("\u{feff}Proposed partition reassignment configuration\r\n{json}\r\n");
    let utf16 = saved.encode_utf16().flat_map(u16::to_le_bytes);
    desk.write("theirs", utf16.collect::<Vec<_>>());
    assert_eq!(*desk.pass(check).stat("entries"), 1);
}

#[test]
fn a_request_for_too_many_partitions_or_brokers_is_refused() {
    let desk = Desk::small();
    let definition = "{apiVersion: v1, kind: topic, metadata: {name: t}, \
        spec: {partitions: 2000001, replicationFactor: 1}}";
    desk.write("t.yaml", definition);
    desk.refuse(&format!("{PLAN} t.yaml"), 1, "BAD_PARAM")
        .mentions("2,000,000");
    let brokers = format!("{PLAN} --add-broker $(seq -s, 10001)");
    desk.refuse(&brokers, 1, "BAD_PARAM").mentions("10,000");
}
