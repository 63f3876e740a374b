//! What the user asks for. The flags, the form and the link are views of a [`Request`].
//!
//! [`amend`] adds to a cluster what the request imagines, and [`Goal::new`] checks the request
//! against the result and spells it out for each disk and partition.

mod amend;
mod goal;
mod kdef;
mod resolve;
mod strategy;
mod trigger;

pub use amend::amend;
pub use goal::{DiskRole, Freedom, Goal, PartitionGoal, Pin, Spread, TopicChange};
pub use kdef::{
    Balance, Definition, Overrides, export_definitions, is_definition, parse_definitions,
};
pub use strategy::{Strategy, Throttle};
pub use trigger::{Trigger, Triggered, triggered};

use crate::{message::Lang, units::Percent};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fmt, str::FromStr};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    /// The factor for every topic in scope. A request for no change at all is a raise to 2.
    pub replica_count: Option<u16>,
    /// Factors for single topics, by name. They win over `replica_count`.
    pub topic_replica_counts: BTreeMap<String, u16>,
    pub allow_lower: bool,
    /// The ceiling.
    pub disk_threshold: Percent,
    pub rebalance: bool,
    /// Points either side of the mean disk level, for a rebalance.
    pub tolerance: Percent,
    /// The most bytes that the plan may copy.
    pub max_move: Option<u64>,
    pub drain: Vec<Place>,
    /// Old broker id and its successor's.
    pub replace: Vec<(u32, u32)>,
    pub heal: bool,
    pub balance_leaders: bool,
    /// Plan only if this holds.
    pub auto: Option<Trigger>,
    /// How long a broker must have been dead before `auto` heals it.
    pub grace_seconds: u64,
    /// Regular expressions that match whole topic names.
    pub topics: Option<String>,
    pub exclude_topics: Option<String>,
    /// The brokers that may receive replicas; all if empty.
    pub brokers: Vec<u32>,
    /// Brokers and disks that receive nothing.
    pub cordon: Vec<Place>,
    /// The most replicas on a broker that receives any.
    pub max_replicas: Option<u32>,
    /// Lets replicas share a rack where the missing rack is full.
    pub relax_racks: bool,
    pub assignments: Vec<Assignment>,
    /// Lets an assignment give one partition another factor than the rest of its topic.
    pub allow_mixed_factors: bool,
    pub broker_edits: Vec<BrokerEdit>,
    /// With `overrides` applied.
    pub definitions: Vec<Definition>,
    /// Left out when empty, so that the first release reads whatever does without them.
    #[serde(skip_serializing_if = "Overrides::is_empty")]
    pub overrides: Overrides,
    pub strategy: Strategy,
    /// The most partitions in a file, for every strategy but `single_file`.
    pub max_partitions: u32,
    /// The most copies that one broker sends or receives in one file.
    pub max_broker_moves: Option<u32>,
    pub throttle: Throttle,
    pub lang: Lang,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            replica_count: None,
            topic_replica_counts: BTreeMap::new(),
            allow_lower: false,
            disk_threshold: Percent::whole(70),
            rebalance: false,
            tolerance: Percent::whole(1),
            max_move: None,
            drain: Vec::new(),
            replace: Vec::new(),
            heal: false,
            balance_leaders: false,
            auto: None,
            grace_seconds: 3600,
            topics: None,
            exclude_topics: None,
            brokers: Vec::new(),
            cordon: Vec::new(),
            max_replicas: None,
            relax_racks: false,
            assignments: Vec::new(),
            allow_mixed_factors: false,
            broker_edits: Vec::new(),
            definitions: Vec::new(),
            overrides: Overrides::default(),
            strategy: Strategy::default(),
            max_partitions: 1000,
            max_broker_moves: None,
            throttle: Throttle::default(),
            lang: Lang::default(),
        }
    }
}

impl Request {
    /// The factor for every topic in scope, with the default for a request that holds nothing else.
    pub fn factor(&self) -> Option<u16> {
        self.replica_count
            .or((!self.asks_for_change()).then_some(2))
    }

    pub fn asks_for_factor(&self) -> bool {
        self.replica_count.is_some() || !self.topic_replica_counts.is_empty()
    }

    pub fn asks_for_change(&self) -> bool {
        self.asks_for_factor()
            || self.rebalance
            || self.heal
            || self.balance_leaders
            || self.auto.is_some()
            || !self.drain.is_empty()
            || !self.replace.is_empty()
            || !self.assignments.is_empty()
            || !self.definitions.is_empty()
    }
}

/// A broker (`4`), or one of its disks by mount point or log dir (`4:/data2`).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Place {
    pub broker: u32,
    pub path: Option<String>,
}

impl FromStr for Place {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (broker, path) = match text.split_once(':') {
            Some((broker, path)) => (broker, Some(path.trim().to_owned())),
            None => (text, None),
        };
        match broker.trim().parse() {
            Ok(broker) => Ok(Self { broker, path }),
            Err(_) => Err(format!("{text} is not like 4 or 4:/data2")),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.path {
            Some(path) => write!(f, "{}:{path}", self.broker),
            None => self.broker.fmt(f),
        }
    }
}

impl TryFrom<String> for Place {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Place> for String {
    fn from(place: Place) -> Self {
        place.to_string()
    }
}

/// The user's own placement of a partition. Naming its present replicas locks it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Assignment {
    pub topic: String,
    pub partition: u32,
    /// The preferred leader first. Without a path, a replica stays or the planner picks the disk.
    pub replicas: Vec<Place>,
}

/// Corrects a broker, or imagines a broker or disk that does not exist yet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BrokerEdit {
    pub broker: u32,
    pub rack: Option<String>,
    /// Capacity in bytes by path. A new broker without any gets the disks of the largest one.
    pub disks: BTreeMap<String, u64>,
}
