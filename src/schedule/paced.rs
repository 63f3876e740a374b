//! Packs moves into files so that no broker idles while another is the bottleneck.
//!
//! A file lasts as long as its busiest lane, and the whole move at least as long as the lane with
//! the most bytes. No time is lost as long as each file takes as much off the lanes with the most
//! left as it lasts. So each file:
//!
//! 1. starts with the largest move left, which keeps large moves together;
//! 2. gets a span: its share of the busiest lane's bytes, or that first move if it is longer;
//! 3. again and again serves the lane with the most left, with that lane's largest move that keeps
//!    every lane within the span.
//!
//! The files then run in reverse, so that small moves go first.

use super::{
    limits::{Limits, Tally},
    work::{Lane, Work},
};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// How many of a lane's moves are tried at each size.
const TRIES: usize = 8;
/// The failed searches that a file may make, at first and for each move it takes.
const PATIENCE: usize = 16;

pub fn pack<'a>(mut group: Vec<Work<'a>>, limits: &Limits) -> Vec<Vec<Work<'a>>> {
    group.sort_by_key(|work| (work.bytes(), work.step.partition));
    let mut backlog = Backlog::new(&group);
    let mut file_of = vec![0; group.len()];
    let mut files = Vec::new();
    while let Some(&largest) = backlog.moves.last() {
        for index in File::new(&backlog, limits).fill(&mut backlog, largest) {
            file_of[index] = files.len();
        }
        files.push(Vec::new());
    }
    for (work, file) in group.into_iter().zip(file_of) {
        files[file].push(work);
    }
    files.reverse();
    files
}

/// The bytes that a move puts through each lane. An empty partition counts, so that it is spread.
fn loads<'a>(work: &'a Work) -> impl Iterator<Item = (Lane, u64)> + 'a {
    let load = |&(lane, copies): &(Lane, u32)| (lane, (work.size + 1) * u64::from(copies));
    work.copies.iter().map(load)
}

/// The moves that are in no file yet, as positions in `work`.
struct Backlog<'a> {
    /// Smallest first.
    work: &'a [Work<'a>],
    moves: BTreeSet<usize>,
    bytes: u64,
    queues: FxHashMap<Lane, Queue>,
    /// Lanes by the load left on them, less those that the open file has given up on.
    lanes: BTreeSet<(u64, Lane)>,
}

#[derive(Default)]
struct Queue {
    load: u64,
    by_load: BTreeSet<(u64, usize)>,
}

impl<'a> Backlog<'a> {
    fn new(work: &'a [Work<'a>]) -> Self {
        let mut queues = FxHashMap::<Lane, Queue>::default();
        for (index, work) in work.iter().enumerate() {
            for (lane, load) in loads(work) {
                let queue = queues.entry(lane).or_default();
                queue.load += load;
                queue.by_load.insert((load, index));
            }
        }
        Self {
            work,
            moves: (0..work.len()).collect(),
            bytes: work.iter().map(Work::bytes).sum(),
            lanes: queues.iter().map(|(&lane, q)| (q.load, lane)).collect(),
            queues,
        }
    }

    fn remove(&mut self, index: usize) {
        self.moves.remove(&index);
        self.bytes -= self.work[index].bytes();
        for (lane, load) in loads(&self.work[index]) {
            let queue = self.queues.get_mut(&lane).expect("a queue for each lane");
            let listed = self.lanes.remove(&(queue.load, lane));
            queue.load -= load;
            queue.by_load.remove(&(load, index));
            if listed {
                self.list(lane);
            }
        }
    }

    fn list(&mut self, lane: Lane) {
        let load = self.queues[&lane].load;
        if load > 0 {
            self.lanes.insert((load, lane));
        }
    }
}

struct File<'a> {
    tally: Tally<'a>,
    /// The most load on any one lane.
    span: u64,
    loads: FxHashMap<Lane, u64>,
    moves: Vec<usize>,
}

impl<'a> File<'a> {
    fn new(backlog: &Backlog, limits: &'a Limits) -> Self {
        let busiest = backlog.lanes.last().map_or(0, |&(load, _)| load);
        let share = match limits.bytes.filter(|&most| most < backlog.bytes) {
            Some(most) => u128::from(busiest) * u128::from(most) / u128::from(backlog.bytes),
            None => busiest.into(),
        };
        Self {
            tally: Tally::new(limits),
            span: share as u64,
            loads: FxHashMap::default(),
            moves: Vec::new(),
        }
    }

    fn fill(mut self, backlog: &mut Backlog, first: usize) -> Vec<usize> {
        let first_loads = loads(&backlog.work[first]).map(|(_, load)| load);
        self.span = first_loads.fold(self.span, u64::max);
        self.take(backlog, first);
        let mut given_up = Vec::new();
        while let Some(&(_, lane)) = backlog.lanes.last()
            && !self.tally.is_full()
            && given_up.len() < PATIENCE * self.moves.len()
        {
            match self.largest_fit(backlog, lane) {
                Some(index) => self.take(backlog, index),
                None => given_up.extend(backlog.lanes.pop_last()),
            }
        }
        for (_, lane) in given_up {
            backlog.list(lane);
        }
        // Moves that copy nothing are on no lane, and come first in the backlog.
        while let Some(&index) = backlog.moves.first()
            && self.admits(&backlog.work[index])
        {
            self.take(backlog, index);
        }
        self.moves
    }

    /// Tries a few moves at each size, halving it each time.
    fn largest_fit(&self, backlog: &Backlog, lane: Lane) -> Option<usize> {
        let queue = &backlog.queues[&lane].by_load;
        let room = self.span - self.load(lane);
        let mut most = room.min(self.tally.bytes_left()?.saturating_add(1));
        while most > 0 && self.tally.lane_admits(lane, 1) {
            let mut tried = None;
            for &(load, index) in queue.range(..=(most, usize::MAX)).rev().take(TRIES) {
                if self.admits(&backlog.work[index]) {
                    return Some(index);
                }
                tried = Some(load);
            }
            most = tried? / 2;
        }
        None
    }

    fn load(&self, lane: Lane) -> u64 {
        self.loads.get(&lane).copied().unwrap_or(0)
    }

    fn admits(&self, work: &Work) -> bool {
        self.tally.admits(work)
            && loads(work).all(|(lane, load)| self.load(lane) + load <= self.span)
    }

    fn take(&mut self, backlog: &mut Backlog, index: usize) {
        let work = &backlog.work[index];
        self.tally.add(work);
        for (lane, load) in loads(work) {
            *self.loads.entry(lane).or_default() += load;
        }
        self.moves.push(index);
        backlog.remove(index);
    }
}
