//! The preferences, as what it costs to seat one replica. The unit is one crowded replica.
//!
//! From the strongest: the limits, keeping a leader that need not change, covering a rack, disk
//! levels, bytes copied, replica counts and traffic, each topic's spread, emptier disks.

use super::gauge::Gauge;
use crate::{
    cluster::{BrokerIx, DiskIx},
    plan::{
        demand::Part,
        layout::{Layout, Seat},
        targets::{Range, Targets},
        vacancy::{Host, Vacancy},
    },
    request::Spread,
};

/// For each byte over the ceiling.
const OVER_LIMIT: f64 = 1e16;
const FORCED_LEADER_CHANGE: f64 = 1e13;
const MISSING_RACK: f64 = 1e10;
/// For any data on a disk that is above the peak to begin with, however little.
const RAISED_PEAK: f64 = 1e3;
/// For a copy of any size, so that empty partitions don't move for nothing.
const COPY: f64 = 0.15;

#[derive(Clone)]
pub struct Costs {
    pub levels: Gauge,
    pub counts: Gauge,
    pub writes: Gauge,
    /// The price of copying a byte that need not be copied.
    pub byte: f64,
    /// What one crowded replica costs. Counts scale with it.
    pub evenness: f64,
    least_writes_give: f64,
    /// Whether the ceiling binds forced copies yet. At first it is left to `levels`, so that a large
    /// replica can take a place and push the small ones out.
    pub is_strict: bool,
    /// By topic: how much its own spread counts, and how much broker counts do.
    topic_weights: Vec<(f64, f64)>,
    disks: Vec<DiskCost>,
}

#[derive(Clone, Copy)]
struct DiskCost {
    /// For each byte added, for each byte held.
    fullness: f64,
    /// For each replica held.
    busyness: f64,
    is_above_peak: bool,
}

impl Costs {
    /// `margin` is the level by which the search aims inside each disk's range.
    pub fn new(layout: &Layout, targets: &Targets, margin: f64, give: f64, byte: f64) -> Self {
        let (site, demand) = (layout.site, layout.demand);
        let brokers = site.open_brokers.len().max(1) as f64;
        let mean_count = (demand.slots.len() as f64 / brokers).max(1.0);
        let most_writes = demand
            .parts
            .iter()
            .map(|part| part.writes)
            .fold(1.0, f64::max);
        let all_writes: f64 = demand
            .parts
            .iter()
            .map(|part| part.writes * part.slots().len() as f64)
            .sum();
        let all_bytes: f64 = demand
            .parts
            .iter()
            .map(|part| part.size * part.slots().len() as f64)
            .sum();
        let mut writes = Gauge::new(targets.writes.iter().copied(), most_writes);
        // Evening out a share of all writes is worth copying about that share of all bytes.
        writes.cap_slope((byte * all_bytes).max(demand.slots.len() as f64) / all_writes.max(1.0));
        let mut topic_weights = vec![(1.0, 1.0); site.cluster.topics.len()];
        for part in demand.parts.iter().rev() {
            if let Some(&spread) = site.goal.spreads.get(&part.topic) {
                let counts = if spread == Spread::TopicThenCluster {
                    100.0
                } else {
                    0.0
                };
                topic_weights[part.topic.index()] = (1e4 + 40.0 * byte * part.size, counts);
            }
        }
        Self {
            levels: Gauge::new(inner_ranges(layout, targets, margin), give),
            counts: Gauge::new(targets.replicas.iter().copied(), 1.0 * mean_count.sqrt()),
            writes,
            byte,
            evenness: 1.0,
            least_writes_give: (0.01 * all_writes / brokers).max(1.0),
            is_strict: false,
            topic_weights,
            disks: disk_costs(layout, targets),
        }
    }

    pub fn aim_levels(&mut self, layout: &Layout, targets: &Targets, margin: f64) {
        self.levels = Gauge::new(inner_ranges(layout, targets, margin), self.levels.give());
        self.disks = disk_costs(layout, targets);
    }

    /// Starts the next stage.
    pub fn tighten(&mut self, give: f64) {
        self.levels.set_give(give);
        let counts = self.counts.give();
        let counts = counts * if counts > 8.0 { 0.25 } else { 0.5 };
        self.counts.set_give(counts.max(1.0 / self.evenness.sqrt()));
        self.counts.cap_slope(4.0 * self.evenness);
        self.writes
            .set_give((self.writes.give() / 4.0).max(self.least_writes_give / 10.0));
    }

    pub fn build_pressure(&mut self, layout: &Layout) {
        self.writes
            .build_pressure(layout.brokers.iter().map(|broker| broker.writes));
        self.levels
            .build_pressure(layout.disks.iter().map(|disk| disk.used));
        self.counts
            .build_pressure(layout.brokers.iter().map(|broker| broker.replicas.into()));
    }

    /// The part of a seat's cost that is the same on all of the broker's disks.
    #[inline]
    pub fn of_host(&self, layout: &Layout, vacancy: &Vacancy, host: Host) -> f64 {
        let (part, broker) = (vacancy.part, host.broker);
        let mut cost = self.of_broker(layout, part, broker);
        if vacancy.is_leaderless() && broker != vacancy.homes[0].broker {
            cost += self.of_leader_change(part);
        }
        if !host.adds_rack && vacancy.lacks_racks() {
            cost += MISSING_RACK;
        }
        if layout.is_at_most_replicas(broker, host.home.is_none()) {
            cost += OVER_LIMIT * (1.0 + part.size);
        }
        cost
    }

    #[inline]
    pub fn of_broker(&self, layout: &Layout, part: &Part, broker: BrokerIx) -> f64 {
        let load = &layout.brokers[broker.index()];
        let counts = self.topic_weights[part.topic.index()].1;
        let mut cost = self.of_spread(part) * layout.topics.harm(part.topic, broker)
            + counts * self.counts.cost(broker.index(), load.replicas.into(), 1.0);
        if part.writes > 0.0 {
            cost += self.writes.cost(broker.index(), load.writes, part.writes);
        }
        cost
    }

    #[inline]
    pub fn of_spread(&self, part: &Part) -> f64 {
        self.evenness * self.topic_weights[part.topic.index()].0
    }

    /// A forced copy costs the same wherever it goes, so it counts as free.
    #[inline]
    pub fn of_copy(&self, part: &Part) -> f64 {
        if part.is_movable {
            COPY + self.byte * part.size
        } else {
            0.0
        }
    }

    #[inline]
    pub fn of_leader_change(&self, part: &Part) -> f64 {
        if part.is_movable {
            self.evenness + 0.3 * self.byte * part.size
        } else {
            FORCED_LEADER_CHANGE
        }
    }

    /// A quick order of one broker's disks for a copy, the likely cheapest lowest.
    #[inline]
    pub fn rank(&self, layout: &Layout, part: &Part, disk: DiskIx) -> f64 {
        let load = &layout.disks[disk.index()];
        if part.size > 0.0 {
            self.levels.standing(disk.index(), load.used)
        } else {
            self.disks[disk.index()].busyness * f64::from(load.replicas)
        }
    }

    #[inline]
    pub fn of_seat(&self, layout: &Layout, part: &Part, seat: &Seat) -> f64 {
        let (load, own) = (
            &layout.disks[seat.disk.index()],
            &self.disks[seat.disk.index()],
        );
        let mut cost = own.busyness * f64::from(load.replicas);
        if seat.bytes > 0.0 {
            cost += self.levels.cost(seat.disk.index(), load.used, seat.bytes)
                + own.fullness * seat.bytes * (load.used + 0.5 * seat.bytes)
                + if seat.is_copy && own.is_above_peak {
                    RAISED_PEAK
                } else {
                    0.0
                };
        }
        if seat.is_copy {
            cost += self.of_copy(part);
        }
        if self.is_strict || part.is_movable {
            cost += OVER_LIMIT * layout.overflow(seat);
        }
        cost
    }
}

fn inner_ranges(layout: &Layout, targets: &Targets, margin: f64) -> impl Iterator<Item = Range> {
    targets
        .used
        .iter()
        .zip(&layout.site.disks)
        .map(move |(range, disk)| Range {
            low: range.low + margin * disk.capacity,
            high: range.high - margin * disk.capacity,
        })
}

fn disk_costs(layout: &Layout, targets: &Targets) -> Vec<DiskCost> {
    let site = layout.site;
    let is_rebalance = site.goal.rebalance.is_some();
    let capacity_of = |disk: DiskIx| site.disks[disk.index()].capacity;
    let mean_capacity =
        site.open_disks().map(capacity_of).sum::<f64>() / site.open_disks().count().max(1) as f64;
    let mean_count = (layout.at.len() as f64 / site.open_disks().count().max(1) as f64).max(1.0);
    let cost = |disk: usize| {
        let capacity = site.disks[disk].capacity;
        let per_byte = if capacity > 0.0 && mean_capacity > 0.0 {
            1.0 / capacity
        } else {
            0.0
        };
        DiskCost {
            fullness: if is_rebalance {
                0.0
            } else {
                2000.0 * per_byte / mean_capacity.max(1.0)
            },
            busyness: 0.02 * mean_capacity * per_byte / mean_count,
            is_above_peak: !is_rebalance && targets.fixed[disk] > targets.used[disk].high,
        }
    };
    (0..site.disks.len()).map(cost).collect()
}
