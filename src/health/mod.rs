//! What is wrong with a cluster as it stands, and the request that would mend it.
//!
//! There is one finding of each kind at most, so the list is short at any cluster size.
//!
//! ```
//! use reseat::{health::{self, Fix}, sample::Sample, units::Percent};
//!
//! let cluster = Sample { factor: 1, ..Sample::default() }.cluster();
//! let findings = health::inspect(&cluster, Percent::whole(70));
//! assert!(findings.iter().any(|finding| finding.fix == Some(Fix::Raise(2))));
//! ```

mod balance;
mod brokers;
mod fix;
mod loss;
mod replication;

pub use fix::Fix;

use crate::{
    cluster::{Cluster, Leader, Partition, PartitionIx, Replica},
    message::{Field, Message},
    msg,
    units::Percent,
};
use serde::{Deserialize, Serialize};
use std::{cmp::Reverse, str::FromStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Worth knowing.
    Info,
    /// One more failure would hurt.
    Warning,
    /// Something is down or refusing writes, or is about to.
    Critical,
}

impl Severity {
    pub fn label(self) -> Message {
        match self {
            Self::Info => msg!("health-info"),
            Self::Warning => msg!("health-warning"),
            Self::Critical => msg!("health-critical"),
        }
    }
}

impl FromStr for Severity {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_ascii_lowercase().as_str() {
            "info" => Ok(Self::Info),
            "warning" | "warn" => Ok(Self::Warning),
            "critical" | "error" => Ok(Self::Critical),
            _ => Err(format!("{text} is not info, warning or critical")),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub severity: Severity,
    /// It names the first few of the partitions, brokers or disks.
    pub message: Message,
    /// All that are concerned, in order.
    pub partitions: Vec<PartitionIx>,
    pub fix: Option<Fix>,
}

impl Finding {
    fn new(severity: Severity, message: Message) -> Self {
        Self {
            severity,
            message,
            partitions: Vec::new(),
            fix: None,
        }
    }

    fn fixed_by(self, fix: impl Into<Option<Fix>>) -> Self {
        let fix = fix.into();
        Self { fix, ..self }
    }

    fn concerning(self, partitions: Vec<PartitionIx>) -> Self {
        Self { partitions, ..self }
    }
}

/// The findings, the most severe first.
pub fn inspect(cluster: &Cluster, ceiling: Percent) -> Vec<Finding> {
    let kinds = [
        replication::findings(cluster),
        brokers::findings(cluster, ceiling),
        loss::findings(cluster),
        balance::findings(cluster),
    ];
    let mut findings: Vec<_> = kinds.into_iter().flatten().flatten().collect();
    findings.sort_by_key(|finding| Reverse(finding.severity));
    findings
}

fn partitions_where(cluster: &Cluster, is_one: impl Fn(&Partition) -> bool) -> Vec<PartitionIx> {
    let all = cluster.partition_ixs();
    all.filter(|&ix| is_one(&cluster[ix])).collect()
}

/// A finding on these partitions, if there are any. `words` gets their count and their names.
fn about(
    cluster: &Cluster,
    severity: Severity,
    partitions: Vec<PartitionIx>,
    words: impl FnOnce(usize, Field) -> Message,
) -> Option<Finding> {
    partitions.first()?;
    let names = Field::list(partitions.iter().map(|&ix| Name(cluster, ix)));
    Some(Finding::new(severity, words(partitions.len(), names)).concerning(partitions))
}

/// Spelled out only if it is among the few that a message names.
struct Name<'a>(&'a Cluster, PartitionIx);

impl std::fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0.partition_name(self.1))
    }
}

/// The replicas that could lead. Without an ISR, all that are not lost.
fn sound<'a>(
    cluster: &'a Cluster,
    partition: &'a Partition,
) -> impl Iterator<Item = &'a Replica> + Clone {
    partition.replicas.iter().filter(move |replica| {
        partition.leader != Leader::None
            && replica.in_sync != Some(false)
            && !cluster.is_lost(replica.disk)
    })
}

fn live_brokers(cluster: &Cluster) -> usize {
    cluster.brokers.iter().filter(|b| !b.dead).count()
}

/// `min.insync.replicas` by topic; 1 where it is not known.
fn least_in_sync(cluster: &Cluster) -> Vec<usize> {
    let least = cluster.topics.iter().map(|t| t.min_insync_replicas());
    least.map(|least| least.unwrap_or(1).into()).collect()
}
