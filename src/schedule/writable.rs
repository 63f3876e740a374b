//! Topics that a move would close to `acks=all` producers.
//!
//! Kafka caps `min.insync.replicas` at the length of the replica list, so a partition with fewer
//! replicas takes writes today. A new replica joins that list at once and raises the cap, but it is
//! not in sync until it has caught up.

use crate::{
    cluster::{Cluster, DiskIx, TopicIx},
    message::{Field, Message},
    msg,
    plan::{Move, Plan},
};
use std::collections::BTreeMap;

/// Each such topic, with the `min.insync.replicas` that keeps it writable during these moves.
pub fn stalled_topics<'a>(
    cluster: &Cluster,
    moves: impl IntoIterator<Item = &'a Move>,
) -> BTreeMap<TopicIx, usize> {
    let mut topics = BTreeMap::new();
    for step in moves {
        let partition = &cluster[step.partition];
        let held = partition.replicas.len();
        let needed = || cluster[partition.topic].min_insync_replicas().unwrap_or(0);
        let is_new = |disk: &DiskIx| partition.replica_on(cluster[*disk].broker).is_none();
        if step.to.iter().any(is_new) && held < needed().into() {
            let lowest = topics.entry(partition.topic).or_insert(held);
            *lowest = held.min(*lowest);
        }
    }
    topics
}

pub fn warning(cluster: &Cluster, plan: &Plan) -> Option<Message> {
    let topics = stalled_topics(cluster, plan.moves());
    let names = Field::list(topics.keys().map(|&topic| &cluster[topic].name));
    (!topics.is_empty()).then(|| msg!("schedule-stops-producers", topics = names))
}
