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
    message::Message,
    msg,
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
    for round in 0..=MOST_ROUNDS {
        let Some((seats, warnings)) = planned_again(cluster, request, &plan) else {
            return plan;
        };
        let is_one_plan = round < MOST_ROUNDS && is_lawful(&site, &seats);
        let Some(whole) = is_one_plan.then(|| assemble(&site, seats)).flatten() else {
            break;
        };
        plan = Plan {
            bounds: plan.bounds,
            warnings,
            ..whole
        };
    }
    // A partition is in one file at most, so a gain that needs it to move twice must wait.
    plan.warnings.push(msg!("plan-more-afterwards"));
    plan
}

/// Where every partition ends after `plan` and a second one, if that changes anything, and what
/// then stands in the way.
fn planned_again(
    cluster: &Cluster,
    request: &Request,
    plan: &Plan,
) -> Option<(Vec<Seats>, Vec<Message>)> {
    plan.moves().next()?;
    let after = plan.apply(cluster);
    let again = solve(&after, &Goal::new(&after, request).ok()?).ok()?.plan;
    again.moves().next()?;
    let seats = again
        .apply(&after)
        .partitions
        .iter()
        .map(Partition::seats)
        .collect();
    Some((seats, again.warnings))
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
