//! How much one file may hold.

use super::{
    paced,
    work::{Lane, Work},
};
use crate::{
    cluster::TopicIx,
    request::{Request, Strategy},
};
use rustc_hash::FxHashMap;

/// A KRaft controller takes no more in one request.
const KAFKA_MOST_PARTITIONS: usize = 10_000;
/// The longest config value, which a topic's throttle list is.
const KAFKA_LONGEST_LIST: usize = 32_767;

pub struct Limits {
    partitions: usize,
    pub bytes: Option<u64>,
    lane_copies: Option<u32>,
}

impl Limits {
    pub fn new(request: &Request) -> Self {
        Self {
            partitions: match request.strategy {
                Strategy::SingleFile => KAFKA_MOST_PARTITIONS,
                _ => KAFKA_MOST_PARTITIONS.min(request.max_partitions as usize),
            },
            bytes: match request.strategy {
                Strategy::Paced { bytes } => Some(bytes),
                _ => None,
            },
            lane_copies: request.max_broker_moves,
        }
    }

    /// Cuts a group into files, none of them empty.
    pub fn cut<'a>(&self, group: Vec<Work<'a>>) -> Vec<Vec<Work<'a>>> {
        if self.bytes.is_some() || self.lane_copies.is_some() {
            return paced::pack(group, self);
        }
        let mut parts: Vec<Vec<Work>> = Vec::new();
        let mut tally = Tally::new(self);
        for work in group {
            if parts.is_empty() || !tally.admits(&work) {
                tally = Tally::new(self);
                parts.push(Vec::new());
            }
            tally.add(&work);
            parts.last_mut().expect("an open part").push(work);
        }
        parts
    }
}

/// What a file holds so far.
pub struct Tally<'a> {
    limits: &'a Limits,
    partitions: usize,
    bytes: u64,
    lists: FxHashMap<TopicIx, usize>,
    copies: FxHashMap<Lane, u32>,
}

impl<'a> Tally<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self {
            limits,
            partitions: 0,
            bytes: 0,
            lists: FxHashMap::default(),
            copies: FxHashMap::default(),
        }
    }

    pub fn is_full(&self) -> bool {
        self.partitions >= self.limits.partitions || self.bytes_left().is_none()
    }

    /// `None` once a single move has taken the file over its limit.
    pub fn bytes_left(&self) -> Option<u64> {
        let most = self.limits.bytes.unwrap_or(u64::MAX);
        most.checked_sub(self.bytes)
    }

    pub fn lane_admits(&self, lane: Lane, copies: u32) -> bool {
        let fits = |most| self.copies.get(&lane).unwrap_or(&0) + copies <= most;
        self.limits.lane_copies.is_none_or(fits)
    }

    pub fn admits(&self, work: &Work) -> bool {
        let list = self.lists.get(&work.topic).unwrap_or(&0) + work.list_length;
        !self.is_full()
            && Some(work.bytes()) <= self.bytes_left()
            && list <= KAFKA_LONGEST_LIST
            && work.copies.iter().all(|&(l, n)| self.lane_admits(l, n))
    }

    pub fn add(&mut self, work: &Work) {
        self.partitions += 1;
        self.bytes += work.bytes();
        *self.lists.entry(work.topic).or_default() += work.list_length;
        for &(lane, copies) in &work.copies {
            *self.copies.entry(lane).or_default() += copies;
        }
    }
}
