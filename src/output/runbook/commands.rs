//! Kafka's commands, as an operator would type them.

use crate::{
    cluster::{BrokerIx, Cluster, TopicIx},
    plan::Move,
};
use std::collections::{BTreeMap, BTreeSet};

pub fn tool(name: &str, options: &str) -> String {
    format!("kafka-{name}.sh --bootstrap-server \"$BOOTSTRAP\" {options}")
}

pub fn reassign(action: &str, path: &str) -> String {
    let options = format!("{action} --reassignment-json-file {path}");
    tool("reassign-partitions", &options)
}

/// Starts a file. The timeout is for its log dir moves to start.
pub fn execute_command(path: &str, throttle: Option<u64>) -> String {
    let command = reassign("--execute", path) + " --timeout 120000";
    match throttle {
        Some(rate) => {
            format!("{command} --throttle {rate} --replica-alter-log-dirs-throttle {rate}")
        }
        None => command,
    }
}

pub fn elect(which: &str) -> String {
    let options = format!("--election-type preferred {which}");
    tool("leader-election", &options)
}

/// The `=` keeps a name that starts with a hyphen from being read as an option.
pub fn configure(topic: &str, options: &str) -> String {
    tool("configs", &format!("--alter --topic={topic} {options}"))
}

pub fn show_configs() -> [String; 2] {
    let show = |kind| tool("configs", &format!("--describe --entity-type {kind}"));
    ["brokers", "topics"].map(show)
}

/// What `--throttle` would set, on the brokers that are alive.
pub fn throttle_by_hand(cluster: &Cluster, moves: &[Move], rate: u64) -> Vec<String> {
    let mut brokers = BTreeSet::<BrokerIx>::new();
    let mut lists = BTreeMap::<TopicIx, [Vec<String>; 2]>::new();
    for step in moves {
        let partition = &cluster[step.partition];
        let entry = |broker: BrokerIx| format!("{}:{}", partition.number, cluster[broker].id);
        let holders = partition.replicas.iter().map(|replica| replica.broker);
        let targets = step.to.iter().map(|&disk| cluster[disk].broker);
        brokers.extend(holders.clone().chain(targets.clone()));
        let mut added = targets
            .filter(|&b| partition.replica_on(b).is_none())
            .peekable();
        if added.peek().is_some() {
            let [leaders, followers] = lists.entry(partition.topic).or_default();
            leaders.extend(holders.map(entry));
            followers.extend(added.map(entry));
        }
    }
    let topics = lists.into_iter().map(|(topic, lists)| {
        let [leaders, followers] = lists.map(|list| list.join(","));
        let key = "replication.throttled.replicas";
        let options =
            format!("--add-config 'leader.{key}=[{leaders}],follower.{key}=[{followers}]'");
        configure(&cluster[topic].name, &options)
    });
    let key = "replication.throttled.rate";
    let disks = "replica.alter.log.dirs.io.max.bytes.per.second";
    let rates = format!("--add-config leader.{key}={rate},follower.{key}={rate},{disks}={rate}");
    let live = brokers.into_iter().filter(|&broker| !cluster[broker].dead);
    let brokers = live.map(|b| {
        tool(
            "configs",
            &format!("--alter --broker={} {rates}", cluster[b].id),
        )
    });
    topics.chain(brokers).collect()
}
