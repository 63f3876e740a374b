//! Evens out the network load of brokers by trading leaders, and leaves their counts even.

use super::Ballot;
use crate::{
    cluster::{BrokerIx, Seats},
    plan::site::Site,
};
use std::{cmp::Reverse, collections::BTreeMap};

/// A broker within a twentieth of the mean load is left alone.
const SLACK: u64 = 20;
const MOST_PASSES: usize = 30;

/// Every replica takes in the writes. The leader also sends them to the followers, and serves reads.
pub fn even_out(site: &Site, seats: &[Seats], ballots: &mut [Ballot], led: &mut [u32]) {
    let cluster = site.cluster;
    if cluster
        .partitions
        .iter()
        .all(|partition| partition.traffic.is_none())
    {
        return;
    }
    let traffic = |partition: usize| cluster.partitions[partition].traffic.unwrap_or_default();
    let sent = |partition: usize| {
        traffic(partition)
            .bytes_in
            .saturating_mul(seats[partition].len() as u64 - 1)
            .saturating_add(traffic(partition).bytes_out)
            .min(1 << 40)
    };
    let mut loads = vec![0; led.len()];
    for (partition, own) in seats.iter().enumerate() {
        loads[site.broker_of(own[0]).index()] += sent(partition);
        for &disk in own {
            loads[site.broker_of(disk).index()] += traffic(partition).bytes_in.min(1 << 40);
        }
    }
    ballots.sort_by_key(|ballot| (Reverse(sent(ballot.partition.index())), ballot.partition));
    let weights: Vec<_> = ballots
        .iter()
        .map(|ballot| sent(ballot.partition.index()))
        .collect();
    for (ballot, weight) in ballots.iter().zip(&weights) {
        loads[site.broker_of(seats[ballot.partition.index()][0]).index()] -= weight;
        loads[ballot.leader.index()] += weight;
    }
    let brokers = site
        .brokers
        .iter()
        .filter(|broker| broker.remains)
        .count()
        .max(1);
    let mean = loads.iter().sum::<u64>() / brokers as u64;
    let mut market = Market {
        ballots,
        weights,
        loads,
        led,
        mean,
    };
    for _ in 0..MOST_PASSES {
        if !market.trade() {
            break;
        }
    }
}

struct Market<'a> {
    /// The hottest first.
    ballots: &'a mut [Ballot],
    weights: Vec<u64>,
    loads: Vec<u64>,
    led: &'a mut [u32],
    mean: u64,
}

impl Market<'_> {
    /// Offers each ballot to its least loaded candidate, for the coldest that can go the other way.
    fn trade(&mut self) -> bool {
        let mut coldest_last = BTreeMap::<_, Vec<usize>>::new();
        for (index, ballot) in self.ballots.iter().enumerate() {
            for &to in ballot.candidates.iter().filter(|&&to| to != ballot.leader) {
                coldest_last
                    .entry((ballot.leader, to))
                    .or_default()
                    .push(index);
            }
        }
        let mut has_traded = false;
        for hot in 0..self.ballots.len() {
            let from = self.ballots[hot].leader;
            let candidates = self.ballots[hot].candidates.iter().copied();
            let to = candidates
                .min_by_key(|to| self.loads[to.index()])
                .unwrap_or(from);
            let returns = coldest_last.entry((to, from)).or_default();
            while returns
                .pop_if(|cold| self.ballots[*cold].leader != to)
                .is_some()
            {}
            let needs_return = self.led[from.index()] <= self.led[to.index()];
            let cold = returns.last().copied().filter(|_| needs_return);
            let net = self.weights[hot].saturating_sub(cold.map_or(0, |cold| self.weights[cold]));
            if needs_return == cold.is_some() && self.is_gain(from, to, net) {
                self.hand_over(hot, to);
                cold.into_iter().for_each(|cold| self.hand_over(cold, from));
                has_traded = true;
            }
        }
        has_traded
    }

    fn is_gain(&self, from: BrokerIx, to: BrokerIx, net: u64) -> bool {
        let (high, low, slack) = (
            self.loads[from.index()],
            self.loads[to.index()],
            self.mean / SLACK,
        );
        let is_uneven = high > self.mean + slack || low + slack < self.mean;
        // A trifle is not worth two elections.
        is_uneven && net > slack / 100 && low + net < high
    }

    fn hand_over(&mut self, ballot: usize, to: BrokerIx) {
        let from = std::mem::replace(&mut self.ballots[ballot].leader, to);
        self.loads[from.index()] -= self.weights[ballot];
        self.loads[to.index()] += self.weights[ballot];
        self.led[from.index()] -= 1;
        self.led[to.index()] += 1;
    }
}
