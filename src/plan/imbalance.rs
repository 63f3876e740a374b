//! How far a layout is from its targets, and whether a gain is worth a plan.

use super::{
    demand::rack_count,
    layout::Layout,
    targets::{POINT, Range, Targets},
};

/// Topics count as evenly spread up to this share of crowded replicas.
pub const CROWDING_SLACK: f64 = 0.045;

/// Short of reaching the ranges, a byte less outside them is worth copying this many.
pub const COPIES_FOR_A_BYTE: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Imbalance {
    /// Bytes outside the disks' ranges.
    pub off_bytes: f64,
    /// The level by which the worst disk is outside its range.
    worst: f64,
    /// Replicas outside the brokers' ranges.
    pub off_replicas: f64,
    /// Bytes written a second outside the brokers' ranges.
    pub off_writes: f64,
    pub crowded: f64,
    pub copied: f64,
    replicas: f64,
    mean_capacity: f64,
    mean_writes: f64,
}

impl Imbalance {
    pub fn of(layout: &Layout, targets: &Targets) -> Self {
        fn off(ranges: &[Range], values: impl Iterator<Item = f64>) -> f64 {
            ranges
                .iter()
                .zip(values)
                .map(|(range, value)| range.miss(value).abs())
                .sum()
        }
        let (site, brokers) = (layout.site, &layout.brokers);
        let is_rebalance = site.goal.rebalance.is_some();
        // Outside a rebalance, a disk that receives nothing may stay as full as it is.
        let used = layout.disks.iter().zip(&targets.fixed).zip(&targets.used);
        let used = used.map(|((disk, &fixed), range)| {
            if is_rebalance || disk.used > fixed {
                disk.used
            } else {
                range.high.min(fixed)
            }
        });
        let misses = targets
            .used
            .iter()
            .zip(used.clone())
            .map(|(range, used)| range.miss(used).abs())
            .zip(&site.disks);
        Self {
            worst: misses
                .filter(|(_, disk)| disk.capacity > 0.0)
                .map(|(miss, disk)| miss / disk.capacity)
                .fold(0.0, f64::max),
            off_bytes: off(&targets.used, used),
            off_replicas: off(
                &targets.replicas,
                brokers.iter().map(|broker| broker.replicas.into()),
            ),
            off_writes: off(&targets.writes, brokers.iter().map(|broker| broker.writes)),
            copied: layout.copied,
            crowded: layout.topics.crowded.into(),
            replicas: brokers
                .iter()
                .map(|broker| f64::from(broker.replicas))
                .sum(),
            mean_capacity: site.disks.iter().map(|disk| disk.capacity).sum::<f64>()
                / site.disks.len() as f64,
            mean_writes: brokers.iter().map(|broker| broker.writes).sum::<f64>()
                / brokers.len() as f64,
        }
    }

    /// The share of replicas that crowd their topic.
    pub fn crowding(&self) -> f64 {
        self.share_of(self.crowded)
    }

    pub fn share_of(&self, replicas: f64) -> f64 {
        replicas / self.replicas.max(1.0)
    }

    pub fn is_crowded(&self) -> bool {
        self.crowding() > CROWDING_SLACK
    }

    pub fn is_about_as_crowded_as(&self, crowded: f64) -> bool {
        crowded - self.crowded <= 0.05 * crowded + 0.001 * self.replicas
    }

    /// Whether nothing is noticeably nearer its target than in `before`.
    pub fn is_stalled_at(&self, before: &Self) -> bool {
        self.off_bytes >= 0.995 * before.off_bytes
            && self.off_replicas >= 0.95 * before.off_replicas
            && self.off_writes >= 0.995 * before.off_writes
            && self.is_about_as_crowded_as(before.crowded)
    }

    pub fn is_in_range(&self) -> bool {
        self.off_bytes == 0.0 && self.off_replicas == 0.0 && self.off_writes == 0.0
    }

    /// Whether counts and topics are within their slack.
    pub fn is_even(&self) -> bool {
        self.off_replicas == 0.0 && !self.is_crowded()
    }

    pub fn is_settled(&self) -> bool {
        self.is_in_range() && !self.is_crowded()
    }

    /// Whether this is better than `before` by enough to be worth its copies, and by more than the
    /// luck of a search, in the first respect in which they differ by that much.
    pub fn is_clearly_better_than(&self, before: &Self) -> bool {
        let crowded = |of: &Self| if before.is_crowded() { of.crowded } else { 0.0 };
        let measures = [
            (before.worst, self.worst, POINT / 2.0 + before.worst / 8.0),
            (
                before.off_bytes,
                self.off_bytes,
                0.05 * POINT * self.mean_capacity
                    + (self.copied - before.copied).max(0.0) / COPIES_FOR_A_BYTE,
            ),
            (
                before.off_replicas,
                self.off_replicas,
                before.off_replicas / 3.0,
            ),
            (
                before.off_writes,
                self.off_writes,
                0.01 * self.mean_writes + before.off_writes / 3.0,
            ),
            (crowded(before), crowded(self), before.crowded / 2.0),
        ];
        let differs = |&(before, after, luck): &(f64, f64, f64)| {
            (before == 0.0) != (after == 0.0) || (before - after).abs() > luck
        };
        measures
            .into_iter()
            .find(differs)
            .is_some_and(|(before, after, _)| after < before)
    }
}

/// The parts that could be in more racks.
pub fn short_of_racks<'a>(layout: &'a Layout) -> impl Iterator<Item = usize> + 'a {
    let (site, parts) = (layout.site, &layout.demand.parts);
    (0..parts.len()).filter(move |&index| {
        let part = &parts[index];
        part.may_gain_racks(site)
            && rack_count(site, &layout.seats(part)) < part.slots().len().min(site.open_racks.len())
    })
}
