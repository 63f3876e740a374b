//! Plays a plan's files on a layout, and keeps the state of the disks after each.

use super::{Layout, Load};
use crate::{cluster::Cluster, plan::Move, schedule::Batch};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// Past either of these, neighbouring files share a step.
const MOST_STEPS: usize = 400;
const MOST_CHANGES: usize = 40_000;

/// A file, or a run of files in a long plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// The numbers of its first and last file, from 1.
    pub first: usize,
    pub last: usize,
    /// The name of its longest file.
    pub name: String,
    pub partitions: usize,
    pub bytes: u64,
    pub seconds: Option<u64>,
    /// The id of the broker that limits its longest file.
    pub bottleneck: Option<u32>,
    pub changes: Vec<Change>,
}

/// A disk's position, its peak bytes if it receives any, and its load after the step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change(pub usize, pub Option<u64>, pub Load);

impl Layout {
    /// Sets each disk's `after` and `peak`, and the steps.
    pub(crate) fn play(&mut self, cluster: &Cluster, created: &[Move], batches: &[Batch]) {
        let per_step = files_per_step(cluster, batches);
        let mut touched = FxHashMap::default();
        self.play_file(cluster, created, &mut touched);
        for (index, files) in batches.chunks(per_step).enumerate() {
            for file in files {
                self.play_file(cluster, &file.moves, &mut touched);
            }
            let mut changes = Vec::from_iter(touched.drain());
            changes.sort_unstable();
            let changes = changes.into_iter();
            let changes = changes.map(|(disk, peak)| Change(disk, peak, self.disks[disk].after));
            let longest = files.iter().max_by_key(|file| (file.seconds, file.bytes));
            let longest = longest.expect("no chunk is empty");
            self.steps.push(Step {
                first: index * per_step + 1,
                last: index * per_step + files.len(),
                name: longest.name.clone(),
                partitions: files.iter().map(|file| file.moves.len()).sum(),
                bytes: files.iter().map(|file| file.bytes).sum(),
                seconds: files.iter().map(|file| file.seconds).sum(),
                bottleneck: longest.bottleneck.map(|broker| cluster[broker].id),
                changes: changes.collect(),
            });
        }
    }

    /// All of a file's copies come before any of its deletions.
    fn play_file(
        &mut self,
        cluster: &Cluster,
        moves: &[Move],
        touched: &mut FxHashMap<usize, Option<u64>>,
    ) {
        for change in moves {
            let partition = &cluster[change.partition];
            for ix in change.copies(cluster) {
                let disk = &mut self.disks[ix.index()];
                disk.after.bytes += partition.size;
                disk.peak = disk.peak.max(Some(disk.after.bytes));
                let peak = touched.entry(ix.index()).or_default();
                *peak = (*peak).max(Some(disk.after.bytes));
            }
            for (position, ix) in change.to.iter().enumerate() {
                self.disks[ix.index()].after += Load::of_seat(partition, position, change.to.len());
                touched.entry(ix.index()).or_default();
            }
        }
        for change in moves {
            let partition = &cluster[change.partition];
            for (position, replica) in partition.replicas.iter().enumerate() {
                let mut load = Load::of_seat(partition, position, partition.replicas.len());
                if !change.to.contains(&replica.disk) {
                    load.bytes = replica.size;
                    touched.entry(replica.disk.index()).or_default();
                }
                self.disks[replica.disk.index()].after -= load;
            }
        }
    }

    /// Each disk's load once the first `steps` steps have run.
    pub fn loads_after(&self, steps: usize) -> Vec<Load> {
        let mut loads: Vec<_> = self.disks.iter().map(|disk| disk.before).collect();
        let changes = self.steps.iter().take(steps).flat_map(|s| &s.changes);
        for &Change(disk, _, load) in changes {
            loads[disk] = load;
        }
        loads
    }
}

fn files_per_step(cluster: &Cluster, batches: &[Batch]) -> usize {
    let seats = |change: &Move| change.to.len() + change.dropped(cluster).count();
    let files = batches.iter();
    let reach: Vec<usize> = files.map(|f| f.moves.iter().map(seats).sum()).collect();
    let fits = |&per_step: &usize| {
        let steps = reach.chunks(per_step);
        let changes = steps.map(|files| files.iter().sum::<usize>().min(cluster.disks.len()));
        changes.sum::<usize>() <= MOST_CHANGES
    };
    let least = batches.len().div_ceil(MOST_STEPS).max(1);
    (least..batches.len())
        .find(fits)
        .unwrap_or(batches.len().max(1))
}
