//! The table of new replicas and the merged table.
//!
//! A plain raise needs only the columns of the table workflow. Any other plan gets four more on
//! the right, which say what leaves, the final order, the wave and the reason.

use super::{
    book::{Book, Cell},
    cluster::{Names, TOPIC_COLUMNS, header, ids, places, sizes},
};
use crate::{
    check::MergedRow,
    cluster::{Cluster, DiskIx, PartitionIx},
    input::{Options, table::columns::*},
    plan::Move,
};

pub const REMOVED_BROKER_ID: &str = "Removed Broker ID";
pub const REPLICA_ORDER: &str = "Replica Order";
pub const WAVE: &str = "Wave";
pub const REASON: &str = "Reason";

pub struct Changes<'a> {
    cluster: &'a Cluster,
    /// By `PartitionIx`: the wave, from 1, and the move.
    moves: Vec<Option<(u32, &'a Move)>>,
    /// The partitions that exist, small topics first.
    order: Vec<PartitionIx>,
    is_plain_raise: bool,
    /// The most new replicas, and the most replicas, that a changed partition gets.
    most_added: usize,
    longest: usize,
}

impl<'a> Changes<'a> {
    pub fn new(cluster: &'a Cluster, waves: &'a [Vec<Move>]) -> Self {
        let mut moves = vec![None; cluster.partitions.len()];
        for (number, wave) in (1..).zip(waves) {
            for change in wave {
                moves[change.partition.index()] = Some((number, change));
            }
        }
        let all = waves.iter().flatten();
        let longest = all.clone().map(|change| change.to.len()).max().unwrap_or(0);
        let order = small_topics_first(cluster);
        let is_raised = |ix: &PartitionIx| match moves[ix.index()] {
            Some((_, Move { to, .. })) => {
                let before = cluster[*ix].seats();
                to.len() == longest && to.starts_with(&before)
            }
            None => cluster[*ix].replicas.len() >= longest,
        };
        Self {
            cluster,
            is_plain_raise: waves.len() <= 1 && order.iter().all(is_raised),
            most_added: all.map(|m| m.copies(cluster).count()).max().unwrap_or(0),
            longest,
            moves,
            order,
        }
    }

    pub fn cluster(&self) -> &'a Cluster {
        self.cluster
    }

    /// The partition of each row of the merged table.
    pub fn order(&self) -> &[PartitionIx] {
        &self.order
    }

    pub fn new_replica_count(&self) -> usize {
        let moves = self.moves.iter().flatten();
        moves.map(|(_, m)| m.copies(self.cluster).count()).sum()
    }

    /// The rows of the merged table. `wanted` gives a partition's final replica count.
    pub fn rows(&self, wanted: impl Fn(PartitionIx) -> usize) -> impl Iterator<Item = MergedRow> {
        self.order.iter().map(move |&partition| MergedRow {
            partition,
            size: self.cluster[partition].size,
            to: match self.moves[partition.index()] {
                Some((_, change)) => change.to.clone(),
                None => self.cluster[partition].seats(),
            },
            wanted: wanted(partition),
            marked: false,
        })
    }

    pub fn merged_columns(&self) -> Vec<String> {
        let mut columns = header(&[TOPIC, PARTITION_COUNT, PARTITION]);
        columns.extend(header(&[ORIGINAL_BROKER_ID, ORIGINAL_PATH]));
        for number in 1..=self.pairs() {
            columns.extend([ALLOCATION_BROKER_ID, ALLOCATION_PATH].map(|name| {
                if self.longest > 2 || self.pairs() > 1 {
                    format!("{name} {number}")
                } else {
                    name.to_owned()
                }
            }));
        }
        columns.extend(header(&[SIZE_BYTES, SIZE_GB]));
        columns.extend(self.last_columns());
        columns
    }

    fn pairs(&self) -> usize {
        self.most_added.max(1)
    }

    fn last_columns(&self) -> Vec<String> {
        let all = [DEGRADATION, REMOVED_BROKER_ID, REPLICA_ORDER, WAVE, REASON];
        header(if self.is_plain_raise { &all[..1] } else { &all })
    }

    fn last_cells(&self, ix: PartitionIx) -> [Cell<'a>; 5] {
        let Some((wave, change)) = self.moves[ix.index()].filter(|_| !self.is_plain_raise) else {
            return [const { Cell::Blank }; 5];
        };
        let cluster = self.cluster;
        let gone = change.dropped(cluster);
        let reason = serde_json::to_value(change.cause).and_then(serde_json::from_value::<String>);
        [
            Cell::Blank,
            ids(gone.map(|replica| cluster[replica.broker].id)),
            ids(change.to.iter().map(|&disk| cluster.broker_of(disk).id)),
            wave.into(),
            reason.expect("a name").into(),
        ]
    }

    fn place(&self, disk: Option<DiskIx>) -> [Cell<'a>; 2] {
        let cluster = self.cluster;
        [
            disk.map(|disk| cluster.broker_of(disk).id).into(),
            disk.map(|disk| cluster[disk].path.as_str()).into(),
        ]
    }

    /// One row a new replica. A change that adds none has a row without a broker.
    pub(super) fn new_replicas(&self, book: &mut Book) {
        book.table(
            "topic_new",
            [header(&TOPIC_COLUMNS), self.last_columns()].concat(),
        );
        let names = Names::new(self.cluster);
        for (_, change) in self.moves.iter().flatten() {
            let ix = change.partition;
            let mut disks = change.copies(self.cluster);
            for disk in [disks.next()].into_iter().chain(disks.map(Some)) {
                let cells = names.cells(ix).into_iter().chain(self.place(disk));
                let cells = cells.chain(sizes(self.cluster, ix, self.cluster[ix].size));
                book.row(cells.chain(self.last_cells(ix)));
            }
        }
        self.log_dirs(book);
    }

    pub(super) fn merged(&self, book: &mut Book) {
        let cluster = self.cluster;
        book.table("topic_all", self.merged_columns());
        let names = Names::new(cluster);
        for &ix in &self.order {
            let original = places(cluster, &cluster[ix].replicas);
            let change = self.moves[ix.index()].into_iter();
            let mut disks = change.flat_map(|(_, change)| change.copies(cluster));
            let allocations = (0..self.pairs()).flat_map(|_| self.place(disks.next()));
            let cells = names
                .cells(ix)
                .into_iter()
                .chain(original)
                .chain(allocations);
            let cells = cells.chain(sizes(cluster, ix, cluster[ix].size));
            book.row(cells.chain(self.last_cells(ix)));
        }
        self.log_dirs(book);
    }

    /// A further sheet tells later stages of each log dir that is not a path plus the usual suffix.
    fn log_dirs(&self, book: &mut Book) {
        let cluster = self.cluster;
        let suffix = Options::default().log_dir_suffix;
        let mut rows = Vec::new();
        for ix in cluster
            .disk_ixs()
            .filter(|&ix| !cluster[ix].path.is_empty())
        {
            let (disk, id) = (&cluster[ix], cluster.broker_of(ix).id);
            let dir = cluster.log_dir_for_new_replica(ix);
            if disk.log_dirs.len() > 1 {
                let dirs: Vec<_> = disk.log_dirs.iter().map(|dir| dir.path.as_str()).collect();
                rows.push([id.into(), disk.path.as_str().into(), dirs.join(",").into()]);
            } else if dir.strip_prefix(&disk.path) != Some(&suffix) {
                rows.push([id.into(), disk.path.as_str().into(), dir.into()]);
            }
        }
        if !rows.is_empty() {
            book.table("log_dirs", header(&[BROKER_ID, MOUNT_POINT, LOG_DIR]));
            rows.into_iter().for_each(|row| book.row(row));
        }
    }
}

/// So that small topics can go first, as a trial.
fn small_topics_first(cluster: &Cluster) -> Vec<PartitionIx> {
    let sizes = cluster.topic_sizes();
    let partitions: Vec<_> = cluster.partition_ixs().collect();
    let mut topics: Vec<_> = partitions
        .chunk_by(|&a, &b| cluster[a].topic == cluster[b].topic)
        .collect();
    topics.sort_by_cached_key(|own| sizes[cluster[own[0]].topic.index()]);
    topics
        .into_iter()
        .flatten()
        .copied()
        .filter(|&ix| !cluster[ix].replicas.is_empty())
        .collect()
}
