//! The two steps of the local search: reseat one replica, or swap two.

use super::cost::Costs;
use crate::{
    cluster::{BrokerIx, DiskIx},
    plan::{
        demand::Scope,
        layout::{Layout, Seat},
        vacancy::Vacancy,
    },
};
use fastrand::Rng;

/// How many brokers a step tries, so that it costs the same in a cluster of any size.
const BREADTH: usize = 5;
/// How many more it passes over unweighed, because they hold their share of the topic.
const MOST_PASSED_OVER: usize = 48;
/// A tie goes to the present seat, so that a settled layout stays as it is.
const INERTIA: f64 = 1e-3;

/// How many seats a step weighs besides the part's homes.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    All,
    /// A few brokers, and their disks only where a copy that costs this much would gain.
    Few {
        least_for_copy: f64,
    },
}

impl Reach {
    pub fn all_if(is_thorough: bool) -> Self {
        match is_thorough {
            true => Self::All,
            false => Self::Few {
                least_for_copy: f64::NEG_INFINITY,
            },
        }
    }
}

/// The cheapest seat so far for one slot.
struct Choice<'a, 'v> {
    vacancy: &'v Vacancy<'a>,
    old: Option<Seat>,
    may_copy: bool,
    reach: Reach,
    cost: f64,
    disk: Option<DiskIx>,
}

#[derive(Clone)]
pub struct Stepper<'a> {
    pub layout: Layout<'a>,
    pub costs: Costs,
    /// The most that a step may cost and still be taken, by chance.
    pub noise: f64,
    rng: Rng,
}

impl<'a> Stepper<'a> {
    pub fn new(layout: Layout<'a>, costs: Costs) -> Self {
        Self {
            layout,
            costs,
            noise: 0.0,
            rng: Rng::with_seed(0),
        }
    }

    /// Draws a `u32`, as a `usize` would differ between WebAssembly and native code.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        self.rng.u32(0..bound.max(1) as u32) as usize
    }

    /// Moves a slot to the cheapest of its homes and the other seats within reach.
    /// An empty slot stays empty only if the rules allow no seat at all.
    pub fn reseat(&mut self, slot: usize, reach: Reach) -> bool {
        let is_thorough = reach == Reach::All;
        let old = self.layout.lift(slot);
        let vacancy = Vacancy::new(&self.layout, slot);
        let old = old.map(|disk| self.layout.seat(vacancy.part, disk));
        let may_copy = old.is_none_or(|seat| {
            seat.is_copy || self.layout.copied + vacancy.part.size <= self.layout.site.budget
        });
        let mut choice = Choice {
            vacancy: &vacancy,
            old,
            may_copy,
            reach,
            cost: f64::INFINITY,
            disk: old.map(|seat| seat.disk),
        };
        let present = old.filter(|seat| seat.is_arrival).map(|seat| seat.broker);
        if let Some(broker) = present {
            self.consider(&mut choice, broker);
        }
        for home in vacancy.homes {
            self.consider(&mut choice, home.broker);
        }
        let pool = if may_copy { vacancy.pool() } else { &[] };
        let (before, after) = pool.split_at(if pool.len() > BREADTH {
            self.below(pool.len())
        } else {
            0
        });
        // In a large pool, the few brokers that still lack the topic are worth looking for.
        let mut passes = if is_thorough || pool.len() <= 3 * BREADTH {
            0
        } else {
            MOST_PASSED_OVER
        };
        let mut tried = 0;
        for &broker in after.iter().chain(before) {
            if present == Some(broker) || vacancy.home_on(broker).is_some() {
                continue;
            }
            if passes > 0 && tried > 0 && self.layout.topics.has_share(vacancy.part.topic, broker) {
                passes -= 1;
                continue;
            }
            tried += usize::from(self.consider(&mut choice, broker));
            if tried == BREADTH && !is_thorough {
                break;
            }
        }
        if let Some(disk) = choice.disk {
            self.layout.put(slot, disk);
        }
        choice.disk != old.map(|seat| seat.disk)
    }

    /// Says whether the rules allow the broker.
    #[inline]
    fn consider(&mut self, choice: &mut Choice<'a, '_>, broker: BrokerIx) -> bool {
        let (layout, costs, vacancy) = (&self.layout, &self.costs, choice.vacancy);
        let Some(host) = vacancy.host(broker) else {
            return false;
        };
        let random = self.rng.u32(..);
        let shared = costs.of_host(layout, vacancy, host)
            + self.noise * f64::from(random) / f64::from(u32::MAX);
        let (old, reach) = (choice.old, choice.reach);
        let is_hopeless = matches!(reach, Reach::Few { least_for_copy } if shared + least_for_copy >= choice.cost);
        let disks = match choice.may_copy && !is_hopeless {
            true => vacancy.disks(host),
            false => &[],
        };
        let mut offer = |seat: Option<Seat>, bonus: f64| {
            let Some(seat) = seat else { return };
            let cost = shared + costs.of_seat(layout, vacancy.part, &seat) - bonus;
            if cost < choice.cost {
                (choice.cost, choice.disk) = (cost, Some(seat.disk));
            }
        };
        offer(old.filter(|seat| seat.broker == broker), INERTIA);
        offer(
            vacancy
                .stay(host)
                .filter(|seat| old.is_none_or(|old| old.disk != seat.disk)),
            0.0,
        );
        if reach == Reach::All || disks.len() <= 2 {
            disks
                .iter()
                .for_each(|&disk| offer(vacancy.copy(host, disk), 0.0));
        } else {
            let ranked = disks
                .iter()
                .map(|&disk| (costs.rank(layout, vacancy.part, disk), disk));
            let likeliest = ranked.reduce(|best, next| if next.0 < best.0 { next } else { best });
            let any = disks[((random & 0xffff) as usize * disks.len()) >> 16];
            offer(
                likeliest.and_then(|(_, disk)| vacancy.copy(host, disk)),
                0.0,
            );
            offer(vacancy.copy(host, any), 0.0);
        }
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
        let is_taken = gain > INERTIA - self.noise * self.rng.f64()
            && copied_after <= self.layout.site.budget.max(copied);
        if !is_taken {
            self.layout.lift(first);
            self.layout.put(first, here);
        }
        self.layout.put(second, if is_taken { here } else { there });
        is_taken
    }
}
