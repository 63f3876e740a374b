//! One partition's change, as the checks see it.

use crate::{
    cluster::{BrokerIx, Cluster, DiskIx, Partition, PartitionIx, Replica},
    message::Field,
    request::{DiskRole, Freedom, Goal},
};

/// A partition and where its replicas end, the preferred leader first.
pub type Change<'a> = (PartitionIx, &'a [DiskIx]);

#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub cluster: &'a Cluster,
    pub goal: &'a Goal,
    pub ix: PartitionIx,
    pub before: &'a Partition,
    pub to: &'a [DiskIx],
}

impl<'a> View<'a> {
    pub fn new(cluster: &'a Cluster, goal: &'a Goal, (ix, to): Change<'a>) -> Self {
        Self {
            cluster,
            goal,
            ix,
            before: &cluster[ix],
            to,
        }
    }

    pub fn name(self) -> String {
        self.cluster.partition_name(self.ix)
    }

    pub fn id(self, broker: BrokerIx) -> u32 {
        self.cluster[broker].id
    }

    pub fn freedom(self) -> Freedom {
        self.goal.partitions[self.ix.index()].freedom
    }

    /// Whether the user, not the planner, chose its brokers or racks.
    pub fn is_pinned(self) -> bool {
        self.goal.pins.contains_key(&self.ix) || self.goal.rack_pins.contains_key(&self.ix)
    }

    pub fn is_lowered(self) -> bool {
        self.to.len() < self.before.replicas.len()
    }

    pub fn brokers(self) -> impl Iterator<Item = BrokerIx> + Clone {
        self.to.iter().map(move |&disk| self.cluster[disk].broker)
    }

    pub fn ends_on(self, broker: BrokerIx) -> bool {
        self.brokers().any(|own| own == broker)
    }

    pub fn new_brokers(self) -> impl Iterator<Item = BrokerIx> {
        self.brokers()
            .filter(move |&broker| self.before.replica_on(broker).is_none())
    }

    /// The disks that get a copy, from another broker or from another disk of their own.
    pub fn new_disks(self) -> impl Iterator<Item = DiskIx> {
        let held = move |disk| self.before.replicas.iter().any(|r| r.disk == disk);
        self.to.iter().copied().filter(move |&disk| !held(disk))
    }

    /// The replicas that leave their disk.
    pub fn leaving(self) -> impl Iterator<Item = &'a Replica> {
        let replicas = self.before.replicas.iter();
        replicas.filter(move |replica| !self.to.contains(&replica.disk))
    }

    /// The replicas whose broker stays in the list.
    pub fn kept(self) -> impl Iterator<Item = &'a Replica> {
        let replicas = self.before.replicas.iter();
        replicas.filter(move |replica| self.ends_on(replica.broker))
    }

    /// The replicas whose broker leaves the list although the request lets them stay.
    pub fn given_up(self) -> impl Iterator<Item = &'a Replica> {
        self.leaving()
            .filter(move |replica| !self.must_leave(replica) && !self.ends_on(replica.broker))
    }

    pub fn must_leave(self, replica: &Replica) -> bool {
        self.goal.disks[replica.disk.index()] == DiskRole::Vacate
    }

    /// Whether it is the preferred or the acting leader.
    pub fn leads(self, replica: &Replica) -> bool {
        let preferred = self.before.replicas.first().map(|first| first.broker);
        [preferred, self.before.source()].contains(&Some(replica.broker))
    }
}

/// Where each partition ends, if it changes.
pub(super) fn by_partition<'a>(
    cluster: &Cluster,
    changes: impl Iterator<Item = Change<'a>>,
) -> Vec<Option<&'a [DiskIx]>> {
    let mut ends = vec![None; cluster.partitions.len()];
    for (partition, to) in changes {
        ends[partition.index()] = Some(to);
    }
    ends
}

/// How many replicas each broker ends with.
pub(super) fn final_counts<'a>(
    cluster: &Cluster,
    views: impl Iterator<Item = View<'a>>,
) -> Vec<usize> {
    let mut counts = vec![0_usize; cluster.brokers.len()];
    for replica in cluster.partitions.iter().flat_map(|p| &p.replicas) {
        counts[replica.broker.index()] += 1;
    }
    for view in views {
        for broker in view.brokers() {
            counts[broker.index()] += 1;
        }
        for replica in &view.before.replicas {
            let count = &mut counts[replica.broker.index()];
            *count = count.saturating_sub(1);
        }
    }
    counts
}

/// By `BrokerIx`, whether it has a disk that may receive replicas.
pub(super) fn open_brokers(cluster: &Cluster, goal: &Goal) -> Vec<bool> {
    let mut open = vec![false; cluster.brokers.len()];
    for (disk, role) in cluster.disks.iter().zip(&goal.disks) {
        open[disk.broker.index()] |= *role == DiskRole::Open;
    }
    open
}

pub(super) fn disk_names(cluster: &Cluster, disks: impl IntoIterator<Item = DiskIx>) -> Field {
    Field::list(disks.into_iter().map(|disk| cluster.disk_name(disk)))
}

pub(super) fn repeated<T: PartialEq + Copy>(items: impl Iterator<Item = T> + Clone) -> Option<T> {
    let earlier = items.clone();
    let mut numbered = items.enumerate();
    numbered.find_map(|(at, item)| earlier.clone().take(at).find(|own| *own == item))
}
