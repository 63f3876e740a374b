//! Rack spread. Where the user chose the place, a loss is a warning; where the planner did, a fault.

use super::{
    Findings, Rule, Status,
    change::{View, open_brokers},
    intent::is_behind,
};
use crate::{
    cluster::{BrokerIx, Cluster, RackIx},
    message::Message,
    msg,
    request::{Freedom, Goal},
};
use smallvec::SmallVec;

type Racks = SmallVec<[RackIx; 4]>;

/// `counts` holds the replicas that each broker ends with.
pub(super) fn check<'a>(
    rule: Rule,
    cluster: &Cluster,
    goal: &Goal,
    views: impl Iterator<Item = View<'a>>,
    counts: &[usize],
    findings: &mut Findings,
) {
    if cluster.racks.is_empty() {
        return findings.skip(rule, || msg!("check-no-racks"));
    }
    let open = open_racks(cluster, goal, counts);
    for view in views {
        if let Some(broker) = view.new_brokers().find(|&b| cluster[b].rack.is_none()) {
            findings.skip(rule, || msg!("check-no-rack-of", broker = view.id(broker)));
        }
        let racks = distinct_racks(cluster, view.brokers());
        if racks.len() == view.to.len() {
            continue;
        }
        let fault = avoidable_duplicate(view, &racks, &open).or_else(|| lost_rack(view, &racks));
        if let Some(fault) = fault {
            findings.note(rule, severity(view), || fault);
        }
    }
}

fn severity(view: View) -> Status {
    let mut before = view.before.replicas.iter();
    let replaced = before.any(|replica| view.goal.successors.contains_key(&replica.broker));
    if view.goal.relax_racks || view.is_pinned() || replaced {
        Status::Warn
    } else {
        Status::Fail
    }
}

/// The racks with a broker that could take one more replica.
fn open_racks(cluster: &Cluster, goal: &Goal, counts: &[usize]) -> Racks {
    let open = open_brokers(cluster, goal);
    let has_room = |count: usize| goal.max_replicas.is_none_or(|most| count < most as usize);
    let eligible = |broker: &BrokerIx| open[broker.index()] && has_room(counts[broker.index()]);
    distinct_racks(cluster, cluster.broker_ixs().filter(eligible))
}

fn distinct_racks(cluster: &Cluster, brokers: impl Iterator<Item = BrokerIx>) -> Racks {
    let mut racks: Racks = brokers.filter_map(|broker| cluster[broker].rack).collect();
    racks.sort_unstable();
    racks.dedup();
    racks
}

fn shares_rack(view: View, broker: BrokerIx) -> bool {
    let rack = |broker: BrokerIx| view.cluster[broker].rack;
    let mut others = view.brokers().filter(|&other| other != broker);
    rack(broker).is_some() && others.any(|other| rack(other) == rack(broker))
}

/// A new replica shares a rack, although it could have gone to one that the partition lacks.
fn avoidable_duplicate(view: View, racks: &[RackIx], open: &[RackIx]) -> Option<Message> {
    let broker = view.new_brokers().find(|&own| shares_rack(view, own))?;
    let &lacking = open.iter().find(|rack| !racks.contains(rack))?;
    let (broker, rack) = (view.id(broker), &view.cluster[lacking]);
    Some(msg!(
        "check-rack-shared",
        partition = view.name(),
        broker = broker,
        rack = rack
    ))
}

/// The partition leaves a rack that it could have kept.
fn lost_rack(view: View, racks: &[RackIx]) -> Option<Message> {
    let cluster = view.cluster;
    let mut lost = view.given_up().filter_map(|replica| {
        let rack = cluster[replica.broker].rack?;
        (!racks.contains(&rack)).then_some((replica, rack))
    });
    let (_, rack) = if view.is_lowered() {
        // In-sync replicas and the leader come before racks.
        lost.find(|(gone, _)| {
            view.kept().any(|kept| {
                shares_rack(view, kept.broker)
                    && !view.leads(kept)
                    && (is_behind(kept) || !is_behind(gone))
            })
        })?
    } else {
        let staying = view.before.replicas.iter().filter(|r| !view.must_leave(r));
        let before = distinct_racks(cluster, staying.map(|replica| replica.broker));
        let chosen = view.freedom() == Freedom::Movable || view.is_pinned();
        lost.next()
            .filter(|_| chosen && racks.len() < before.len())?
    };
    Some(msg!(
        "check-rack-lost",
        partition = view.name(),
        rack = &cluster[rack]
    ))
}
