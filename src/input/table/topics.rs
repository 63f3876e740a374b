//! The topic table, with one row a partition or a replica, and tables of traffic alone.

use super::{Column, Row, Table, columns::*};
use crate::{
    cluster::{ANY, Traffic},
    failure::Failure,
    input::{
        SourceKind,
        facts::{Facts, Key, Layout, Log, LogDirFact, Origin, TopicHeader, TrafficFact},
        path::trim_slashes,
    },
    msg,
};
use rustc_hash::FxHashSet;

pub struct Columns {
    topic: Column,
    partition: Option<Column>,
    /// `None` in a table of traffic alone.
    brokers: Option<Column>,
    factor: Option<Column>,
    partition_count: Option<Column>,
    path: Option<Column>,
    log_dir: Option<Column>,
    /// The column to blame for a blank size, if the table has any sizes.
    size: Option<Column>,
    traffic: [Option<Column>; 2],
    topic_traffic: [Option<Column>; 2],
}

/// What the rows so far have said, to keep from repeating it.
#[derive(Default)]
struct Seen {
    count: Option<(u32, u32)>,
    size: Option<(Key, u64)>,
    log_dirs: FxHashSet<(u32, u32)>,
}

impl Columns {
    pub fn find(table: &Table) -> Result<Self, Failure> {
        let filled = |column: Option<Column>| column.filter(|&at| table.is_filled(at));
        let is_list = |row: Row, at| row.ids(at).is_ok_and(|ids| ids.len() > 1);
        let replicas = table.column(REPLICAS);
        let lists = replicas.filter(|&at| table.rows().any(|row| is_list(row, at)));
        let brokers = table.any_of(&[BROKER_ID, ORIGINAL_BROKER_ID])?;
        if let Some((first, second)) = brokers.zip(lists) {
            return Err(table.doubled(first, second));
        }
        let columns = Self {
            topic: table.require(TOPIC)?,
            partition: table.only(PARTITION)?,
            brokers: brokers.or(lists),
            factor: table
                .column(FACTOR)
                .or(replicas.filter(|_| lists.is_none())),
            partition_count: table.only(PARTITION_COUNT)?,
            path: filled(table.any_of(&[PATH, ORIGINAL_PATH, MOUNT_POINT])?),
            log_dir: filled(table.only(LOG_DIR)?),
            size: filled(table.only(SIZE_BYTES)?).or(filled(table.column(SIZE_GB))),
            traffic: [table.only(BYTES_IN)?, table.only(BYTES_OUT)?],
            topic_traffic: [table.only(TOPIC_BYTES_IN)?, table.only(TOPIC_BYTES_OUT)?],
        };
        if columns.brokers.is_some() {
            table.require(PARTITION)?;
        } else if columns.traffic == [None; 2] && columns.topic_traffic == [None; 2] {
            table.require(BROKER_ID)?;
        }
        Ok(columns)
    }

    pub fn read(&self, table: &Table, facts: &mut Facts) -> Result<(), Failure> {
        let kind = match self.brokers {
            Some(_) => SourceKind::TopicTable,
            None => SourceKind::TrafficTable,
        };
        let mut seen = Seen::default();
        if self.brokers.is_some() {
            facts.layouts.reserve(table.rows().len());
            facts.logs.reserve(table.rows().len());
        }
        for row in table.rows() {
            let origin = row.origin(kind, facts);
            let topic = facts.topic(&row.topic(self.topic)?, origin)?;
            let has_traffic = self.add_traffic(row, topic, origin, facts)?;
            let is_blank = |column| row.value(column).is_none();
            match (self.partition, self.brokers) {
                (Some(partition), Some(brokers))
                    if !(has_traffic && is_blank(partition) && is_blank(brokers)) =>
                {
                    let number = row.id(partition)?;
                    let factor = self
                        .factor
                        .filter(|&at| !is_blank(at))
                        .map(|at| row.id(at))
                        .transpose()?;
                    let layout = Layout {
                        stated_factor: factor.unwrap_or(0).try_into().unwrap_or(u16::MAX),
                        ..Layout::new(Key { topic, number }, row.ids(brokers)?, origin)
                    };
                    self.add_count(row, &layout, &mut seen, facts)?;
                    self.add_logs(row, &layout, &mut seen, facts)?;
                    facts.add_layout(layout)?;
                }
                _ => facts.count(origin),
            }
        }
        Ok(())
    }

    fn add_count(
        &self,
        row: Row,
        layout: &Layout,
        seen: &mut Seen,
        facts: &mut Facts,
    ) -> Result<(), Failure> {
        let Some(column) = self.partition_count.filter(|&at| row.value(at).is_some()) else {
            return Ok(());
        };
        let (topic, count) = (layout.key.topic, row.id(column)?);
        if seen.count.replace((topic, count)) != Some((topic, count)) {
            facts
                .headers
                .push(TopicHeader::counting(topic, count, layout.origin));
        }
        Ok(())
    }

    fn add_logs(
        &self,
        row: Row,
        layout: &Layout,
        seen: &mut Seen,
        facts: &mut Facts,
    ) -> Result<(), Failure> {
        let Layout { key, origin, .. } = *layout;
        // A partition's further replicas may leave its size out.
        let above = seen.size.filter(|&(own, _)| own == key);
        let size = row.size()?.or(above.map(|(_, size)| size));
        if let (None, Some(column)) = (size, self.size) {
            return Err(row.blank(column));
        }
        seen.size = size.map(|size| (key, size));
        let log_dir = self.log_dir.filter(|&at| row.value(at).is_some());
        let column = log_dir.or(self.path);
        let paths = column.map(|at| row.paths(at)).unwrap_or_default();
        if let Some(column) = column.filter(|_| paths.len() > 1)
            && paths.len() != layout.replicas.len()
        {
            let brokers = layout.replicas.len();
            let problem = msg!(
                "input-paths-mismatch",
                paths = paths.len(),
                brokers = brokers
            );
            return Err(row.cell_fault(column, problem));
        }
        for (position, &broker) in layout.replicas.iter().enumerate() {
            let text = paths.get(position).or(paths.first());
            let text = text.map(|path| without_partition(path, key, facts));
            let text = text.filter(|path| !matches!(*path, "" | ANY));
            let path = text.map(|path| facts.path(path)).transpose()?;
            if let (Some(_), Some(path)) = (log_dir, path)
                && seen.log_dirs.insert((broker, path))
            {
                facts.add_log_dir(LogDirFact {
                    broker,
                    path: facts.paths[path].to_owned(),
                    offline: false,
                    origin,
                })?;
            }
            facts.add_log(Log {
                key,
                broker,
                path,
                size,
                future: false,
                origin,
            })?;
        }
        Ok(())
    }

    fn add_traffic(
        &self,
        row: Row,
        topic: u32,
        origin: Origin,
        facts: &mut Facts,
    ) -> Result<bool, Failure> {
        let before = facts.traffic.len();
        for (columns, is_of_topic) in [(self.traffic, false), (self.topic_traffic, true)] {
            let rates = columns.map(|at| at.map_or(Ok(None), |at| row.measure(at, Some(1))));
            let [bytes_in, bytes_out] = rates;
            let (bytes_in, bytes_out) = (bytes_in?, bytes_out?);
            if bytes_in.or(bytes_out).is_none() {
                continue;
            }
            let partition = self.partition.filter(|&at| row.value(at).is_some());
            let partition = partition.filter(|_| !is_of_topic && !self.spans_topic(row));
            facts.traffic.push(TrafficFact {
                topic,
                partition: partition.map(|at| row.id(at)).transpose()?,
                traffic: Traffic {
                    bytes_in: bytes_in.unwrap_or(0),
                    bytes_out: bytes_out.unwrap_or(0),
                },
                origin,
            });
        }
        Ok(facts.traffic.len() > before)
    }

    /// Whether the traffic is in a cell that is merged over several partitions.
    fn spans_topic(&self, row: Row) -> bool {
        let mut columns = self.traffic.into_iter().flatten();
        columns.any(|column| {
            let ends = row.merge_ends(column).zip(self.partition);
            ends.is_some_and(|([first, last], at)| first.value(at) != last.value(at))
        })
    }
}

/// `du` lists a replica as its log dir and then `/orders-3`.
fn without_partition<'a>(path: &'a str, key: Key, facts: &Facts) -> &'a str {
    let path = trim_slashes(path);
    let parent = path.rsplit_once('/').filter(|(_, name)| {
        let rest = name.strip_prefix(&facts.topic_names[key.topic]);
        rest.and_then(|rest| rest.strip_prefix('-')?.parse().ok()) == Some(key.number)
    });
    parent.map_or(path, |(parent, _)| parent)
}
