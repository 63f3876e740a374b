//! Leader counts as a min-cost flow: as even as the replica lists allow, with the fewest changes.
//!
//! Brokers are the nodes. Each ballot is an edge from its leader to each other candidate, which
//! costs 1 if it unseats the incumbent and -1 if it brings the incumbent back.

use super::Ballot;
use crate::cluster::BrokerIx;
use std::{cmp::Reverse, collections::VecDeque};

/// One change outweighs any number of steps. Counting steps keeps paths short and free of cycles.
const CHANGE: i64 = 1 << 24;
const UNREACHED: i64 = i64::MAX;

/// `led` counts each broker's leaders, those of the ballots among them.
pub fn even_out(ballots: &mut [Ballot], led: &mut [u32]) {
    let mut stands = vec![false; led.len()];
    for broker in ballots.iter().flat_map(|ballot| &ballot.candidates) {
        stands[broker.index()] = true;
    }
    let counts = |led: &[u32]| {
        led.iter()
            .zip(&stands)
            .filter_map(|(&count, &stands)| stands.then_some(count))
            .collect::<Vec<_>>()
    };
    let start = counts(led);
    let mean = start
        .iter()
        .sum::<u32>()
        .div_ceil(start.len().max(1) as u32);
    let mut network = Network {
        ballots,
        led,
        edges: Vec::new(),
        distance: Vec::new(),
    };
    loop {
        let counts = counts(network.led);
        let is_even = counts.iter().max() <= counts.iter().min().map(|least| least + 1).as_ref();
        let Some((high, low)) = (!is_even).then(|| network.widest_gap()).flatten() else {
            return;
        };
        let aim = if (low..=high).contains(&mean) {
            mean
        } else {
            u32::midpoint(low, high)
        };
        while network.push_round(aim.clamp(low + 1, high - 1)) {}
    }
}

struct Network<'a> {
    ballots: &'a mut [Ballot],
    led: &'a mut [u32],
    /// By the broker that they leave.
    edges: Vec<Vec<Edge>>,
    distance: Vec<i64>,
}

#[derive(Clone, Copy)]
struct Edge {
    ballot: u32,
    to: BrokerIx,
    changes: i8,
}

impl Edge {
    fn length(self) -> i64 {
        i64::from(self.changes) * CHANGE + 1
    }
}

impl Network<'_> {
    fn collect_edges(&mut self) {
        self.edges.resize(self.led.len(), Vec::new());
        self.edges.iter_mut().for_each(Vec::clear);
        for (ballot, own) in (0..).zip(self.ballots.iter()) {
            let is_incumbent = |broker| i8::from(own.incumbent == Some(broker));
            let others = own.candidates.iter().filter(|&&to| to != own.leader);
            let edges = others.map(|&to| Edge {
                ballot,
                to,
                changes: is_incumbent(own.leader) - is_incumbent(to),
            });
            self.edges[own.leader.index()].extend(edges);
        }
    }

    /// The counts at the ends of the path that could even out the most, if any could.
    fn widest_gap(&mut self) -> Option<(u32, u32)> {
        self.collect_edges();
        let mut by_count: Vec<_> = (0..self.led.len()).collect();
        by_count.sort_by_key(|&broker| Reverse(self.led[broker]));
        let mut is_seen = vec![false; self.led.len()];
        let mut widest = (0, 0);
        for start in by_count {
            let mut stack = vec![start];
            while let Some(broker) = stack.pop() {
                if !std::mem::replace(&mut is_seen[broker], true) {
                    if self.led[start] - self.led[broker] > widest.0 - widest.1 {
                        widest = (self.led[start], self.led[broker]);
                    }
                    stack.extend(
                        self.edges[broker]
                            .iter()
                            .map(|edge| edge.to.index())
                            .filter(|&to| !is_seen[to]),
                    );
                }
            }
        }
        (widest.0 - widest.1 > 1).then_some(widest)
    }

    /// Moves leaders from brokers above `aim` to those below, along the cheapest paths.
    fn push_round(&mut self, aim: u32) -> bool {
        if self.led.iter().all(|&count| count <= aim) {
            return false;
        }
        self.collect_edges();
        self.measure_distances(aim);
        let sinks = (0..self.led.len()).filter(|&broker| self.led[broker] < aim);
        let Some(nearest) = sinks
            .map(|broker| self.distance[broker])
            .min()
            .filter(|&least| least != UNREACHED)
        else {
            return false;
        };
        let changes = nearest.div_euclid(CHANGE);
        for source in 0..self.led.len() {
            while self.distance[source] == 0
                && self.led[source] > aim
                && self.pass_on(source, aim, changes)
            {
                self.led[source] -= 1;
            }
        }
        true
    }

    fn measure_distances(&mut self, aim: u32) {
        self.distance = self
            .led
            .iter()
            .map(|&count| if count > aim { 0 } else { UNREACHED })
            .collect();
        let mut is_queued: Vec<_> = self
            .distance
            .iter()
            .map(|&distance| distance == 0)
            .collect();
        let mut queue: VecDeque<_> = (0..self.led.len())
            .filter(|&broker| is_queued[broker])
            .collect();
        while let Some(from) = queue.pop_front() {
            is_queued[from] = false;
            for edge in &self.edges[from] {
                let (to, distance) = (edge.to.index(), self.distance[from] + edge.length());
                if distance < self.distance[to] {
                    self.distance[to] = distance;
                    if !std::mem::replace(&mut is_queued[to], true) {
                        queue.push_back(to);
                    }
                }
            }
        }
    }

    /// Finds a shortest path for one leader from `from` to a broker below `aim`, and takes it.
    /// Every edge is tried once in a round.
    fn pass_on(&mut self, from: usize, aim: u32, changes: i64) -> bool {
        while let Some(edge) = self.edges[from].pop() {
            let to = edge.to.index();
            if self.distance[to] != self.distance[from] + edge.length()
                || self.ballots[edge.ballot as usize].leader.index() != from
            {
                continue;
            }
            let is_sink = self.led[to] < aim && self.distance[to].div_euclid(CHANGE) == changes;
            if is_sink || self.pass_on(to, aim, changes) {
                self.led[to] += u32::from(is_sink);
                self.ballots[edge.ballot as usize].leader = edge.to;
                return true;
            }
        }
        false
    }
}
