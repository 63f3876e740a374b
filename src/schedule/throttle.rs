//! How long a file takes under a throttle, and which throttle to use.
//!
//! A throttle is one budget for each broker and direction. New writes to the moving partitions are
//! paid from it first, and the rest copies what is already there. The slowest budget sets the time.

use super::work::{Lane, Way, Work};
use crate::{
    cluster::{BrokerIx, Cluster},
    failure::Failure,
    message::{Field, Message},
    msg,
    plan::Move,
    request::Throttle,
    units::{GB, MB},
};
use rustc_hash::FxHashMap;

/// A quarter of a 1 Gbit/s link.
const CONSERVATIVE: u64 = 30 * MB;
/// About a 100 Gbit/s link.
const FASTEST: u64 = 10 * GB;
/// A broker frees a dropped replica's space a minute later, unless it is configured otherwise.
pub const RELEASE_SECONDS: u64 = 65;

/// What one file asks of each broker.
pub struct Workload {
    /// In order.
    lanes: Vec<(Lane, Demand)>,
    wait: u64,
}

#[derive(Clone, Copy, Default)]
struct Demand {
    bytes: u64,
    /// Bytes a second of new writes.
    writes: u64,
}

impl Demand {
    fn seconds(self, rate: u64) -> Option<u64> {
        let spare = rate.checked_sub(self.writes).filter(|&spare| spare > 0)?;
        Some(self.bytes.div_ceil(spare))
    }
}

impl Workload {
    pub fn new(cluster: &Cluster, moves: &[Move], waits_for_space: bool) -> Self {
        let mut lanes = FxHashMap::<_, Demand>::default();
        for step in moves {
            let partition = &cluster[step.partition];
            let writes = partition.traffic.map_or(0, |traffic| traffic.bytes_in);
            let holders = partition
                .replicas
                .iter()
                .filter(|r| !cluster[r.broker].dead);
            let followers = holders.count().saturating_sub(1) as u64;
            for (lane, copies) in Work::new(cluster, step).copies {
                let demand = lanes.entry(lane).or_default();
                let served = if lane.way == Way::Out { followers } else { 0 };
                demand.bytes += partition.size * u64::from(copies);
                demand.writes += writes * (u64::from(copies) + served);
            }
        }
        let mut lanes = Vec::from_iter(lanes);
        lanes.sort_unstable_by_key(|&(lane, _)| lane);
        let wait = if waits_for_space { RELEASE_SECONDS } else { 0 };
        Self { lanes, wait }
    }

    /// Bytes copied, between brokers and between one broker's disks.
    pub fn bytes(&self) -> u64 {
        let received = self.lanes.iter().filter(|(lane, _)| lane.way != Way::Out);
        received.map(|(_, demand)| demand.bytes).sum()
    }

    /// Whether anything is copied, be it an empty partition.
    fn copies(&self) -> bool {
        !self.lanes.is_empty()
    }

    /// `None` if new writes alone use up the throttle.
    pub fn seconds(&self, rate: u64) -> Option<u64> {
        let mut times = self.lanes.iter().map(|(_, demand)| demand.seconds(rate));
        let longest = times.try_fold(0, |longest, time| Some(time?.max(longest)))?;
        Some(longest.saturating_add(self.wait))
    }

    /// The throttle that new writes alone use up, and the broker where they do.
    pub fn floor(&self) -> Option<(u64, BrokerIx)> {
        let lanes = self.lanes.iter();
        lanes.map(|(lane, d)| (d.writes, lane.broker)).max()
    }

    pub(super) fn bottleneck(&self, throttle: Option<u64>) -> Option<BrokerIx> {
        let busy = self.lanes.iter().filter(|(_, demand)| demand.bytes > 0);
        let time = |demand: &Demand| throttle.and_then(|rate| demand.seconds(rate));
        let (lane, _) = busy.max_by_key(|(_, demand)| (time(demand), demand.bytes))?;
        Some(lane.broker)
    }
}

pub fn total_seconds(files: &[Workload], rate: u64) -> Option<u64> {
    let add = |total: u64, file: &Workload| Some(total.saturating_add(file.seconds(rate)?));
    files.iter().try_fold(0, add)
}

pub fn choose(
    cluster: &Cluster,
    wanted: Throttle,
    files: &[Workload],
) -> Result<Option<u64>, Failure> {
    let floor = files.iter().filter_map(Workload::floor).max();
    let conservative = CONSERVATIVE + floor.map_or(0, |(writes, _)| writes.next_multiple_of(MB));
    let refuse = |message| Err(Failure::bad_param(message));
    match (wanted, floor) {
        (Throttle::Off, _) => Ok(None),
        (Throttle::Rate(rate), Some((writes, broker))) if rate <= writes => refuse(msg!(
            "schedule-throttle-starves",
            rate = Field::BytesPerSecond(rate),
            broker = cluster[broker].id,
            writes = Field::BytesPerSecond(writes),
            advised = Field::BytesPerSecond(conservative)
        )),
        (Throttle::Rate(rate), _) => Ok(Some(rate)),
        (Throttle::Conservative, _) | (Throttle::Deadline(_), None) => Ok(Some(conservative)),
        (Throttle::Deadline(_), _) if !cluster.has_sizes => refuse(msg!("schedule-needs-sizes")),
        (Throttle::Deadline(seconds), _) => lowest_rate(files, seconds).map(Some),
    }
}

/// The fewest whole MB a second that meet the deadline.
fn lowest_rate(files: &[Workload], deadline: u64) -> Result<u64, Failure> {
    let meets = |rate| total_seconds(files, rate).is_some_and(|seconds| seconds <= deadline);
    let rates: Vec<_> = (1..=FASTEST / MB).map(|megabytes| megabytes * MB).collect();
    let lowest = rates.get(rates.partition_point(|&rate| !meets(rate)));
    lowest.copied().ok_or_else(|| {
        Failure::bad_param(msg!(
            "schedule-deadline-too-soon",
            deadline = Field::Seconds(deadline),
            rate = Field::BytesPerSecond(FASTEST)
        ))
    })
}

pub fn warning(throttle: Option<u64>, files: &[Workload]) -> Option<Message> {
    files.iter().find(|file| file.copies())?;
    match throttle {
        None => Some(msg!("schedule-unthrottled")),
        Some(rate @ ..MB) => Some(msg!(
            "schedule-throttle-tiny",
            rate = Field::BytesPerSecond(rate)
        )),
        Some(_) => None,
    }
}
