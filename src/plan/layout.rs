//! A placement under way, with the totals that follow from it kept up to date.

use super::{
    demand::{Demand, Part},
    site::Site,
    topic_counts::TopicCounts,
};
use crate::cluster::{BrokerIx, DiskIx, Seats};

#[derive(Clone)]
pub struct Layout<'a> {
    pub site: &'a Site<'a>,
    pub demand: &'a Demand,
    pub space: Space,
    /// By slot.
    pub at: Vec<Option<DiskIx>>,
    pub disks: Vec<DiskLoad>,
    pub brokers: Vec<BrokerLoad>,
    pub topics: TopicCounts,
    pub copied: f64,
}

/// What counts against the ceiling.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Space {
    /// Every copy and no deletion, so the moves are safe in any order.
    OneWave,
    /// Only the end state. An order that gets there must be found afterwards.
    Reused,
}

#[derive(Clone, Copy, Default)]
pub struct DiskLoad {
    /// At the end of the plan.
    pub used: f64,
    /// What must fit under the ceiling, if the disk receives a copy.
    pub peak: f64,
    pub replicas: u32,
    pub copies: u32,
}

#[derive(Clone, Copy, Default)]
pub struct BrokerLoad {
    pub replicas: u32,
    /// Replicas of partitions that it did not hold before.
    pub arrivals: u32,
    pub writes: f64,
}

/// What it means for a part to have a replica on a disk.
#[derive(Clone, Copy)]
pub struct Seat {
    pub disk: DiskIx,
    pub broker: BrokerIx,
    pub bytes: f64,
    pub is_copy: bool,
    pub is_arrival: bool,
}

impl<'a> Layout<'a> {
    /// The cluster with every slot empty.
    pub fn bare(site: &'a Site<'a>, demand: &'a Demand, space: Space) -> Self {
        let cluster = site.cluster;
        let loads = cluster.disks.iter().map(|disk| disk.used as f64);
        let mut layout = Self {
            site,
            demand,
            space,
            at: vec![None; demand.slots.len()],
            disks: loads
                .map(|used| DiskLoad {
                    used,
                    peak: used,
                    ..DiskLoad::default()
                })
                .collect(),
            brokers: vec![BrokerLoad::default(); cluster.brokers.len()],
            topics: TopicCounts::new(site),
            copied: 0.0,
        };
        let mut is_part = vec![false; cluster.partitions.len()];
        for part in &demand.parts {
            is_part[part.partition.index()] = true;
        }
        for (partition, is_part) in cluster.partitions.iter().zip(is_part) {
            for replica in &partition.replicas {
                let disk = &mut layout.disks[replica.disk.index()];
                if is_part {
                    disk.used -= replica.size as f64;
                    disk.peak -= if space == Space::Reused {
                        replica.size as f64
                    } else {
                        0.0
                    };
                } else {
                    let broker = &mut layout.brokers[replica.broker.index()];
                    disk.replicas += 1;
                    broker.replicas += 1;
                    broker.writes += partition
                        .traffic
                        .map_or(0.0, |traffic| traffic.bytes_in as f64);
                    layout.topics.add(partition.topic, replica.broker, 1);
                }
            }
        }
        layout
    }

    /// Puts every empty slot that `is_chosen` on its start, if it has one.
    pub fn start(&mut self, is_chosen: impl Fn(usize) -> bool) {
        for (slot, own) in self.demand.slots.iter().enumerate() {
            if let Some(disk) = own
                .start
                .filter(|_| self.at[slot].is_none() && is_chosen(slot))
            {
                self.put(slot, disk);
            }
        }
    }

    #[inline]
    pub fn seat(&self, part: &Part, disk: DiskIx) -> Seat {
        let broker = self.site.broker_of(disk);
        let home = self
            .demand
            .homes(part)
            .iter()
            .find(|home| home.broker == broker);
        let own = home.filter(|home| home.disk == disk);
        Seat {
            disk,
            broker,
            bytes: own.map_or(part.size, |home| home.size),
            is_copy: own.is_none(),
            is_arrival: home.is_none(),
        }
    }

    #[inline]
    pub fn put(&mut self, slot: usize, disk: DiskIx) {
        self.at[slot] = Some(disk);
        self.count(slot, disk, 1);
    }

    #[inline]
    pub fn lift(&mut self, slot: usize) -> Option<DiskIx> {
        let disk = self.at[slot].take()?;
        self.count(slot, disk, -1);
        Some(disk)
    }

    #[inline]
    fn count(&mut self, slot: usize, disk: DiskIx, sign: i32) {
        let part = self.demand.part_of(slot);
        let seat = self.seat(part, disk);
        let peak = self.peak_bytes(&seat);
        let (disk, broker) = (
            &mut self.disks[disk.index()],
            &mut self.brokers[seat.broker.index()],
        );
        let step = |count: &mut u32, applies: bool| {
            *count = count.wrapping_add_signed(sign * i32::from(applies))
        };
        step(&mut disk.replicas, true);
        step(&mut disk.copies, seat.is_copy);
        step(&mut broker.replicas, true);
        step(&mut broker.arrivals, seat.is_arrival);
        disk.used += f64::from(sign) * seat.bytes;
        disk.peak += f64::from(sign) * peak;
        broker.writes += f64::from(sign) * part.writes;
        self.copied += if seat.is_copy {
            f64::from(sign) * seat.bytes
        } else {
            0.0
        };
        self.topics.add(part.topic, seat.broker, sign);
    }

    #[inline]
    fn peak_bytes(&self, seat: &Seat) -> f64 {
        if seat.is_copy || self.space == Space::Reused {
            seat.bytes
        } else {
            0.0
        }
    }

    /// 0 if the seat fits under the ceiling; otherwise 1 plus the bytes of it that don't.
    #[inline]
    pub fn overflow(&self, seat: &Seat) -> f64 {
        let (load, added) = (&self.disks[seat.disk.index()], self.peak_bytes(seat));
        let over = load.peak + added - self.site.disks[seat.disk.index()].limit;
        let matters = seat.is_copy || load.copies > 0 && added > 0.0;
        if over > 0.0 && matters {
            1.0 + over.min(added)
        } else {
            0.0
        }
    }

    /// Whether one more replica would take the broker past `--max-replicas`.
    #[inline]
    pub fn is_at_most_replicas(&self, broker: BrokerIx, is_arrival: bool) -> bool {
        let load = &self.brokers[broker.index()];
        self.site
            .goal
            .max_replicas
            .is_some_and(|most| load.replicas >= most && (is_arrival || load.arrivals > 0))
    }

    /// Whether the seat is within the ceiling, `--max-replicas` and `--max-move`.
    pub fn fits(&self, seat: &Seat) -> bool {
        self.overflow(seat) == 0.0
            && !self.is_at_most_replicas(seat.broker, seat.is_arrival)
            && (!seat.is_copy || self.copied + seat.bytes <= self.site.budget)
    }

    /// The bytes by which a disk that receives a copy passes the ceiling.
    pub fn excess(&self, disk: DiskIx) -> f64 {
        let load = &self.disks[disk.index()];
        if load.copies > 0 {
            (load.peak - self.site.disks[disk.index()].limit).max(0.0)
        } else {
            0.0
        }
    }

    /// The replicas by which a broker that receives one passes `--max-replicas`.
    pub fn surplus(&self, broker: BrokerIx) -> u32 {
        let (load, most) = (&self.brokers[broker.index()], self.site.goal.max_replicas);
        most.filter(|_| load.arrivals > 0)
            .map_or(0, |most| load.replicas.saturating_sub(most))
    }

    /// By how much the limits are passed, in bytes and replicas together.
    pub fn overrun(&self) -> f64 {
        let cluster = self.site.cluster;
        let replicas = cluster
            .broker_ixs()
            .map(|broker| f64::from(self.surplus(broker)));
        cluster
            .disk_ixs()
            .map(|disk| self.excess(disk))
            .chain(replicas)
            .sum()
    }

    pub fn is_within_limits(&self) -> bool {
        self.overrun() == 0.0
    }

    /// The level that a disk ends at, from 0 to 1.
    pub fn level(&self, disk: DiskIx) -> f64 {
        self.disks[disk.index()].used / self.site.disks[disk.index()].capacity
    }

    /// A part's replica list. Unless the user set the order, brokers that stay keep theirs.
    pub fn seats(&self, part: &Part) -> Seats {
        let mut seats: Seats = self.at[part.slots()].iter().flatten().copied().collect();
        let goal = self.site.goal;
        if goal.pins.contains_key(&part.partition) {
            return seats;
        }
        let homes = self.demand.homes(part);
        let rank = |disk| {
            homes
                .iter()
                .position(|home| home.broker == self.site.broker_of(disk))
        };
        let racks = goal.rack_pins.get(&part.partition);
        for first in 0..seats.len() {
            for second in first + 1..seats.len() {
                let is_reversed =
                    rank(seats[second]).is_some_and(|own| Some(own) < rank(seats[first]));
                if is_reversed && racks.is_none_or(|racks| racks[first] == racks[second]) {
                    seats.swap(first, second);
                }
            }
        }
        seats
    }
}
