//! One cluster from many sources, and the traps between them.

use crate::support::*;
use reseat::{
    cluster::{DiskState, Hold},
    message::Lang,
    request::{Goal, Request},
};

#[test]
fn log_dirs_alone_never_invent_an_order() {
    let logs = log_dirs("2 /d t-0=5 t-1=5 __cluster_metadata-0=9; 1 /d t-0=5");
    let reading = read(&[&logs]);
    assert_eq!(
        partition(&reading.cluster, "t-0").hold,
        Some(Hold::OrderUnknown)
    );
    assert_eq!(partition(&reading.cluster, "t-1").hold, None);
    assert_eq!(counts(&reading.cluster), [1, 2, 3, 2]);
    assert_names(
        reading.unchecked[0].command.as_ref().unwrap(),
        &["kafka-topics", "--describe"],
    );

    let filtered = read(&[&format!(
        "$ kafka-log-dirs.sh --describe --broker-list 1,2\n{logs}"
    )]);
    assert_eq!(
        partition(&filtered.cluster, "t-1").hold,
        Some(Hold::OrderUnknown)
    );
}

#[test]
fn a_copy_takes_the_largest_replica_and_a_deletion_frees_its_own() {
    let cluster = read(&[
        &describe("t-0 2 2,1 2,1"),
        &log_dirs("1 /d t-0=90; 2 /d t-0=40"),
    ])
    .cluster;
    let partition = partition(&cluster, "t-0");
    assert_eq!((partition.size, partition.replicas[0].size), (90, 40));
    assert_eq!(disk(&cluster, "2:/d").used, 40);
}

#[test]
fn an_errored_log_dir_is_offline_and_its_replicas_can_be_healed() {
    let logs = log_dirs("1 !/a; 1 /b t-1=3; 2 /a t-0=70 t-1=3");
    let reading = read(&[&describe("t-0 2 1,2 2; t-1 1 1,2 1,2"), &logs]);
    let cluster = &reading.cluster;
    assert_eq!(disk(cluster, "1:/a").state, DiskState::Offline);
    assert_eq!(seats(cluster, "t-0"), "1:/a 2:/a");
    assert_eq!(
        (
            partition(cluster, "t-0").size,
            partition(cluster, "t-0").hold
        ),
        (70, None)
    );
    assert_eq!((dead(cluster), warnings(&reading)), (vec![], String::new()));
}

#[test]
fn a_future_replica_takes_its_full_space_and_holds_the_partition() {
    let cluster = read(&[
        &describe("t-0 1 1 1"),
        &log_dirs("1 /a +t-0=10; 1 /b t-0=50"),
    ])
    .cluster;
    assert_eq!(seats(&cluster, "t-0"), "1:/b");
    assert_eq!(disk(&cluster, "1:/a").used, 50);
    assert_eq!(cluster.partitions[0].hold, Some(Hold::Moving));
}

#[test]
fn partitions_on_one_side_only_are_named() {
    let reading = read(&[
        &describe("b-0 1 1 1; d-0 1 1 1"),
        &log_dirs("1 /d a-0=1 b-0=2 c-3=4 e-0=8"),
    ]);
    assert_eq!(reading.cluster.unlisted_partitions, ["a-0", "c-3", "e-0"]);
    assert_eq!(reading.cluster.disks[0].used, 15);
    assert_eq!(
        partition(&reading.cluster, "d-0").hold,
        Some(Hold::SizeUnknown)
    );
    assert_names(&warnings(&reading), &["a-0, c-3, e-0"]);
}

#[test]
fn a_broker_absent_from_a_whole_list_is_dead_and_its_partitions_keep_their_size() {
    let describe = describe("t-0 1 3,1 1; t-1 2 2,1 2,1; u-0 none 3 3");
    let logs = log_dirs("1 /d t-0=70 t-1=1; 2 /d t-1=1");
    assert_eq!(
        dead(&read(&[&describe, &api_versions(&[1, 2])]).cluster),
        [3]
    );
    let reading = read(&[&describe, &logs]);
    assert_eq!(dead(&reading.cluster), [3]);
    assert_names(&warnings(&reading), &["dead", "b does not list"]);
    let healable = partition(&reading.cluster, "t-0");
    assert_eq!((healable.size, healable.hold), (70, None));
}

#[test]
fn a_broker_that_is_only_behind_or_left_out_is_not_dead() {
    let describe = describe("t-0 1 3,1 1; t-1 2 2,1 2,1");
    let cut = api_versions(&[1, 2]).trim_end_matches(")\n").to_owned();
    let filtered = format!(
        "$ kafka-log-dirs --broker-list 1,2\n{}",
        log_dirs("1 /d; 2 /d")
    );
    for other in [
        &describe,
        &api_versions(&[1, 2, 3]),
        &api_versions(&[1]),
        &cut,
        &filtered,
    ] {
        assert_eq!(dead(&read(&[&describe, other]).cluster), [0; 0], "{other}");
    }
    let reading = read(&[&describe, &api_versions(&[1])]);
    assert_names(&warnings(&reading), &["in b lacks broker 2", "a, line 2"]);
}

#[test]
fn without_isrs_only_a_list_of_brokers_shows_one_dead() {
    let table = "Topic;Partition;Broker ID\nt;0;3,1,2";
    assert_eq!(dead(&read(&[table, &api_versions(&[1, 2])]).cluster), [3]);
    assert_eq!(dead(&read(&[table, &api_versions(&[1])]).cluster), [0; 0]);
    assert_eq!(
        dead(&read(&[table, &log_dirs("1 /d t-0=1; 2 /d t-0=1")]).cluster),
        [0; 0]
    );
}

#[test]
fn confluents_offline_column_shows_a_dead_broker_unless_it_works_elsewhere() {
    let line = "Topic: t Partition: 0 Leader: 1 Replicas: 1,2,3 Isr: 1 Offline: 2,3\n";
    assert_eq!(dead(&read(&[line, &describe("u-0 2 2 2")]).cluster), [3]);
}

#[test]
fn later_in_a_file_wins_with_a_warning() {
    let reading = read(&[&describe("t-0 1 1 1; t-0 2 2,1 1,2")]);
    assert_eq!(seats(&reading.cluster, "t-0"), "2 1");
    assert_names(&warnings(&reading), &["a, line 1", "a, line 2", "later"]);
    assert_eq!(
        warnings(&read(&[&describe("t-0 2 2,1 2,1; t-0 2 2,1 1,2")])),
        ""
    );
}

#[test]
fn files_that_disagree_on_replicas_are_refused_naming_both() {
    let describe = describe("t-0 1 1,2 1,2; t-1 2 2,1 1,2");
    let table = "Topic,Partition,Broker ID\nt,0,1\nt,1,2";
    let names = ["t-0", "replicas 1,2", "a, line 1", "b, row 2", "1 more"];
    assert_names(&refusal(&[&describe, table]), &names);
    let logs = log_dirs("1 /d t-0=1; 2 /d t-0=1");
    assert_names(
        &refusal(&[table, &logs]),
        &["a, row 2", "b, line 1", "would drop"],
    );
}

#[test]
fn kafkas_order_wins_over_a_tables() {
    let table = "Topic,Partition,Broker ID,Path,Size(bytes)\nt,0,1,/a,5\nt,0,2,/b,5";
    let reading = read(&[table, &describe("t-0 2 2,1 1,2")]);
    assert_eq!(seats(&reading.cluster, "t-0"), "2:/b 1:/a");
    assert_eq!(reading.cluster.partitions[0].size, 5);
    assert_names(
        &warnings(&reading),
        &["a, row 2", "b, line 1", "Kafka's order"],
    );
}

#[test]
fn log_dirs_win_over_a_tables_size_and_path() {
    let table = "Topic,Partition,Broker ID,Path,Size(GB)\nt,0,1,/a,9";
    let reading = read(&[table, &log_dirs("1 /a/k; 1 /b/k t-0=5")]);
    assert_eq!(seats(&reading.cluster, "t-0"), "1:/b/k");
    assert_names(
        &warnings(&reading),
        &["/b/k in b, line 1, but /a in a, row 2", "9 GB"],
    );
}

#[test]
fn a_copy_that_describe_lacks_takes_space_and_one_that_moved_is_held() {
    let describe = describe("t-0 1 1 1; t-1 1 1 1");
    let reading = read(&[&describe, &log_dirs("1 /d t-0=5; 2 /d t-0=3 t-1=4")]);
    assert_eq!(disk(&reading.cluster, "2:/d").used, 7);
    let holds: Vec<_> = reading.cluster.partitions.iter().map(|p| p.hold).collect();
    assert_eq!(holds, [None, Some(Hold::Moving)]);
    assert_names(&warnings(&reading), &["also on broker 2 in b, line 1"]);
}

#[test]
fn racks_that_disagree_are_refused_naming_both() {
    let listed = "b1:9092 (id: 1 rack: west) -> (";
    assert_names(
        &refusal(&["Broker ID,Rack\n1,east", listed]),
        &["a, row 2", "b, line 1"],
    );
}

#[test]
fn what_is_not_checked_comes_with_the_command_that_supplies_it() {
    let gaps = |texts: &[&str]| {
        let line = |gap: reseat::input::Unchecked| {
            format!(
                "{} {}\n",
                gap.message.text(Lang::En),
                gap.command.unwrap_or_default()
            )
        };
        read(texts)
            .unchecked
            .into_iter()
            .map(line)
            .collect::<String>()
    };
    let header = "Topic: t PartitionCount: 1 ReplicationFactor: 1 Configs:\n";
    let (describe, logs) = (
        header.to_owned() + &describe("t-0 1 1 1"),
        log_dirs("1 /d t-0=5"),
    );
    let alone = gaps(&[&describe]);
    assert_names(
        &alone,
        &[
            "by count. kafka-log-dirs",
            "df",
            "racks. kafka-broker-api-versions",
        ],
    );
    assert!(!gaps(&[&describe, &logs]).contains("kafka-log-dirs"));
    assert_names(
        &gaps(&[TOPICS, BROKERS]),
        &["in-sync replicas and min.insync.replicas. kafka-topics"],
    );
    let brokers = "Broker ID,Mount,Total(GB),Used(GB),Rack\n1,/d,9,1,east";
    assert_eq!(gaps(&[&describe, &logs, brokers]), "");
}

#[test]
fn input_without_partitions_can_be_shown_but_not_planned() {
    let failure = read(&[BROKERS]).require_plannable().unwrap_err();
    assert_names(&failure.to_string(), &["no partitions"]);
    assert_eq!(read(&[TOPICS]).require_plannable(), Ok(()));
}

#[test]
fn log_dirs_of_some_topics_are_not_taken_for_the_whole_disk() {
    let paste = format!(
        "$ kafka-log-dirs --topic-list t\n{}",
        log_dirs("1 /d t-0=5")
    );
    assert_names(&warnings(&read(&[&paste])), &["emptier"]);
}

#[test]
fn a_drain_refuses_a_listing_that_lacks_topics() {
    let kcat = " 2 topics:\n topic \"t\" with 1 partitions:\n partition 0, leader 1, replicas: 1, isrs: 1\n";
    let drain = |texts: &[&str]| {
        let request = Request {
            drain: vec!["1".parse().unwrap()],
            ..Request::default()
        };
        Goal::new(&read(texts).cluster, &request)
            .map(drop)
            .map_err(|f| f.to_string())
    };
    assert_names(
        &drain(&[kcat, &api_versions(&[1, 2])]).unwrap_err(),
        &["1 topic"],
    );
    assert_eq!(drain(&[kcat, &describe("u-0 2 2 2")]), Ok(()));
}
