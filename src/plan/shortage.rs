//! Proofs that no plan exists: something is short even if all that could be freed were freed.

use super::{
    demand::Part,
    layout::Layout,
    pour::{Groups, quotas},
    vacancy::Vacancy,
};
use crate::cluster::{BrokerIx, DiskIx, PartitionIx, RackIx};

/// How many of the largest copies are tried on every disk.
const LARGEST: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum Shortage {
    /// The rules leave these partitions no broker.
    Brokers(Vec<PartitionIx>),
    /// The forced copies are more than `--max-move`.
    Budget { needed: u64 },
    /// One copy fits on no disk that may take it; `room` is the most that any of them has.
    Single {
        partition: PartitionIx,
        room: u64,
        rack: Option<RackIx>,
    },
    /// Bytes: in one rack, or in the whole cluster.
    Room {
        needed: u64,
        room: u64,
        rack: Option<RackIx>,
    },
    /// Replicas, under `--max-replicas`.
    Places {
        needed: u64,
        room: u64,
        rack: Option<RackIx>,
    },
}

impl Shortage {
    pub fn rack(&self) -> Option<RackIx> {
        match *self {
            Self::Single { rack, .. } | Self::Room { rack, .. } | Self::Places { rack, .. } => rack,
            Self::Brokers(_) | Self::Budget { .. } => None,
        }
    }
}

/// `base` has only its fixed slots filled.
pub fn find(base: &Layout) -> Vec<Shortage> {
    let (site, demand) = (base.site, base.demand);
    if demand.forced_slots().next().is_none() {
        return Vec::new();
    }
    let homeless: Vec<_> = demand
        .parts
        .iter()
        .filter(|part| lacks_brokers(base, part))
        .map(|part| part.partition)
        .collect();
    if !homeless.is_empty() {
        return vec![Shortage::Brokers(homeless)];
    }
    let needed = demand.forced_bytes() as u64;
    if site.goal.max_move.is_some_and(|budget| budget < needed) {
        return vec![Shortage::Budget { needed }];
    }
    let bytes = |broker: BrokerIx| {
        site.brokers[broker.index()]
            .open_disks
            .iter()
            .map(|&disk| room(base, disk).max(0.0))
            .sum()
    };
    let mut shortages: Vec<_> = short_groups(base, |part| part.size, bytes)
        .map(|(needed, room, rack)| Shortage::Room { needed, room, rack })
        .collect();
    if let Some(most) = site.goal.max_replicas {
        let places = |broker: BrokerIx| {
            most.saturating_sub(base.brokers[broker.index()].replicas)
                .into()
        };
        shortages.extend(
            short_groups(base, |_| 1.0, places).map(|(needed, room, rack)| Shortage::Places {
                needed,
                room,
                rack,
            }),
        );
    }
    if shortages.is_empty() {
        shortages.extend(
            demand
                .forced_slots()
                .take(LARGEST)
                .find_map(|slot| too_large(base, slot)),
        );
    }
    shortages
}

/// Negative for a disk above the ceiling.
pub fn room(base: &Layout, disk: DiskIx) -> f64 {
    base.site.disks[disk.index()].limit - base.disks[disk.index()].used
}

fn lacks_brokers(base: &Layout, part: &Part) -> bool {
    let (site, homes) = (base.site, base.demand.homes(part));
    let is_open = |broker: BrokerIx| !site.brokers[broker.index()].open_disks.is_empty();
    let mut brokers = site.open_brokers.len();
    for home in homes {
        brokers = brokers + usize::from(home.may_keep_broker()) - usize::from(is_open(home.broker));
    }
    let is_shut_out = |slot: usize| {
        base.demand.slots[slot].start.is_none()
            && Vacancy::new(base, slot).all_seats().next().is_none()
    };
    let is_pinned = !part.obeys_racks && site.goal.rack_pins.contains_key(&part.partition);
    brokers < part.slots().len() || is_pinned && part.slots().any(is_shut_out)
}

fn too_large(base: &Layout, slot: usize) -> Option<Shortage> {
    let vacancy = Vacancy::new(base, slot);
    let rooms = vacancy.all_seats().map(|seat| {
        if seat.is_copy {
            room(base, seat.disk)
        } else {
            f64::INFINITY
        }
    });
    let room = rooms
        .reduce(f64::max)
        .filter(|&room| room < vacancy.part.size)?;
    let mut racks = vacancy
        .all_seats()
        .map(|seat| base.site.rack_of(seat.broker));
    let rack = racks
        .next()
        .flatten()
        .filter(|&first| racks.all(|rack| rack == Some(first)));
    Some(Shortage::Single {
        partition: vacancy.part.partition,
        room: room.max(0.0) as u64,
        rack,
    })
}

/// What is needed and what room there is, for each rack that is short, or else for the cluster.
fn short_groups(
    base: &Layout,
    amount: impl Fn(&Part) -> f64,
    room_of: impl Fn(BrokerIx) -> f64,
) -> impl Iterator<Item = (u64, u64, Option<RackIx>)> {
    let site = base.site;
    let quotas = quotas(base, |slot| base.demand.slots[slot].start.is_none(), amount);
    let mut rooms = vec![0.0; quotas.each.len()];
    for &broker in &site.open_brokers {
        rooms[Groups(site).of(broker)] += room_of(broker);
    }
    let racks = site.open_racks.iter().map(|&rack| {
        (
            quotas.each[rack.index()].least,
            rooms[rack.index()],
            Some(rack),
        )
    });
    // Past 2^53 the sums are rounded, and a proof must not rest on that.
    let is_short = |&(needed, room, _): &(f64, f64, _)| needed * (1.0 - 1e-13) > room;
    let mut short: Vec<_> = racks.filter(is_short).collect();
    if short.is_empty() {
        let usable = rooms
            .iter()
            .zip(&quotas.each)
            .map(|(room, quota)| quota.most.min(*room))
            .sum();
        short.extend(Some((quotas.total, usable, None)).filter(is_short));
    }
    short
        .into_iter()
        .map(|(needed, room, rack)| (needed as u64, room as u64, rack))
}
