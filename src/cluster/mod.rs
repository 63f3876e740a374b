//! The checked model of a cluster: brokers, racks, disks, topics, partitions and bytes.
//!
//! Every list has a fixed order, so the order of the input files leaves no trace. Items refer to
//! each other by position (`…Ix`); Kafka's own numbers are `id` and `number`.

mod ix;
mod storage;
mod topic;

pub use ix::{BrokerIx, DiskIx, PartitionIx, RackIx, TopicIx};
pub use storage::{Broker, Disk, DiskState, LogDir};
pub use topic::{Hold, Leader, Partition, Replica, Topic, Traffic, is_valid_topic_name};

use smallvec::SmallVec;
use std::ops::Range;

/// The `log_dirs` entry that leaves the choice to the broker.
pub const ANY: &str = "any";

/// Where a partition's replicas are or will be, the preferred leader first.
pub type Seats = SmallVec<[DiskIx; 4]>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cluster {
    /// By name.
    pub racks: Vec<String>,
    /// By id.
    pub brokers: Vec<Broker>,
    /// By broker, then path. Every broker has at least one.
    pub disks: Vec<Disk>,
    /// By name.
    pub topics: Vec<Topic>,
    /// By topic, then number.
    pub partitions: Vec<Partition>,
    /// Whether the input gave partition sizes. If not, every size is 0 and means nothing.
    pub has_sizes: bool,
    /// Partitions (`topic-3`) that are in a log dir but that nothing else lists. They use space.
    pub unlisted_partitions: Vec<String>,
    /// How many topics the input counts but does not list.
    pub missing_topics: usize,
    /// When the input was collected, in seconds since 1970, if it says so.
    pub taken_at: Option<u64>,
}

impl Cluster {
    pub fn broker_by_id(&self, id: u32) -> Option<BrokerIx> {
        let found = self.brokers.binary_search_by_key(&id, |broker| broker.id);
        found.ok().map(BrokerIx::from)
    }

    pub fn topic_by_name(&self, name: &str) -> Option<TopicIx> {
        let found = self.topics.binary_search_by(|t| t.name.as_str().cmp(name));
        found.ok().map(TopicIx::from)
    }

    pub fn partition_by_name(&self, topic: &str, number: u32) -> Option<PartitionIx> {
        let key = (self.topic_by_name(topic)?, number);
        let found = self
            .partitions
            .binary_search_by_key(&key, |p| (p.topic, p.number));
        found.ok().map(PartitionIx::from)
    }

    pub fn disks_of(&self, broker: BrokerIx) -> impl ExactSizeIterator<Item = DiskIx> + use<> {
        run_of(&self.disks, broker, |disk| disk.broker).map(DiskIx::from)
    }

    pub fn partitions_of(
        &self,
        topic: TopicIx,
    ) -> impl ExactSizeIterator<Item = PartitionIx> + use<> {
        run_of(&self.partitions, topic, |p| p.topic).map(PartitionIx::from)
    }

    /// Every topic with its partitions, in one pass.
    pub fn by_topic(&self) -> impl Iterator<Item = (TopicIx, &[Partition])> + Clone {
        let mut rest = &self.partitions[..];
        self.topic_ixs().map(move |topic| {
            let count = rest.iter().take_while(|own| own.topic == topic).count();
            let own;
            (own, rest) = rest.split_at(count);
            (topic, own)
        })
    }

    /// The bytes of one replica of each partition, by `TopicIx`.
    pub fn topic_sizes(&self) -> Vec<u64> {
        let sizes = |own: &[Partition]| own.iter().fold(0, |sum, p| p.size.saturating_add(sum));
        self.by_topic().map(|(_, own)| sizes(own)).collect()
    }

    #[inline]
    pub fn broker_of(&self, disk: DiskIx) -> &Broker {
        &self[self[disk].broker]
    }

    /// Whether its broker is dead or its log dir is offline.
    #[inline]
    pub fn is_lost(&self, disk: DiskIx) -> bool {
        self.broker_of(disk).dead || self[disk].state == DiskState::Offline
    }

    pub fn partition_names(&self, partitions: &[PartitionIx]) -> impl Iterator<Item = String> {
        partitions
            .iter()
            .map(|&partition| self.partition_name(partition))
    }

    /// `orders-3`, as Kafka's tools print it.
    pub fn partition_name(&self, partition: PartitionIx) -> String {
        let partition = &self[partition];
        format!("{}-{}", self[partition.topic].name, partition.number)
    }

    /// `4:/data2` as in `--drain`, or the broker id alone where the path is unknown.
    pub fn disk_name(&self, disk: DiskIx) -> String {
        match (self.broker_of(disk).id, self[disk].path.as_str()) {
            (id, "") => id.to_string(),
            (id, path) => format!("{id}:{path}"),
        }
    }

    /// The `log_dirs` entry that puts a new replica on this disk.
    ///
    /// A guessed path could fail after the move has begun, so where the broker has no other disk
    /// the choice is left to it.
    pub fn log_dir_for_new_replica(&self, disk: DiskIx) -> &str {
        match self[disk].log_dirs.first() {
            Some(dir) if !dir.guessed || self.disks_of(self[disk].broker).len() > 1 => &dir.path,
            _ => ANY,
        }
    }

    /// Whether Kafka can move the partition's replica between this broker's disks, and back.
    pub fn can_change_disk(&self, partition: PartitionIx, broker: BrokerIx) -> bool {
        let from = self[partition].replica_on(broker);
        self.can_name_log_dir(partition)
            && from.is_some_and(|replica| self.can_leave_within_broker(replica.disk))
    }

    /// The way back needs the disk's log dir, and a broker moves nothing while any is offline.
    pub fn can_leave_within_broker(&self, disk: DiskIx) -> bool {
        let mut all = self.disks_of(self[disk].broker);
        !self[disk].log_dirs.is_empty() && !all.any(|own| self.is_lost(own))
    }

    pub fn replica_count(&self) -> usize {
        self.partitions.iter().map(|p| p.replicas.len()).sum()
    }

    /// Whether disk levels can be computed: sizes and at least one capacity are known.
    pub fn has_levels(&self) -> bool {
        self.has_sizes && self.disks.iter().any(|disk| disk.capacity.is_some())
    }

    /// Whether Kafka takes a log dir for this partition. The name of its temporary folder is 41
    /// characters longer than topic and number, and must fit 255.
    #[inline]
    pub fn can_name_log_dir(&self, partition: PartitionIx) -> bool {
        let partition = &self[partition];
        let digits = partition.number.max(1).ilog10() as usize + 1;
        self[partition.topic].name.len() + digits <= 214
    }
}

/// The positions of the items with this key, in a list sorted by it.
fn run_of<T, K: Ord>(sorted: &[T], wanted: K, key: impl Fn(&T) -> K) -> Range<usize> {
    let start = sorted.partition_point(|item| key(item) < wanted);
    // Most runs are short, and a search close by stays in the cache.
    let rest = &sorted[start..];
    let near = rest.get(..32).filter(|near| key(&near[31]) > wanted);
    start
        ..start
            + near
                .unwrap_or(rest)
                .partition_point(|item| key(item) <= wanted)
}
