//! Reseat's own plan for the brokers and factors that the audited files end with.

use crate::{
    cluster::{BrokerIx, Cluster, DiskIx, TopicIx},
    message::Message,
    msg,
    output::{
        Layout,
        charts::Figures,
        review::{Tally, Verdict},
    },
    pipeline::{self, Loaded},
    plan::Move,
    request::{Place, Request},
};
use std::collections::{BTreeMap, BTreeSet};

/// With more topics than this in the files, Reseat may balance all.
const MOST_NAMED_TOPICS: usize = 500;

/// The request without the changes that it asks for.
pub fn limits(request: &Request) -> Request {
    Request {
        disk_threshold: request.disk_threshold,
        tolerance: request.tolerance,
        relax_racks: request.relax_racks,
        broker_edits: request.broker_edits.clone(),
        lang: request.lang,
        ..Request::default()
    }
}

/// Infers the purpose of the moves: new factors and emptied brokers or, failing those, balance.
pub fn request(cluster: &Cluster, limits: Request, moves: &[Move]) -> Option<Request> {
    let topics: BTreeSet<_> = moves.iter().map(|m| cluster[m.partition].topic).collect();
    topics.first()?;
    let (before, after) = holders(cluster, moves, |_| true);
    let emptied = before.difference(&after).copied();
    let (dead, drained): (Vec<_>, Vec<_>) = emptied.partition(|&broker| cluster[broker].dead);
    let place = |broker: BrokerIx| Place {
        broker: cluster[broker].id,
        path: None,
    };
    let (_, targets) = holders(cluster, moves, |topic| topics.contains(&topic));
    let targets = targets.into_iter().filter(|&broker| !cluster[broker].dead);
    let mut request = Request {
        topic_replica_counts: factors(cluster, moves),
        allow_lower: moves
            .iter()
            .any(|m| m.to.len() < cluster[m.partition].replicas.len()),
        heal: !dead.is_empty(),
        drain: drained.into_iter().map(place).collect(),
        brokers: targets.map(|broker| cluster[broker].id).collect(),
        ..limits
    };
    if request.topic_replica_counts.is_empty() && request.drain.is_empty() && !request.heal {
        request.rebalance = Tally::of(cluster, moves).copies > 0;
        request.balance_leaders = !request.rebalance;
        request.topics = pattern(cluster, &topics);
    }
    Some(request)
}

type Brokers = BTreeSet<BrokerIx>;

/// The brokers with a replica of these topics, before and after the moves.
fn holders(
    cluster: &Cluster,
    moves: &[Move],
    wanted: impl Fn(TopicIx) -> bool,
) -> (Brokers, Brokers) {
    let moved: BTreeMap<_, _> = moves.iter().map(|m| (m.partition, &m.to)).collect();
    let (mut before, mut after) = (Brokers::new(), Brokers::new());
    for ix in cluster
        .partition_ixs()
        .filter(|&ix| wanted(cluster[ix].topic))
    {
        let seats = cluster[ix].seats();
        let broker = |&disk: &DiskIx| cluster[disk].broker;
        before.extend(seats.iter().map(broker));
        after.extend(moved.get(&ix).copied().unwrap_or(&seats).iter().map(broker));
    }
    (before, after)
}

fn factors(cluster: &Cluster, moves: &[Move]) -> BTreeMap<String, u16> {
    let changed = moves
        .iter()
        .filter(|m| m.to.len() != cluster[m.partition].replicas.len());
    let name = |change: &Move| cluster[cluster[change.partition].topic].name.clone();
    changed
        .map(|change| (name(change), change.to.len() as u16))
        .collect()
}

fn pattern(cluster: &Cluster, topics: &BTreeSet<TopicIx>) -> Option<String> {
    let names = topics
        .iter()
        .map(|&topic| regex_lite::escape(&cluster[topic].name));
    (topics.len() < cluster.topics.len() && topics.len() <= MOST_NAMED_TOPICS)
        .then(|| names.collect::<Vec<_>>().join("|"))
}

/// Time is left out, as it depends on a throttle that the files don't state.
pub fn comparable(layout: &Layout) -> Figures {
    Figures {
        seconds: None,
        ..Figures::of(layout)
    }
}

pub fn plan(loaded: &Loaded, request: Option<&Request>) -> Result<Figures, Message> {
    let request = request.ok_or(msg!("audit-changes-nothing"))?;
    let mut review = pipeline::run(loaded, request, &mut |_| ()).review();
    match review.verdict {
        Verdict::Passed(_) => {
            review.layout.mark_emptied();
            Ok(comparable(&review.layout))
        }
        Verdict::Blocked(blocked) => Err(blocked.message),
        Verdict::Failed(failure) => Err(failure.message),
    }
}
