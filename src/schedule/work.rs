//! What one move asks of each broker.

use crate::{
    cluster::{BrokerIx, Cluster, TopicIx},
    plan::Move,
};
use smallvec::SmallVec;

/// One of a broker's three throttle budgets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lane {
    pub broker: BrokerIx,
    pub way: Way,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Way {
    Out,
    In,
    BetweenDisks,
}

pub struct Work<'a> {
    pub step: &'a Move,
    pub topic: TopicIx,
    /// The size of one copy.
    pub size: u64,
    /// How many copies pass through each lane.
    pub copies: SmallVec<[(Lane, u32); 3]>,
    /// What it adds to its topic's throttle list, forwards or in a rollback.
    pub list_length: usize,
}

impl<'a> Work<'a> {
    pub fn new(cluster: &Cluster, step: &'a Move) -> Self {
        let partition = &cluster[step.partition];
        let mut copies = SmallVec::new();
        let mut sent = 0;
        for disk in step.copies(cluster) {
            let broker = cluster[disk].broker;
            let way = match partition.replica_on(broker) {
                Some(_) => Way::BetweenDisks,
                None => Way::In,
            };
            sent += u32::from(way == Way::In);
            copies.push((Lane { broker, way }, 1));
        }
        if let Some(broker) = partition.source().filter(|_| sent > 0) {
            let way = Way::Out;
            copies.push((Lane { broker, way }, sent));
        }
        let entry = |disk| digits(partition.number) + digits(cluster.broker_of(disk).id) + 2;
        let before: usize = partition.replicas.iter().map(|r| entry(r.disk)).sum();
        Self {
            step,
            topic: partition.topic,
            size: partition.size,
            copies,
            list_length: before.max(step.to.iter().copied().map(entry).sum()),
        }
    }

    pub fn bytes(&self) -> u64 {
        let received = self.copies.iter().filter(|(lane, _)| lane.way != Way::Out);
        self.size * received.count() as u64
    }
}

fn digits(number: u32) -> usize {
    number.max(1).ilog10() as usize + 1
}
