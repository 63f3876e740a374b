//! Each tool's output, as it is really pasted.

use crate::support::*;
use reseat::{
    cluster::{Hold, Leader},
    input::{self, InputFile},
};

const NEW: &str = "\
Topic: pay\tTopicId: Zm9v\tPartitionCount: 2\tReplicationFactor: 2\tConfigs: cleanup.policy=compact,delete,min.insync.replicas=2
\tTopic: pay\tPartition: 0\tLeader: 10\tReplicas: 10,0\tIsr: 0,10\tElr: \tLastKnownElr: 
\tTopic: pay\tPartition: 1\tLeader: 0\tReplicas: 0,10\tIsr: 0\tElr: N/A\tLastKnownElr: N/A
";

const CURRENT: &str = r#"{"version":1,"partitions":[{"topic":"pay","partition":0,"replicas":[2,1],"log_dirs":["any","any"]}]}"#;
const PROPOSED: &str = r#"{"version":1,"partitions":[{"topic":"pay","partition":0,"replicas":[3,4],"log_dirs":["any","/d"]}]}"#;

fn generated() -> String {
    format!(
        "Current partition replica assignment\n{CURRENT}\n\n\
         Proposed partition reassignment configuration\n{PROPOSED}\n"
    )
}

#[test]
fn describe_gives_order_leaders_isrs_and_configs() {
    let cluster = read(&[NEW]).cluster;
    assert_eq!(counts(&cluster), [1, 2, 4, 2]);
    assert_eq!(seats(&cluster, "pay-0"), "10 0");
    let behind = partition(&cluster, "pay-1");
    assert_eq!(
        behind.leader,
        Leader::Broker(cluster.broker_by_id(0).unwrap())
    );
    assert_eq!(behind.replicas[1].in_sync, Some(false));
    assert_eq!(behind.hold, None);
    let topic = &cluster.topics[0];
    assert_eq!(
        topic.configs.as_ref().unwrap()["cleanup.policy"],
        "compact,delete"
    );
    assert_eq!(topic.min_insync_replicas(), Some(2));
}

#[test]
fn describe_survives_the_ways_that_it_is_pasted() {
    let noise = "ops@bastion:~$ kafka-topics.sh --describe\n\
        [2025-01-02 03:04:05,678] WARN [AdminClient] Connection to node 7 (b7:9092 (id: 7 rack: x)) failed\n\
        {\"level\":\"warn\",\"version\":\"3.9\"}\nTopic: the name, PartitionCount: how many\n```";
    let old_header = NEW
        .replace("Topic: pay\tTopicId: Zm9v", "Topic:pay")
        .replace("Count: ", "Count:");
    let pastes = [
        old_header,
        format!("{noise}{NEW}```\n$ "),
        NEW.replace('\t', " "),
        NEW.replace('\t', "\u{a0}\u{a0}"),
        NEW.replace('\n', "\r\n"),
        NEW.replace('\n', "\r"),
        NEW.replace('\n', " "),
        NEW.replace("10,0", "10, 0"),
        NEW.replace("pay", "\x1b[01;31m\x1b[Kpay\x1b[m\x1b[K"),
        NEW.lines()
            .map(|line| format!("# {}\n", line.trim()))
            .collect(),
    ];
    for paste in pastes {
        let reading = read(&[&paste]);
        assert_eq!(reading.cluster, read(&[NEW]).cluster, "{paste}");
        assert_eq!(warnings(&reading), "", "{paste}");
    }
}

#[test]
fn a_paste_cut_anywhere_never_gives_part_of_a_replica_list() {
    for end in 0..NEW.len() {
        for after in ["", "\n", "...\n$ "] {
            let Ok(reading) = read_file("paste", format!("{}{after}", &NEW[..end])) else {
                continue;
            };
            let cluster = &reading.cluster;
            assert!(
                cluster.partitions.iter().all(|p| p.replicas.len() == 2),
                "{end}"
            );
            assert!(cluster.brokers.iter().all(|b| b.id != 1), "{end}");
            assert!(
                cluster.partitions.len() == 2 || !reading.warnings.is_empty(),
                "{end}"
            );
        }
    }
}

#[test]
fn fewer_rows_than_the_count_are_named() {
    let reading = read(&[&NEW.replace("Count: 2", "Count: 50")]);
    assert_eq!(reading.cluster.topics[0].declared_partitions, Some(50));
    assert_names(&warnings(&reading), &["pay (2-49)"]);
}

#[test]
fn partitions_that_cannot_be_planned_are_held() {
    let hold = |line: &str| {
        read(&[&format!("Topic: t Partition: 0 {line}\n")])
            .cluster
            .partitions[0]
            .hold
    };
    let usual = "Leader: 1 Replicas: 3,1,2 Isr: 1,2";
    for (end, expected) in [
        ("Adding Replicas: 3 Removing Replicas: ", Some(Hold::Moving)),
        (
            "Adding Replicas:  Removing Replicas: 2 Elr: ",
            Some(Hold::Moving),
        ),
        ("Adding Replicas: Removing Replicas:", None),
        ("MarkedForDeletion: true", Some(Hold::MarkedForDeletion)),
        ("Offline: Observers: 3", Some(Hold::Observers)),
        ("Offline: Observers: LinkLeader: 4", None),
    ] {
        assert_eq!(hold(&format!("{usual} {end}")), expected, "{end}");
    }
    assert_eq!(hold("Leader: none Replicas: 1 Isr: "), Some(Hold::NoLeader));
    assert_eq!(hold("Leader: -1 Replicas: 1 Isr: 1"), Some(Hold::NoLeader));
}

#[test]
fn a_header_can_hold_its_whole_topic() {
    let hold = |configs: &str| {
        let header = format!("Topic:t\tPartitionCount:1\tReplicationFactor:1\tConfigs:{configs}\n");
        read(&[&(header + &describe("t-0 1 1 1"))])
            .cluster
            .partitions[0]
            .hold
    };
    assert_eq!(
        hold("a.b=0:1,0:2\tMarkedForDeletion:true"),
        Some(Hold::MarkedForDeletion)
    );
    let placement =
        r#"confluent.placement.constraints={"version":1,"replicas":[{"count":2}],"observers":[]}"#;
    assert_eq!(hold(placement), Some(Hold::Observers));
    assert_eq!(hold("confluent.placement.constraints="), None);
}

#[test]
fn an_old_tool_shows_a_reassignment_only_as_a_longer_list() {
    let cluster = read(&[&describe("t-0 1 1,2 1; t-1 1 3,1,2 1,2; t-2 1 1,2,3 1,2,3")]).cluster;
    let holds: Vec<_> = cluster.partitions.iter().map(|p| p.hold).collect();
    assert_eq!(holds, [None, Some(Hold::Moving), None]);
}

#[test]
fn log_dirs_are_read_in_any_key_order_and_split_at_the_last_hyphen() {
    let compact = log_dirs("0 /d new-2-4=394 new-2-0=6");
    let value: serde_json::Value = serde_json::from_str(&compact).unwrap();
    for text in [
        format!("Querying brokers\n{compact}$ "),
        format!("{value:#}"),
    ] {
        let cluster = read(&[&text]).cluster;
        assert_eq!(partition(&cluster, "new-2-4").size, 394);
        assert_eq!(disk(&cluster, "0:/d").used, 400);
        assert_eq!(disk(&cluster, "0:/d").capacity, None);
    }
}

#[test]
fn log_dirs_parsed_ahead_are_used_once_and_in_their_place() {
    let (first, second) = (log_dirs("1 /d t-0=5"), log_dirs("2 /e t-1=7"));
    let describe = describe("t-0 1 1 1; t-1 2 2 2");
    // The first two can be parsed ahead; the others are cleaned, or start within a line.
    for text in [
        format!("{describe}{first}{second}"),
        format!("\u{feff}{describe}{second}{first}"),
        format!("{describe}\x1b[0m\n{first}{second}"),
        format!("{describe}$ {first}{second}"),
    ] {
        let cluster = read(&[&text]).cluster;
        let used = ["1:/d", "2:/e"].map(|name| disk(&cluster, name).used);
        assert_eq!(used, [5, 7], "{text}");
    }
}

#[test]
fn log_dirs_cut_at_either_end_are_never_half_used() {
    let text = log_dirs("1 /d t-0=5 t-1=6 t-2=7");
    let describe = describe("t-0 1 1 1");
    assert_names(
        &refusal(&[&format!("{describe}{}", &text[..120])]),
        &["a, line 2", "cut off"],
    );
    assert_names(&refusal(&[&text[70..]]), &["only a part"]);
    let reading = read(&[&format!("{describe}{}", &text[70..])]);
    assert!(!reading.cluster.has_sizes);
    assert_names(&warnings(&reading), &["only a part"]);
}

#[test]
fn api_versions_give_hosts_and_racks() {
    let cluster = read(&["$ kafka-broker-api-versions.sh | grep rack\n\
        b2:9092 (id: 2 rack: us east (1) isFenced: false) -> (\n\
        2001:db8::1:9092 (id: 0 rack: null) -> (\n\
        b3:9092 (id: 3 rack: b) -> ERROR: timed out"])
    .cluster;
    assert_eq!(cluster.racks, ["b", "us east (1)"]);
    assert_eq!(cluster.brokers[0].host.as_deref(), Some("2001:db8::1"));
    assert_eq!(cluster.brokers[0].rack, None);
    assert_eq!((cluster.brokers.len(), dead(&cluster)), (3, vec![]));
}

#[test]
fn endpoints_give_fenced_brokers_and_no_controllers() {
    let cluster = read(&[
        "ID         HOST       PORT       RACK STATE      ENDPOINT_TYPE  \n\
        1          b1.example 9092       az a unfenced   broker         \n\
        2          b2.example 9092       null fenced     broker         \n\
        100        c1.example 9093       null controller     \n",
    ])
    .cluster;
    assert_eq!(cluster.racks, ["az a"]);
    assert_eq!((cluster.brokers.len(), dead(&cluster)), (2, vec![2]));
}

#[test]
fn kcat_gives_the_same_as_text_and_as_json() {
    let text = "Metadata for all topics (from broker 1: b1:9092/1):\n 1 brokers:\n  broker 1 at b1:9092 (controller)\n \
        2 topics:\n  topic \"t\" with 2 partitions:\n    partition 0, leader 1, replicas: 2,1, isrs: 1\n    \
        partition 1, leader -1, replicas: 2,3, isrs: , Broker: Leader not available\n  \
        topic \"typo\" with 0 partitions: Broker: Unknown topic or partition\n";
    let json = r#"{"originating_broker":{"id":-1,"name":"b1:9092/bootstrap"},"query":{"topic":"*"},"controllerid":1,
        "brokers":[{"id":1,"name":"b1:9092"}],"topics":[{"topic":"typo","error":"Unknown","partitions":[]},{"topic":"t","partitions":[
        {"partition":0,"leader":1,"replicas":[{"id":2},{"id":1}],"isrs":[{"id":1}]},
        {"partition":1,"error":"Leader not available","leader":-1,"replicas":[{"id":2},{"id":3}],"isrs":[]}]}]}"#;
    let cluster = read(&[text]).cluster;
    assert_eq!(cluster, read(&[json]).cluster);
    assert_eq!(
        (counts(&cluster), dead(&cluster)),
        ([1, 2, 4, 3], vec![2, 3])
    );
    assert_eq!(partition(&cluster, "t-1").hold, Some(Hold::NoLeader));
    assert_names(
        &warnings(&read(&[&text.replace("2 topics", "16 topics")])),
        &["14 topics"],
    );
}

#[test]
fn of_generate_output_the_current_block_is_the_cluster() {
    let topics = "$ cat topics.json\n{\"version\":1,\n\"topics\":[{\"topic\":\"pay\"}]}\n";
    let cut = &generated()[..generated().len() - 20];
    for text in [
        generated(),
        generated().replace('\n', " "),
        format!("{topics}{cut}"),
    ] {
        let reading = read(&[&text]);
        assert_eq!(seats(&reading.cluster, "pay-0"), "2 1");
        assert_eq!(warnings(&reading), "");
    }
}

#[test]
fn execute_output_is_the_state_before_and_says_so() {
    let text = format!(
        "$ cat plan.json\n{PROPOSED}\nCurrent partition replica assignment\n\n{CURRENT}\n\n\
         Save this to use as the --reassignment-json-file option during rollback\n$ cat plan.json\n{PROPOSED}"
    );
    let reading = read(&[&text]);
    assert_eq!(seats(&reading.cluster, "pay-0"), "2 1");
    assert_names(
        &warnings(&reading),
        &["may have changed", "taken for a proposal"],
    );
}

#[test]
fn json_that_gives_nothing_says_why() {
    let empty = "Current partition replica assignment\n{\"version\":1,\"partitions\":[]}";
    assert_names(&refusal(&[empty]), &["empty", "--generate"]);
    let typed = CURRENT.replace("[2,1]", r#"["2","1"]"#);
    assert_names(&refusal(&[&typed]), &["a, line 1", "without quotes"]);
    assert_names(
        &refusal(&[&CURRENT.replace("[2,1]", "[2,2]")]),
        &["broker 2 twice"],
    );
    assert_names(
        &refusal(&[&CURRENT.replace("any", "ANY")]),
        &["“ANY”", "absolute"],
    );
    let logs = "{\"version\": \"1\",\n\"brokers\": [{\"broker\": 1,\n\"logDirs\": []}]}";
    assert_names(&refusal(&[logs]), &["without quotes"]);
    let proposed = format!("Proposed partition reassignment configuration\n{PROPOSED}");
    assert_names(&refusal(&[&proposed]), &["not the current one"]);
    assert_names(&refusal(&[&CURRENT[20..]]), &["only a part"]);
    assert_names(
        &refusal(&["Error: timed out"]),
        &["nothing that Reseat reads"],
    );
    assert_names(&refusal(&[" \n"]), &["a is empty"]);
}

#[test]
fn a_reassignment_to_audit_is_the_proposal_as_written() {
    let entries = |text: &str| input::read_reassignment(&InputFile::new("plan.json", text));
    let proposed = entries(&generated()).unwrap();
    let places: Vec<_> = proposed[0]
        .assignment()
        .replicas
        .iter()
        .map(|p| p.to_string())
        .collect();
    assert_eq!(places, ["3", "4:/d"]);
    assert_eq!(
        entries(&CURRENT.replace("[2,1]", "[2,2,2]")).unwrap()[0].replicas,
        [2, 2, 2]
    );
    for (text, cause) in [
        (CURRENT.replace("version\":1", "version\":2"), "version 2"),
        (format!("{CURRENT}\n{PROPOSED}"), "second reassignment"),
        (NEW.to_owned(), "no reassignment JSON"),
    ] {
        assert_names(&entries(&text).unwrap_err().to_string(), &[cause]);
    }
}

#[test]
fn one_paste_of_several_tools_equals_their_files() {
    let df = "# broker 1\n/dev/sdb 100G 20G 80G 20% /d\n";
    let (describe, logs) = (
        describe("t-0 1 1,2 1,2"),
        log_dirs("1 /d/k t-0=5; 2 /d/k t-0=6"),
    );
    let parts = [&api_versions(&[1, 2]), df, &logs, &describe];
    let reading = read(&[&parts.concat()]);
    assert_eq!(reading.cluster, read(&parts).cluster);
    assert_eq!(seats(&reading.cluster, "t-0"), "1:/d 2:/d/k");
    let counts: Vec<_> = reading.sources.iter().map(|source| source.count).collect();
    assert_eq!(counts, [2, 1, 2, 1]);
}
