//! A last look at counts, where the peak keeps brokers from their range.
//!
//! The price of a missing replica is capped, so the search can't tell a broker that is far short
//! from one that is a little short. Full brokers take only empty replicas, and those are few.

use super::{Search, gauge::Gauge, steps::Reach};
use crate::plan::layout::Layout;

/// What one replica is worth to the broker furthest from its range, in crowded replicas.
const STEEPEST: f64 = 16.0;
/// How many seats each of the two passes may weigh.
const SEATS: usize = 200_000;

impl<'a> Search<'a> {
    /// A layout whose most and fewest replicas on a broker are closer together, at no higher peak.
    pub(super) fn with_closer_extremes(&self) -> Option<Layout<'a>> {
        let misses = |layout: &Layout| {
            let brokers = self.targets.replicas.iter().zip(&layout.brokers);
            let misses = brokers.map(|(range, broker)| range.miss(broker.replicas.into()));
            misses.fold((0.0, 0.0), |(below, above), miss: f64| {
                (f64::max(below, -miss), f64::max(above, miss))
            })
        };
        let (below, above) = misses(self.layout());
        if below + above < 2.0 || !self.layout().is_within_limits() {
            return None;
        }
        let mut search = self.clone();
        let give = (below.max(above) / STEEPEST).sqrt();
        search.stepper.costs.counts = Gauge::new(self.targets.replicas.iter().copied(), give);
        let smallest = self.open.iter().rev();
        let smallest = smallest.take(SEATS / self.layout().disks.len());
        for &slot in smallest.clone().chain(smallest) {
            search.stepper.reseat(slot as usize, Reach::All);
        }
        let (still_below, still_above) = misses(search.layout());
        let is_better = still_below + still_above < below + above
            && search.imbalance().off_bytes <= self.imbalance().off_bytes
            && search.layout().is_within_limits();
        is_better.then_some(search.stepper.layout)
    }
}
