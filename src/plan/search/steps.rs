//! The two steps of the local search: reseat one replica, or swap two.

use super::cost::Costs;
use crate::{
    cluster::{BrokerIx, DiskIx},
    plan::{demand::Scope, layout::Layout, vacancy::Vacancy},
};
use fastrand::Rng;

/// How many brokers a step tries, so that it costs the same in a cluster of any size.
const BREADTH: usize = 6;

pub struct Stepper<'a> {
    pub layout: Layout<'a>,
    pub costs: Costs,
    /// The most that a step may cost and still be taken, by chance.
    pub noise: f64,
    /// The most bytes that may be copied.
    pub budget: f64,
    rng: Rng,
}

impl<'a> Stepper<'a> {
    pub fn new(layout: Layout<'a>, costs: Costs) -> Self {
        let budget = layout
            .site
            .goal
            .max_move
            .map_or(f64::INFINITY, |bytes| bytes as f64);
        Self {
            layout,
            costs,
            noise: 0.0,
            budget,
            rng: Rng::with_seed(0),
        }
    }

    /// Draws a `u32`, as a `usize` would differ between WebAssembly and native code.
    pub fn below(&mut self, bound: usize) -> usize {
        self.rng.u32(0..bound.max(1) as u32) as usize
    }

    /// Moves a slot to the cheapest of its homes and a few other brokers, or of all if `is_thorough`.
    /// An empty slot stays empty only if the rules allow no seat at all.
    pub fn reseat(&mut self, slot: usize, is_thorough: bool) -> bool {
        let old = self.layout.lift(slot);
        let vacancy = Vacancy::new(&self.layout, slot);
        let may_copy = old.is_none_or(|disk| {
            self.layout.copied + vacancy.part.size <= self.budget
                || self.layout.seat(vacancy.part, disk).is_copy
        });
        let mut best = (f64::INFINITY, old);
        let present = old.map(|disk| self.layout.site.broker_of(disk));
        let is_known = |broker| {
            Some(broker) == present || vacancy.homes.iter().any(|home| home.broker == broker)
        };
        let homes = vacancy
            .homes
            .iter()
            .map(|home| home.broker)
            .filter(|&broker| Some(broker) != present);
        for broker in present.into_iter().chain(homes) {
            self.consider(&vacancy, broker, old, may_copy, &mut best);
        }
        let pool = vacancy.pool();
        let (before, after) = pool.split_at(if pool.len() > BREADTH {
            self.below(pool.len())
        } else {
            0
        });
        let mut tried = 0;
        for &broker in after
            .iter()
            .chain(before)
            .filter(|&&broker| may_copy && !is_known(broker))
        {
            tried += usize::from(self.consider(&vacancy, broker, old, may_copy, &mut best));
            if tried == BREADTH && !is_thorough {
                break;
            }
        }
        if let Some(disk) = best.1 {
            self.layout.put(slot, disk);
        }
        best.1 != old
    }

    #[inline]
    fn consider(
        &mut self,
        vacancy: &Vacancy<'a>,
        broker: BrokerIx,
        old: Option<DiskIx>,
        may_copy: bool,
        best: &mut (f64, Option<DiskIx>),
    ) -> bool {
        let Some(host) = vacancy.host(broker) else {
            return false;
        };
        let shared = self.costs.of_host(&self.layout, vacancy, host) + self.noise * self.rng.f64();
        vacancy.seats(host).for_each(|seat| {
            // A tie goes to the present seat, so that a settled layout stays as it is.
            let inertia = if Some(seat.disk) == old { 1e-3 } else { 0.0 };
            let cost = shared + self.costs.of_seat(&self.layout, vacancy.part, &seat) - inertia;
            if cost < best.0 && (may_copy || !seat.is_copy) {
                *best = (cost, Some(seat.disk));
            }
        });
        true
    }

    /// Tries to swap disks with a few slots, mostly of a similar size, which disturbs levels least.
    pub fn swap_with_any(&mut self, slot: usize, tries: usize) -> bool {
        let count = self.layout.at.len();
        (0..tries).any(|_| {
            let reach = (8 << self.below(7)).min(count);
            let first = slot.saturating_sub(reach / 2).min(count - reach);
            let other = first + self.below(reach);
            self.swap(slot, other)
        })
    }

    fn swap(&mut self, first: usize, second: usize) -> bool {
        let slots = &self.layout.demand.slots;
        let (Some(here), Some(there)) = (self.layout.at[first], self.layout.at[second]) else {
            return false;
        };
        if here == there
            || slots[second].scope == Scope::Fixed
            || slots[first].part == slots[second].part
        {
            return false;
        }
        let vacancies = [first, second].map(|slot| Vacancy::new(&self.layout, slot));
        let Some(crossed) = vacancies[0]
            .allows(there)
            .and_then(|own| Some([own, vacancies[1].allows(here)?]))
        else {
            return false;
        };
        let Some(present) = vacancies[0].allows(here).zip(vacancies[1].allows(there)) else {
            return false;
        };
        let cost = |stepper: &Self, which: usize, (host, seat)| {
            let (layout, vacancy): (_, &Vacancy) = (&stepper.layout, &vacancies[which]);
            stepper.costs.of_host(layout, vacancy, host)
                + stepper.costs.of_seat(layout, vacancy.part, &seat)
        };
        let copied = self.layout.copied;
        self.layout.lift(second);
        let mut gain = cost(self, 1, present.1);
        self.layout.lift(first);
        gain += cost(self, 0, present.0) - cost(self, 0, crossed[0]);
        self.layout.put(first, there);
        gain -= cost(self, 1, crossed[1]);
        let copied_after = self.layout.copied
            + if crossed[1].1.is_copy {
                crossed[1].1.bytes
            } else {
                0.0
            };
        let is_taken =
            gain > 1e-3 - self.noise * self.rng.f64() && copied_after <= self.budget.max(copied);
        if !is_taken {
            self.layout.lift(first);
            self.layout.put(first, here);
        }
        self.layout.put(second, if is_taken { here } else { there });
        is_taken
    }
}
