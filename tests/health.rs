//! Each finding appears for the fault that it names, with its partitions and its fix.

use reseat::{
    cluster::Cluster,
    health::{self, Finding, Fix, Severity},
    input::{self, InputFile, Options},
    message::Lang,
    plan,
    request::{Goal, Request},
    units::Percent,
};

/// Topic `t` from `replicas/isr` for each partition. The first in sync leads.
fn cluster(least_in_sync: u16, partitions: &str, others: &[&str]) -> Cluster {
    let line = |(number, partition): (usize, &str)| {
        let (replicas, isr) = partition.split_once('/').unwrap_or((partition, partition));
        let leader = isr
            .split(',')
            .next()
            .filter(|id| !id.is_empty())
            .unwrap_or("none");
        format!(
            "Topic: t Partition: {number} Leader: {leader} Replicas: {replicas} Isr: {isr} Elr:\n"
        )
    };
    let lines: Vec<_> = partitions.split(' ').enumerate().map(line).collect();
    let count = lines.len();
    let describe = format!(
        "Topic: t PartitionCount: {count} ReplicationFactor: 2 Configs: min.insync.replicas={least_in_sync}\n{}",
        lines.concat()
    );
    let texts = others.iter().copied().chain([&*describe]);
    let files: Vec<_> = ('a'..)
        .zip(texts)
        .map(|(name, text)| InputFile::new(name, text))
        .collect();
    input::read(&files, &Options::default()).unwrap().cluster
}

fn inspect(cluster: &Cluster) -> Vec<Finding> {
    health::inspect(cluster, Percent::whole(70))
}

fn kinds(cluster: &Cluster) -> Vec<String> {
    let findings = inspect(cluster).into_iter();
    findings
        .map(|f| f.message.id.replace("health-", ""))
        .collect()
}

/// The finding's partition numbers, fix and words.
#[track_caller]
fn finding(cluster: &Cluster, kind: &str) -> (Vec<u32>, Option<Fix>, String) {
    let position = kinds(cluster).iter().position(|own| own == kind);
    let found = inspect(cluster).remove(position.unwrap_or_else(|| panic!("{:?}", kinds(cluster))));
    assert_ne!(found.message.text(Lang::Zh), found.message.text(Lang::En));
    let numbers = found.partitions.iter().map(|&ix| cluster[ix].number);
    (numbers.collect(), found.fix, found.message.text(Lang::En))
}

const RACKS: &str = "Broker ID,Rack\n1,a\n2,b\n3,c";
const TWO_LIVE: &str = "b1:9092 (id: 1 rack: null) -> (\nb2:9092 (id: 2 rack: null) -> (";

fn topic_factor(factor: u16) -> Option<Fix> {
    Some(Fix::RaiseTopics([("t".to_owned(), factor)].into()))
}

#[test]
fn a_sound_cluster_has_no_findings() {
    assert_eq!(kinds(&cluster(2, "1,2,3 2,3,1 3,1,2", &[RACKS])), [""; 0]);
}

#[test]
fn single_replicas_are_what_a_broker_takes_with_it() {
    let cluster = cluster(1, "1 2 2", &[]);
    assert_eq!(kinds(&cluster), ["single-replica", "broker-loss"]);
    let (partitions, fix, words) = finding(&cluster, "broker-loss");
    assert_eq!((partitions, fix), (vec![0, 1, 2], Some(Fix::Raise(2))));
    assert!(words.contains("2 (2), 1 (1)"), "{words}");
}

#[test]
fn a_fix_is_offered_only_where_there_are_brokers_for_it() {
    assert_eq!(finding(&cluster(1, "1", &[]), "single-replica").1, None);
    assert_eq!(finding(&cluster(2, "1,2 2,1", &[]), "at-min-isr").1, None);
    assert_eq!(
        finding(&cluster(2, "1,2 2,3", &[]), "at-min-isr").1,
        topic_factor(3)
    );
}

#[test]
fn mixed_factors_are_raised_to_the_highest() {
    let (partitions, fix, _) = finding(&cluster(1, "1,2 2,3,1 3,1", &[]), "mixed-factors");
    assert_eq!((partitions, fix), (vec![0, 2], topic_factor(3)));
}

#[test]
fn lost_replicas_are_healed_and_lagging_ones_are_left_to_catch_up() {
    let partitions = "1,2,3/1,2 3,1,2/1 3/";
    let dead = cluster(2, partitions, &[TWO_LIVE]);
    assert_eq!(finding(&dead, "dead-brokers").1, Some(Fix::Heal));
    assert_eq!(finding(&dead, "offline").0, [2]);
    assert_eq!(finding(&dead, "below-min-isr").0, [1]);
    assert_eq!(finding(&dead, "under-replicated").0, [0, 1]);
    assert_eq!(inspect(&dead)[2].severity, Severity::Critical);
    assert!(inspect(&dead).is_sorted_by(|a, b| a.severity >= b.severity));

    let behind = cluster(2, partitions, &[]);
    assert_eq!(finding(&behind, "under-replicated").1, None);
    assert!(finding(&behind, "brokers-behind").2.ends_with(": 3."));
}

#[test]
fn an_offline_log_dir_is_critical() {
    let logs =
        r#"{"brokers":[{"broker":2,"logDirs":[{"logDir":"/d","error":"x","partitions":[]}]}]}"#;
    let (partitions, fix, words) = finding(&cluster(1, "1,2/1 1,3", &[logs]), "offline-disks");
    assert_eq!((partitions, fix), (vec![0], Some(Fix::Heal)));
    assert!(words.contains("2:/d"), "{words}");
}

#[test]
fn replicas_in_one_rack_go_down_with_it() {
    let racks = "Broker ID,Rack\n1,a\n2,a\n3,b";
    let crowded = cluster(1, "1,2 3,1", &[racks]);
    assert_eq!(finding(&crowded, "shared-racks").0, [0]);
    assert!(finding(&crowded, "rack-loss").2.contains("a (1)"));
    assert_eq!(
        kinds(&cluster(2, "1,2,3 3,1,2", &[racks])),
        ["rack-loss-writes"]
    );
}

#[test]
fn disks_are_judged_against_the_ceiling() {
    let disks = "Broker ID,Total(GB),Used(GB)\n1,100,95\n2,100,71\n3,100,70\n4,100,65";
    let sizes = "Topic;Partition;Broker ID;Size(GB)\nt;0;1,2;1\nt;1;3,2;1";
    let cluster = cluster(1, "1,2 3,2", &[disks, sizes]);
    assert!(finding(&cluster, "disks-full").2.ends_with(": 1 (95.0%)."));
    assert!(finding(&cluster, "disks-over").2.ends_with(": 2 (71.0%)."));
    assert_eq!(finding(&cluster, "disks-near").0, [1]);
    assert_eq!(finding(&cluster, "uneven-disks").1, Some(Fix::Rebalance));
    assert!(finding(&cluster, "empty-brokers").2.ends_with(": 4."));
}

#[test]
fn uneven_replicas_and_leaders_are_noted() {
    let lopsided = cluster(1, "1,2 1,2 1,2 1,2 1,3/3,1", &[]);
    assert_eq!(
        kinds(&lopsided),
        ["uneven-replicas", "uneven-leaders", "not-preferred"]
    );
    assert_eq!(
        finding(&lopsided, "uneven-leaders").1,
        Some(Fix::BalanceLeaders)
    );
    assert_eq!(finding(&lopsided, "not-preferred").0, [4]);
}

#[test]
fn a_partition_on_the_move_is_not_judged_by_its_longer_list() {
    let moving = "Topic: t Partition: 2 Leader: 1 Replicas: 3,1,2 Isr: 1,2 Adding Replicas: 3";
    assert_eq!(kinds(&cluster(1, "2,3 3,1", &[moving])), ["moving"]);
}

#[test]
fn a_fix_never_lowers_what_the_request_asks() {
    let mut request = Request {
        replica_count: Some(4),
        ..Request::default()
    };
    Fix::Raise(2).apply(&mut request);
    topic_factor(3).unwrap().apply(&mut request);
    assert_eq!(
        (request.replica_count, request.topic_replica_counts["t"]),
        (Some(4), 4)
    );
}

#[test]
fn planning_a_fix_mends_its_finding() {
    let three_of_four = format!("{TWO_LIVE}\nb4:9092 (id: 4 rack: null) -> (");
    let two_racks = "Broker ID,Rack\n1,a\n2,a\n3,b\n4,b";
    for (kind, cluster) in [
        ("single-replica", cluster(1, "1 2 2", &[])),
        ("at-min-isr", cluster(2, "1,2 2,3", &[])),
        ("mixed-factors", cluster(1, "1,2 2,3,1", &[])),
        (
            "under-replicated",
            cluster(1, "1,3/1 3,2/2", &[&three_of_four]),
        ),
        ("shared-racks", cluster(1, "1,2 3,4", &[two_racks])),
        (
            "empty-brokers",
            cluster(1, "1,2 2,1 1,2", &[&three_of_four]),
        ),
        ("uneven-leaders", cluster(1, "1,2 1,2 1,2 1,2", &[])),
    ] {
        let mut request = Request::default();
        finding(&cluster, kind).1.expect(kind).apply(&mut request);
        let goal = Goal::new(&cluster, &request).unwrap();
        let after = plan::plan(&cluster, &request, &goal)
            .expect(kind)
            .apply(&cluster);
        assert!(!kinds(&after).iter().any(|own| own == kind), "{kind}");
    }
}
