//! The topic table and the broker table.

use super::book::{Book, Cell};
use crate::{
    cluster::{Cluster, Disk, DiskIx, DiskState, Hold, PartitionIx, Replica},
    input::table::columns::*,
    units::{GB, format_decimal},
};
use smallvec::SmallVec;

pub(super) const TOPIC_COLUMNS: [&str; 7] = [
    TOPIC,
    PARTITION_COUNT,
    PARTITION,
    BROKER_ID,
    PATH,
    SIZE_BYTES,
    SIZE_GB,
];

pub(super) const BROKER_COLUMNS: [&str; 10] = [
    BROKER_ID,
    HOST,
    DISK_SUMMARY,
    DEVICE,
    MOUNT_POINT,
    USED_GB,
    TOTAL_GB,
    USAGE,
    RACK,
    LOG_DIR,
];

pub(super) fn header(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

#[derive(Clone, Copy)]
pub(super) enum RowFor {
    /// With lists of brokers and paths: a third of the rows at factor 3.
    Partition,
    /// For export: in replica order, each with its own size.
    Replica,
}

pub(super) fn topics(cluster: &Cluster, row_for: RowFor, book: &mut Book) {
    let has_traffic = cluster.partitions.iter().any(|p| p.traffic.is_some());
    let traffic_columns = &[BYTES_IN, BYTES_OUT][..2 * usize::from(has_traffic)];
    book.table("topic", header(&[&TOPIC_COLUMNS, traffic_columns].concat()));
    let names = Names::new(cluster);
    for ix in cluster.partition_ixs() {
        let partition = &cluster[ix];
        let rows = partition.replicas.chunks(match row_for {
            // A table can't say why a partition is held, so it would read back as safe to plan.
            RowFor::Replica if partition.hold.is_some() => continue,
            // A blank size does not read back.
            RowFor::Partition if partition.hold == Some(Hold::SizeUnknown) => continue,
            RowFor::Partition => usize::MAX,
            RowFor::Replica => 1,
        });
        book.reserve(rows.len());
        for replicas in rows {
            let size = match row_for {
                RowFor::Partition => partition.size,
                RowFor::Replica => replicas[0].size,
            };
            let traffic = partition.traffic.iter();
            let rates = traffic.flat_map(|own| [own.bytes_in, own.bytes_out]);
            let cells = names.cells(ix).into_iter().chain(places(cluster, replicas));
            let cells = cells.chain(sizes(cluster, ix, size));
            book.row(cells.chain(rates.map(|rate| Cell::Number(rate as f64))));
        }
    }
}

/// The brokers and the paths of some replicas.
pub(super) fn places<'a>(cluster: &'a Cluster, replicas: &[Replica]) -> [Cell<'a>; 2] {
    let paths = replicas.iter().map(|replica| path(cluster, replica));
    let paths = match replicas {
        [only] => path(cluster, only).into(),
        _ if paths.clone().all(str::is_empty) => Cell::Blank,
        _ => paths.collect::<SmallVec<[_; 4]>>().join(",").into(),
    };
    [ids(replicas.iter().map(|r| cluster[r.broker].id)), paths]
}

/// One id is a number, and several are text such as `1,2`.
pub(super) fn ids(ids: impl Iterator<Item = u32>) -> Cell<'static> {
    match &ids.collect::<SmallVec<[u32; 4]>>()[..] {
        [only] => Cell::from(*only),
        all => {
            let mut text = String::with_capacity(8 * all.len());
            for &id in all {
                text.push_str(itoa::Buffer::new().format(id));
                text.push(',');
            }
            text.pop();
            text.into()
        }
    }
}

/// The first three cells of a partition's rows.
pub(super) struct Names<'a> {
    cluster: &'a Cluster,
    /// By `TopicIx`.
    counts: Vec<u32>,
}

impl<'a> Names<'a> {
    pub fn new(cluster: &'a Cluster) -> Self {
        let declared = cluster.topics.iter().map(|topic| topic.declared_partitions);
        let mut counts: Vec<_> = declared.map(Option::unwrap_or_default).collect();
        for partition in cluster.partitions.iter().filter(|p| !p.replicas.is_empty()) {
            let count = &mut counts[partition.topic.index()];
            *count = partition.number.saturating_add(1).max(*count);
        }
        Self { cluster, counts }
    }

    pub fn cells(&self, ix: PartitionIx) -> [Cell<'a>; 3] {
        let partition = &self.cluster[ix];
        [
            self.cluster[partition.topic].name.as_str().into(),
            self.counts[partition.topic.index()].into(),
            partition.number.into(),
        ]
    }
}

/// The mount point, or the log dir where the mount has several.
pub fn path<'a>(cluster: &'a Cluster, replica: &Replica) -> &'a str {
    let disk = &cluster[replica.disk];
    match disk.log_dirs.get(usize::from(replica.log_dir)) {
        Some(dir) if disk.log_dirs.len() > 1 => &dir.path,
        _ => &disk.path,
    }
}

/// Blank where the partition's size is unknown, never zero.
pub(super) fn sizes(cluster: &Cluster, ix: PartitionIx, bytes: u64) -> [Cell<'static>; 2] {
    let is_known = cluster.has_sizes && cluster[ix].hold != Some(Hold::SizeUnknown);
    let rounded = (gigabytes(bytes) * 1e6).round() / 1e6;
    [bytes as f64, rounded].map(|size| is_known.then_some(size).into())
}

/// Exact, since a GB is a power of two.
fn gigabytes(bytes: u64) -> f64 {
    bytes as f64 / GB as f64
}

/// One row a disk. `used` is by `DiskIx`.
pub(super) fn brokers(cluster: &Cluster, used: &[u64], book: &mut Book) {
    book.table("broker", header(&BROKER_COLUMNS));
    for ix in cluster.disk_ixs() {
        // A listed disk would be taken for one that may receive replicas.
        if cluster[ix].state == DiskState::Online && !cluster.broker_of(ix).dead {
            book.row(disk_row(cluster, ix, used[ix.index()]));
        }
    }
}

fn disk_row(cluster: &Cluster, ix: DiskIx, used: u64) -> [Cell<'_>; 10] {
    let (disk, broker) = (&cluster[ix], cluster.broker_of(ix));
    let short = |bytes| format_decimal(gigabytes(bytes), 2);
    let summary = |all| format!("{}GB | {}GB", short(used), short(all));
    let usage = |all| (used as f64 / all as f64 * 1e4).round() / 100.0;
    [
        broker.id.into(),
        broker.host.as_deref().into(),
        disk.capacity.map(summary).into(),
        disk.device.as_deref().into(),
        disk.path.as_str().into(),
        disk.capacity.map(|_| gigabytes(used)).into(),
        disk.capacity.map(gigabytes).into(),
        disk.capacity.map(usage).into(),
        broker.rack.map(|rack| cluster[rack].as_str()).into(),
        known_log_dirs(disk).into(),
    ]
}

fn known_log_dirs(disk: &Disk) -> String {
    let known = disk.log_dirs.iter().filter(|dir| !dir.guessed);
    known
        .map(|dir| dir.path.as_str())
        .collect::<Vec<_>>()
        .join(",")
}
