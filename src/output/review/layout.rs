//! Racks, brokers and disks with their load before and after a plan.

use super::Step;
use crate::{
    cluster::{Cluster, DiskIx, DiskState, Partition},
    request::{DiskRole, Goal},
    units::Percent,
};
use serde::{Deserialize, Serialize};
use std::ops::{AddAssign, SubAssign};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    pub ceiling: Percent,
    pub topics: usize,
    pub partitions: usize,
    pub has_sizes: bool,
    pub has_traffic: bool,
    pub brokers: Vec<BrokerView>,
    /// By `DiskIx`.
    pub disks: Vec<DiskView>,
    /// The plan's files in running order; none without a plan.
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BrokerView {
    pub id: u32,
    pub host: Option<String>,
    pub rack: Option<String>,
    /// Positions in the layout's disks.
    pub disks: std::ops::Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DiskView {
    pub path: String,
    /// `None` also where partition sizes are unknown, since no level can be planned then.
    pub capacity: Option<u64>,
    pub mark: Option<Mark>,
    /// The path that new replicas are sent to, where it is a guess.
    pub guessed_log_dir: Option<String>,
    pub before: Load,
    pub after: Load,
    /// The most bytes while a file copies to it; `None` if it receives nothing.
    pub peak: Option<u64>,
}

/// What sets a disk apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    Dead,
    Offline,
    Unlisted,
    Drained,
    /// Its broker has no replica, and an audited plan gives it none.
    Unused,
    /// It receives nothing: cordoned, or not among the target brokers.
    Closed,
    Hypothetical,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[u64; 4]", into = "[u64; 4]")]
pub struct Load {
    pub bytes: u64,
    pub replicas: u64,
    /// Preferred leaders.
    pub leaders: u64,
    /// Bytes a second in and out, replication included.
    pub traffic: u64,
}

/// The least and the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span<T>(pub T, pub T);

/// How even the disks and brokers that stay in service are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Balance {
    pub levels: Option<Span<Percent>>,
    pub replicas: Span<u64>,
    pub leaders: Span<u64>,
}

impl Layout {
    /// A cluster as it is, with no plan.
    pub fn of(cluster: &Cluster, ceiling: Percent) -> Self {
        let mut loads = vec![Load::default(); cluster.disks.len()];
        for partition in &cluster.partitions {
            let factor = partition.replicas.len();
            for (position, replica) in partition.replicas.iter().enumerate() {
                loads[replica.disk.index()] += Load::of_seat(partition, position, factor);
            }
        }
        let disks = cluster.disk_ixs().zip(loads);
        let brokers = cluster.broker_ixs().map(|ix| {
            let first = cluster.disks_of(ix).next().map_or(0, DiskIx::index);
            BrokerView {
                id: cluster[ix].id,
                host: cluster[ix].host.clone(),
                rack: cluster[ix].rack.map(|rack| cluster[rack].clone()),
                disks: first..first + cluster.disks_of(ix).len(),
            }
        });
        Self {
            ceiling,
            topics: cluster.topics.len(),
            partitions: cluster.partitions.len(),
            has_sizes: cluster.has_sizes,
            has_traffic: cluster.partitions.iter().any(|p| p.traffic.is_some()),
            brokers: brokers.collect(),
            disks: disks
                .map(|(ix, load)| DiskView::of(cluster, ix, load))
                .collect(),
            steps: Vec::new(),
        }
    }

    pub(crate) fn mark_roles(&mut self, goal: &Goal) {
        for (disk, role) in self.disks.iter_mut().zip(&goal.disks) {
            disk.mark = disk.mark.or(match role {
                DiskRole::Open => None,
                DiskRole::Closed => Some(Mark::Closed),
                DiskRole::Vacate => Some(Mark::Drained),
            });
        }
    }

    /// Takes the brokers that end without a replica out of the balance, for a plan with no known goal.
    pub(crate) fn mark_emptied(&mut self) {
        for broker in &self.brokers {
            let disks = &mut self.disks[broker.disks.clone()];
            if disks.iter().all(|disk| disk.after.replicas == 0) {
                let held = disks.iter().any(|disk| disk.before.replicas > 0);
                let mark = if held { Mark::Drained } else { Mark::Unused };
                for disk in disks.iter_mut().filter(|disk| disk.in_service()) {
                    disk.mark = Some(mark);
                }
            }
        }
    }

    pub fn has_levels(&self) -> bool {
        self.disks.iter().any(|disk| disk.capacity.is_some())
    }

    /// Whether it counts on brokers or disks that don't exist yet.
    pub fn is_hypothetical(&self) -> bool {
        let mut marks = self.disks.iter().map(|disk| disk.mark);
        marks.any(|mark| mark == Some(Mark::Hypothetical))
    }

    pub fn disks_of(&self, broker: &BrokerView) -> &[DiskView] {
        &self.disks[broker.disks.clone()]
    }

    pub fn balance_before(&self) -> Balance {
        self.balance(|disk| disk.before)
    }

    pub fn balance_after(&self) -> Balance {
        self.balance(|disk| disk.after)
    }

    fn balance(&self, load: impl Fn(&DiskView) -> Load) -> Balance {
        let serving = self.disks.iter().filter(|disk| disk.in_service());
        let brokers = self.brokers.iter().map(|broker| self.disks_of(broker));
        let brokers = brokers.filter(|disks| disks.iter().any(DiskView::in_service));
        let totals: Vec<Load> = brokers.map(|disks| disks.iter().map(&load).sum()).collect();
        Balance {
            levels: Span::of(serving.filter_map(|disk| disk.level(load(disk).bytes))),
            replicas: Span::of(totals.iter().map(|load| load.replicas)).unwrap_or_default(),
            leaders: Span::of(totals.iter().map(|load| load.leaders)).unwrap_or_default(),
        }
    }

    /// The highest level that any disk reaches while it receives data.
    pub fn peak(&self) -> Option<Percent> {
        let peaks = self.disks.iter().filter_map(|disk| disk.level(disk.peak?));
        peaks.max()
    }
}

impl DiskView {
    fn of(cluster: &Cluster, ix: DiskIx, load: Load) -> Self {
        let disk = &cluster[ix];
        let mark = match disk.state {
            _ if cluster.broker_of(ix).dead => Some(Mark::Dead),
            DiskState::Offline => Some(Mark::Offline),
            DiskState::Unlisted => Some(Mark::Unlisted),
            DiskState::Online => disk.hypothetical.then_some(Mark::Hypothetical),
        };
        let target = cluster.log_dir_for_new_replica(ix);
        let mut log_dirs = disk.log_dirs.iter();
        let load = Load {
            bytes: disk.used,
            ..load
        };
        Self {
            path: disk.path.clone(),
            capacity: disk.capacity.filter(|_| cluster.has_sizes),
            mark,
            guessed_log_dir: log_dirs
                .any(|dir| dir.guessed && dir.path == target)
                .then(|| target.to_owned()),
            before: load,
            after: load,
            peak: None,
        }
    }

    pub fn level(&self, bytes: u64) -> Option<Percent> {
        Some(Percent::ratio(bytes, self.capacity?))
    }

    /// Whether it is meant to hold replicas once the plan has run.
    pub fn in_service(&self) -> bool {
        matches!(self.mark, None | Some(Mark::Closed | Mark::Hypothetical))
    }
}

impl Load {
    /// What the replica at `position` of `factor` adds to its disk, apart from bytes.
    pub(super) fn of_seat(partition: &Partition, position: usize, factor: usize) -> Self {
        let traffic = partition.traffic.unwrap_or_default();
        let leads = position == 0;
        Self {
            bytes: 0,
            replicas: 1,
            leaders: leads.into(),
            traffic: match leads {
                true => (traffic.bytes_in.saturating_mul(factor as u64))
                    .saturating_add(traffic.bytes_out),
                false => traffic.bytes_in,
            },
        }
    }

    #[inline]
    fn combine(self, other: Self, with: fn(u64, u64) -> u64) -> Self {
        let (own, other) = (<[u64; 4]>::from(self), <[u64; 4]>::from(other));
        std::array::from_fn(|field| with(own[field], other[field])).into()
    }
}

impl From<[u64; 4]> for Load {
    fn from([bytes, replicas, leaders, traffic]: [u64; 4]) -> Self {
        Self {
            bytes,
            replicas,
            leaders,
            traffic,
        }
    }
}

impl From<Load> for [u64; 4] {
    fn from(load: Load) -> Self {
        [load.bytes, load.replicas, load.leaders, load.traffic]
    }
}

impl AddAssign for Load {
    fn add_assign(&mut self, other: Self) {
        *self = self.combine(other, u64::saturating_add);
    }
}

impl SubAssign for Load {
    fn sub_assign(&mut self, other: Self) {
        *self = self.combine(other, u64::saturating_sub);
    }
}

impl std::iter::Sum for Load {
    fn sum<I: Iterator<Item = Self>>(loads: I) -> Self {
        loads.fold(Self::default(), |sum, load| {
            sum.combine(load, u64::saturating_add)
        })
    }
}

impl<T: Ord + Copy> Span<T> {
    pub fn of(values: impl Iterator<Item = T>) -> Option<Self> {
        let spans = values.map(|value| Self(value, value));
        spans.reduce(|a, b| Self(a.0.min(b.0), a.1.max(b.1)))
    }
}
