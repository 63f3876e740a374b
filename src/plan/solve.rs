//! One pass of the planner: replicas, then leaders, then the order.

use super::{
    Bounds, Cause, Move, Plan,
    demand::{Demand, rack_count},
    imbalance::{Imbalance, short_of_racks},
    layout::Space,
    leaders,
    obstacles::obstacles,
    place::{base, place},
    shortage::{self, Shortage},
    site::Site,
    targets::Targets,
    waves,
};
use crate::{
    cluster::{Cluster, PartitionIx, Seats},
    request::{DiskRole, Goal},
    units::Percent,
};

pub struct Solution {
    pub plan: Plan,
    /// Every target is met, so another pass would change nothing.
    pub is_settled: bool,
}

pub enum Unsolved {
    Short(Vec<Shortage>),
    NotFound { is_proven: bool },
}

pub fn solve(cluster: &Cluster, goal: &Goal) -> Result<Solution, Unsolved> {
    let site = Site::new(cluster, goal);
    let demand = Demand::new(&site);
    let start = base(&site, &demand, Space::OneWave);
    let shortages = shortage::find(&start);
    if !shortages.is_empty() {
        return Err(Unsolved::Short(shortages));
    }
    let targets = Targets::new(&start);
    let mut layout = place(start, &targets).map_err(|not_found| Unsolved::NotFound {
        is_proven: not_found.is_proven,
    })?;
    let seats = leaders::elect(&mut layout, &targets);
    let mut plan = assemble(&site, seats).ok_or(Unsolved::NotFound { is_proven: false })?;
    let peak = targets.least_peak.filter(|_| cluster.has_levels());
    plan.bounds = Bounds {
        copied_bytes: targets.least_copied.min(layout.copied) as u64,
        peak: peak.map(|level| Percent::from_millionths((level * 1e6) as u32)),
    };
    plan.warnings = obstacles(&layout, &targets);
    let is_settled =
        Imbalance::of(&layout, &targets).is_settled() && short_of_racks(&layout).next().is_none();
    Ok(Solution { plan, is_settled })
}

/// The moves that lead to `seats`, in waves; `None` if no order was found.
pub fn assemble(site: &Site, seats: Vec<Seats>) -> Option<Plan> {
    let cluster = site.cluster;
    let is_change = |(partition, to): &(PartitionIx, Seats)| {
        !cluster[*partition]
            .replicas
            .iter()
            .map(|r| r.disk)
            .eq(to.iter().copied())
    };
    let changes = cluster.partition_ixs().zip(seats).filter(is_change);
    let moves = changes.map(|(partition, to)| Move {
        cause: cause(site, partition, &to),
        partition,
        to,
    });
    let (created, moves) = moves.partition(|own| own.cause == Cause::Create);
    let ordered = waves::order(cluster, site.goal.ceiling, moves);
    ordered.stuck.is_empty().then(|| Plan {
        waves: ordered.waves,
        created,
        ..Plan::default()
    })
}

fn cause(site: &Site, partition: PartitionIx, to: &Seats) -> Cause {
    let (cluster, goal) = (site.cluster, site.goal);
    let from = cluster[partition].seats();
    let left = || from.iter().copied().filter(|disk| !to.contains(disk));
    if from.is_empty() {
        Cause::Create
    } else if left().any(|disk| cluster.is_lost(disk)) {
        Cause::Heal
    } else if goal.pins.contains_key(&partition) {
        Cause::Manual
    } else if left().any(|disk| goal.successors.contains_key(&site.broker_of(disk))) {
        Cause::Replace
    } else if left().any(|disk| site.role(disk) == DiskRole::Vacate) {
        Cause::Drain
    } else if to.len() != from.len() {
        if to.len() > from.len() {
            Cause::Raise
        } else {
            Cause::Lower
        }
    } else if left().any(|disk| cluster[disk].used as f64 > site.disks[disk.index()].limit)
        && cluster[partition].size > 0
    {
        Cause::Relieve
    } else if goal.rack_pins.contains_key(&partition)
        || rack_count(site, to) > rack_count(site, &from)
    {
        Cause::Racks
    } else if left().next().is_some() {
        Cause::Balance
    } else {
        Cause::Leader
    }
}
