//! The partition table: every partition before and after, searched and sorted, read by window.

use crate::{
    cluster::{Cluster, DiskIx, Hold, PartitionIx},
    output::Planned,
    plan::{Cause, Move},
    request::Place,
};
use serde::{Deserialize, Serialize};
use std::{fmt::Write, ops::Range};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Query {
    /// Words that must all match: a part of `topic-3`, or `broker:4`.
    pub search: String,
    pub changed_only: bool,
    pub sort: Column,
    pub descending: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Column {
    #[default]
    Name,
    Size,
    Before,
    After,
    Reason,
    File,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    pub topic: String,
    pub partition: u32,
    pub size: Option<u64>,
    pub before: Vec<Place>,
    pub after: Vec<Place>,
    pub cause: Option<Cause>,
    /// The number of the file that moves it, from 1.
    pub file: Option<usize>,
    pub hold: Option<Hold>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    /// How many rows match.
    pub total: usize,
    pub first: usize,
    pub rows: Vec<Row>,
}

/// The partitions that match a query, in its order.
#[derive(Debug)]
pub struct Listing {
    query: Query,
    has_plan: bool,
    order: Vec<PartitionIx>,
    /// By `PartitionIx`: its move, and the number of its file unless it is being created.
    fates: Vec<Option<(Move, Option<usize>)>>,
}

impl Listing {
    pub fn new(cluster: &Cluster, planned: Option<Planned>, query: Query) -> Self {
        let mut fates = vec![None; cluster.partitions.len()];
        if let Some(Planned { plan, schedule, .. }) = planned {
            let files = schedule.batches.iter().zip(1..);
            let files = files.map(|(batch, number)| (&batch.moves, Some(number)));
            for (moves, file) in files.chain([(&plan.created, None)]) {
                for change in moves {
                    fates[change.partition.index()] = Some((change.clone(), file));
                }
            }
        }
        let mut listing = Self {
            query,
            has_plan: planned.is_some(),
            order: Vec::new(),
            fates,
        };
        let mut order = listing.matching(cluster);
        order.sort_by_cached_key(|&ix| listing.rank(cluster, ix));
        if listing.query.descending {
            order.reverse();
        }
        listing.order = order;
        listing
    }

    pub fn is_for(&self, query: &Query, has_plan: bool) -> bool {
        self.query == *query && self.has_plan == has_plan
    }

    /// A range past the end gives the last rows.
    pub fn window(&self, cluster: &Cluster, range: Range<usize>) -> Window {
        let total = self.order.len();
        let first = range.start.min(total.saturating_sub(range.len()));
        let shown = self.order.iter().skip(first).take(range.len());
        let rows = shown.map(|&ix| self.row(cluster, ix)).collect();
        Window { total, first, rows }
    }

    fn change(&self, ix: PartitionIx) -> Option<&Move> {
        self.fates[ix.index()].as_ref().map(|(change, _)| change)
    }

    fn file(&self, ix: PartitionIx) -> Option<usize> {
        self.fates[ix.index()].as_ref()?.1
    }

    fn matching(&self, cluster: &Cluster) -> Vec<PartitionIx> {
        let search = self.query.search.to_ascii_lowercase();
        let words = search.split_whitespace();
        let terms: Vec<(&str, Option<u32>)> = words
            .map(|word| {
                (
                    word,
                    word.strip_prefix("broker:").and_then(|id| id.parse().ok()),
                )
            })
            .collect();
        let mut name = String::new();
        let mut matches = |ix: PartitionIx| {
            let partition = &cluster[ix];
            name.clear();
            let _ = write!(
                name,
                "{}-{}",
                cluster[partition.topic].name, partition.number
            );
            name.make_ascii_lowercase();
            let before = partition.replicas.iter().map(|replica| &replica.disk);
            let disks = before.chain(self.change(ix).into_iter().flat_map(|change| &change.to));
            terms.iter().all(|&(word, broker)| match broker {
                Some(id) => disks.clone().any(|&disk| cluster.broker_of(disk).id == id),
                None => name.contains(word),
            })
        };
        let all = cluster.partition_ixs();
        all.filter(|&ix| !self.query.changed_only || self.change(ix).is_some())
            .filter(|&ix| terms.is_empty() || matches(ix))
            .collect()
    }

    /// Equal ranks stay in the order of names. A partition without a reason or a file comes last.
    fn rank(&self, cluster: &Cluster, ix: PartitionIx) -> u64 {
        let before = cluster[ix].replicas.first().map(|replica| replica.disk);
        let after = self
            .change(ix)
            .and_then(|change| change.to.first().copied());
        let rank = match self.query.sort {
            Column::Name => None,
            Column::Size => Some(cluster[ix].size),
            Column::Before => before.map(|disk| disk.0.into()),
            Column::After => after.or(before).map(|disk| disk.0.into()),
            Column::Reason => self.change(ix).map(|change| change.cause as u64),
            Column::File => self.file(ix).map(|file| file as u64),
        };
        rank.unwrap_or(u64::MAX)
    }

    fn row(&self, cluster: &Cluster, ix: PartitionIx) -> Row {
        let partition = &cluster[ix];
        let place = |&disk: &DiskIx| Place {
            broker: cluster.broker_of(disk).id,
            path: Some(cluster[disk].path.clone()).filter(|path| !path.is_empty()),
        };
        let before = partition.seats();
        let after = self.change(ix).map_or(&before, |change| &change.to);
        Row {
            topic: cluster[partition.topic].name.clone(),
            partition: partition.number,
            size: cluster.has_sizes.then_some(partition.size),
            before: before.iter().map(place).collect(),
            after: after.iter().map(place).collect(),
            cause: self.change(ix).map(|change| change.cause),
            file: self.file(ix),
            hold: partition.hold,
        }
    }
}
