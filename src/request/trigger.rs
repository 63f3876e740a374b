//! `--auto`: decides from one or two snapshots whether to plan at all.

use super::{Goal, Request};
use crate::{
    cluster::{BrokerIx, Cluster, DiskIx, Hold},
    failure::Failure,
    message::{Field, Message},
    msg,
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Trigger {
    /// A broker that may receive replicas has none.
    EmptyBroker,
    /// That, or anything that a rebalance would mend.
    UnevenLoad,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Triggered {
    /// What to plan. Where no trigger holds, it asks for no change.
    pub request: Request,
    /// Why, if the request has a trigger.
    pub message: Option<Message>,
}

/// Turns `request.auto` into a rebalance, a heal, or nothing.
///
/// Nothing moves while a broker or disk is lost but not yet for the grace period, as `earlier`
/// shows, so a rolling restart moves nothing.
pub fn triggered(
    now: &Cluster,
    earlier: Option<&Cluster>,
    request: &Request,
) -> Result<Triggered, Failure> {
    let Some(trigger) = request.auto else {
        return Ok(Triggered {
            request: request.clone(),
            message: None,
        });
    };
    let act = |message, heal, rebalance| {
        let request = Request {
            heal,
            rebalance,
            ..request.clone()
        };
        Ok(Triggered {
            request,
            message: Some(message),
        })
    };
    let wait = |message| {
        let Request {
            auto,
            disk_threshold,
            lang,
            ..
        } = *request;
        let request = Request {
            auto,
            disk_threshold,
            lang,
            ..Request::default()
        };
        Ok(Triggered {
            request,
            message: Some(message),
        })
    };
    let mut held = vec![0; now.disks.len()];
    for replica in now
        .partitions
        .iter()
        .flat_map(|partition| &partition.replicas)
    {
        held[replica.disk.index()] += 1;
    }
    let lost = now
        .disk_ixs()
        .filter(|&disk| now.is_lost(disk) && held[disk.index()] > 0);
    let (overdue, recent): (Vec<_>, Vec<_>) = lost.partition(|&disk| {
        earlier.is_some_and(|earlier| was_lost_for(now, earlier, disk, request.grace_seconds))
    });
    let names = |disks: Vec<DiskIx>| Field::list(disks.into_iter().map(|disk| now.disk_name(disk)));
    let grace = Field::Seconds(request.grace_seconds);
    if !recent.is_empty() {
        return wait(msg!(
            "auto-within-grace",
            disks = names(recent),
            grace = grace
        ));
    }
    if now
        .partitions
        .iter()
        .any(|partition| partition.hold == Some(Hold::Moving))
    {
        return wait(msg!("auto-moving"));
    }
    if !overdue.is_empty() {
        return act(
            msg!("auto-heal", disks = names(overdue), grace = grace),
            true,
            false,
        );
    }
    if now
        .partitions
        .iter()
        .flat_map(|p| &p.replicas)
        .any(|r| r.in_sync == Some(false))
    {
        return wait(msg!("auto-catching-up"));
    }
    let limits = Request {
        brokers: request.brokers.clone(),
        cordon: request.cordon.clone(),
        auto: request.auto,
        ..Request::default()
    };
    let goal = Goal::new(now, &limits)?;
    let is_empty = |&broker: &BrokerIx| {
        goal.is_open(now, broker) && now.disks_of(broker).all(|disk| held[disk.index()] == 0)
    };
    let empty: Vec<_> = now
        .broker_ixs()
        .filter(is_empty)
        .map(|broker| now[broker].id)
        .collect();
    if !empty.is_empty() {
        return act(
            msg!("auto-empty-brokers", brokers = Field::list(empty)),
            false,
            true,
        );
    }
    match trigger {
        Trigger::EmptyBroker => wait(msg!("auto-no-empty-broker")),
        // A rebalance changes nothing on a cluster that is as even as it can get.
        Trigger::UnevenLoad => act(
            msg!("auto-uneven-load", tolerance = request.tolerance),
            false,
            true,
        ),
    }
}

fn was_lost_for(now: &Cluster, earlier: &Cluster, disk: DiskIx, grace: u64) -> bool {
    let elapsed = now
        .taken_at
        .zip(earlier.taken_at)
        .and_then(|(now, then)| now.checked_sub(then));
    let was_lost = earlier
        .broker_by_id(now.broker_of(disk).id)
        .is_some_and(|broker| {
            let is_same = |old: &DiskIx| earlier[*old].path == now[disk].path;
            earlier[broker].dead
                || !now.broker_of(disk).dead
                    && earlier
                        .disks_of(broker)
                        .filter(is_same)
                        .any(|old| earlier.is_lost(old))
        });
    was_lost && elapsed.is_some_and(|elapsed| elapsed > grace)
}
