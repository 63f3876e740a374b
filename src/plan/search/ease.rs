//! A second search, where the lowest peak and even counts have left topics crowded.

use super::Search;
use crate::plan::layout::Layout;

/// The share of all replicas that the search must have crowded for a second one to be worth it.
const WORTH_EASING: f64 = 0.005;
/// The slots to step in each stage, as a small problem gets more sweeps.
const STEPS: usize = 30_000;
/// A lowering has few choices, so its steps are cheap, and it gains by chains of them, not by slack.
const SWEEPS_WITHOUT_COPIES: usize = 4;

impl<'a> Search<'a> {
    /// A layout with less crowding, within a little more slack. `unavoidable` replicas crowd their
    /// topics whatever the plan.
    pub(super) fn eased(&self, unavoidable: u32) -> Option<Layout<'a>> {
        let (layout, before) = (self.layout(), self.imbalance());
        let added = before.share_of(before.crowded - f64::from(unavoidable));
        if !before.is_crowded() || added < WORTH_EASING {
            return None;
        }
        let mut targets = self.targets.clone();
        let is_copying = targets.least_copied > 0.0;
        if is_copying {
            targets.ease(layout);
        }
        let mut search = Search::new(layout.clone(), &targets);
        let before = search.imbalance();
        if !before.is_in_range() || !layout.is_within_limits() {
            return None;
        }
        let least_effort = if is_copying { 1 } else { SWEEPS_WITHOUT_COPIES };
        search.effort = (STEPS / self.open.len()).clamp(least_effort, 12);
        search.anneal(search.stepper.costs.levels.give());
        search.close_in();
        let after = search.imbalance();
        let is_better = after.share_of(before.crowded - after.crowded) > WORTH_EASING / 10.0
            && after.is_in_range()
            && search.layout().is_within_limits();
        is_better.then_some(search.stepper.layout)
    }
}
