//! Tells cheaply which replicas are not worth a step, from the best places at the start of a sweep.

use super::{
    cost::Costs,
    gauge::{Gauge, Total},
};
use crate::plan::{
    demand::{Home, Part},
    layout::{Layout, Seat},
    targets::lesser,
};
use smallvec::SmallVec;

/// Smaller gains are not worth the time.
const LEAST_GAIN: f64 = 0.02;

pub struct Outlook {
    disks: SmallVec<[Total; 2]>,
    /// The least that one more replica costs a broker.
    count: f64,
    writes: SmallVec<[Total; 2]>,
}

impl Outlook {
    pub fn new(layout: &Layout, costs: &Costs) -> Self {
        let site = layout.site;
        let disks = site
            .open_disks()
            .map(|disk| (disk.index(), layout.disks[disk.index()].used));
        let brokers = site
            .open_brokers
            .iter()
            .map(|broker| (broker.index(), &layout.brokers[broker.index()]));
        Self {
            disks: costs.levels.cheapest(disks),
            count: brokers
                .clone()
                .map(|(index, load)| costs.counts.cost(index, load.replicas.into(), 1.0))
                .fold(0.0, lesser),
            writes: costs
                .writes
                .cheapest(brokers.map(|(index, load)| (index, load.writes))),
        }
    }

    /// About the least that a copy of the part costs on any disk.
    #[inline]
    pub fn least_for_copy(&self, costs: &Costs, part: &Part) -> f64 {
        least(&costs.levels, &self.disks, part.size) + costs.of_copy(part)
    }

    /// Whether the seat costs more than the best place for each total would, all at once, or more
    /// than a home that the part has left.
    #[inline]
    pub fn may_gain(&self, layout: &Layout, costs: &Costs, part: &Part, seat: &Seat) -> bool {
        let (disk, broker) = (seat.disk.index(), seat.broker.index());
        let load = &layout.brokers[broker];
        let mut here = costs
            .counts
            .cost(broker, f64::from(load.replicas) - 1.0, 1.0);
        if seat.bytes > 0.0 {
            here += costs
                .levels
                .cost(disk, layout.disks[disk].used - seat.bytes, seat.bytes);
        }
        if part.writes > 0.0 {
            here += costs
                .writes
                .cost(broker, load.writes - part.writes, part.writes);
        }
        let elsewhere = self.count
            + least(&costs.levels, &self.disks, part.size)
            + least(&costs.writes, &self.writes, part.writes);
        let spread = costs.of_spread(part);
        // The topic's count is far away in memory, so it is looked up last.
        let is_crowded =
            || spread > costs.evenness || layout.topics.is_crowded(part.topic, seat.broker);
        if !seat.is_copy || !part.is_movable {
            let gain = here - elsewhere - costs.of_copy(part);
            return gain > LEAST_GAIN || gain + 1.3 * spread > LEAST_GAIN && is_crowded();
        }
        if is_crowded() {
            here += 1.3 * spread;
        }
        let homes = layout.demand.homes(part);
        let is_better_home = |home: &Home| {
            let is_left = !layout.at[part.slots()].contains(&Some(home.disk));
            let at_home = || {
                let on_broker = if home.broker == seat.broker {
                    0.0
                } else {
                    costs.of_broker(layout, part, home.broker)
                };
                on_broker
                    + costs.levels.cost(
                        home.disk.index(),
                        layout.disks[home.disk.index()].used,
                        home.size,
                    )
            };
            let regained = if home.disk == homes[0].disk {
                costs.of_leader_change(part)
            } else {
                0.0
            };
            is_left && here + costs.of_copy(part) + regained - at_home() > LEAST_GAIN
        };
        here - elsewhere > LEAST_GAIN || homes.iter().any(is_better_home)
    }
}

#[inline]
fn least(gauge: &Gauge, cheapest: &[Total], amount: f64) -> f64 {
    if amount == 0.0 {
        return 0.0;
    }
    cheapest
        .iter()
        .map(|&(index, value)| gauge.cost(index, value, amount))
        .fold(f64::INFINITY, lesser)
}
