//! What it takes to start one file by hand.

use crate::{
    cluster::TopicIx,
    output::Planned,
    schedule::{Batch, stalled_topics},
};
use std::collections::BTreeMap;

pub struct Start {
    /// The rate for `--throttle`, which a file that copies nothing does without.
    pub throttle: Option<u64>,
    /// The rate to set first, where a dead holder would make `--throttle` time out.
    pub throttle_by_hand: Option<u64>,
    /// The `min.insync.replicas` to set first, so that producers can go on.
    pub stalled: BTreeMap<TopicIx, usize>,
}

impl Start {
    pub fn of(planned: Planned, batch: &Batch) -> Self {
        let (cluster, mut moves) = (planned.cluster, batch.moves.iter());
        let mut holders = moves.clone().flat_map(|m| &cluster[m.partition].replicas);
        let copies = moves.any(|step| step.copies(cluster).next().is_some());
        let mut throttle = planned.schedule.throttle.filter(|_| copies);
        Self {
            throttle_by_hand: throttle.take_if(|_| holders.any(|r| cluster[r.broker].dead)),
            throttle,
            stalled: stalled_topics(cluster, &batch.moves),
        }
    }

    /// Whether `--execute` alone does it.
    pub fn is_plain(&self) -> bool {
        self.throttle_by_hand.is_none() && self.stalled.is_empty()
    }
}
