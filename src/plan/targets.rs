//! The range that each disk and broker should end in, and the bounds that no plan can beat.

use super::{
    layout::Layout,
    pour::{Groups, Vessel, level_in, levels, lowest, quotas},
    ranges::{assigned, count_ranges, write_ranges},
    vacancy::Vacancy,
};
use crate::{cluster::DiskIx, request::DiskRole};

/// Levels are shares of a disk: this is one percentage point.
pub const POINT: f64 = 0.01;
/// How far above the lowest possible peak a plan may end, for the sake of counts and spread.
pub const PEAK_SLACK: f64 = 0.07 * POINT;
/// The same where topics are crowded, or counts can't be even.
pub const MOST_PEAK_SLACK: f64 = 0.093 * POINT;
/// How far from the mean a broker's replica count may then be, as a share of it.
const EASED_COUNT_SLACK: f64 = 0.005;

#[derive(Clone, Copy)]
pub struct Range {
    pub low: f64,
    pub high: f64,
}

impl Range {
    pub const ANY: Self = Self {
        low: f64::NEG_INFINITY,
        high: f64::INFINITY,
    };

    /// In whole steps.
    fn widened_to(self, width: f64) -> Self {
        let more = (width - (self.high - self.low).max(1.0)).max(0.0);
        Self {
            low: self.low - (more / 2.0).floor(),
            high: self.high + (more / 2.0).ceil(),
        }
    }

    /// How far `value` is above the range, or below it if negative.
    #[inline]
    pub fn miss(self, value: f64) -> f64 {
        value - greater(lesser(value, self.high), self.low)
    }
}

/// Unlike `f64::min`, which minds NaN, this is one instruction on every platform.
#[inline]
pub fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline]
pub fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[derive(Clone)]
pub struct Targets {
    /// Bytes, by disk.
    pub used: Vec<Range>,
    /// By broker.
    pub replicas: Vec<Range>,
    pub writes: Vec<Range>,
    /// What each disk holds whatever the plan.
    pub fixed: Vec<f64>,
    /// The lowest possible level of the fullest disk that receives data; for a rebalance, the mean.
    pub least_peak: Option<f64>,
    pub least_copied: f64,
    /// The level that a disk which receives data should stay under; `None` for a rebalance.
    pub peak: Option<f64>,
}

impl Targets {
    /// `layout` has only its fixed slots filled.
    pub fn new(layout: &Layout) -> Self {
        let mut targets = Self {
            used: vec![Range::ANY; layout.disks.len()],
            replicas: count_ranges(layout, |_| f64::INFINITY),
            writes: write_ranges(layout),
            fixed: layout.disks.iter().map(|disk| disk.used).collect(),
            least_peak: None,
            peak: None,
            least_copied: layout.demand.forced_bytes(),
        };
        match layout.site.goal.rebalance {
            Some(tolerance) => targets.aim_at_mean(layout, f64::from(tolerance) * POINT),
            None => targets.aim_at_lowest_peak(layout),
        }
        targets
    }

    fn aim_at_lowest_peak(&mut self, layout: &Layout) {
        let site = layout.site;
        self.least_peak = least_peak(layout);
        let open = site.open_disks();
        let capacity: f64 = open
            .clone()
            .map(|disk| site.disks[disk.index()].capacity)
            .sum();
        let mut peak = self
            .least_peak
            .map_or(f64::INFINITY, |least| least + PEAK_SLACK);
        // So little data would all go to the emptiest disk. Spreading it is worth more, as long as
        // the cluster's fullest disk gets no fuller.
        if self.least_copied < POINT * capacity {
            peak = open
                .map(|disk| layout.level(disk) + PEAK_SLACK)
                .fold(peak, f64::max);
        }
        self.set_peak(
            layout,
            if site.goal.spreads.is_empty() {
                peak
            } else {
                f64::INFINITY
            },
        );
    }

    /// The level of the fullest disk that holds more than its fixed replicas.
    pub fn peak_of(&self, layout: &Layout) -> f64 {
        let grew = |disk: &DiskIx| {
            layout.disks[disk.index()].copies > 0
                && layout.disks[disk.index()].used > self.fixed[disk.index()]
        };
        layout
            .site
            .open_disks()
            .filter(grew)
            .map(|disk| layout.level(disk))
            .fold(0.0, f64::max)
    }

    pub fn ease_peak(&mut self, layout: &Layout) {
        if let Some((least, peak)) = self.least_peak.zip(self.peak) {
            self.set_peak(layout, peak.max(least + MOST_PEAK_SLACK));
        }
    }

    /// Gives up a little on the peak and on counts, for the sake of topic spread.
    pub fn ease(&mut self, layout: &Layout) {
        self.ease_peak(layout);
        let slack = |low: f64| (2.0 * EASED_COUNT_SLACK * low).floor();
        let aimed = || self.replicas.iter().filter(|own| own.low.is_finite());
        let all = Range {
            low: aimed().map(|own| own.low).fold(f64::INFINITY, lesser),
            high: aimed().map(|own| own.high).fold(0.0, greater),
        };
        // Where the rules keep brokers apart, that gap counts against the slack.
        let all = all.widened_to(slack(all.low));
        for range in self.replicas.iter_mut().filter(|own| own.low.is_finite()) {
            let wider = range.widened_to(slack(range.low));
            (range.low, range.high) = (wider.low.max(all.low), wider.high.min(all.high));
        }
    }

    pub fn set_peak(&mut self, layout: &Layout, peak: f64) {
        self.peak = Some(peak);
        for (range, disk) in self.used.iter_mut().zip(&layout.site.disks) {
            range.high = if disk.capacity > 0.0 {
                disk.limit.min(peak * disk.capacity)
            } else {
                disk.limit
            };
        }
    }

    fn aim_at_mean(&mut self, layout: &Layout, tolerance: f64) {
        let (site, cluster) = (layout.site, layout.site.cluster);
        if !cluster.has_sizes {
            return;
        }
        let vessels = disk_vessels(layout, true);
        let quotas = quotas(layout, |_| true, |part| part.size);
        let centres = levels(site, &vessels, &quotas);
        let counted = vessels.iter().filter(|vessel| vessel.capacity > 0.0);
        let (held, capacity) = counted.fold((0.0, 0.0), |(held, all), v| {
            (held + v.held, all + v.capacity)
        });
        let mean = (held + quotas.total) / f64::max(capacity, 1.0);
        self.least_peak = Some(mean);
        for (disk, own) in cluster
            .disk_ixs()
            .zip(&site.disks)
            .filter(|(_, own)| own.capacity > 0.0)
        {
            // Where the rules keep a rack away from the mean, its disks are evened among themselves.
            let centre = centres[Groups(site).of(own.broker)]
                .filter(|centre| (centre - mean).abs() > 0.95 * tolerance);
            let centre = centre.unwrap_or(mean) * own.capacity;
            let width = tolerance * own.capacity;
            let can_be_under_ceiling = centre + width / 4.0 < own.limit;
            self.used[disk.index()] = Range {
                low: if site.role(disk) == DiskRole::Open {
                    (centre - width).min(own.limit - width)
                } else {
                    f64::NEG_INFINITY
                },
                high: if can_be_under_ceiling {
                    own.limit.min(centre + width)
                } else {
                    centre + width
                },
            };
        }
        let forced = self.least_copied;
        if let Some(budget) = site.goal.max_move {
            self.widen_to_budget(layout, budget as f64, forced);
        }
        let (surplus, deficit) = self.distance(layout, 0.0, 0.0);
        let drops_replicas = layout
            .demand
            .parts
            .iter()
            .any(|part| layout.demand.homes(part).len() > part.slots().len());
        self.least_copied = deficit.max(forced + if drops_replicas { 0.0 } else { surplus });
    }

    /// The bytes that must leave disks, and enter them, to reach ranges widened by these levels.
    fn distance(&self, layout: &Layout, above: f64, below: f64) -> (f64, f64) {
        let disks = layout
            .site
            .cluster
            .disks
            .iter()
            .zip(&layout.site.disks)
            .zip(&self.used);
        disks.fold((0.0, 0.0), |(surplus, deficit), ((disk, own), range)| {
            let used = disk.used as f64;
            (
                surplus + (used - range.high - above * own.capacity).max(0.0),
                deficit + (range.low - below * own.capacity - used).max(0.0),
            )
        })
    }

    /// A budget buys most when it is spent on the disks furthest from the mean.
    fn widen_to_budget(&mut self, layout: &Layout, budget: f64, forced: f64) {
        let usable = 0.99 * budget;
        let above = lowest(1.0, |level| {
            self.distance(layout, level, 0.0).0 <= (usable - forced).max(0.0)
        });
        let below = lowest(1.0, |level| self.distance(layout, 0.0, level).1 <= usable);
        for (range, own) in self.used.iter_mut().zip(&layout.site.disks) {
            range.high += above * own.capacity;
            range.low -= below * own.capacity;
        }
    }
}

/// A closed disk takes nothing, but where replicas may move it can keep what it has.
fn disk_vessels(layout: &Layout, closed_keep: bool) -> Vec<Vessel> {
    let site = layout.site;
    let vessel = |disk: DiskIx| {
        let (own, held) = (site.disks[disk.index()], layout.disks[disk.index()].used);
        let room = match site.role(disk) {
            DiskRole::Open => f64::INFINITY,
            _ if closed_keep => site.cluster[disk].used as f64 - held,
            _ => 0.0,
        };
        Vessel {
            broker: own.broker,
            capacity: own.capacity,
            held,
            room,
        }
    };
    site.cluster.disk_ixs().map(vessel).collect()
}

/// The level that the forced copies reach if they could be split freely, in the cluster or on the one
/// broker that they must go to, or that one of the largest forces on the best disk open to it.
fn least_peak(layout: &Layout) -> Option<f64> {
    let demand = layout.demand;
    let quotas = quotas(
        layout,
        |slot| demand.slots[slot].start.is_none(),
        |part| part.size,
    );
    let vessels = disk_vessels(layout, false);
    let poured = levels(layout.site, &vessels, &quotas);
    let assigned = assigned(layout, |part| part.size);
    let on_broker = vessels
        .chunk_by(|a, b| a.broker == b.broker)
        .filter_map(|own| {
            let bytes = assigned[own[0].broker.index()];
            (bytes > 0.0).then(|| level_in(own, bytes))
        });
    let largest = demand
        .forced_slots()
        .take(100)
        .filter(|&slot| demand.part_of(slot).size > 0.0);
    let single = largest.filter_map(|slot| {
        let vacancy = Vacancy::new(layout, slot);
        let level = |disk: DiskIx, bytes: f64| {
            layout.level(disk) + bytes / layout.site.disks[disk.index()].capacity
        };
        vacancy
            .all_seats()
            .map(|seat| level(seat.disk, seat.bytes))
            .reduce(f64::min)
    });
    let poured = poured.into_iter().flatten();
    poured.chain(on_broker).chain(single).reduce(f64::max)
}
