//! A cluster as Kafka's tools would print it: the page's example, and material for tests.

use super::InputFile;
use crate::cluster::{Broker, Cluster, DiskState, Partition, Replica};
use std::fmt::Write;

/// Everything that the collection commands give.
pub fn files(cluster: &Cluster) -> Vec<InputFile> {
    let texts = [
        ("describe.txt", describe(cluster)),
        ("log-dirs.txt", log_dirs(cluster)),
        ("brokers.txt", api_versions(cluster)),
        ("df.txt", df(cluster)),
    ];
    let filled = texts.into_iter().filter(|(_, text)| !text.is_empty());
    filled
        .map(|(name, text)| InputFile::new(name, text))
        .collect()
}

/// `kafka-topics --describe`
pub fn describe(cluster: &Cluster) -> String {
    let mut text = String::new();
    for ix in cluster.topic_ixs() {
        let topic = &cluster[ix];
        let mut partitions = cluster.partitions_of(ix).map(|p| &cluster[p]).peekable();
        let count = topic.declared_partitions.unwrap_or(partitions.len() as u32);
        let factor = partitions.peek().map_or(0, |first| first.replicas.len());
        let configs = topic
            .configs
            .iter()
            .flatten()
            .map(|(k, v)| format!("{k}={v}"));
        let (name, configs) = (&topic.name, configs.collect::<Vec<_>>().join(","));
        _ = writeln!(
            text,
            "Topic: {name}\tPartitionCount: {count}\tReplicationFactor: {factor}\tConfigs: {configs}"
        );
        partitions.for_each(|partition| describe_partition(&mut text, cluster, partition));
    }
    text
}

fn describe_partition(text: &mut String, cluster: &Cluster, partition: &Partition) {
    let ids = |is_listed: fn(&&Replica) -> bool| {
        let replicas = partition.replicas.iter().filter(is_listed);
        let ids: Vec<_> = replicas.map(|r| cluster[r.broker].id.to_string()).collect();
        ids.join(",")
    };
    let leader = partition.source();
    _ = writeln!(
        text,
        "\tTopic: {}\tPartition: {}\tLeader: {}\tReplicas: {}\tIsr: {}\tElr: \tLastKnownElr: ",
        cluster[partition.topic].name,
        partition.number,
        leader.map_or("none".to_owned(), |broker| cluster[broker].id.to_string()),
        ids(|_| true),
        ids(|replica| replica.in_sync != Some(false)),
    );
}

/// `kafka-log-dirs --describe`. Empty if sizes are unknown.
pub fn log_dirs(cluster: &Cluster) -> String {
    if !cluster.has_sizes {
        return String::new();
    }
    let lists = cluster
        .disks
        .iter()
        .map(|d| vec![String::new(); d.log_dirs.len()]);
    let mut lists: Vec<_> = lists.collect();
    for partition in &cluster.partitions {
        let (topic, number) = (&cluster[partition.topic].name, partition.number);
        for &Replica {
            disk,
            log_dir,
            size,
            ..
        } in &partition.replicas
        {
            if let Some(list) = lists[disk.index()].get_mut(usize::from(log_dir)) {
                _ = write!(
                    list,
                    r#",{{"partition":"{topic}-{number}","size":{size},"offsetLag":0,"isFuture":false}}"#
                );
            }
        }
    }
    let live = cluster.broker_ixs().filter(|&broker| !cluster[broker].dead);
    let brokers = live.map(|broker| {
        let dirs = cluster.disks_of(broker).flat_map(|ix| {
            let (disk, lists) = (&cluster[ix], &lists[ix.index()]);
            let dirs = disk.log_dirs.iter().zip(lists);
            dirs.map(|(dir, list)| log_dir(&dir.path, disk.state, list.trim_start_matches(',')))
        });
        let (id, dirs) = (cluster[broker].id, dirs.collect::<Vec<_>>().join(","));
        format!(r#"{{"broker":{id},"logDirs":[{dirs}]}}"#)
    });
    let brokers = brokers.collect::<Vec<_>>().join(",");
    format!(
        "Querying brokers for log directories information\n{{\"brokers\":[{brokers}],\"version\":1}}\n"
    )
}

fn log_dir(path: &str, state: DiskState, partitions: &str) -> String {
    let (partitions, error) = match state {
        DiskState::Offline => (
            "",
            r#""org.apache.kafka.common.errors.KafkaStorageException""#,
        ),
        _ => (partitions, "null"),
    };
    let path = serde_json::Value::from(path);
    format!(r#"{{"partitions":[{partitions}],"error":{error},"logDir":{path}}}"#)
}

/// `kafka-broker-api-versions`, without the lists of APIs.
pub fn api_versions(cluster: &Cluster) -> String {
    let line = |broker: &Broker| {
        let host = broker.host.as_deref().unwrap_or("localhost");
        let (id, rack) = (broker.id, broker.rack.map_or("null", |rack| &cluster[rack]));
        format!("{host}:9092 (id: {id} rack: {rack} isFenced: false) -> (\n)\n")
    };
    cluster
        .brokers
        .iter()
        .filter(|b| !b.dead)
        .map(line)
        .collect()
}

/// `df` on each broker, in bytes so that nothing is rounded.
pub fn df(cluster: &Cluster) -> String {
    let mut text = String::new();
    for broker in cluster.broker_ixs().filter(|&broker| !cluster[broker].dead) {
        let disks = cluster.disks_of(broker).map(|ix| &cluster[ix]);
        let sized = disks.filter_map(|disk| Some((disk, disk.capacity?)));
        for (position, (disk, capacity)) in sized.enumerate() {
            if position == 0 {
                _ = writeln!(text, "# broker {}", cluster[broker].id);
                text.push_str("Filesystem 1B-blocks Used Available Use% Mounted on\n");
            }
            let (used, path) = (disk.used, &disk.path);
            let (free, percent) = (capacity.saturating_sub(used), used / capacity.div_ceil(100));
            _ = writeln!(
                text,
                "/dev/nvme{position}n1 {capacity} {used} {free} {percent}% {path}"
            );
        }
    }
    text
}
