//! A plan does what was asked, and nothing else.

use super::{Findings, Rule, change::View};
use crate::{cluster::Replica, msg, request::Freedom};

/// The user's own replica lists, racks and successors.
pub(super) fn pins(view: View, findings: &mut Findings) {
    let View { cluster, goal, .. } = view;
    let follows = if let Some(pins) = goal.pins.get(&view.ix) {
        pins.len() == view.to.len()
            && pins.iter().zip(view.to).all(|(pin, &disk)| {
                pin.broker == cluster[disk].broker && pin.disk.is_none_or(|own| own == disk)
            })
    } else if let Some(racks) = goal.rack_pins.get(&view.ix) {
        let own = view.brokers().map(|broker| cluster[broker].rack);
        own.eq(racks.iter().map(|&rack| Some(rack)))
    } else {
        let replicas = view.before.replicas.iter();
        let mut successors = replicas.filter_map(|replica| goal.successors.get(&replica.broker));
        // One that has the partition already takes nothing over, and a rebalance may move it on.
        let holds =
            |successor| view.before.replica_on(successor).is_some() || view.ends_on(successor);
        view.is_lowered() || successors.all(|&successor| holds(successor))
    };
    if !follows {
        findings.fail(Rule::Pins, || {
            msg!("check-pin-ignored", partition = view.name())
        });
    }
}

/// Nothing is dropped, and no preferred leader changes, unless the request forces or allows it.
pub(super) fn only_with_cause(view: View, findings: &mut Findings) {
    let freedom = view.freedom();
    if freedom == Freedom::Frozen {
        return findings.fail(Rule::Frozen, || {
            msg!("check-frozen-changed", partition = view.name())
        });
    }
    if view.is_pinned() {
        return;
    }
    if let Some(replica) = needless_drop(view).filter(|_| freedom < Freedom::Movable) {
        findings.fail(Rule::Drops, || {
            let disk = view.cluster.disk_name(replica.disk);
            msg!("check-needless-drop", partition = view.name(), disk = disk)
        });
    }
    let Some(first) = view.before.replicas.first() else {
        return;
    };
    let forced = view.must_leave(first) && !view.ends_on(first.broker)
        || view.is_lowered() && is_behind(first);
    if view.brokers().next() != Some(first.broker) && freedom < Freedom::Reorder && !forced {
        findings.fail(Rule::Leaders, || {
            msg!(
                "check-needless-leader",
                partition = view.name(),
                broker = view.id(first.broker)
            )
        });
    }
}

fn needless_drop<'a>(view: View<'a>) -> Option<&'a Replica> {
    let may_stay = |replica: &&Replica| !view.must_leave(replica);
    let staying = view.before.replicas.iter().filter(may_stay).count();
    let factor = view.goal.partitions[view.ix.index()].factor;
    let surplus = staying.saturating_sub(factor.into());
    view.leaving().filter(may_stay).nth(surplus)
}

/// A lowering keeps the in-sync replicas, and stops at `min.insync.replicas`.
pub(super) fn in_sync(view: View, findings: &mut Findings) {
    if !view.is_lowered() {
        return;
    }
    let minimum = view.cluster[view.before.topic].min_insync_replicas();
    let unknown = |replica: &Replica| replica.in_sync.is_none();
    if minimum.is_none() || view.before.replicas.iter().any(unknown) {
        findings.skip(Rule::InSync, || msg!("check-no-isr"));
    }
    let least = usize::from(minimum.unwrap_or(1));
    if view.to.len() < least {
        return findings.fail(Rule::InSync, || {
            msg!(
                "check-below-min-isr",
                partition = view.name(),
                count = view.to.len(),
                least = least
            )
        });
    }
    let Some(lost) = view.given_up().find(|r| r.in_sync == Some(true)) else {
        return;
    };
    let mut behind = view.kept().filter(|replica| is_behind(replica));
    let too_few = view.to.len() - view.kept().filter(|r| is_behind(r)).count() < least;
    if let Some(kept) = behind.find(|replica| too_few || !view.leads(replica)) {
        let message = || {
            let (lost, kept) = (view.id(lost.broker), view.id(kept.broker));
            msg!(
                "check-drops-in-sync",
                partition = view.name(),
                lost = lost,
                kept = kept
            )
        };
        if view.is_pinned() && !too_few {
            findings.warn(Rule::InSync, message);
        } else {
            findings.fail(Rule::InSync, message);
        }
    }
}

pub(super) fn is_behind(replica: &Replica) -> bool {
    replica.in_sync == Some(false)
}
