//! Finds a layout within the limits, in one wave if it can.

use super::{
    Cause, Move,
    demand::{Demand, Part, Scope},
    exact::{Exact, MOST_SLOTS, Puzzle},
    imbalance::{Imbalance, short_of_racks},
    layout::{Layout, Space},
    repack::repacked,
    search::{polish, search},
    site::Site,
    targets::Targets,
    waves,
};
use crate::request::Freedom;

/// No layout was found.
pub struct NotFound {
    /// Every layout was tried.
    pub is_proven: bool,
}

/// The cluster with only the fixed slots filled.
pub fn base<'a>(site: &'a Site<'a>, demand: &'a Demand, space: Space) -> Layout<'a> {
    let mut layout = Layout::bare(site, demand, space);
    layout.start(|slot| demand.slots[slot].scope == Scope::Fixed);
    layout
}

pub fn place<'a>(base_layout: Layout<'a>, targets: &Targets) -> Result<Layout<'a>, NotFound> {
    let site = base_layout.site;
    let Some(present) = present_if_acceptable(&base_layout) else {
        return best_of_both_spaces(base_layout, targets);
    };
    drop(base_layout);
    let (before, gaps) = (
        Imbalance::of(&present, targets),
        short_of_racks(&present).count(),
    );
    if before.is_settled() && gaps == 0 && site.goal.spreads.is_empty() {
        return Ok(present);
    }
    let has_definition = |layout: &Layout| {
        !site.goal.spreads.is_empty() && defined_harm(layout) < defined_harm(&present) - 1e-6
    };
    let is_worth_it = |layout: &Layout| {
        short_of_racks(layout).count() < gaps
            || site.goal.rebalance.is_some()
                && Imbalance::of(layout, targets).is_clearly_better_than(&before)
            || has_definition(layout)
    };
    Ok(best_of_both_spaces(present.clone(), targets)
        .ok()
        .filter(is_worth_it)
        .unwrap_or(present))
}

/// The layout of today, if the request forces no change to it.
fn present_if_acceptable<'a>(base: &Layout<'a>) -> Option<Layout<'a>> {
    let demand = base.demand;
    let is_unforced = |part: &Part| part.slots().len() == demand.homes(part).len();
    (demand.forced_slots().next().is_none() && demand.parts.iter().all(is_unforced)).then(|| {
        let mut layout = base.clone();
        layout.start(|_| true);
        layout
    })
}

/// How unevenly the topics with a definition are spread: the sum of each broker's count squared.
fn defined_harm(layout: &Layout) -> f64 {
    let goal = layout.site.goal;
    let is_defined = |part: &&Part| {
        goal.spreads.contains_key(&part.topic)
            && goal.partitions[part.partition.index()].freedom == Freedom::Movable
    };
    let held = |part: &Part| -> f64 {
        let disks = layout.at[part.slots()].iter().flatten();
        disks
            .map(|&disk| f64::from(layout.topics.held(part.topic, layout.site.broker_of(disk))))
            .sum()
    };
    layout
        .demand
        .parts
        .iter()
        .filter(is_defined)
        .map(held)
        .sum()
}

fn best_of_both_spaces<'a>(
    base_layout: Layout<'a>,
    targets: &Targets,
) -> Result<Layout<'a>, NotFound> {
    let (site, demand) = (base_layout.site, base_layout.demand);
    let one_wave = attempt(base_layout, targets);
    let is_enough = |layout: &Layout| {
        let is_near_ceiling =
            |disk: usize| layout.disks[disk].peak + demand.parts[0].size > site.disks[disk].limit;
        site.goal.rebalance.is_none()
            || Imbalance::of(layout, targets).off_bytes == 0.0
            || !(0..site.disks.len()).any(is_near_ceiling)
    };
    if demand.parts.is_empty()
        || one_wave.as_ref().is_ok_and(is_enough)
        || !demand.frees_space(site)
    {
        return one_wave;
    }
    match (
        one_wave,
        attempt(base(site, demand, Space::Reused), targets),
    ) {
        (Ok(first), Ok(second))
            if !Imbalance::of(&second, targets)
                .is_clearly_better_than(&Imbalance::of(&first, targets)) =>
        {
            Ok(first)
        }
        (Ok(first), Err(_)) => Ok(first),
        (_, second) => second,
    }
}

fn attempt<'a>(base_layout: Layout<'a>, targets: &Targets) -> Result<Layout<'a>, NotFound> {
    let (site, demand, space) = (base_layout.site, base_layout.demand, base_layout.space);
    let first = search(base_layout, targets);
    let repacked = repacked(&first, targets).and_then(made_usable);
    if let Some(layout) = repacked.or_else(|| made_usable(first)) {
        return Ok(layout);
    }
    let mut slots: Vec<_> = demand.open_slots().take(MOST_SLOTS + 1).collect();
    // Copies are the likeliest not to fit, and the earlier that shows, the more is skipped.
    slots.sort_by_key(|&slot| demand.slots[slot].start.is_some());
    let is_usable = |layout: &Layout| stuck_parts(layout).is_empty();
    // Past a few slots, what is not found soon is not found at all.
    let steps = if slots.len() <= 20 {
        8_000_000
    } else {
        500_000
    };
    let puzzle = Puzzle {
        slots: &slots,
        peak: f64::INFINITY,
        is_usable: &is_usable,
        steps,
    };
    match puzzle.solve(base(site, demand, space)) {
        Exact::Found(layout) => {
            Ok(made_usable(polish((*layout).clone(), targets, f64::INFINITY)).unwrap_or(*layout))
        }
        Exact::Impossible => Err(NotFound { is_proven: true }),
        Exact::Unknown => Err(NotFound { is_proven: false }),
    }
}

/// Takes back the optional moves for which no order makes room.
fn made_usable(mut layout: Layout) -> Option<Layout> {
    let slots = &layout.demand.slots;
    while layout.at.iter().all(Option::is_some) {
        let stuck = stuck_parts(&layout);
        if stuck.is_empty() {
            // In waves, the order vouches for the ceiling; taking a move back may leave a disk above it.
            let is_within_ceiling = layout.space == Space::Reused || layout.is_within_limits();
            let is_within_counts = layout
                .site
                .cluster
                .broker_ixs()
                .all(|broker| layout.surplus(broker) == 0);
            let is_within_budget = layout.copied <= layout.site.budget;
            return (is_within_ceiling && is_within_counts && is_within_budget).then_some(layout);
        }
        for slot in stuck.into_iter().flat_map(Part::slots) {
            layout.lift(slot);
            layout.put(slot, slots[slot].start?);
        }
    }
    None
}

fn stuck_parts<'a>(layout: &Layout<'a>) -> Vec<&'a Part> {
    if layout.space == Space::OneWave {
        return Vec::new();
    }
    let (site, parts) = (layout.site, &layout.demand.parts);
    let moves = parts.iter().map(|part| Move {
        partition: part.partition,
        to: layout.seats(part),
        cause: Cause::Balance,
    });
    let mut stuck = waves::order(site.cluster, site.goal.ceiling, moves.collect()).stuck;
    stuck.sort_by_key(|own| own.partition);
    parts
        .iter()
        .filter(|part| {
            stuck
                .binary_search_by_key(&part.partition, |own| own.partition)
                .is_ok()
        })
        .collect()
}
