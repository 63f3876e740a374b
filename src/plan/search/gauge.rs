//! A soft pull on a set of totals, each toward its own range.

use crate::plan::targets::{Range, greater, lesser};
use smallvec::SmallVec;

/// The index of a total, and its value.
pub type Total = (usize, f64);

/// Missing a range by `give` costs about as much as one crowded replica, and the cost grows with the
/// square. A total that keeps missing builds up a pressure that acts as a price on it, so the ranges
/// are met on average while `give` is still wide enough for large replicas to trade places.
#[derive(Clone)]
pub struct Gauge {
    aims: Vec<Aim>,
    give: f64,
    stiffness: f64,
    /// Past this miss, the cost grows no faster.
    most_miss: f64,
    most_slope: f64,
}

#[derive(Clone, Copy)]
struct Aim {
    range: Range,
    pressure: f64,
}

impl Gauge {
    pub fn new(ranges: impl Iterator<Item = Range>, give: f64) -> Self {
        let aims = ranges
            .map(|range| Aim {
                range,
                pressure: 0.0,
            })
            .collect();
        let mut gauge = Self {
            aims,
            give,
            stiffness: 1.0,
            most_miss: f64::INFINITY,
            most_slope: f64::INFINITY,
        };
        gauge.set_give(give);
        gauge
    }

    pub fn give(&self) -> f64 {
        self.give
    }

    /// Keeps each price as it is.
    pub fn set_give(&mut self, give: f64) {
        let ratio = give / self.give;
        for aim in &mut self.aims {
            aim.pressure *= ratio * ratio;
        }
        self.give = give;
        self.stiffness = 1.0 / (give * give);
        self.cap_slope(self.most_slope);
    }

    /// Bounds the price of one unit, so that a range out of reach can't outweigh everything else.
    pub fn cap_slope(&mut self, most_slope: f64) {
        self.most_slope = most_slope;
        self.most_miss = most_slope / self.stiffness;
    }

    /// What it costs to add `amount` to a total that stands at `value`.
    #[inline]
    pub fn cost(&self, index: usize, value: f64, amount: f64) -> f64 {
        let aim = &self.aims[index];
        let strain = |value: f64| {
            let miss = aim.range.miss(value + aim.pressure);
            let capped = greater(lesser(miss, self.most_miss), -self.most_miss);
            capped * (miss - 0.5 * capped)
        };
        self.stiffness * (strain(value + amount) - strain(value))
    }

    /// Lower for a total that has more room, and lower still for one below its range.
    #[inline]
    pub fn standing(&self, index: usize, value: f64) -> f64 {
        let (aim, value) = (&self.aims[index], value + self.aims[index].pressure);
        value - aim.range.high + 1e3 * lesser(value - aim.range.low, 0.0)
    }

    /// The two totals that are cheapest to add to: the furthest below its range, and the one with
    /// the most room below its top.
    pub fn cheapest(&self, totals: impl Iterator<Item = Total>) -> SmallVec<[Total; 2]> {
        let mut least = [(f64::INFINITY, None); 2];
        totals.for_each(|(index, value)| {
            let Aim { range, pressure } = self.aims[index];
            for (least, edge) in least.iter_mut().zip([range.low, range.high]) {
                let above = value + pressure - edge;
                if above < least.0 || least.1.is_none() {
                    *least = (above, Some((index, value)));
                }
            }
        });
        let mut cheapest: SmallVec<_> = least.into_iter().filter_map(|own| own.1).collect();
        cheapest.dedup();
        cheapest
    }

    pub fn build_pressure(&mut self, values: impl Iterator<Item = f64>) {
        for (aim, value) in self.aims.iter_mut().zip(values) {
            let miss = aim
                .range
                .miss(value + aim.pressure)
                .clamp(-self.most_miss, self.most_miss);
            aim.pressure += 0.7 * (miss - aim.pressure);
        }
    }
}
