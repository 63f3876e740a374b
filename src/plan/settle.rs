//! Makes a rebalance final: planning again on its result changes nothing.
//!
//! Where a target is out of reach, a second search may find a little more. So the planner does what
//! a user would, plans again, and takes what that finds into the first plan.

use super::{
    Plan,
    demand::{Demand, Scope},
    layout::{Layout, Space},
    site::Site,
    solve::{Solution, assemble, solve},
    vacancy::Vacancy,
};
use crate::{
    cluster::{Cluster, Partition, Seats},
    request::{Goal, Request},
};

const MOST_ROUNDS: usize = 6;

pub fn settle(cluster: &Cluster, request: &Request, goal: &Goal, first: Solution) -> Plan {
    let has_traffic = cluster
        .partitions
        .iter()
        .any(|partition| partition.traffic.is_some());
    let mut plan = first.plan;
    // Under a budget, planning again is meant to do more.
    if goal.rebalance.is_none() || goal.max_move.is_some() || first.is_settled && !has_traffic {
        return plan;
    }
    let site = Site::new(cluster, goal);
    for _ in 0..MOST_ROUNDS {
        let Some(more) = plan
            .moves()
            .next()
            .and_then(|_| extended(&site, request, &plan))
        else {
            break;
        };
        plan = more;
    }
    plan
}

/// `plan` followed by whatever planning again finds, as one plan, if the rules allow that.
fn extended(site: &Site, request: &Request, plan: &Plan) -> Option<Plan> {
    let after = plan.apply(site.cluster);
    let again = solve(&after, &Goal::new(&after, request).ok()?).ok()?.plan;
    again.moves().next()?;
    let seats: Vec<_> = again
        .apply(&after)
        .partitions
        .iter()
        .map(Partition::seats)
        .collect();
    let whole = is_lawful(site, &seats).then(|| assemble(site, seats))??;
    Some(Plan {
        bounds: plan.bounds,
        warnings: again.warnings,
        ..whole
    })
}

/// Two lawful steps may add up to one that is not, such as a change of disk that Kafka can't make.
fn is_lawful(site: &Site, seats: &[Seats]) -> bool {
    let demand = Demand::new(site);
    let mut layout = Layout::bare(site, &demand, Space::Reused);
    let is_lawful = demand.parts.iter().all(|part| {
        let mut unseated = seats[part.partition.index()].clone();
        let mut slots: Vec<_> = part.slots().collect();
        slots.sort_by_key(|&slot| demand.slots[slot].scope == Scope::Anywhere);
        slots.into_iter().all(|slot| {
            let (vacancy, own) = (Vacancy::new(&layout, slot), demand.slots[slot]);
            let fits = |&disk: &_| {
                own.scope == Scope::Fixed && own.start == Some(disk)
                    || vacancy.allows(disk).is_some()
            };
            unseated
                .iter()
                .position(fits)
                .map(|position| layout.put(slot, unseated.remove(position)))
                .is_some()
        })
    });
    is_lawful
        && site
            .cluster
            .broker_ixs()
            .all(|broker| layout.surplus(broker) == 0)
}
