//! A last look at counts, where the peak keeps brokers from their range.
//!
//! The price of a missing replica is capped, so the search can't tell a broker that is far short
//! from one that is a little short, nor far over from a little over. Full brokers take only empty
//! replicas, and those are few. What they can't take, the others should share.

use super::{Search, gauge::Gauge, steps::Reach};
use crate::plan::{
    layout::Layout,
    place::base,
    ranges::count_ranges,
    targets::{Range, Targets},
};

/// What one replica is worth to the broker furthest from its range, in crowded replicas.
const STEEPEST: f64 = 16.0;
/// How many seats each of the two passes may weigh.
const SEATS: usize = 200_000;
/// How many searches may follow, and how many slots they may have together.
const SEARCHES: usize = 4;
const SLOTS: usize = 60_000;
/// A smaller gap is left as it is.
const LEAST_GAP: f64 = 2.0;

impl<'a> Search<'a> {
    /// A layout whose most and fewest replicas on a broker are closer together.
    pub(super) fn with_closer_extremes(&self) -> Option<Layout<'a>> {
        if self.gap() < LEAST_GAP || !self.layout().is_within_limits() {
            return None;
        }
        let mut best = self.clone();
        best.take_if_better(self.with_steep_counts());
        let mut searches = 0..SEARCHES.min(SLOTS / self.open.len().max(1));
        if best.gap() >= LEAST_GAP && searches.next().is_some() {
            let mut eased = self.targets.clone();
            eased.ease_peak(self.layout());
            best.take_if_better(best.again(&eased));
        }
        // Each sharing may find further brokers that can't take their part.
        let mut ranges = self.targets.replicas.clone();
        for _ in searches {
            ranges = best.ranges_without_the_short(&ranges);
            let shared = Targets {
                replicas: ranges.clone(),
                ..best.targets.clone()
            };
            let (_, above) = misses(best.layout(), &ranges);
            if above < LEAST_GAP || !best.take_if_better(best.again(&shared)) {
                break;
            }
        }
        Some(best.stepper.layout)
    }

    /// Gives the smallest replicas to the brokers that are furthest short.
    fn with_steep_counts(&self) -> Self {
        let (below, above) = misses(self.layout(), &self.targets.replicas);
        let mut search = self.clone();
        let give = (below.max(above).max(1.0) / STEEPEST).sqrt();
        search.stepper.costs.counts = Gauge::new(self.targets.replicas.iter().copied(), give);
        let smallest = self.open.iter().rev();
        let smallest = smallest.take(SEATS / self.layout().disks.len());
        for &slot in smallest.clone().chain(smallest) {
            search.stepper.reseat(slot as usize, Reach::All);
        }
        search
    }

    /// The ranges if each broker that is short of these, or of its own, keeps what it has.
    fn ranges_without_the_short(&self, ranges: &[Range]) -> Vec<Range> {
        let layout = self.layout();
        let most = |broker: usize| {
            let count = f64::from(layout.brokers[broker].replicas);
            let low = ranges[broker].low.max(self.targets.replicas[broker].low);
            if count < low { count } else { f64::INFINITY }
        };
        count_ranges(&base(layout.site, layout.demand, layout.space), most)
    }

    /// A further search for these targets. Its result is judged by the same counts as this one.
    fn again(&self, targets: &Targets) -> Self {
        let mut search = Search::new(self.layout().clone(), targets);
        search.anneal(search.stepper.costs.levels.give());
        search.close_in();
        search.targets.replicas.clone_from(&self.targets.replicas);
        search.take_if_better(search.with_steep_counts());
        search
    }

    fn take_if_better(&mut self, other: Self) -> bool {
        let (own, theirs) = (self.imbalance(), other.imbalance());
        let is_better = other.gap() < self.gap()
            && theirs.off_bytes <= own.off_bytes
            && other.layout().is_within_limits();
        if is_better {
            *self = other;
        }
        is_better
    }

    fn gap(&self) -> f64 {
        let (below, above) = misses(self.layout(), &self.targets.replicas);
        below + above
    }
}

/// How far the worst brokers are below their ranges, and above.
fn misses(layout: &Layout, ranges: &[Range]) -> (f64, f64) {
    let brokers = ranges.iter().zip(&layout.brokers);
    let misses = brokers.map(|(range, broker)| range.miss(broker.replicas.into()));
    misses.fold((0.0, 0.0), |(below, above), miss: f64| {
        (f64::max(below, -miss), f64::max(above, miss))
    })
}
