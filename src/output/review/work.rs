//! A plan in figures: in total, for each file and for each topic.

use super::{CurvePoint, Layout, Span, curve};
use crate::{
    cluster::Cluster,
    output::{
        Planned, json,
        runbook::{Start, execute_command},
    },
    plan::{Bounds, Move},
    schedule::Batch,
    units::Percent,
};
use serde::{Deserialize, Serialize};
use std::{cmp::Reverse, collections::BTreeMap};

const MOST_FILES: usize = 1000;
const MOST_TOPICS: usize = 500;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Work {
    pub fingerprint: String,
    pub tally: Tally,
    /// Partitions that don't exist yet.
    pub created: usize,
    /// Topics whose configs change.
    pub reconfigured: usize,
    /// Partitions whose preferred leader is to be elected.
    pub elections: usize,
    pub throttle: Option<u64>,
    pub seconds: Option<u64>,
    pub bounds: Bounds,
    /// The level that `bounds.peak` is a bound on.
    pub bounded_level: Option<Percent>,
    pub file_count: usize,
    /// The first files.
    pub files: Vec<FileSummary>,
    pub topic_count: usize,
    /// The changed topics that copy most.
    pub topics: Vec<TopicSummary>,
    /// For a rebalance: how even the disks are after each share of the copying.
    pub curve: Vec<CurvePoint>,
    pub tolerance: Option<Percent>,
}

/// What some moves add up to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub partitions: usize,
    pub bytes: u64,
    pub copies: usize,
    pub deletions: usize,
    pub new_leaders: usize,
    /// Partitions that leave a dead broker or an offline disk, and so can't go back.
    pub irreversible: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileSummary {
    pub name: String,
    pub tally: Tally,
    pub seconds: Option<u64>,
    /// The id of the broker that takes longest.
    pub bottleneck: Option<u32>,
    pub waits_for_space: bool,
    /// What starts it; `None` if the runbook has other steps first.
    pub command: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TopicSummary {
    pub name: String,
    pub partitions: usize,
    pub factor_before: Span<u64>,
    pub factor_after: Span<u64>,
    pub tally: Tally,
}

impl Work {
    pub(super) fn of(planned: Planned, layout: &Layout, fingerprint: &str) -> Self {
        let Planned {
            cluster,
            goal,
            plan,
            schedule,
            ..
        } = planned;
        let moves = || schedule.batches.iter().flat_map(|batch| &batch.moves);
        let rebalances = goal.rebalance.is_some();
        let disks = layout.disks.iter();
        let bounded = disks.filter(|disk| disk.peak.is_some() || rebalances && disk.in_service());
        let files = schedule.batches.iter().take(MOST_FILES);
        let changes = goal.topic_changes.iter();
        let (topic_count, topics) = topics(cluster, moves().chain(&plan.created));
        Self {
            fingerprint: fingerprint.to_owned(),
            tally: Tally::of(cluster, moves()),
            created: plan.created.len(),
            elections: changes.clone().map(|change| change.elect.len()).sum(),
            reconfigured: changes
                .filter(|c| !c.set_configs.is_empty() || !c.delete_configs.is_empty())
                .count(),
            throttle: schedule.throttle,
            seconds: schedule.seconds,
            bounds: plan.bounds,
            bounded_level: bounded.filter_map(|d| d.level(d.after.bytes)).max(),
            file_count: schedule.batches.len(),
            files: files.map(|file| FileSummary::of(planned, file)).collect(),
            topic_count,
            topics,
            tolerance: goal.rebalance,
            curve: match rebalances {
                true => curve::of(cluster, layout, moves().collect()),
                false => Vec::new(),
            },
        }
    }
}

impl Tally {
    pub(crate) fn of<'a>(cluster: &Cluster, moves: impl IntoIterator<Item = &'a Move>) -> Self {
        let mut tally = Self::default();
        for change in moves {
            let partition = &cluster[change.partition];
            let copies = change.copies(cluster).count();
            let leader = partition.replicas.first().map(|replica| replica.broker);
            let new_leader = change.to.first().map(|&disk| cluster[disk].broker);
            let irreversible = json::is_irreversible(cluster, change);
            tally.partitions += 1;
            tally.bytes += copies as u64 * partition.size;
            tally.copies += copies;
            tally.deletions += change.dropped(cluster).count();
            tally.new_leaders += usize::from(leader.is_some() && leader != new_leader);
            tally.irreversible += usize::from(irreversible);
        }
        tally
    }
}

impl FileSummary {
    fn of(planned: Planned, batch: &Batch) -> Self {
        let (cluster, start) = (planned.cluster, Start::of(planned, batch));
        let path = format!("json/{}", batch.name);
        Self {
            name: batch.name.clone(),
            tally: Tally::of(cluster, &batch.moves),
            seconds: batch.seconds,
            bottleneck: batch.bottleneck.map(|broker| cluster[broker].id),
            waits_for_space: batch.waits_for_space,
            command: start
                .is_plain()
                .then(|| execute_command(&path, start.throttle)),
        }
    }
}

/// How many topics change, and the summaries of those that copy most.
fn topics<'a>(
    cluster: &Cluster,
    moves: impl Iterator<Item = &'a Move>,
) -> (usize, Vec<TopicSummary>) {
    let topic_of = |change: &Move| cluster[change.partition].topic;
    let mut moves: Vec<_> = moves.collect();
    moves.sort_by_cached_key(|change| change.partition);
    let by_topic = moves.chunk_by(|a, b| topic_of(a) == topic_of(b));
    let mut tallies: Vec<_> = by_topic
        .map(|moves| (moves, Tally::of(cluster, moves.iter().copied())))
        .collect();
    tallies.sort_by_key(|(_, tally)| Reverse((tally.bytes, tally.partitions)));
    let summaries = tallies.iter().take(MOST_TOPICS).map(|&(moves, tally)| {
        let topic = topic_of(moves[0]);
        let moved: BTreeMap<_, _> = moves.iter().map(|m| (m.partition, m.to.len())).collect();
        let factors = |moved: &BTreeMap<_, _>| {
            let all = cluster.partitions_of(topic);
            let all = all.map(|ix| *moved.get(&ix).unwrap_or(&cluster[ix].replicas.len()) as u64);
            Span::of(all.filter(|&factor| factor > 0)).unwrap_or_default()
        };
        TopicSummary {
            name: cluster[topic].name.clone(),
            partitions: cluster.partitions_of(topic).len(),
            factor_before: factors(&BTreeMap::new()),
            factor_after: factors(&moved),
            tally,
        }
    });
    (tallies.len(), summaries.collect())
}
