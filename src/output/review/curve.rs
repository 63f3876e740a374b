//! How much balance each further byte buys.
//!
//! The plan's own moves are replayed, each time one that helps the disk furthest from the mean.
//! So every point is reached by a part of the plan.

use super::{DiskView, Layout};
use crate::{cluster::Cluster, plan::Move, units::Percent};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

const POINTS: u64 = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CurvePoint {
    pub bytes: u64,
    /// How far the furthest disk is from the mean: in points of its capacity or, where no capacity
    /// is known, as a share of the mean.
    pub off_mean: Percent,
}

/// A disk in service, with the moves not yet made that fill and empty it, the largest last.
struct Gauge {
    used: u64,
    capacity: u64,
    level: Percent,
    filling: Vec<usize>,
    emptying: Vec<usize>,
}

struct Replay<'a> {
    cluster: &'a Cluster,
    mean: Percent,
    /// By `DiskIx`.
    gauges: Vec<Option<Gauge>>,
    /// The disks that a move may still help, by distance from the mean.
    queue: BTreeSet<(u32, usize)>,
    copied: u64,
}

pub(super) fn of(cluster: &Cluster, layout: &Layout, mut moves: Vec<&Move>) -> Vec<CurvePoint> {
    let cost = |m: &Move| m.copies(cluster).count() as u64 * cluster[m.partition].size;
    moves.retain(|change| cost(change) > 0);
    let total: u64 = moves.iter().map(|change| cost(change)).sum();
    moves.sort_by_cached_key(|change| cluster[change.partition].size);
    if total == 0 {
        return Vec::new();
    }
    let mut replay = Replay::new(cluster, layout, &moves);
    let mut points = vec![replay.point()];
    // The moves not yet made, the largest last.
    let mut left: Vec<_> = moves.into_iter().map(Some).collect();
    while !left.is_empty() {
        let next = replay.most_useful().unwrap_or(left.len() - 1);
        let Some(change) = left.get_mut(next).and_then(Option::take) else {
            continue;
        };
        replay.make(change);
        while left.pop_if(|own| own.is_none()).is_some() {}
        if left.is_empty() || replay.copied - points[points.len() - 1].bytes > total / POINTS {
            points.push(replay.point());
        }
    }
    points
}

impl<'a> Replay<'a> {
    fn new(cluster: &'a Cluster, layout: &Layout, moves: &[&Move]) -> Self {
        let has_levels = layout.has_levels();
        let counts = |disk: &DiskView| disk.in_service() && disk.capacity.is_some() == has_levels;
        let counted: Vec<_> = layout.disks.iter().filter(|disk| counts(disk)).collect();
        let used: u64 = counted.iter().map(|disk| disk.after.bytes).sum();
        let capacity = |disk: &DiskView| disk.capacity.unwrap_or(used / counted.len() as u64);
        let gauges = layout.disks.iter().map(|disk| {
            counts(disk).then(|| Gauge {
                used: disk.before.bytes,
                level: Percent::default(),
                capacity: capacity(disk),
                filling: Vec::new(),
                emptying: Vec::new(),
            })
        });
        let mut replay = Self {
            cluster,
            mean: Percent::ratio(used, counted.iter().map(|disk| capacity(disk)).sum()),
            gauges: gauges.collect(),
            queue: BTreeSet::new(),
            copied: 0,
        };
        for (index, change) in moves.iter().enumerate() {
            for disk in change.copies(cluster) {
                if let Some(gauge) = &mut replay.gauges[disk.index()] {
                    gauge.filling.push(index);
                }
            }
            for replica in change.dropped(cluster) {
                if let Some(gauge) = &mut replay.gauges[replica.disk.index()] {
                    gauge.emptying.push(index);
                }
            }
        }
        (0..layout.disks.len()).for_each(|disk| replay.set_used(disk, |used| used));
        replay
    }

    fn most_useful(&mut self) -> Option<usize> {
        loop {
            let &(_, disk) = self.queue.last()?;
            let gauge = self.gauges[disk].as_mut()?;
            let helpful = match gauge.level > self.mean {
                true => gauge.emptying.pop(),
                false => gauge.filling.pop(),
            };
            if helpful.is_some() {
                return helpful;
            }
            self.queue.pop_last();
        }
    }

    fn make(&mut self, change: &Move) {
        let size = self.cluster[change.partition].size;
        for disk in change.copies(self.cluster) {
            self.copied += size;
            self.set_used(disk.index(), |used| used + size);
        }
        for replica in change.dropped(self.cluster) {
            self.set_used(replica.disk.index(), |u| u.saturating_sub(replica.size));
        }
    }

    fn set_used(&mut self, disk: usize, change: impl Fn(u64) -> u64) {
        if let Some(gauge) = &mut self.gauges[disk] {
            self.queue.remove(&(gauge.distance(self.mean), disk));
            gauge.used = change(gauge.used);
            gauge.level = Percent::ratio(gauge.used, gauge.capacity);
            self.queue.insert((gauge.distance(self.mean), disk));
        }
    }

    fn point(&self) -> CurvePoint {
        let distances = self.gauges.iter().flatten().map(|g| g.distance(self.mean));
        CurvePoint {
            bytes: self.copied,
            off_mean: Percent::from_millionths(distances.max().unwrap_or(0)),
        }
    }
}

impl Gauge {
    fn distance(&self, mean: Percent) -> u32 {
        self.level.millionths().abs_diff(mean.millionths())
    }
}
