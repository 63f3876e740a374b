//! The search where replicas may move that don't have to, so that every copy has a price.

use super::{Order, Search, steps::Stepper};
use crate::plan::imbalance::{COPIES_FOR_A_BYTE, CROWDING_SLACK, Imbalance};

/// What a byte outside a disk's range costs, in copied bytes, in each of the first sweeps.
///
/// Just under a half, data moves only straight from a disk above its range to one below, and only if
/// that also helps its topic. Just over, any such move pays. Over 1, a move need only help one disk.
/// In this order the bytes copied come close to the least possible.
const SLOPES: [(f64, Order); 5] = [
    (0.499, Order::SmallestFirst),
    (0.51, Order::LargestFirst),
    (1.05, Order::LargestFirst),
    (1.2, Order::LargestFirst),
    (1.5, Order::LargestFirst),
];

/// Bytes beyond the least that may be spent to bring counts and topics within their slack.
const EVENNESS_SLACK: f64 = 1.13;
/// And to go on from there to topics that are as good as even.
const FINE_SLACK: f64 = 1.017;
const FINE_CROWDING: f64 = 0.017;
/// By how much the price of evenness rises at a time, unless the slack is nearly reached.
const PRICE_STEP: f64 = 2.5;
/// Copying this share of all capacity is next to free, however little the levels need.
const TRIFLE: f64 = 0.001;

impl<'a> Search<'a> {
    pub(super) fn rebalance(&mut self) {
        let byte = self.stepper.costs.byte;
        self.stepper.costs.levels.set_give(self.least_give);
        self.stepper.costs.counts.cap_slope(0.1);
        for (slope, order) in SLOPES {
            if self.imbalance().off_bytes > 0.0 {
                self.stepper.costs.levels.cap_slope(slope * byte);
                self.sweep_until(order, |own| own.off_bytes == 0.0);
            }
        }
        let thrifty = self.stepper.clone();
        if !self.level_for_topics(&thrifty) {
            self.level(f64::INFINITY);
        }
        self.close_in();
        if self.imbalance().off_bytes > 0.0 && !self.is_large() {
            self.rearrange();
        }
        if self.imbalance().off_bytes > 0.0 {
            self.settle_for_less(thrifty);
        }
        self.buy_evenness();
    }

    fn level(&mut self, most_slope: f64) {
        let costs = &mut self.stepper.costs;
        costs.levels.cap_slope(most_slope * costs.byte);
        let give = 8.0 * costs.evenness / costs.byte;
        self.anneal(give);
    }

    /// Topics that are still well crowded will need a higher price, so this starts with it. Says
    /// whether that was tried and stayed within the slack.
    fn level_for_topics(&mut self, fallback: &Stepper<'a>) -> bool {
        let (before, least) = (self.imbalance(), self.targets.least_copied);
        let is_within_slack = |own: &Imbalance| own.off_bytes == 0.0 && own.copied <= 1.1 * least;
        let is_well_crowded = before.crowding() >= 1.1 * CROWDING_SLACK;
        if !(self.is_large() && is_well_crowded && least > 0.0 && is_within_slack(&before)) {
            return false;
        }
        self.stepper.costs.evenness = PRICE_STEP;
        self.level(f64::INFINITY);
        let is_kept = is_within_slack(&self.imbalance());
        if !is_kept {
            self.stepper = fallback.clone();
        }
        is_kept
    }

    /// Lets even the largest replicas trade places, and keeps the result if it is nearer the ranges.
    fn rearrange(&mut self) {
        let (before, off_bytes) = (self.stepper.clone(), self.imbalance().off_bytes);
        self.swaps = 2;
        self.anneal(
            self.layout()
                .demand
                .parts
                .first()
                .map_or(0.0, |largest| largest.size / 2.0),
        );
        self.close_in();
        self.swaps = 0;
        if self.imbalance().off_bytes >= off_bytes {
            self.stepper = before;
        }
    }

    /// Where the ranges are out of reach, the last bit of balance is not worth copying everything.
    /// Takes the better of this layout and one that copies only what pays, and aims at no more.
    fn settle_for_less(&mut self, thrifty: Stepper<'a>) {
        let (lavish, lavish_imbalance) = (self.stepper.clone(), self.imbalance());
        self.stepper = thrifty;
        self.level(COPIES_FOR_A_BYTE);
        if lavish_imbalance.is_clearly_better_than(&self.imbalance()) {
            self.stepper = lavish;
        }
        let Stepper { layout, costs, .. } = &mut self.stepper;
        for ((range, load), disk) in self
            .targets
            .used
            .iter_mut()
            .zip(&layout.disks)
            .zip(&layout.site.disks)
        {
            let margin = self.margin * disk.capacity;
            match range.miss(load.used) {
                0.0 => {}
                ..0.0 => range.low = load.used - margin,
                _ => range.high = load.used + margin,
            }
        }
        costs.aim_levels(layout, &self.targets, self.margin);
    }

    /// Raises what counts and topics are worth, step by step, while the bytes stay within the slack.
    fn buy_evenness(&mut self) {
        let capacity: f64 = self
            .layout()
            .site
            .disks
            .iter()
            .map(|disk| disk.capacity)
            .sum();
        let (least, copied) = (self.targets.least_copied, self.layout().copied);
        let for_counts: f64 = self
            .cheapest_fixes(self.imbalance().off_replicas, false)
            .iter()
            .sum();
        // Replicas that moved for their traffic upset counts in ways that the bound knows nothing of.
        let has_writes = self
            .layout()
            .brokers
            .iter()
            .any(|broker| broker.writes > 0.0);
        let growth = if has_writes { 1.5 } else { 1.05 };
        let generous = (EVENNESS_SLACK * least)
            .max(growth * copied)
            .max(TRIFLE * capacity)
            + 1.5 * for_counts;
        let mut was_in_vain = false;
        for _ in 0..10 {
            let (before, copied) = (self.imbalance(), self.layout().copied);
            let allowance = match before.is_even() {
                false => generous,
                true if before.crowding() > FINE_CROWDING
                    && copied < f64::midpoint(1.0, FINE_SLACK) * least =>
                {
                    FINE_SLACK * least
                }
                true => return,
            };
            let mut spendable = (allowance - copied) / 2.0;
            let is_affordable = |&&size: &&f64| {
                spendable -= size;
                spendable >= 0.0
            };
            let fixes = self.cheapest_fixes(
                before.off_replicas.max(before.crowded / 4.0),
                before.off_replicas == 0.0,
            );
            let Some(&size) = fixes.iter().take_while(is_affordable).last() else {
                return;
            };
            let fallback = self.stepper.clone();
            let costs = &mut self.stepper.costs;
            let is_nearly_even = before.off_replicas == 0.0
                && (1.0..1.1).contains(&(before.crowding() / CROWDING_SLACK));
            costs.evenness = match is_nearly_even {
                true => 1.5 * costs.evenness,
                false => (PRICE_STEP * costs.evenness).max(costs.byte * size),
            };
            self.level(f64::INFINITY);
            let after = self.imbalance();
            if self.layout().copied > allowance || before.is_clearly_better_than(&after) {
                self.stepper = fallback;
                return;
            }
            let is_in_vain = after.off_replicas >= 0.97 * before.off_replicas
                && after.is_about_as_crowded_as(before.crowded);
            if is_in_vain && std::mem::replace(&mut was_in_vain, true) {
                return;
            }
        }
    }

    /// The sizes of the `count` smallest unmoved replicas that crowd their topic, or else whose
    /// broker has replicas to spare.
    fn cheapest_fixes(&self, count: f64, is_for_topics: bool) -> Vec<f64> {
        let layout = self.layout();
        let size_if_fix = |&slot: &u32| {
            let part = layout.demand.part_of(slot as usize);
            let seat = layout.seat(part, layout.at[slot as usize]?);
            let is_fix = match is_for_topics {
                true => layout.topics.is_crowded(part.topic, seat.broker),
                false => {
                    f64::from(layout.brokers[seat.broker.index()].replicas)
                        > self.targets.replicas[seat.broker.index()].low
                }
            };
            (is_fix && !seat.is_copy).then_some(part.size)
        };
        self.open
            .iter()
            .rev()
            .filter_map(size_if_fix)
            .take(count.ceil() as usize)
            .collect()
    }
}
