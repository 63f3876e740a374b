//! Finds a good layout: a greedy start, the largest replica first, then a local search.
//!
//! The search runs in stages. In each, the [`gauge`]s give half as much as in the one before, so the
//! large replicas settle first and ever smaller ones mend what is left. It ends when the targets are
//! met or the stages run out, never by the clock.

mod cost;
mod ease;
mod extremes;
mod gauge;
mod outlook;
mod rebalance;
mod steps;

use super::{
    demand::{Part, Scope},
    imbalance::Imbalance,
    layout::Layout,
    targets::{POINT, Targets},
};
use crate::cluster::DiskIx;
use cost::Costs;
use outlook::Outlook;
use steps::{Reach, Stepper};

/// With more slots than this, there are small replicas enough to fit whatever can be fitted.
const LARGE: usize = 5000;

/// Fills every empty slot that the rules allow, and improves the whole.
pub fn search<'a>(layout: Layout<'a>, targets: &Targets) -> Layout<'a> {
    let (is_rebalance, unavoidable) = (layout.site.goal.rebalance.is_some(), layout.topics.crowded);
    let mut search = Search::new(layout, targets);
    if !search.fill() {
        return search.stepper.layout;
    }
    match is_rebalance {
        true => search.rebalance(),
        false => search.anneal(search.stepper.costs.levels.give()),
    }
    search.finish();
    let better = || {
        search
            .eased(unavoidable)
            .or_else(|| search.with_closer_extremes())
    };
    let better = (!is_rebalance).then(better).flatten();
    better.unwrap_or(search.stepper.layout)
}

/// The same for a layout whose replicas from `settled_size` up are well placed already.
pub fn polish<'a>(layout: Layout<'a>, targets: &Targets, settled_size: f64) -> Layout<'a> {
    let mut search = Search::new(layout, targets);
    let give = search
        .stepper
        .costs
        .levels
        .give()
        .min(settled_size / 2.0)
        .max(search.least_give);
    search.stepper.costs.is_strict = true;
    search.stepper.costs.levels.set_give(give);
    if search.fill() {
        search.anneal(give);
        search.finish();
    }
    search.stepper.layout
}

#[derive(Clone)]
struct Search<'a> {
    stepper: Stepper<'a>,
    targets: Targets,
    /// The slots that have a choice, the largest first.
    open: Vec<u32>,
    /// The level by which the search aims inside each disk's range.
    margin: f64,
    least_give: f64,
    /// Sweeps in each stage. A small problem gets more, as it has fewer small replicas to mend with.
    effort: usize,
    /// Swaps to try for a large replica in trouble.
    swaps: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    LargestFirst,
    SmallestFirst,
}

impl<'a> Search<'a> {
    fn new(layout: Layout<'a>, targets: &Targets) -> Self {
        let (site, demand) = (layout.site, layout.demand);
        let open: Vec<_> = demand.open_slots().map(|slot| slot as u32).collect();
        let margin = 0.02 * POINT * site.goal.rebalance.map_or(1.0, f64::from).min(1.0);
        let capacities = site
            .disks
            .iter()
            .map(|disk| disk.capacity)
            .filter(|&capacity| capacity > 0.0);
        let least_margin = margin * capacities.reduce(f64::min).unwrap_or(0.0);
        let sizes = open.iter().map(|&slot| demand.part_of(slot as usize).size);
        let slots = open.len().max(1) as f64;
        let (largest, mean) = (
            sizes.clone().fold(0.0, f64::max),
            sizes.sum::<f64>() / slots,
        );
        // The size of a replica that is just worth copying for the sake of its topic's spread.
        let cheap = (0.45 * targets.least_copied / slots)
            .max(0.01 * mean)
            .max(1.0);
        // Stiff enough that crossing the margin costs more than a copy.
        let least_give = (least_margin / 2.0)
            .min((least_margin * cheap / 4.0).sqrt())
            .max(1.0);
        let give = largest.min(4.0 * mean).max(least_give);
        let costs = Costs::new(&layout, targets, margin, give, 1.0 / cheap);
        Self {
            effort: (2500 / open.len().max(1)).clamp(1, 8),
            swaps: if site.goal.rebalance.is_some() { 0 } else { 2 },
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

    fn is_large(&self) -> bool {
        self.open.len() > LARGE
    }

    fn imbalance(&self) -> Imbalance {
        Imbalance::of(self.layout(), &self.targets)
    }

    /// Seats the forced copies, then chooses what a lowering keeps and mends racks.
    fn fill(&mut self) -> bool {
        let (site, demand) = (self.layout().site, self.layout().demand);
        self.stepper.layout.start(|_| true);
        let thorough = 4 * site.open_brokers.len();
        for (rank, slot) in demand.forced_slots().enumerate() {
            if self.layout().at[slot].is_none() {
                self.stepper.reseat(slot, Reach::all_if(rank < thorough));
            }
        }
        let has_choice = |part: &&Part| !part.is_movable || part.may_gain_racks(site);
        for slot in demand
            .parts
            .iter()
            .filter(has_choice)
            .flat_map(|part| part.slots().rev())
        {
            let (own, part) = (demand.slots[slot], demand.part_of(slot));
            let leader_must_change_disk = demand
                .homes(part)
                .first()
                .is_some_and(|home| home.may_change_disk && !home.may_stay);
            if own.scope != Scope::Fixed && (own.start.is_some() || leader_must_change_disk) {
                self.stepper.reseat(slot, Reach::all_if(part.is_movable));
            }
        }
        self.layout().at.iter().all(Option::is_some)
    }

    fn anneal(&mut self, mut give: f64) {
        let (mut last_stages, mut stalls, mut only_mends) = (5, 0, false);
        give = give.max(self.least_give);
        while last_stages > 0 {
            let before = self.imbalance();
            self.stepper.costs.tighten(give);
            self.stepper.noise = if give > self.least_give { 0.1 } else { 0.0 };
            for _ in 0..self.effort {
                match only_mends {
                    true => self.sweep_until(Order::LargestFirst, Imbalance::is_in_range),
                    false => self.sweep(Order::LargestFirst),
                }
                self.stepper.costs.build_pressure(&self.stepper.layout);
            }
            let imbalance = self.imbalance();
            stalls = if imbalance.is_stalled_at(&before) {
                stalls + 1
            } else {
                0
            };
            only_mends = imbalance.is_about_as_crowded_as(before.crowded);
            if imbalance.is_in_range() && only_mends || stalls == 3 && self.is_large() {
                break;
            }
            last_stages -= usize::from(give <= self.least_give);
            give = (give * 0.5).max(self.least_give / 4.0);
        }
    }

    /// Steps every slot that may gain.
    fn sweep(&mut self, order: Order) {
        self.sweep_until(order, |_| false);
    }

    /// The same, but a large problem is looked at now and then, and left once it `is_done`.
    fn sweep_until(&mut self, order: Order, is_done: fn(&Imbalance) -> bool) {
        let mut outlook = Outlook::new(self.layout(), &self.stepper.costs);
        // The best places fill up, so the outlook is renewed as often as its own cost allows.
        let (mut steps, most_steps) = (0, 16 + self.layout().disks.len() / 4);
        // The last few disks to fit hold only large copies, and need a partner of just the right size.
        let off_disks = self
            .layout()
            .site
            .open_disks()
            .filter(|&disk| self.layout().disks[disk.index()].copies > 0 && self.is_off(disk));
        let swaps_for_levels = self.swaps * (1 + 24 / off_disks.count().max(1));
        // Weighing every disk for every replica on a full one would take quadratic time.
        let mut thorough_steps = (16 * self.open.len() / self.layout().disks.len()).max(LARGE);
        for index in 0..self.open.len() {
            if index % LARGE == LARGE - 1 && is_done(&self.imbalance()) {
                return;
            }
            if steps == most_steps {
                (outlook, steps) = (Outlook::new(self.layout(), &self.stepper.costs), 0);
            }
            let index = if order == Order::LargestFirst {
                index
            } else {
                self.open.len() - 1 - index
            };
            let (slot, Stepper { layout, costs, .. }) = (self.open[index] as usize, &self.stepper);
            let (part, Some(disk)) = (layout.demand.part_of(slot), layout.at[slot]) else {
                continue;
            };
            let seat = layout.seat(part, disk);
            let breaks_limit =
                costs.is_strict && (layout.excess(disk) > 0.0 || layout.surplus(seat.broker) > 0);
            let swaps = match self.swaps > 0 && part.size > costs.levels.give() / 2.0 {
                true if breaks_limit || self.is_off(disk) => swaps_for_levels,
                true if layout.topics.is_crowded(part.topic, seat.broker) => self.swaps,
                _ => 0,
            };
            let may_gain = breaks_limit || outlook.may_gain(layout, costs, part, &seat);
            steps += usize::from(may_gain);
            let has_moved = may_gain && {
                let least_for_copy = outlook.least_for_copy(costs, part);
                let is_thorough = breaks_limit && thorough_steps > 0;
                thorough_steps -= usize::from(is_thorough);
                let reach = match is_thorough {
                    true => Reach::All,
                    false => Reach::Few { least_for_copy },
                };
                self.stepper.reseat(slot, reach)
            };
            if !has_moved {
                self.stepper.swap_with_any(slot, swaps);
            }
        }
    }

    #[inline]
    fn is_off(&self, disk: DiskIx) -> bool {
        self.targets.used[disk.index()].miss(self.layout().disks[disk.index()].used) != 0.0
    }

    /// Enforces the limits and the disks' ranges, for as long as that gains.
    fn close_in(&mut self) {
        self.stepper.costs.is_strict = true;
        self.stepper.noise = 0.0;
        self.stepper.costs.levels.set_give(self.least_give / 4.0);
        let swaps = std::mem::replace(&mut self.swaps, 2 + self.effort / 4);
        let mut before = f64::INFINITY;
        for _ in 0..8 {
            let miss = self.imbalance().off_bytes + self.layout().overrun();
            if miss == 0.0 || miss > 0.98 * before {
                break;
            }
            before = miss;
            (0..self.effort).for_each(|_| self.sweep(Order::LargestFirst));
        }
        self.swaps = swaps;
    }

    /// Lets the small replicas use any peak that could not be avoided.
    fn finish(&mut self) {
        self.close_in();
        let layout = &self.stepper.layout;
        if layout.site.goal.rebalance.is_none()
            && layout.is_within_limits()
            && self.imbalance().off_bytes > 0.0
        {
            self.targets
                .set_peak(layout, self.targets.peak_of(layout) + self.margin);
            self.stepper
                .costs
                .aim_levels(layout, &self.targets, self.margin);
            self.anneal(self.least_give);
        }
    }
}
