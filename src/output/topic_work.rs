//! What a plan needs besides reassignment, as `run.sh` and the runbook both carry it out.

use super::Planned;
use crate::{
    cluster::{BrokerIx, Cluster, DiskIx, DiskState, PartitionIx, Seats, TopicIx},
    request::{DiskRole, TopicChange},
};
use serde_json::json;
use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Write,
};

const MIN_ISR: &str = "min.insync.replicas";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    BeforeMoves,
    AfterMoves,
}

pub struct ConfigChange<'a> {
    pub topic: &'a str,
    /// Lines of a properties file. Unlike `--add-config`, such a file takes any value.
    pub set: Vec<String>,
    pub delete: Vec<&'a str>,
}

/// Configs change first, so that a lowering meets its new `min.insync.replicas`. A higher one waits
/// for the replicas that it needs, and a new topic's configs wait for the topic.
pub fn config_changes<'a>(planned: Planned<'a>, phase: Phase) -> Vec<ConfigChange<'a>> {
    let cluster = planned.cluster;
    let change = |change: &'a TopicChange| {
        let topic = &cluster[change.topic];
        let exists = existing_partitions(cluster, change.topic) > 0;
        let is_due = |key: &str, value: Option<&String>| {
            let wanted = value.and_then(|value| value.parse().ok());
            let lowers = wanted.is_some() && wanted < topic.min_insync_replicas();
            (exists && (key != MIN_ISR || lowers)) == (phase == Phase::BeforeMoves)
        };
        let set = change.set_configs.iter();
        let delete = change.delete_configs.iter().map(String::as_str);
        ConfigChange {
            topic: &topic.name,
            set: set
                .filter(|(key, value)| is_due(key, Some(value)))
                .map(|(key, value)| format!("{}={}", property(key), property(value)))
                .collect(),
            delete: delete.filter(|key| is_due(key, None)).collect(),
        }
    };
    let changes = planned.goal.topic_changes.iter().map(change);
    changes
        .filter(|change| !change.set.is_empty() || !change.delete.is_empty())
        .collect()
}

/// A topic's `min.insync.replicas` once the configs that come before the moves are set.
pub fn min_isr_during_moves(planned: Planned, topic: TopicIx) -> u16 {
    let present = planned.cluster[topic].min_insync_replicas().unwrap_or(1);
    let changes = &planned.goal.topic_changes;
    let found = changes.binary_search_by_key(&topic, |change| change.topic);
    let change = found.ok().map(|at| &changes[at]);
    let wanted = change.and_then(|change| change.set_configs.get(MIN_ISR)?.parse().ok());
    wanted.map_or(present, |wanted| present.min(wanted))
}

/// Escapes all but plain characters, so the result is also safe between single quotes.
pub fn property(text: &str) -> String {
    let mut escaped = String::new();
    for unit in text.encode_utf16() {
        match u8::try_from(unit) {
            Ok(c) if c.is_ascii_alphanumeric() || b"._-,*/+".contains(&c) => escaped.push(c.into()),
            _ => _ = write!(escaped, "\\u{unit:04x}"),
        }
    }
    escaped
}

/// A topic that is created, or gets more partitions.
pub struct Growth<'a> {
    pub topic: &'a str,
    pub from: usize,
    pub to: usize,
    /// For kafka-topics.
    pub options: Vec<String>,
}

/// These come after the moves, since Kafka wants new partitions at the factor of the old ones.
pub fn growths<'a>(planned: Planned<'a>) -> Vec<Growth<'a>> {
    let Planned { cluster, plan, .. } = planned;
    let mut topics: Vec<_> = plan
        .created
        .iter()
        .map(|step| cluster[step.partition].topic)
        .collect();
    topics.sort();
    topics.dedup();
    let is_growing = |ix: PartitionIx| topics.binary_search(&cluster[ix].topic).is_ok();
    let moves = plan.moves().chain(&plan.created);
    let targets: BTreeMap<_, &Seats> = moves
        .filter(|step| is_growing(step.partition))
        .map(|step| (step.partition, &step.to))
        .collect();
    let list = |ix: PartitionIx| {
        let seats = targets.get(&ix).map_or(cluster[ix].seats(), |&s| s.clone());
        let ids = seats.iter().map(|&d| cluster.broker_of(d).id.to_string());
        ids.collect::<Vec<_>>().join(":")
    };
    let growth = |&ix: &TopicIx| {
        let (topic, from) = (&cluster[ix].name, existing_partitions(cluster, ix));
        let lists: Vec<_> = cluster.partitions_of(ix).map(list).collect();
        let assignment = format!("--replica-assignment={}", lists.join(","));
        let options = match from {
            0 => vec!["--create".into(), format!("--topic={topic}"), assignment],
            _ => vec![
                "--alter".into(),
                // Here the name is a regular expression.
                format!("--topic={}", topic.replace('.', "[.]")),
                format!("--partitions={}", lists.len()),
                assignment,
            ],
        };
        Growth {
            topic,
            from,
            to: lists.len(),
            options,
        }
    };
    topics.iter().map(growth).collect()
}

/// A line for each new partition, config change and election. Saved fingerprints depend on its form.
pub fn outline(planned: Planned) -> String {
    let Planned { cluster, plan, .. } = planned;
    let mut lines = Vec::new();
    for step in &plan.created {
        let disks: Vec<_> = step.to.iter().map(|&d| cluster.disk_name(d)).collect();
        let name = cluster.partition_name(step.partition);
        lines.push(json!(["create", name, disks]));
    }
    for change in &planned.goal.topic_changes {
        let topic = &cluster[change.topic].name;
        let (set, delete) = (change.set_configs.iter(), change.delete_configs.iter());
        lines.extend(set.map(|(key, value)| json!(["set", topic, key, value])));
        lines.extend(delete.map(|key| json!(["delete", topic, key])));
        let elected = change.elect.iter();
        lines.extend(elected.map(|&own| json!(["elect", cluster.partition_name(own)])));
    }
    let lines: BTreeSet<_> = lines.iter().map(|line| format!("{line}\n")).collect();
    lines.into_iter().collect()
}

fn existing_partitions(cluster: &Cluster, topic: TopicIx) -> usize {
    let partitions = cluster.partitions_of(topic);
    partitions
        .filter(|&p| !cluster[p].replicas.is_empty())
        .count()
}

/// A place that the request vacates and the plan leaves with nothing.
pub enum Emptied {
    Broker(BrokerIx),
    Disk(DiskIx),
}

pub fn emptied(planned: Planned) -> Vec<Emptied> {
    let Planned { cluster, goal, .. } = planned;
    let mut held = vec![0isize; cluster.disks.len()];
    for replica in cluster.partitions.iter().flat_map(|p| &p.replicas) {
        held[replica.disk.index()] += 1;
    }
    for step in planned.plan.moves() {
        let before = cluster[step.partition].seats();
        before.iter().for_each(|disk| held[disk.index()] -= 1);
        step.to.iter().for_each(|disk| held[disk.index()] += 1);
    }
    let is_emptied = |d: &DiskIx| goal.disks[d.index()] == DiskRole::Vacate && held[d.index()] == 0;
    let mut places = Vec::new();
    for broker in cluster.broker_ixs() {
        if cluster.disks_of(broker).all(|disk| is_emptied(&disk)) {
            places.push(Emptied::Broker(broker));
        } else {
            let disks = cluster.disks_of(broker).filter(is_emptied);
            let disks = disks.filter(|&disk| cluster[disk].state == DiskState::Online);
            places.extend(disks.map(Emptied::Disk));
        }
    }
    places
}
