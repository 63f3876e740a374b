use super::*;
use reseat::{
    check::{self, Written},
    cluster::{BrokerIx, DiskState},
    output::Document,
    schedule::Batch,
};

/// A plan with a file for each move, as text that a test can damage.
struct Case {
    cluster: Cluster,
    request: Request,
    moves: Vec<Move>,
    files: Vec<File>,
}

#[derive(Clone)]
struct File {
    name: String,
    json: String,
    rollback: Option<String>,
    irreversible: Vec<PartitionIx>,
    waits_for_space: bool,
}

impl Case {
    fn new(cluster: Cluster, json: &str, after: &[&[u32]]) -> Self {
        let moves = moves(after);
        let files = moves
            .chunks(1)
            .map(|own| File::new(&cluster, own))
            .collect();
        Self {
            request: request(json),
            cluster,
            moves,
            files,
        }
    }

    fn raise() -> Self {
        Self::new(cluster(&[&[11], &[31]]), "{}", &[&[11, 21], &[31, 22]])
    }

    fn in_one_file(mut self) -> Self {
        self.files = vec![File::new(&self.cluster, &self.moves)];
        self
    }

    fn gate(&self) -> Findings {
        let goal = Goal::new(&self.cluster, &self.request).unwrap();
        let changes: Vec<_> = self
            .moves
            .iter()
            .map(|m| (m.partition, &m.to[..]))
            .collect();
        let written = self.files.iter().map(|file| Written {
            name: &file.name,
            json: file.json.as_bytes(),
            rollback: file.rollback.as_deref().map(str::as_bytes),
            irreversible: &file.irreversible,
            waits_for_space: file.waits_for_space,
        });
        check::files(
            &self.cluster,
            &self.request,
            &goal,
            &changes,
            &written.collect::<Vec<_>>(),
        )
    }
}

impl File {
    fn new(cluster: &Cluster, moves: &[Move]) -> Self {
        let batch = Batch {
            name: format!("part{}.json", moves[0].partition.0),
            moves: moves.to_vec(),
            ..Batch::default()
        };
        let document = Document::new(cluster, &batch);
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            name: batch.name,
            json: text(document.forward.bytes),
            rollback: document.rollback.map(|file| text(file.bytes)),
            irreversible: document.irreversible,
            waits_for_space: false,
        }
    }
}

#[track_caller]
fn replace(text: &mut String, old: &str, new: &str) {
    assert!(text.contains(old), "{text}");
    *text = text.replace(old, new);
}

#[test]
fn a_damaged_file_fails_first_on_the_check_for_that_damage() {
    assert_sound(&Case::raise().gate());
    let dir = r#""/data1/kafka-logs""#;
    let both = r#"[1,2],"log_dirs":["any","/data1/kafka-logs"]"#;
    for (old, new, id) in [
        ("}]}", "}]", "3.1"),
        (r#""version":1"#, r#""version":2"#, "3.2"),
        ("partitions", "entries", "3.2"),
        ("[1,2]", r#"[1,"2"]"#, "3.3"),
        (r#""partition":0"#, r#""partition":0.0"#, "3.3"),
        ("[1,2]", "[1,1]", "3.4"),
        (both, r#"[],"log_dirs":[]"#, "3.5"),
        (both, "[1,2,3]", "3.5"),
        (r#""any","#, "", "3.6"),
        (dir, r#""/data1/kafka-logs/""#, "3.10"),
        (dir, r#""ANY""#, "3.10"),
        (r#""any""#, dir, "3.10"),
        ("orders", "absent", "3.11"),
        ("[1,2]", "[1,9]", "3.11"),
        (both, "[1]", "3.12"),
        ("[1,2]", "[1,4]", "3.15"),
        ("[1,2]", "[1,5]", "3.16"),
        ("/data1", "/data2", "3.16"),
    ] {
        let mut case = Case::raise();
        replace(&mut case.files[0].json, old, new);
        assert_eq!(
            with(Status::Fail, &case.gate()).first().unwrap(),
            id,
            "{old} -> {new}"
        );
    }
}

#[test]
fn each_change_is_in_exactly_one_file() {
    let mut case = Case::raise();
    case.files.pop();
    assert_fails(&case.gate(), &["3.7", "3.16"]);
    let mut again = case.files[0].clone();
    again.name = "again.json".into();
    replace(&mut again.json, "/data1", "/data2");
    case.files.push(again);
    assert_eq!(with(Status::Fail, &case.gate())[0], "3.8");
}

#[test]
fn file_names_are_safe_and_distinct() {
    for name in [
        "../pwn.json",
        "PART1.json",
        "part0",
        &format!("{}.json", "x".repeat(251)),
    ] {
        let mut case = Case::raise();
        case.files[0].name = name.into();
        assert_fails(&case.gate(), &["3.9"]);
    }
}

#[test]
fn kafka_refuses_an_offline_log_dir_and_a_dead_broker() {
    let mut case = Case::raise();
    case.cluster[disk(21)].state = DiskState::Offline;
    assert_eq!(with(Status::Fail, &case.gate())[0], "3.10");
    let mut case = Case::raise();
    case.cluster[BrokerIx(1)].dead = true;
    assert_eq!(with(Status::Fail, &case.gate())[0], "3.11");
}

#[test]
fn a_file_keeps_to_the_limits_of_the_request() {
    let paced = format!(
        r#"{{"strategy": {{"name": "paced", "bytes": {}}}}}"#,
        19 * GB
    );
    for limit in [
        r#"{"max_partitions": 1}"#,
        r#"{"max_broker_moves": 1}"#,
        &paced,
    ] {
        let mut case = Case::raise();
        case.request = request(limit);
        assert_sound(&case.gate());
        assert_fails(&case.in_one_file().gate(), &["3.13"]);
    }
    let mut case = Case::raise();
    let internal = Topic {
        name: "__consumer_offsets".into(),
        ..Topic::default()
    };
    case.cluster.topics.insert(0, internal);
    case.cluster.partitions[1].topic = TopicIx(1);
    assert_fails(&case.in_one_file().gate(), &["3.13"]);
}

#[test]
fn a_file_keeps_to_the_limits_of_kafka() {
    for (count, throttle, failed) in [
        (4_000, "conservative", &[][..]),
        (5_000, "conservative", &["3.13"]),
        (10_000, "off", &[]),
        (10_001, "off", &["3.13", "3.17"]),
    ] {
        let mut before = cluster(&vec![&[11][..]; count]);
        before.has_sizes = false;
        let single =
            format!(r#"{{"strategy": {{"name": "single_file"}}, "throttle": "{throttle}"}}"#);
        let case = Case::new(before, &single, &vec![&[11, 21][..]; count]).in_one_file();
        assert_fails(&case.gate(), failed);
    }
}

#[test]
fn a_file_counts_on_freed_space_only_if_it_waits_for_it() {
    let mut before = cluster(&[&[11], &[21]]);
    before[disk(11)].used = 70 * GB;
    let mut swap = Case::new(before, r#"{"rebalance": true}"#, &[&[21], &[11]]);
    assert_fails(&swap.gate(), &["3.14"]);
    swap.files[1].waits_for_space = true;
    assert_sound(&swap.gate());
    assert_fails(&swap.in_one_file().gate(), &["3.14"]);
}

#[test]
fn the_rollback_restores_brokers_order_and_log_dirs() {
    let drain = || {
        Case::new(
            cluster(&[&[11, 22], &[31, 21]]),
            r#"{"drain": ["2"]}"#,
            &[&[11, 51], &[31, 52]],
        )
    };
    assert_sound(&drain().gate());
    let both = r#"[1,2],"log_dirs":["any","/data2/kafka-logs"]"#;
    for (old, new) in [
        (both, r#"[2,1],"log_dirs":["/data2/kafka-logs","any"]"#),
        ("/data2", "/data1"),
        ("[1,2]", "[1,3]"),
        ("}]}", ""),
        (
            "}]}",
            r#"},{"topic":"orders","partition":1,"replicas":[3]}]}"#,
        ),
    ] {
        let mut case = drain();
        replace(case.files[0].rollback.as_mut().unwrap(), old, new);
        assert_fails(&case.gate(), &["3.17"]);
    }
    let mut case = drain();
    case.files[0].rollback = None;
    case.files[0].irreversible.push(PartitionIx(0));
    assert_fails(&case.gate(), &["3.17"]);
}

#[test]
fn a_move_off_a_dead_broker_must_be_marked_irreversible() {
    let mut before = cluster(&[&[11, 21]]);
    before[BrokerIx(1)].dead = true;
    let mut heal = Case::new(before, r#"{"heal": true}"#, &[&[11, 51]]);
    assert!(heal.files[0].rollback.is_none());
    assert_fails(&heal.gate(), &[]);
    assert_eq!(with(Status::Warn, &heal.gate()), ["3.17"]);
    heal.files[0].irreversible.clear();
    assert_fails(&heal.gate(), &["3.17"]);
}

#[test]
fn a_name_too_long_for_a_log_dir_leaves_the_disk_to_the_broker() {
    let mut before = cluster(&[&[11]]);
    before.topics[0].name = "x".repeat(214);
    let mut case = Case::new(before, "{}", &[&[11, 22]]);
    assert_fails(&case.gate(), &[]);
    assert_eq!(with(Status::Warn, &case.gate()), ["3.10"]);
    replace(
        &mut case.files[0].json,
        r#""any"]"#,
        r#""/data2/kafka-logs"]"#,
    );
    assert_eq!(with(Status::Fail, &case.gate())[0], "3.10");
}
