//! The hardware as the planner sees it: where replicas may go, and how much fits.

use crate::{
    cluster::{BrokerIx, Cluster, DiskIx, DiskState, RackIx},
    request::{DiskRole, Goal},
};

pub struct Site<'a> {
    pub cluster: &'a Cluster,
    pub goal: &'a Goal,
    /// By `DiskIx`.
    pub disks: Vec<DiskSite>,
    /// By `BrokerIx`.
    pub brokers: Vec<BrokerSite>,
    pub open_brokers: Vec<BrokerIx>,
    /// The open brokers of each rack, by `RackIx`.
    pub open_in_rack: Vec<Vec<BrokerIx>>,
    pub open_racks: Vec<RackIx>,
    /// The most bytes that may be copied.
    pub budget: f64,
}

#[derive(Clone, Copy)]
pub struct DiskSite {
    pub broker: BrokerIx,
    /// The bytes that make a level of 1, or 0 for a disk whose level does not count. Where the
    /// input has no capacities, disks count as equal and half full on average.
    pub capacity: f64,
    /// The bytes at the ceiling; infinite where that is unknown.
    pub limit: f64,
    /// Whether its broker can move a replica from it to another disk that is open.
    pub has_way_out: bool,
}

pub struct BrokerSite {
    pub rack: Option<RackIx>,
    pub open_disks: Vec<DiskIx>,
    /// Whether it is alive and stays in the cluster.
    pub remains: bool,
}

impl<'a> Site<'a> {
    pub fn new(cluster: &'a Cluster, goal: &'a Goal) -> Self {
        let role = |disk: DiskIx| goal.disks[disk.index()];
        let remains = |disk| role(disk) != DiskRole::Vacate && !cluster.is_lost(disk);
        let counts = |&disk: &DiskIx| remains(disk) && cluster[disk].state == DiskState::Online;
        let used: f64 = cluster.disks.iter().map(|disk| disk.used as f64).sum();
        let equal_share = 2.0 * used / cluster.disk_ixs().filter(counts).count().max(1) as f64;
        let has_levels = cluster.has_levels();
        let disks = cluster.disk_ixs().map(|disk| DiskSite {
            broker: cluster[disk].broker,
            capacity: match cluster[disk].capacity {
                _ if !counts(&disk) => 0.0,
                capacity if has_levels => capacity.unwrap_or(0) as f64,
                _ => equal_share.max(1.0),
            },
            limit: cluster[disk]
                .capacity
                .map_or(f64::INFINITY, |all| goal.ceiling.of(all) as f64),
            has_way_out: cluster.can_leave_within_broker(disk)
                && cluster
                    .disks_of(cluster[disk].broker)
                    .any(|other| other != disk && role(other) == DiskRole::Open),
        });
        let brokers: Vec<_> = cluster
            .broker_ixs()
            .map(|broker| BrokerSite {
                rack: cluster[broker].rack,
                open_disks: cluster
                    .disks_of(broker)
                    .filter(|&d| role(d) == DiskRole::Open)
                    .collect(),
                remains: cluster.disks_of(broker).any(remains),
            })
            .collect();
        let is_open = |broker: &BrokerIx| !brokers[broker.index()].open_disks.is_empty();
        let open_brokers: Vec<_> = cluster.broker_ixs().filter(is_open).collect();
        let mut open_in_rack = vec![Vec::new(); cluster.racks.len()];
        for &broker in &open_brokers {
            if let Some(rack) = cluster[broker].rack {
                open_in_rack[rack.index()].push(broker);
            }
        }
        let open_racks = cluster
            .rack_ixs()
            .filter(|rack| !open_in_rack[rack.index()].is_empty());
        Self {
            cluster,
            goal,
            disks: disks.collect(),
            brokers,
            open_brokers,
            open_racks: open_racks.collect(),
            open_in_rack,
            budget: goal.max_move.map_or(f64::INFINITY, |bytes| bytes as f64),
        }
    }

    pub fn broker_of(&self, disk: DiskIx) -> BrokerIx {
        self.disks[disk.index()].broker
    }

    pub fn rack_of(&self, broker: BrokerIx) -> Option<RackIx> {
        self.brokers[broker.index()].rack
    }

    pub fn role(&self, disk: DiskIx) -> DiskRole {
        self.goal.disks[disk.index()]
    }

    pub fn is_open_rack(&self, rack: RackIx) -> bool {
        !self.open_in_rack[rack.index()].is_empty()
    }

    pub fn open_disks(&self) -> impl Iterator<Item = DiskIx> + Clone {
        self.brokers
            .iter()
            .flat_map(|broker| &broker.open_disks)
            .copied()
    }
}
