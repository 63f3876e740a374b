//! Turns a request into a [`Goal`], or into the reason why it can't be planned.

mod disks;
mod factors;
mod holds;
mod pins;
mod topics;

use super::{Freedom, Goal, PartitionGoal, Request, Throttle};
use crate::{cluster::Cluster, failure::Failure, message::Message, msg, units::Percent};
use regex_lite::Regex;

impl Goal {
    /// `cluster` is the [amended](super::amend) one.
    pub fn new(cluster: &Cluster, request: &Request) -> Result<Self, Failure> {
        request.check_ranges()?;
        let scope = topics_in_scope(cluster, request)?;
        let freedom = match request {
            Request {
                rebalance: true, ..
            } => Freedom::Movable,
            Request {
                balance_leaders: true,
                ..
            } => Freedom::Reorder,
            _ => Freedom::Forced,
        };
        let partitions = cluster.partitions.iter().map(|partition| PartitionGoal {
            factor: partition.replicas.len() as u16,
            freedom: if scope[partition.topic.index()] {
                freedom
            } else {
                Freedom::Frozen
            },
        });
        let mut goal = Self {
            ceiling: request.disk_threshold,
            partitions: partitions.collect(),
            rebalance: request.rebalance.then_some(request.tolerance),
            max_move: request.max_move,
            max_replicas: request.max_replicas,
            relax_racks: request.relax_racks,
            ..Self::default()
        };
        disks::assign_roles(&mut goal, cluster, request)?;
        let asked = factors::set(&mut goal, cluster, request)?;
        pins::add_assignments(&mut goal, cluster, request, &asked)?;
        topics::add_definitions(&mut goal, cluster, request)?;
        holds::freeze_unsafe(&mut goal, cluster, request)?;
        Ok(goal)
    }
}

impl Request {
    /// Refuses a value that is wrong for any cluster.
    pub fn check_ranges(&self) -> Result<(), Failure> {
        range_fault(self).map_or(Ok(()), |fault| Err(Failure::bad_param(fault)))
    }
}

fn range_fault(request: &Request) -> Option<Message> {
    let is_share = |percent| Percent::default() < percent && percent <= Percent::whole(100);
    let zero = |name: &str| Some(msg!("request-zero", name = name));
    let factors = request
        .topic_replica_counts
        .values()
        .chain(&request.replica_count);
    let names_a_factor = factors.clone().next().is_some()
        || !request.definitions.is_empty()
        || !request.assignments.is_empty();
    if !is_share(request.disk_threshold) {
        Some(msg!(
            "request-not-a-share",
            name = "--disk-threshold",
            value = request.disk_threshold
        ))
    } else if !is_share(request.tolerance) {
        Some(msg!(
            "request-not-a-share",
            name = "--tolerance",
            value = request.tolerance
        ))
    } else if factors.min() == Some(&0) {
        zero("--replica-count")
    } else if request.max_partitions == 0 {
        zero("--max-partitions")
    } else if request.max_replicas == Some(0) {
        zero("--max-replicas")
    } else if request.max_broker_moves == Some(0) {
        zero("--max-broker-moves")
    } else if request.throttle == Throttle::Rate(0) {
        zero("--throttle")
    } else if request.throttle == Throttle::Deadline(0) {
        zero("--deadline")
    } else if !request.strategy.is_usable() {
        zero("--strategy-param")
    } else if request.allow_lower && !names_a_factor {
        Some(msg!("request-lower-needs-factor"))
    } else {
        None
    }
}

/// By `TopicIx`.
fn topics_in_scope(cluster: &Cluster, request: &Request) -> Result<Vec<bool>, Failure> {
    let included = whole_name_pattern(request.topics.as_deref())?;
    let excluded = whole_name_pattern(request.exclude_topics.as_deref())?;
    let in_scope = |name: &str| {
        included
            .as_ref()
            .is_none_or(|pattern| pattern.is_match(name))
            && !excluded
                .as_ref()
                .is_some_and(|pattern| pattern.is_match(name))
    };
    let scope: Vec<_> = cluster
        .topics
        .iter()
        .map(|topic| in_scope(&topic.name))
        .collect();
    if (included.is_some() || excluded.is_some()) && !scope.contains(&true) {
        return Err(Failure::bad_param(msg!("request-no-topic-matches")));
    }
    Ok(scope)
}

/// A comma can't be in a topic name, so outside a repetition count it separates alternatives.
fn whole_name_pattern(pattern: Option<&str>) -> Result<Option<Regex>, Failure> {
    let Some(pattern) = pattern.map(str::trim).filter(|pattern| !pattern.is_empty()) else {
        return Ok(None);
    };
    let alternatives = match pattern.contains('{') {
        true => pattern.to_owned(),
        false => pattern
            .split(',')
            .map(str::trim)
            .collect::<Vec<_>>()
            .join("|"),
    };
    let compiled =
        Regex::new(&alternatives).and_then(|_| Regex::new(&format!("^(?:{alternatives})$")));
    compiled.map(Some).map_err(|error| {
        Failure::bad_param(msg!(
            "request-bad-pattern",
            pattern = pattern,
            cause = error.to_string()
        ))
    })
}
