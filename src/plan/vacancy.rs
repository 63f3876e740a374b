//! The hard rules for filling one empty slot, given where the part's other slots are.
//!
//! 1. A partition's brokers are distinct.
//! 2. A copy goes to an open disk within the slot's scope.
//! 3. A new broker shares no rack with another replica while an open rack is missing.
//! 4. A partition never ends in fewer racks than it keeps.
//!
//! The ceiling and `--max-replicas` are limits of the whole [`Layout`].

use super::{
    demand::{Home, Part, Scope},
    layout::{Layout, Seat},
    site::Site,
};
use crate::cluster::{BrokerIx, DiskIx, RackIx};
use smallvec::SmallVec;

pub struct Vacancy<'a> {
    site: &'a Site<'a>,
    pub part: &'a Part,
    pub homes: &'a [Home],
    scope: Scope,
    others: SmallVec<[Other; 4]>,
    /// Other slots that are still empty.
    empty: usize,
    racks: usize,
    missing_racks: usize,
    has_new_duplicate: bool,
}

#[derive(Clone, Copy)]
struct Other {
    broker: BrokerIx,
    rack: Option<RackIx>,
    /// Whether the planner brought this broker in.
    is_chosen: bool,
}

/// A broker that the rules allow.
#[derive(Clone, Copy)]
pub struct Host<'a> {
    pub broker: BrokerIx,
    pub home: Option<&'a Home>,
    pub adds_rack: bool,
}

impl<'a> Vacancy<'a> {
    #[inline]
    pub fn new(layout: &Layout<'a>, slot: usize) -> Self {
        let (site, demand) = (layout.site, layout.demand);
        let part = demand.part_of(slot);
        let mut vacancy = Self {
            site,
            part,
            homes: demand.homes(part),
            scope: demand.slots[slot].scope,
            others: SmallVec::new(),
            empty: 0,
            racks: 0,
            missing_racks: site.open_racks.len(),
            has_new_duplicate: false,
        };
        for other in part.slots().filter(|&other| other != slot) {
            match (layout.at[other], demand.slots[other].scope) {
                (Some(disk), scope) => vacancy.join(site.broker_of(disk), scope),
                (None, scope @ Scope::Broker(broker)) => vacancy.join(broker, scope),
                (None, _) => vacancy.empty += 1,
            }
        }
        vacancy
    }

    #[inline]
    fn join(&mut self, broker: BrokerIx, scope: Scope) {
        let other = self.other(broker, scope);
        let (is_shared, is_new_duplicate) = self.sharing(other);
        self.has_new_duplicate |= is_new_duplicate;
        self.racks += usize::from(!is_shared);
        self.missing_racks -= usize::from(self.fills_missing_rack(other, is_shared));
        self.others.push(other);
    }

    #[inline]
    fn other(&self, broker: BrokerIx, scope: Scope) -> Other {
        let is_chosen = scope == Scope::Anywhere && self.home_on(broker).is_none();
        Other {
            broker,
            rack: self.site.rack_of(broker),
            is_chosen,
        }
    }

    #[inline]
    pub fn home_on(&self, broker: BrokerIx) -> Option<&'a Home> {
        self.homes.iter().find(|home| home.broker == broker)
    }

    /// Whether it adds no rack, and whether that is the planner's doing.
    #[inline]
    fn sharing(&self, new: Other) -> (bool, bool) {
        if new.rack.is_none() {
            return (true, new.is_chosen);
        }
        let same_rack = self.others.iter().filter(|other| other.rack == new.rack);
        same_rack.fold((false, false), |(_, by_choice), other| {
            (true, by_choice || other.is_chosen || new.is_chosen)
        })
    }

    #[inline]
    fn fills_missing_rack(&self, new: Other, is_shared: bool) -> bool {
        !is_shared && new.rack.is_some_and(|rack| self.site.is_open_rack(rack))
    }

    /// Whether the preferred leader goes unless this slot keeps it, although it could stay.
    #[inline]
    pub fn is_leaderless(&self) -> bool {
        self.homes.first().is_some_and(|leader| {
            leader.may_keep_broker()
                && self
                    .others
                    .iter()
                    .all(|other| other.broker != leader.broker)
        })
    }

    #[inline]
    pub fn lacks_racks(&self) -> bool {
        self.missing_racks > 0
    }

    /// The brokers worth trying besides the part's homes.
    #[inline]
    pub fn pool(&self) -> &'a [BrokerIx] {
        let site = self.site;
        let only = |broker: BrokerIx| {
            site.open_brokers
                .binary_search(&broker)
                .map_or(&[][..], |at| &site.open_brokers[at..=at])
        };
        match self.scope {
            Scope::Fixed | Scope::Home => &[],
            Scope::Disk(disk) => only(site.broker_of(disk)),
            Scope::Broker(broker) => only(broker),
            Scope::Rack(rack) => &site.open_in_rack[rack.index()],
            Scope::Anywhere
                if self.part.obeys_racks && self.empty == 0 && self.missing_racks == 1 =>
            {
                let is_missing =
                    |&&rack: &&RackIx| self.others.iter().all(|other| other.rack != Some(rack));
                site.open_racks
                    .iter()
                    .find(is_missing)
                    .map_or(&[], |rack| &site.open_in_rack[rack.index()])
            }
            Scope::Anywhere => &site.open_brokers,
        }
    }

    #[inline]
    pub fn host(&self, broker: BrokerIx) -> Option<Host<'a>> {
        if self.others.iter().any(|other| other.broker == broker) {
            return None;
        }
        let home = self.home_on(broker);
        let new = Other {
            broker,
            rack: self.site.rack_of(broker),
            is_chosen: self.scope == Scope::Anywhere && home.is_none(),
        };
        let is_in_scope = match self.scope {
            Scope::Fixed => false,
            Scope::Home => home.is_some(),
            Scope::Disk(disk) => self.site.broker_of(disk) == broker,
            Scope::Broker(own) => own == broker,
            Scope::Rack(rack) => new.rack == Some(rack),
            Scope::Anywhere => true,
        };
        let (is_shared, is_new_duplicate) = self.sharing(new);
        let missing = self.missing_racks - usize::from(self.fills_missing_rack(new, is_shared));
        let wastes_rack = self.part.obeys_racks
            && missing > self.empty
            && (self.has_new_duplicate || is_new_duplicate);
        let loses_rack =
            self.racks + usize::from(!is_shared) + self.empty < self.part.least_racks.into();
        (is_in_scope && !wastes_rack && !loses_rack).then_some(Host {
            broker,
            home,
            adds_rack: !is_shared,
        })
    }

    /// The replica that the host has, if it may stay.
    #[inline]
    pub fn stay(&self, host: Host) -> Option<Seat> {
        let home = host.home.filter(|home| {
            home.may_stay && !matches!(self.scope, Scope::Disk(only) if only != home.disk)
        })?;
        Some(Seat {
            disk: home.disk,
            broker: host.broker,
            bytes: home.size,
            is_copy: false,
            is_arrival: false,
        })
    }

    /// The host's disks that may take a copy, with its home among them if that is open.
    #[inline]
    pub fn disks(&self, host: Host) -> &[DiskIx] {
        match &self.scope {
            Scope::Home => &[],
            _ if host.home.is_some_and(|home| !home.may_change_disk) => &[],
            Scope::Disk(only) => std::slice::from_ref(only),
            _ => &self.site.brokers[host.broker.index()].open_disks,
        }
    }

    /// A copy onto one of the host's [`disks`](Self::disks), unless that is its home.
    #[inline]
    pub fn copy(&self, host: Host, disk: DiskIx) -> Option<Seat> {
        let seat = Seat {
            disk,
            broker: host.broker,
            bytes: self.part.size,
            is_copy: true,
            is_arrival: host.home.is_none(),
        };
        host.home
            .is_none_or(|home| home.disk != disk)
            .then_some(seat)
    }

    #[inline]
    pub fn allows(&self, disk: DiskIx) -> Option<(Host<'a>, Seat)> {
        let host = self.host(self.site.broker_of(disk))?;
        let copy = || {
            self.copy(host, disk)
                .filter(|_| self.disks(host).contains(&disk))
        };
        Some((
            host,
            self.stay(host)
                .filter(|seat| seat.disk == disk)
                .or_else(copy)?,
        ))
    }

    pub fn all_seats(&self) -> impl Iterator<Item = Seat> {
        let strangers = self
            .pool()
            .iter()
            .copied()
            .filter(|&broker| self.home_on(broker).is_none());
        let brokers = self.homes.iter().map(|home| home.broker).chain(strangers);
        brokers
            .filter_map(|broker| self.host(broker))
            .flat_map(move |host| {
                let copies = self
                    .disks(host)
                    .iter()
                    .filter_map(move |&disk| self.copy(host, disk));
                self.stay(host).into_iter().chain(copies)
            })
    }
}
