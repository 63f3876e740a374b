//! Explains why there is no plan: what is short, and by how much.

use super::{
    Blocked,
    advice::{Overflow, advise},
    demand::Demand,
    layout::{Layout, Space},
    place::base,
    search::search,
    shortage::Shortage,
    site::Site,
    solve::Unsolved,
    targets::Targets,
    vacancy::Vacancy,
};
use crate::{
    cluster::{Cluster, DiskIx, RackIx},
    failure::Reason,
    message::{Field, Message},
    msg,
    request::{Goal, Request},
};

pub fn explain(cluster: &Cluster, request: &Request, goal: &Goal, unsolved: Unsolved) -> Blocked {
    let (shortages, proven) = match unsolved {
        Unsolved::Short(shortages) => (shortages, true),
        Unsolved::NotFound { is_proven } => (Vec::new(), is_proven),
    };
    let site = Site::new(cluster, goal);
    let demand = Demand::new(&site);
    let start = base(&site, &demand, Space::OneWave);
    let targets = Targets::new(&start);
    let mut nearest = search(start, &targets);
    let overflows = cluster.disk_ixs().map(|disk| Overflow {
        disk,
        bytes: nearest.excess(disk).ceil() as u64,
    });
    let mut overflows: Vec<_> = overflows.filter(|overflow| overflow.bytes > 0).collect();
    if nearest.at.contains(&None) {
        overflows.clear();
    }
    let unplaced = lift_what_does_not_fit(&mut nearest);
    let mut blockers: Vec<_> = shortages
        .iter()
        .map(|shortage| describe(&site, shortage))
        .collect();
    if blockers.is_empty() {
        let mut partitions: Vec<_> = unplaced
            .iter()
            .map(|&slot| demand.part_of(slot).partition)
            .collect();
        partitions.sort_unstable();
        partitions.dedup();
        let short = Field::Bytes(overflows.iter().map(|overflow| overflow.bytes).sum());
        blockers.push(msg!(
            "plan-no-fit",
            partitions = Field::list(cluster.partition_names(&partitions)),
            short = short,
            ceiling = goal.ceiling
        ));
    }
    let replicas = unplaced.len().max(1);
    Blocked {
        reason: reason(&nearest, &unplaced, &shortages),
        proven,
        replicas,
        message: if proven {
            msg!("plan-impossible", replicas = replicas)
        } else {
            msg!("plan-not-found", replicas = replicas)
        },
        blockers,
        advice: advise(cluster, request, &shortages, &overflows, targets.least_peak),
    }
}

/// Empties slots, the smallest first, until the rest is within the limits. Gives every empty slot.
fn lift_what_does_not_fit(layout: &mut Layout) -> Vec<usize> {
    let demand = layout.demand;
    let forced: Vec<_> = demand.forced_slots().collect();
    for &slot in forced.iter().rev() {
        let is_over = |disk| {
            layout.excess(disk) > 0.0
                || layout.surplus(layout.site.broker_of(disk)) > 0
                || layout.copied > layout.site.budget
        };
        if layout.at[slot].is_some_and(is_over) {
            layout.lift(slot);
        }
    }
    let fits = |layout: &Layout, slot| {
        Vacancy::new(layout, slot)
            .all_seats()
            .take(64)
            .find(|seat| layout.fits(seat))
    };
    for &slot in &forced {
        if layout.at[slot].is_none()
            && let Some(seat) = fits(layout, slot)
        {
            layout.put(slot, seat.disk);
        }
    }
    forced
        .into_iter()
        .filter(|&slot| layout.at[slot].is_none())
        .collect()
}

/// Too little room wins where no disk has any for what is left.
fn reason(layout: &Layout, unplaced: &[usize], shortages: &[Shortage]) -> Reason {
    let (site, demand) = (layout.site, layout.demand);
    let has_room = |disk: DiskIx, slot: usize| {
        layout.disks[disk.index()].peak + demand.part_of(slot).size
            <= site.disks[disk.index()].limit
    };
    let holder_has_room = |&slot: &usize| {
        let holders = layout.at[demand.part_of(slot).slots()]
            .iter()
            .flatten()
            .map(|&disk| site.broker_of(disk));
        holders
            .flat_map(|broker| &site.brokers[broker.index()].open_disks)
            .any(|&disk| has_room(disk, slot))
    };
    let is_all_full = site
        .open_disks()
        .all(|disk| unplaced.last().is_some_and(|&slot| !has_room(disk, slot)));
    match shortages.first() {
        Some(Shortage::Brokers(_) | Shortage::Places { .. })
            if !is_all_full || site.open_brokers.is_empty() =>
        {
            Reason::NoOtherBroker
        }
        Some(Shortage::Budget { .. }) => Reason::L3Blocked,
        _ if !unplaced.is_empty() && unplaced.iter().all(holder_has_room) => Reason::NoOtherBroker,
        _ => Reason::L3Blocked,
    }
}

fn describe(site: &Site, shortage: &Shortage) -> Message {
    let (cluster, goal, bytes) = (site.cluster, site.goal, Field::Bytes);
    let place = |rack: Option<RackIx>| match rack {
        Some(rack) => msg!("plan-in-rack", rack = &cluster[rack]),
        None => msg!("plan-in-cluster"),
    };
    match *shortage {
        Shortage::Brokers(ref all) => {
            let factor = all
                .iter()
                .map(|partition| goal.partitions[partition.index()].factor)
                .max()
                .unwrap_or(0);
            let mut partitions = all.clone();
            partitions.sort_unstable();
            msg!(
                "plan-short-of-brokers",
                count = all.len(),
                partitions = Field::list(cluster.partition_names(&partitions)),
                factor = factor,
                brokers = site.open_brokers.len()
            )
        }
        Shortage::Budget { needed } => msg!(
            "plan-short-of-budget",
            needed = bytes(needed),
            budget = bytes(goal.max_move.unwrap_or(0))
        ),
        Shortage::Single {
            partition,
            room,
            rack,
        } => {
            let size = cluster[partition].size;
            msg!(
                "plan-too-large",
                partition = cluster.partition_name(partition),
                needed = bytes(size),
                room = bytes(room),
                short = bytes(size - room),
                place = place(rack),
                ceiling = goal.ceiling
            )
        }
        Shortage::Room { needed, room, rack } => msg!(
            "plan-short-of-room",
            needed = bytes(needed),
            room = bytes(room),
            short = bytes(needed - room),
            place = place(rack),
            ceiling = goal.ceiling
        ),
        Shortage::Places { needed, room, rack } => msg!(
            "plan-short-of-places",
            needed = Field::Count(needed),
            room = Field::Count(room),
            place = place(rack)
        ),
    }
}
