//! The one planner: from a cluster and a goal to waves of moves, or the reason why there are none.
//!
//! ```
//! use reseat::{plan::plan, request::{Goal, Request}, sample::Sample};
//!
//! let cluster = Sample::default().cluster();
//! let request = Request { replica_count: Some(3), ..Request::default() };
//! let goal = Goal::new(&cluster, &request).unwrap();
//! let after = plan(&cluster, &request, &goal).unwrap().apply(&cluster);
//! assert!(after.partitions.iter().all(|partition| partition.replicas.len() == 3));
//! ```
//!
//! `demand` turns any change into slots to fill, `vacancy` holds the hard rules, `targets` the ranges
//! to aim at, and `search` the preferences. `place` tries them until a layout is within the limits;
//! `leaders` and `waves` finish it. `shortage`, `blocked` and `advice` explain a failure.

mod advice;
mod blocked;
mod demand;
mod exact;
mod imbalance;
mod layout;
mod leaders;
mod obstacles;
mod outcome;
mod place;
mod pour;
mod ranges;
mod repack;
mod search;
mod settle;
mod shortage;
mod site;
mod solve;
mod targets;
mod topic_counts;
mod unions;
mod vacancy;
mod waves;

pub use outcome::{Advice, Blocked, Bounds, Cause, Move, Plan, used_after};

use crate::{
    cluster::Cluster,
    request::{Goal, Request},
};

/// `cluster` is the [amended](crate::request::amend) one, and `goal` is the request's goal on it.
pub fn plan(cluster: &Cluster, request: &Request, goal: &Goal) -> Result<Plan, Box<Blocked>> {
    match solve::solve(cluster, goal) {
        Ok(solution) => Ok(settle::settle(cluster, request, goal, solution)),
        Err(unsolved) => Err(Box::new(blocked::explain(cluster, request, goal, unsolved))),
    }
}
