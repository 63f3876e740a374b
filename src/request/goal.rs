//! A request, checked against a cluster and spelled out for each disk and partition.

use crate::{
    cluster::{BrokerIx, Cluster, DiskIx, PartitionIx, RackIx, TopicIx},
    message::Message,
    units::Percent,
};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Goal {
    pub ceiling: Percent,
    /// By `DiskIx`.
    pub disks: Vec<DiskRole>,
    /// By `PartitionIx`.
    pub partitions: Vec<PartitionGoal>,
    /// The user's own replica lists. They win over racks, but not over the ceiling.
    pub pins: BTreeMap<PartitionIx, Vec<Pin>>,
    /// The rack of each position, from kdef's `rackConstraints`. They win over rack spread.
    pub rack_pins: BTreeMap<PartitionIx, Vec<RackIx>>,
    /// The broker that takes over each replaced broker's replicas, whatever its rack.
    pub successors: BTreeMap<BrokerIx, BrokerIx>,
    /// Topics whose definition puts their own even spread first.
    pub spreads: BTreeMap<TopicIx, Spread>,
    /// The tolerance, if disks are to be evened out.
    pub rebalance: Option<Percent>,
    pub max_move: Option<u64>,
    pub max_replicas: Option<u32>,
    pub relax_racks: bool,
    /// What the request needs besides reassignment, sorted by topic.
    pub topic_changes: Vec<TopicChange>,
    pub warnings: Vec<Message>,
}

impl Goal {
    /// Whether the broker has a disk that may receive replicas.
    pub fn is_open(&self, cluster: &Cluster, broker: BrokerIx) -> bool {
        cluster
            .disks_of(broker)
            .any(|disk| self.disks[disk.index()] == DiskRole::Open)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiskRole {
    /// May receive replicas, up to the ceiling.
    Open,
    /// Receives nothing.
    Closed,
    /// Must lose every replica that is not `Frozen`.
    Vacate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PartitionGoal {
    /// How many replicas it ends with.
    pub factor: u16,
    pub freedom: Freedom,
}

/// What a plan may do to a partition. Each level includes the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Freedom {
    /// Nothing: it is out of scope, or left out by name.
    Frozen,
    /// What its factor, its pins and vacated disks force.
    Forced,
    /// Change its preferred leader.
    Reorder,
    /// Move any replica.
    Movable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pin {
    pub broker: BrokerIx,
    pub disk: Option<DiskIx>,
}

/// kdef's `selection`: what counts besides the topic's own spread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spread {
    TopicOnly,
    TopicThenCluster,
}

/// What a kdef definition asks of a topic, apart from placement.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TopicChange {
    pub topic: TopicIx,
    pub set_configs: BTreeMap<String, String>,
    pub delete_configs: Vec<String>,
    /// Partitions whose leader is not the preferred one, for `maintainLeaders`.
    pub elect: Vec<PartitionIx>,
}
