//! Which replicas must be placed, which may move, and where each may go.
//!
//! This is the only place where a raise, a lowering, a drain, a heal and a rebalance differ. Each
//! partition that may change becomes a [`Part`] with one [`Slot`] for each replica that it ends with.

use super::site::Site;
use crate::{
    cluster::{BrokerIx, DiskIx, Partition, PartitionIx, RackIx, Replica, Seats, TopicIx},
    request::{DiskRole, Freedom, Pin},
};
use smallvec::SmallVec;
use std::{cmp::Reverse, ops::Range};

pub struct Demand {
    /// The largest first.
    pub parts: Vec<Part>,
    /// In the order of their parts.
    pub slots: Vec<Slot>,
    homes: Vec<Home>,
}

pub struct Part {
    pub partition: PartitionIx,
    pub topic: TopicIx,
    pub size: f64,
    /// Bytes written a second.
    pub writes: f64,
    slots: Range<u32>,
    homes: Range<u32>,
    /// It ends in at least this many racks.
    pub least_racks: u16,
    /// Whether a new broker must be in a rack that the partition lacks, where there is one.
    pub obeys_racks: bool,
    /// Whether replicas may move that don't have to.
    pub is_movable: bool,
}

/// A present replica of a part.
#[derive(Clone, Copy)]
pub struct Home {
    pub broker: BrokerIx,
    pub disk: DiskIx,
    pub size: f64,
    pub may_stay: bool,
    pub may_change_disk: bool,
}

impl Home {
    /// On this disk or on another.
    #[inline]
    pub fn may_keep_broker(&self) -> bool {
        self.may_stay || self.may_change_disk
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Slot {
    pub part: u32,
    pub scope: Scope,
    /// Where the search starts; `None` for a replica that must be copied somewhere.
    pub start: Option<DiskIx>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// It stays on its start.
    Fixed,
    /// Any present replica that may stay: a lowering chooses among them.
    Home,
    Disk(DiskIx),
    Broker(BrokerIx),
    Rack(RackIx),
    Anywhere,
}

type Draft = SmallVec<[(Scope, Option<DiskIx>); 4]>;

impl Scope {
    /// The one broker that the user's word leaves to it.
    pub fn only_broker(self, site: &Site) -> Option<BrokerIx> {
        match self {
            Self::Disk(disk) => Some(site.broker_of(disk)),
            Self::Broker(broker) => Some(broker),
            _ => None,
        }
    }
}

impl Part {
    pub fn slots(&self) -> Range<usize> {
        self.slots.start as usize..self.slots.end as usize
    }

    /// Whether it may be moved into more racks than it keeps.
    pub fn may_gain_racks(&self, site: &Site) -> bool {
        self.is_movable
            && usize::from(self.least_racks) < self.slots().len().min(site.open_racks.len())
            && !site.goal.rack_pins.contains_key(&self.partition)
    }
}

impl Demand {
    pub fn new(site: &Site) -> Self {
        let cluster = site.cluster;
        let changing = cluster
            .partition_ixs()
            .filter(|&partition| may_change(site, partition));
        let mut by_size: Vec<_> = changing
            .map(|p| (Reverse(cluster[p].size), scatter(p), p))
            .collect();
        by_size.sort_unstable();
        let partitions = by_size.iter().map(|&(_, _, partition)| partition);
        let factor = |p: PartitionIx| usize::from(site.goal.partitions[p.index()].factor);
        let mut demand = Self {
            parts: Vec::with_capacity(by_size.len()),
            slots: Vec::with_capacity(partitions.clone().map(factor).sum()),
            homes: Vec::with_capacity(partitions.map(|p| cluster[p].replicas.len()).sum()),
        };
        for (_, _, partition) in by_size {
            demand.add(site, partition);
        }
        demand
    }

    #[inline]
    pub fn part_of(&self, slot: usize) -> &Part {
        &self.parts[self.slots[slot].part as usize]
    }

    /// In replica order.
    #[inline]
    pub fn homes(&self, part: &Part) -> &[Home] {
        &self.homes[part.homes.start as usize..part.homes.end as usize]
    }

    /// The slots that have a choice to make or a copy to receive.
    pub fn open_slots(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.slots.len()).filter(|&slot| self.slots[slot].scope != Scope::Fixed)
    }

    /// The slots that need a copy whatever the plan.
    pub fn forced_slots(&self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..self.slots.len()).filter(|&slot| self.slots[slot].start.is_none())
    }

    pub fn forced_bytes(&self) -> f64 {
        self.forced_slots()
            .map(|slot| self.part_of(slot).size)
            .sum()
    }

    /// Whether a replica may leave a disk that could then receive another.
    pub fn frees_space(&self, site: &Site) -> bool {
        self.parts.iter().any(|part| {
            let is_fixed = |disk| {
                self.slots[part.slots()]
                    .iter()
                    .any(|slot| slot.scope == Scope::Fixed && slot.start == Some(disk))
            };
            self.homes(part)
                .iter()
                .any(|home| site.role(home.disk) == DiskRole::Open && !is_fixed(home.disk))
        })
    }

    fn add(&mut self, site: &Site, ix: PartitionIx) {
        let (partition, goal) = (&site.cluster[ix], site.goal);
        let factor = usize::from(goal.partitions[ix.index()].factor);
        let is_movable = is_movable(site, ix);
        let is_pinned = goal.pins.contains_key(&ix) || goal.rack_pins.contains_key(&ix);
        let mut staying: SmallVec<[&Replica; 4]> = partition
            .replicas
            .iter()
            .filter(|r| site.role(r.disk) != DiskRole::Vacate)
            .collect();
        let draft = if let Some(pins) = goal.pins.get(&ix) {
            pins.iter().map(|pin| pinned(&staying, pin)).collect()
        } else if let Some(racks) = goal.rack_pins.get(&ix) {
            in_racks(site, &staying, racks, is_movable)
        } else if staying.len() > factor {
            lowered(site, partition, &mut staying, factor, is_movable)
        } else {
            kept_and_filled(site, partition, factor, is_movable)
        };
        let (first_slot, first_home) = (self.slots.len() as u32, self.homes.len() as u32);
        let part = self.parts.len() as u32;
        self.slots.extend(
            draft
                .iter()
                .map(|&(scope, start)| Slot { part, scope, start }),
        );
        let can_name_log_dir = site.cluster.can_name_log_dir(ix);
        self.homes
            .extend(partition.replicas.iter().map(|replica| Home {
                broker: replica.broker,
                disk: replica.disk,
                size: replica.size as f64,
                may_stay: staying.iter().any(|own| own.broker == replica.broker),
                may_change_disk: can_name_log_dir && site.disks[replica.disk.index()].has_way_out,
            }));
        let starts: Seats = draft.iter().filter_map(|&(_, start)| start).collect();
        self.parts.push(Part {
            partition: ix,
            topic: partition.topic,
            size: partition.size as f64,
            writes: partition
                .traffic
                .map_or(0.0, |traffic| traffic.bytes_in as f64),
            slots: first_slot..self.slots.len() as u32,
            homes: first_home..self.homes.len() as u32,
            least_racks: if is_pinned {
                0
            } else {
                rack_count(site, &starts) as u16
            },
            obeys_racks: !is_pinned && !goal.relax_racks && !site.open_racks.is_empty(),
            is_movable,
        });
    }
}

/// Mixes partitions of equal size, so that one topic is not placed all at once.
pub fn scatter(partition: PartitionIx) -> u32 {
    partition.0.wrapping_mul(0x9E37_79B1)
}

pub fn rack_count(site: &Site, seats: &[DiskIx]) -> usize {
    let rack = |position: usize| site.rack_of(site.broker_of(seats[position]));
    let is_first =
        |&at: &usize| rack(at).is_some() && (0..at).all(|before| rack(before) != rack(at));
    (0..seats.len()).filter(is_first).count()
}

/// A lagging replica can stall a move, so its partition changes only where it must.
fn is_movable(site: &Site, partition: PartitionIx) -> bool {
    let lags = |replica: &Replica| {
        replica.in_sync == Some(false) && site.role(replica.disk) != DiskRole::Vacate
    };
    site.goal.partitions[partition.index()].freedom == Freedom::Movable
        && !site.cluster[partition].replicas.iter().any(lags)
}

fn may_change(site: &Site, partition: PartitionIx) -> bool {
    let (own, replicas) = (
        site.goal.partitions[partition.index()],
        &site.cluster[partition].replicas,
    );
    own.freedom != Freedom::Frozen
        && (is_movable(site, partition)
            || usize::from(own.factor) != replicas.len()
            || replicas
                .iter()
                .any(|replica| site.role(replica.disk) == DiskRole::Vacate)
            || site.goal.pins.contains_key(&partition)
            || site.goal.rack_pins.contains_key(&partition))
}

fn pinned(staying: &[&Replica], pin: &Pin) -> (Scope, Option<DiskIx>) {
    let present = staying
        .iter()
        .find(|replica| replica.broker == pin.broker)
        .map(|replica| replica.disk);
    match pin.disk {
        Some(disk) if present != Some(disk) => (Scope::Disk(disk), None),
        None if present.is_none() => (Scope::Broker(pin.broker), None),
        _ => (Scope::Fixed, present),
    }
}

/// A present replica in the right rack is reused, at another position if need be.
fn in_racks(site: &Site, staying: &[&Replica], racks: &[RackIx], is_movable: bool) -> Draft {
    let mut unused = staying.to_vec();
    unused.sort_by_key(|replica| replica.in_sync == Some(false));
    let slot = |&rack: &RackIx| {
        let found = unused
            .iter()
            .position(|replica| site.rack_of(replica.broker) == Some(rack));
        let start = found.map(|position| unused.remove(position).disk);
        (
            if start.is_some() && !is_movable {
                Scope::Fixed
            } else {
                Scope::Rack(rack)
            },
            start,
        )
    };
    racks.iter().map(slot).collect()
}

/// Keeps in-sync replicas before others, then the leaders, then as many racks as can be.
///
/// Removes from `staying` the replicas that must not be chosen.
fn lowered(
    site: &Site,
    partition: &Partition,
    staying: &mut SmallVec<[&Replica; 4]>,
    factor: usize,
    is_movable: bool,
) -> Draft {
    let lags = |replica: &Replica| replica.in_sync == Some(false);
    let leaders = [
        partition.replicas.first().map(|first| first.broker),
        partition.source(),
    ];
    let leads = |replica: &Replica| leaders.contains(&Some(replica.broker));
    let must_choose_lagging = staying.iter().filter(|replica| !lags(replica)).count() < factor;
    staying.retain(|replica| must_choose_lagging || !lags(replica));
    let is_certain = |replica: &Replica| leads(replica) || must_choose_lagging && !lags(replica);
    let mut draft = Draft::new();
    let mut kept = Seats::new();
    while kept.len() < factor {
        let rank = |replica: &&&Replica| {
            let mut with = kept.clone();
            with.push(replica.disk);
            (
                lags(replica),
                !is_certain(replica),
                Reverse(rack_count(site, &with)),
            )
        };
        let unused = staying
            .iter()
            .filter(|replica| !kept.contains(&replica.disk));
        let next = unused
            .min_by_key(rank)
            .expect("more replicas than the factor");
        let scope = match is_certain(next) {
            true => Scope::Fixed,
            false if is_movable => Scope::Anywhere,
            false => Scope::Home,
        };
        kept.push(next.disk);
        draft.push((scope, Some(next.disk)));
    }
    draft
}

/// Every replica that may stay keeps its position. Copies take the vacated positions, then the end.
fn kept_and_filled(site: &Site, partition: &Partition, factor: usize, is_movable: bool) -> Draft {
    let leaves = |replica: &Replica| site.role(replica.disk) == DiskRole::Vacate;
    let mut copies = factor
        - partition
            .replicas
            .iter()
            .filter(|replica| !leaves(replica))
            .count();
    let mut draft = Draft::new();
    for replica in &partition.replicas {
        if !leaves(replica) {
            draft.push((
                if is_movable {
                    Scope::Anywhere
                } else {
                    Scope::Fixed
                },
                Some(replica.disk),
            ));
        } else if copies > 0 {
            copies -= 1;
            let is_free = |&&heir: &&BrokerIx| {
                partition.replica_on(heir).is_none()
                    && !draft.contains(&(Scope::Broker(heir), None))
            };
            let successor = site.goal.successors.get(&replica.broker).filter(is_free);
            draft.push((
                successor.map_or(Scope::Anywhere, |&heir| Scope::Broker(heir)),
                None,
            ));
        }
    }
    draft.extend((0..copies).map(|_| (Scope::Anywhere, None)));
    draft
}
