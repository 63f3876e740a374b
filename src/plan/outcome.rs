//! What the planner hands over.

use crate::{
    cluster::{Cluster, DiskIx, Leader, PartitionIx, Replica, Seats},
    failure::Reason,
    message::Message,
    request::Request,
    units::Percent,
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    /// Each wave is safe in any order, counting none of its deletions; a later one may use the space
    /// that earlier ones free. A partition is in one wave at most, and no wave is empty.
    pub waves: Vec<Vec<Move>>,
    /// Where to create the partitions that don't exist yet.
    pub created: Vec<Move>,
    pub bounds: Bounds,
    pub warnings: Vec<Message>,
}

impl Plan {
    pub fn moves(&self) -> impl Iterator<Item = &Move> {
        self.waves.iter().flatten()
    }

    /// The cluster once the plan has run and preferred leaders are elected.
    pub fn apply(&self, cluster: &Cluster) -> Cluster {
        let mut after = cluster.clone();
        for own in self.moves().chain(&self.created) {
            let before = &cluster[own.partition];
            for replica in own.dropped(cluster) {
                after[replica.disk].used = after[replica.disk].used.saturating_sub(replica.size);
            }
            for disk in own.copies(cluster) {
                after[disk].used = after[disk].used.saturating_add(before.size);
            }
            let replica = |&disk: &DiskIx| {
                let copy = Replica {
                    broker: cluster[disk].broker,
                    disk,
                    size: before.size,
                    log_dir: 0,
                    in_sync: Some(true),
                };
                before
                    .replicas
                    .iter()
                    .find(|kept| kept.disk == disk)
                    .map_or(copy, |kept| *kept)
            };
            after[own.partition].replicas = own.to.iter().map(replica).collect();
            after[own.partition].leader = Leader::Broker(cluster[own.to[0]].broker);
        }
        after
    }
}

/// The bytes on each disk once `waves` have run, by `DiskIx`.
pub fn used_after(cluster: &Cluster, waves: &[Vec<Move>]) -> Vec<u64> {
    let mut used: Vec<_> = cluster.disks.iter().map(|disk| disk.used).collect();
    for change in waves.iter().flatten() {
        for disk in change.copies(cluster) {
            used[disk.index()] += cluster[change.partition].size;
        }
        for gone in change.dropped(cluster) {
            used[gone.disk.index()] = used[gone.disk.index()].saturating_sub(gone.size);
        }
    }
    used
}

/// A partition's new replica list. It differs from the present one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub partition: PartitionIx,
    pub to: Seats,
    pub cause: Cause,
}

impl Move {
    /// The disks that receive a copy.
    pub fn copies(&self, cluster: &Cluster) -> impl Iterator<Item = DiskIx> {
        let present = &cluster[self.partition].replicas;
        self.to
            .iter()
            .copied()
            .filter(|&disk| present.iter().all(|replica| replica.disk != disk))
    }

    /// The replicas that are deleted.
    pub fn dropped<'a>(&self, cluster: &'a Cluster) -> impl Iterator<Item = &'a Replica> {
        cluster[self.partition]
            .replicas
            .iter()
            .filter(|replica| !self.to.contains(&replica.disk))
    }
}

/// Why a partition changes, the most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Heal,
    /// It leaves a disk that is over the ceiling.
    Relieve,
    Drain,
    Replace,
    Raise,
    Racks,
    Manual,
    Lower,
    Balance,
    Leader,
    Create,
}

/// Figures that no plan for the request can beat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bounds {
    pub copied_bytes: u64,
    /// The final level of the fullest disk that receives data; for a rebalance, the mean level.
    pub peak: Option<Percent>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blocked {
    pub reason: Reason,
    /// No plan exists. Otherwise none was found.
    pub proven: bool,
    /// How many replicas found no place.
    pub replicas: usize,
    /// The verdict, in one sentence.
    pub message: Message,
    /// What is short, and by how much.
    pub blockers: Vec<Message>,
    pub advice: Vec<Advice>,
}

/// A change that is confirmed to give a plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    pub message: Message,
    /// The request with the change made, unless the change is to the cluster itself.
    pub request: Option<Request>,
}
