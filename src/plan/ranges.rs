//! The replica count and the traffic that each broker should end with.
//!
//! Each layout given here has only its fixed slots filled.

use super::{
    demand::{Part, Scope},
    layout::Layout,
    pour::{Groups, Vessel, levels, quotas},
    targets::Range,
};

/// How far from the mean a broker's replica count may be in a rebalance, as a share of it.
const COUNT_SLACK: f64 = 0.006;
/// The same for the bytes written to a broker.
const WRITES_SLACK: f64 = 0.1;

/// By broker, the `amount` of the empty slots that can go to no other.
pub fn assigned(layout: &Layout, amount: impl Fn(&Part) -> f64) -> Vec<f64> {
    let (site, demand) = (layout.site, layout.demand);
    let mut sums = vec![0.0; site.brokers.len()];
    for slot in demand.forced_slots() {
        if let Some(broker) = demand.slots[slot].scope.only_broker(site) {
            sums[broker.index()] += amount(demand.part_of(slot));
        }
    }
    sums
}

/// By broker, the replica counts to aim at if none can end with more than `most`.
pub fn count_ranges(layout: &Layout, most: impl Fn(usize) -> f64) -> Vec<Range> {
    let is_rebalance = layout.site.goal.rebalance.is_some();
    let slack = if is_rebalance { COUNT_SLACK } else { 0.0 };
    let around = |mean: f64| Range {
        low: (mean * (1.0 - slack)).ceil().min((mean + 1e-6).floor()),
        high: (mean * (1.0 + slack)).floor().max((mean - 1e-6).ceil()),
    };
    let bounds = |broker: usize| (layout.brokers[broker].replicas.into(), most(broker));
    broker_ranges(layout, |_| 1.0, bounds, around)
}

pub fn write_ranges(layout: &Layout) -> Vec<Range> {
    if !layout.demand.parts.iter().any(|part| part.writes > 0.0) {
        return vec![Range::ANY; layout.brokers.len()];
    }
    let around = |mean: f64| Range {
        low: mean * (1.0 - WRITES_SLACK),
        high: mean * (1.0 + WRITES_SLACK),
    };
    let bounds = |broker: usize| (layout.brokers[broker].writes, f64::INFINITY);
    broker_ranges(layout, |part| part.writes, bounds, around)
}

/// `bounds` gives what a broker holds in fixed slots, and the most that it can end with.
fn broker_ranges(
    layout: &Layout,
    amount: impl Fn(&Part) -> f64,
    bounds: impl Fn(usize) -> (f64, f64),
    around: impl Fn(f64) -> Range,
) -> Vec<Range> {
    let (site, demand) = (layout.site, layout.demand);
    let mut own = vec![0.0; site.brokers.len()];
    for slot in demand
        .slots
        .iter()
        .filter(|slot| slot.scope != Scope::Fixed)
    {
        if let Some(disk) = slot.start {
            own[site.broker_of(disk).index()] += amount(&demand.parts[slot.part as usize]);
        }
    }
    let assigned = assigned(layout, &amount);
    let is_open = |broker: usize| !site.brokers[broker].open_disks.is_empty();
    let vessel = |broker: usize| {
        let (fixed, most) = bounds(broker);
        let held = fixed + assigned[broker];
        Vessel {
            broker: broker.into(),
            capacity: f64::from(u8::from(site.brokers[broker].remains)),
            held,
            room: if is_open(broker) {
                most - held
            } else {
                own[broker]
            },
        }
    };
    let vessels: Vec<_> = (0..site.brokers.len()).map(vessel).collect();
    let is_free = |slot: usize| demand.slots[slot].scope.only_broker(site).is_none();
    let means = levels(site, &vessels, &quotas(layout, is_free, amount));
    let range = |vessel: &Vessel| {
        if vessel.capacity == 0.0 {
            return Range::ANY;
        }
        // A group that the pour passes over has enough already.
        let range = around(means[Groups(site).of(vessel.broker)].unwrap_or(vessel.held));
        Range {
            low: range.low.min(vessel.held + vessel.room),
            high: range.high.max(vessel.held),
        }
    };
    vessels.iter().map(range).collect()
}
