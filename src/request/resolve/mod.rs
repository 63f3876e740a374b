//! Turns a request into a [`Goal`], or into the reason why it can't be planned.

mod disks;
mod factors;
mod holds;
mod pins;
mod scope;
mod topics;

use super::{Freedom, Goal, PartitionGoal, Request, Throttle};
use crate::{
    cluster::Cluster,
    failure::Failure,
    message::{Field, Message},
    msg,
    units::{MOST_FACTOR, Percent},
};

/// What a plan may end with. Sums of sizes and rates below it can't overflow.
const MOST_BYTES: u64 = 1 << 62;

impl Goal {
    /// `cluster` is the [amended](super::amend) one.
    pub fn new(cluster: &Cluster, request: &Request) -> Result<Self, Failure> {
        request.check_ranges()?;
        let mut warnings = Vec::new();
        let scope = scope::topics(cluster, request, &mut warnings)?;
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
            warnings,
            ..Self::default()
        };
        disks::assign_roles(&mut goal, cluster, request)?;
        let floors = factors::floors(cluster, request);
        let floors = floors.as_deref();
        let asked = factors::set(&mut goal, cluster, request, floors)?;
        pins::add_assignments(&mut goal, cluster, request, &asked, floors)?;
        topics::add_definitions(&mut goal, cluster, request, floors)?;
        holds::freeze_unsafe(&mut goal, cluster, request)?;
        goal.check_totals(cluster)?;
        Ok(goal)
    }

    /// The input's own limit covers neither new replicas, nor imagined disks, nor edited tables.
    pub(crate) fn check_totals(&self, cluster: &Cluster) -> Result<(), Failure> {
        let partitions = cluster.partitions.iter().zip(&self.partitions);
        let replicas = partitions.map(|(partition, goal)| {
            let writes = partition.traffic.map_or(0, |traffic| traffic.bytes_in);
            let most = partition.replicas.len().max(goal.factor.into());
            (partition.size + writes).saturating_mul(most as u64)
        });
        let disks = cluster.disks.iter().filter_map(|disk| disk.capacity);
        if replicas.chain(disks).fold(0, u64::saturating_add) > MOST_BYTES {
            let most = Field::Bytes(MOST_BYTES);
            return Err(Failure::bad_input(msg!("input-limit-total", most = most)));
        }
        Ok(())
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
    } else if factors.clone().min() == Some(&0) {
        zero("--replica-count")
    } else if factors.max() > Some(&MOST_FACTOR) {
        Some(msg!("request-factor-too-high", most = MOST_FACTOR))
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
