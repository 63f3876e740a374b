//! Finds a good layout: a greedy start, the largest replica first, then a local search.
//!
//! The search runs in stages. In each, the [`gauge`]s give half as much as in the one before, so the
//! large replicas settle first and ever smaller ones mend what is left. Its length depends on the
//! number of slots alone, never on time.

mod cost;
mod gauge;
mod steps;

use super::{
    imbalance::Imbalance,
    layout::Layout,
    targets::{POINT, Targets},
};
use cost::Costs;
use steps::Stepper;

/// Fills every empty slot that the rules allow, and improves the whole.
pub fn search<'a>(layout: Layout<'a>, targets: &Targets) -> Layout<'a> {
    let mut search = Search::new(layout, targets);
    if search.fill() {
        search.anneal(search.stepper.costs.levels.give());
        if search.layout().site.goal.rebalance.is_some() {
            search.buy_evenness();
        }
        search.finish();
    }
    search.stepper.layout
}

/// Improves a full layout that is within the limits, and keeps it so.
pub fn polish<'a>(layout: Layout<'a>, targets: &Targets) -> Layout<'a> {
    let mut search = Search::new(layout, targets);
    search.stepper.costs.is_strict = true;
    search.anneal(search.stepper.costs.levels.give());
    search.finish();
    search.stepper.layout
}

struct Search<'a> {
    stepper: Stepper<'a>,
    targets: Targets,
    open: Vec<u32>,
    /// The level by which the search aims inside each disk's range.
    margin: f64,
    least_give: f64,
    /// Sweeps in each stage. Small problems get more, for the same time.
    effort: usize,
}

impl<'a> Search<'a> {
    fn new(layout: Layout<'a>, targets: &Targets) -> Self {
        let (site, demand) = (layout.site, layout.demand);
        let open: Vec<_> = demand.open_slots().map(|slot| slot as u32).collect();
        let tolerance = site.goal.rebalance.map_or(1.0, f64::from).min(1.0);
        let margin = 0.02 * POINT * tolerance;
        let capacities = site
            .disks
            .iter()
            .map(|disk| disk.capacity)
            .filter(|&capacity| capacity > 0.0);
        let least_give = (margin * capacities.reduce(f64::min).unwrap_or(0.0) / 2.0).max(1.0);
        let sizes = open.iter().map(|&slot| demand.part_of(slot as usize).size);
        let slots = open.len().max(1) as f64;
        let (largest, mean) = (
            sizes.clone().fold(0.0, f64::max),
            sizes.sum::<f64>() / slots,
        );
        // The size of a replica that is just worth copying for the sake of its topic's spread.
        let cheap = (0.3 * targets.least_copied / slots)
            .max(0.01 * mean)
            .max(1.0);
        let give = largest.min(10.0 * mean).max(least_give);
        let costs = Costs::new(&layout, targets, margin, give, 1.0 / cheap);
        Self {
            effort: (15000 / open.len().max(1)).clamp(1, 24),
            stepper: Stepper::new(layout, costs),
            targets: targets.clone(),
            open,
            margin,
            least_give,
        }
    }

    fn layout(&self) -> &Layout<'a> {
        &self.stepper.layout
    }

    fn imbalance(&self) -> Imbalance {
        Imbalance::of(self.layout(), &self.targets)
    }

    fn fill(&mut self) -> bool {
        self.stepper.layout.start(|_| true);
        let thorough = 4 * self.layout().site.open_brokers.len();
        for (rank, slot) in self.layout().demand.forced_slots().enumerate() {
            self.stepper.reseat(slot, rank < thorough);
        }
        self.layout().at.iter().all(Option::is_some)
    }

    fn anneal(&mut self, mut give: f64) {
        const LEAST_STAGES: usize = 6;
        self.stepper
            .costs
            .counts
            .cap_slope(4.0 * self.stepper.costs.crowding);
        for stage in 0.. {
            let is_last = give <= self.least_give && stage >= LEAST_STAGES;
            self.stepper.costs.levels.set_give(give);
            for gauge in [&mut self.stepper.costs.counts] {
                gauge.set_give((gauge.give() * 0.6).max(1.0));
            }
            self.stepper.noise = if is_last { 0.0 } else { 0.1 };
            for _ in 0..self.effort {
                self.sweep();
            }
            if is_last {
                break;
            }
            give = (give * 0.5).max(self.least_give);
        }
    }

    /// Visits every slot that may gain, and says whether any moved.
    fn sweep(&mut self) -> bool {
        let mut has_moved = false;
        for index in 0..self.open.len() {
            let slot = self.open[index] as usize;
            has_moved |= self.stepper.reseat(slot, false);
            if self.is_troubled(slot) {
                has_moved |= self.stepper.swap_with_any(slot, 4);
            }
        }
        let Stepper { layout, costs, .. } = &mut self.stepper;
        costs
            .levels
            .build_pressure(layout.disks.iter().map(|disk| disk.used));
        costs
            .counts
            .build_pressure(layout.brokers.iter().map(|broker| broker.replicas.into()));
        has_moved
    }

    fn is_troubled(&self, slot: usize) -> bool {
        let (layout, part) = (self.layout(), self.layout().demand.part_of(slot));
        layout.at[slot].is_some_and(|disk| {
            let miss = self.targets.used[disk.index()].miss(layout.disks[disk.index()].used);
            part.size > self.stepper.costs.levels.give() / 2.0
                && (layout
                    .topics
                    .is_crowded(part.topic, layout.site.broker_of(disk))
                    || miss != 0.0
                    || layout.excess(disk) > 0.0)
        })
    }

    /// Spends a little more than the fewest bytes where counts or topics are still uneven.
    fn buy_evenness(&mut self) {
        let allowance = (1.12 * self.targets.least_copied).max(1.05 * self.layout().copied);
        for _ in 0..8 {
            let imbalance = self.imbalance();
            if imbalance.is_even() || self.layout().copied > allowance {
                break;
            }
            self.stepper.costs.crowding *= 1.6;
            self.anneal(2.0 * self.stepper.costs.crowding / self.stepper.costs.byte);
        }
    }

    /// Enforces the limits, then lets the small replicas use any peak that could not be avoided.
    fn finish(&mut self) {
        self.stepper.costs.is_strict = true;
        self.stepper.noise = 0.0;
        for _ in 0..4 * self.effort {
            if self.layout().is_within_limits() && self.imbalance().off_bytes == 0.0 {
                return;
            }
            self.sweep();
        }
        let layout = &self.stepper.layout;
        if layout.site.goal.rebalance.is_none() && layout.is_within_limits() {
            let receivers = layout
                .site
                .open_disks()
                .filter(|disk| layout.disks[disk.index()].used > self.targets.fixed[disk.index()]);
            let peak = receivers.map(|disk| layout.level(disk)).fold(0.0, f64::max);
            self.targets.set_peak(layout, peak + self.margin);
            self.stepper
                .costs
                .aim_levels(layout, &self.targets, self.margin);
            self.anneal(self.least_give);
        }
    }
}
