//! Chooses preferred leaders once the replicas are placed. It copies nothing.
//!
//! A leader changes only if its replica goes, or if the request asks for balance. Counts come first,
//! with the fewest changes; then, where traffic is known, hot partitions trade places with cold ones.

mod flow;
mod trade;
mod traffic;

use super::{demand::scatter, layout::Layout, site::Site, targets::Targets};
use crate::{
    cluster::{BrokerIx, Partition, PartitionIx, Seats},
    request::Freedom,
};
use smallvec::SmallVec;

const TRADE_ROUNDS: usize = 3;

/// A partition whose leader is open to choice.
#[derive(Clone)]
struct Ballot {
    partition: PartitionIx,
    /// The present preferred leader, if it stays a replica.
    incumbent: Option<BrokerIx>,
    leader: BrokerIx,
    candidates: SmallVec<[BrokerIx; 4]>,
}

/// By `PartitionIx`, the replica lists with their leaders first. Copies in `layout` may trade places.
pub fn elect(layout: &mut Layout, targets: &Targets) -> Vec<Seats> {
    let mut seats = with_leaders(layout);
    for _ in 0..TRADE_ROUNDS {
        if !trade::trade(layout, targets, &seats) {
            break;
        }
        seats = with_leaders(layout);
    }
    seats
}

fn with_leaders(layout: &Layout) -> Vec<Seats> {
    let partitions = layout.site.cluster.partitions.iter();
    let mut seats: Vec<_> = partitions.map(Partition::seats).collect();
    for part in &layout.demand.parts {
        seats[part.partition.index()] = layout.seats(part);
    }
    choose(layout.site, &mut seats);
    seats
}

/// Puts the chosen leader first in each list of `seats`, which is by `PartitionIx`.
fn choose(site: &Site, seats: &mut [Seats]) {
    let (cluster, goal) = (site.cluster, site.goal);
    let mut led = vec![0; site.brokers.len()];
    let mut ballots = Vec::new();
    for (partition, own) in cluster.partition_ixs().zip(seats.iter_mut()) {
        let (leader, ballot) = nominate(site, partition, own);
        promote(site, partition, own, leader);
        led[leader.index()] += u32::from(
            ballot
                .as_ref()
                .is_none_or(|ballot| ballot.incumbent.is_some()),
        );
        ballots.extend(ballot);
    }
    let mut open = Vec::with_capacity(ballots.len());
    for topic in
        ballots.chunk_by_mut(|a, b| cluster[a.partition].topic == cluster[b.partition].topic)
    {
        let is_defined = goal
            .spreads
            .contains_key(&cluster[topic[0].partition].topic);
        if is_defined || topic.iter().any(|ballot| ballot.incumbent.is_none()) {
            elect_within_topic(site, seats, topic, &mut led, is_defined);
        }
        if is_defined {
            topic.iter().for_each(|ballot| {
                promote(
                    site,
                    ballot.partition,
                    &mut seats[ballot.partition.index()],
                    ballot.leader,
                )
            });
        } else {
            open.extend_from_slice(topic);
        }
    }
    // In partition order, whole topics would change hands at once.
    open.sort_unstable_by_key(|ballot| scatter(ballot.partition));
    flow::even_out(&mut open, &mut led);
    traffic::even_out(site, seats, &mut open, &mut led);
    for ballot in open {
        promote(
            site,
            ballot.partition,
            &mut seats[ballot.partition.index()],
            ballot.leader,
        );
    }
}

/// The leader to start from, and the ballot if there is a choice.
fn nominate(site: &Site, partition: PartitionIx, seats: &Seats) -> (BrokerIx, Option<Ballot>) {
    let (present, goal) = (&site.cluster[partition], site.goal);
    let brokers = || seats.iter().map(|&disk| site.broker_of(disk));
    let first = site.broker_of(seats[0]);
    let freedom = goal.partitions[partition.index()].freedom;
    if freedom == Freedom::Frozen || goal.pins.contains_key(&partition) {
        return (first, None);
    }
    let rack = goal.rack_pins.get(&partition).map(|racks| racks[0]);
    let is_eligible =
        |&broker: &BrokerIx| rack.is_none_or(|rack| site.rack_of(broker) == Some(rack));
    let old = present.replicas.first().map(|replica| replica.broker);
    let heir = old
        .and_then(|old| goal.successors.get(&old))
        .filter(|&&heir| heir == first)
        .copied();
    let incumbent = brokers()
        .filter(is_eligible)
        .find(|&broker| Some(broker) == old)
        .or(heir);
    if let Some(incumbent) = incumbent.filter(|_| freedom < Freedom::Reorder) {
        return (incumbent, None);
    }
    // An election fails for a replica that is out of sync.
    let can_lead = |&broker: &BrokerIx| {
        Some(broker) == incumbent
            || present
                .replica_on(broker)
                .is_none_or(|replica| replica.in_sync != Some(false))
    };
    let candidates: SmallVec<_> = brokers().filter(is_eligible).filter(can_lead).collect();
    let leader = incumbent.or(candidates.first().copied()).unwrap_or(first);
    (
        leader,
        (candidates.len() > 1).then_some(Ballot {
            partition,
            incumbent,
            leader,
            candidates,
        }),
    )
}

/// Gives each ballot without an incumbent to the broker that leads the fewest of its topic. For a
/// topic with a definition, goes on until the topic itself is even.
fn elect_within_topic(
    site: &Site,
    seats: &[Seats],
    ballots: &mut [Ballot],
    led: &mut [u32],
    is_defined: bool,
) {
    let mut in_topic = vec![0; led.len()];
    for partition in site
        .cluster
        .partitions_of(site.cluster[ballots[0].partition].topic)
    {
        in_topic[site.broker_of(seats[partition.index()][0]).index()] += 1;
    }
    for ballot in ballots.iter().filter(|ballot| ballot.incumbent.is_none()) {
        in_topic[ballot.leader.index()] -= 1;
    }
    for ballot in ballots
        .iter_mut()
        .filter(|ballot| ballot.incumbent.is_none())
    {
        let candidates = ballot.candidates.iter().copied();
        ballot.leader = candidates
            .min_by_key(|own| (in_topic[own.index()], led[own.index()]))
            .unwrap_or(ballot.leader);
        in_topic[ballot.leader.index()] += 1;
        led[ballot.leader.index()] += 1;
    }
    if is_defined {
        ballots
            .iter()
            .for_each(|ballot| led[ballot.leader.index()] -= 1);
        flow::even_out(ballots, &mut in_topic);
        ballots
            .iter()
            .for_each(|ballot| led[ballot.leader.index()] += 1);
    }
}

/// The others keep their order, or their positions where each position has its rack.
fn promote(site: &Site, partition: PartitionIx, seats: &mut Seats, leader: BrokerIx) {
    match seats
        .iter()
        .position(|&disk| site.broker_of(disk) == leader)
    {
        None | Some(0) => {}
        Some(position) if site.goal.rack_pins.contains_key(&partition) => seats.swap(0, position),
        Some(position) => seats[..=position].rotate_right(1),
    }
}
