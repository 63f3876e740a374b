//! Topics, partitions and replicas.

use super::{BrokerIx, DiskIx, Seats, TopicIx};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Topic {
    pub name: String,
    /// The `PartitionCount` that the input declares. More than the partitions read: it was cut off.
    pub declared_partitions: Option<u32>,
    /// What `describe` lists under `Configs`; `None` if the input has no such header.
    pub configs: Option<BTreeMap<String, String>>,
}

impl Topic {
    /// Whether a change of leader pauses the clients that it coordinates.
    pub fn is_internal(&self) -> bool {
        [
            "__consumer_offsets",
            "__transaction_state",
            "__share_group_state",
        ]
        .contains(&self.name.as_str())
    }

    pub fn min_insync_replicas(&self) -> Option<u16> {
        self.configs
            .as_ref()?
            .get("min.insync.replicas")?
            .parse()
            .ok()
    }
}

/// Kafka's rule. A valid name is safe inside a file name and a JSON string.
pub fn is_valid_topic_name(name: &str) -> bool {
    (1..=249).contains(&name.len())
        && !matches!(name, "." | "..")
        && name
            .bytes()
            .all(|c| c.is_ascii_alphanumeric() || b"._-".contains(&c))
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Partition {
    pub topic: TopicIx,
    pub number: u32,
    /// What a new copy takes: the size of the largest replica.
    pub size: u64,
    /// On distinct brokers, the preferred leader first. Empty only if the request creates it.
    pub replicas: SmallVec<[Replica; 3]>,
    pub leader: Leader,
    pub traffic: Option<Traffic>,
    /// Why it can't be planned safely, if so.
    pub hold: Option<Hold>,
}

impl Partition {
    pub fn seats(&self) -> Seats {
        self.replicas.iter().map(|replica| replica.disk).collect()
    }

    pub fn replica_on(&self, broker: BrokerIx) -> Option<&Replica> {
        self.replicas
            .iter()
            .find(|replica| replica.broker == broker)
    }

    /// The broker that new replicas copy from: the leader, or else the preferred one.
    pub fn source(&self) -> Option<BrokerIx> {
        match self.leader {
            Leader::Broker(broker) => Some(broker),
            Leader::Unknown => self.replicas.first().map(|replica| replica.broker),
            Leader::None => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Replica {
    pub broker: BrokerIx,
    pub disk: DiskIx,
    /// What deleting it frees.
    pub size: u64,
    /// Which of its disk's `log_dirs` holds it, if the disk has any.
    pub log_dir: u8,
    /// `None` where the input has no ISR.
    pub in_sync: Option<bool>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Leader {
    #[default]
    Unknown,
    /// The partition is offline.
    None,
    Broker(BrokerIx),
}

/// Bytes a second, from producers and to consumers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traffic {
    pub bytes_in: u64,
    pub bytes_out: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Hold {
    /// In mid-reassignment or between two log dirs, so not at its real factor or place.
    Moving,
    /// No leader to copy from.
    NoLeader,
    MarkedForDeletion,
    /// Reassignment JSON can't keep Confluent's observers and placement constraints.
    Observers,
    /// Several replicas known from log dirs alone, which give no order.
    OrderUnknown,
    /// Other partitions have sizes and this one has none.
    SizeUnknown,
}
