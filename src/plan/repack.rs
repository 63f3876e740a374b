//! Where the search ends well above the lowest peak, large copies are in each other's way. This packs
//! them exactly, under as low a peak as it can, and searches again for the rest.

use super::{
    exact::{Exact, MOST_SLOTS, Puzzle},
    layout::Layout,
    search::polish,
    targets::{MOST_PEAK_SLACK, PEAK_SLACK, POINT, Targets},
};

/// Each try packs copies down to a third of the size of the one before.
const TRIES: usize = 3;

/// A layout within the limits whose peak is clearly lower than that of `first`.
pub fn repacked<'a>(first: &Layout<'a>, targets: &Targets) -> Option<Layout<'a>> {
    let reached = |layout: &Layout| {
        if layout.is_within_limits() {
            targets.peak_of(layout)
        } else {
            f64::INFINITY
        }
    };
    let (aim, mut lowest) = (targets.peak?, reached(first));
    let mut best = None;
    let mut least_size = f64::INFINITY;
    for _ in 0..TRIES {
        if lowest <= aim - PEAK_SLACK + MOST_PEAK_SLACK {
            break;
        }
        least_size = least_size
            .min(largest_on_top(best.as_ref().unwrap_or(first), lowest).unwrap_or(0.0))
            / 3.0;
        let Some(packed) = packed(first, least_size, aim, targets.peak_of(first)) else {
            break;
        };
        let next = polish(packed, targets, least_size);
        if reached(&next) + PEAK_SLACK / 2.0 < lowest {
            lowest = reached(&next);
            best = Some(next);
        }
    }
    best
}

/// The size of the largest copy on a disk that is at the peak or over the ceiling.
fn largest_on_top(layout: &Layout, peak: f64) -> Option<f64> {
    let is_on_top = |disk| layout.excess(disk) > 0.0 || layout.level(disk) >= peak;
    let slot = layout
        .demand
        .forced_slots()
        .find(|&slot| layout.at[slot].is_some_and(is_on_top))?;
    Some(layout.demand.part_of(slot).size)
}

/// Only the copies above `least_size`, under the lowest level from `low` to `high` that was found.
fn packed<'a>(like: &Layout<'a>, least_size: f64, mut low: f64, high: f64) -> Option<Layout<'a>> {
    let (site, demand) = (like.site, like.demand);
    let largest = demand.forced_slots().take(MOST_SLOTS);
    let slots: Vec<_> = largest
        .filter(|&slot| demand.part_of(slot).size > least_size)
        .collect();
    let mut start = Layout::bare(site, demand, like.space);
    start.start(|_| true);
    let steps = 60_000 + 4 * slots.len() * site.disks.len();
    let pack = |peak| {
        let puzzle = Puzzle {
            slots: &slots,
            peak,
            is_usable: &|_| true,
            steps,
        };
        match puzzle.solve(start.clone()) {
            Exact::Found(layout) => Some(*layout),
            _ => None,
        }
    };
    pack(low).or_else(|| {
        let mut high = high.min(f64::from(site.goal.ceiling) * POINT);
        let mut best = pack(high)?;
        while high - low > PEAK_SLACK {
            let middle = f64::midpoint(low, high);
            match pack(middle) {
                Some(layout) => (best, high) = (layout, middle),
                None => low = middle,
            }
        }
        Some(best)
    })
}
