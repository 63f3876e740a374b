//! Reads the table of new replicas and the merged table, one record a partition.

use crate::{
    cluster::Cluster,
    failure::{Failure, Reason},
    input::{
        InputFile,
        table::{self, Column, Row, Table, columns::*},
    },
    msg,
    output::{REASON, REMOVED_BROKER_ID, REPLICA_ORDER, WAVE, replica_path},
    plan::Cause,
};
use smallvec::SmallVec;
use std::collections::BTreeMap;

/// A broker id, and a path as the table gives it.
pub(super) type Site = (u32, String);

#[derive(Default)]
pub(super) struct Records {
    pub records: Vec<Record>,
    /// From the `log_dirs` sheet.
    pub log_dirs: BTreeMap<Site, Vec<String>>,
    /// Whether the table has the columns for changes other than a plain raise.
    pub is_extended: bool,
}

#[derive(Default)]
pub(super) struct Record {
    pub topic: String,
    pub number: u32,
    pub declared: Option<u32>,
    pub size: Option<u64>,
    /// The size in the table of new replicas.
    pub stated_size: Option<u64>,
    pub before: Vec<Site>,
    pub added: Vec<Site>,
    pub removed: SmallVec<[u32; 4]>,
    pub order: SmallVec<[u32; 4]>,
    pub wave: u32,
    pub cause: Option<Cause>,
    pub marked: bool,
}

impl Record {
    pub fn name(&self) -> String {
        format!("{}-{}", self.topic, self.number)
    }
}

impl Records {
    pub fn of_new_replicas(main: &Cluster, new: &InputFile) -> Result<Self, Failure> {
        let records = main.partitions.iter().map(|partition| {
            let topic = &main[partition.topic];
            let replicas = partition.replicas.iter();
            Record {
                topic: topic.name.clone(),
                number: partition.number,
                declared: topic.declared_partitions,
                size: main.has_sizes.then_some(partition.size),
                before: replicas
                    .map(|r| (main[r.broker].id, replica_path(main, r).into()))
                    .collect(),
                ..Record::default()
            }
        });
        let mut all = Self {
            records: records.collect(),
            ..Self::default()
        };
        for table in all.topic_tables(new)? {
            let columns = Columns::find(&table, vec![pair(&table, BROKER_ID, PATH)?])?;
            for row in table.rows() {
                let (topic, number) = (row.topic(columns.topic)?, row.id(columns.partition)?);
                let Some(partition) = main.partition_by_name(&topic, number) else {
                    let name = format!("{topic}-{number}");
                    return Err(row.fault(msg!("pipeline-not-in-main", partition = name)));
                };
                let record = &mut all.records[partition.index()];
                // Of several rows, keep the size that disagrees, for the gate to see.
                let gap = |size: &u64| size.abs_diff(main[partition].size);
                record.stated_size = row
                    .size()?
                    .into_iter()
                    .chain(record.stated_size)
                    .max_by_key(gap);
                columns.add_change(row, record)?;
            }
        }
        Ok(all)
    }

    pub fn of_merged(merged: &InputFile) -> Result<Self, Failure> {
        let mut all = Self::default();
        for table in all.topic_tables(merged)? {
            let (brokers, paths) = pair(&table, ORIGINAL_BROKER_ID, ORIGINAL_PATH)?;
            let columns = Columns::find(&table, allocation_pairs(&table)?)?;
            let count = table.column(PARTITION_COUNT);
            for row in table.rows() {
                let mut record = Record {
                    topic: row.topic(columns.topic)?.into_owned(),
                    number: row.id(columns.partition)?,
                    declared: filled(row, count).map(|count| row.id(count)).transpose()?,
                    size: row.size()?,
                    before: sites(row, (brokers, paths))?,
                    ..Record::default()
                };
                columns.add_change(row, &mut record)?;
                all.records.push(record);
            }
        }
        if all.records.is_empty() {
            return Err(Failure::bad_input(msg!(
                "pipeline-no-table",
                file = &merged.name
            )));
        }
        Ok(all)
    }

    /// Takes in the `log_dirs` sheet, and gives the other tables.
    fn topic_tables(&mut self, file: &InputFile) -> Result<Vec<Table>, Failure> {
        let tables = table::read(file)?.into_iter();
        let (of_topics, others): (Vec<_>, Vec<_>) = tables.partition(|t| t.column(TOPIC).is_some());
        if of_topics.is_empty() {
            return Err(Failure::bad_input(msg!(
                "pipeline-no-table",
                file = &file.name
            )));
        }
        self.is_extended = of_topics.iter().any(|t| t.column(REPLICA_ORDER).is_some());
        for table in others {
            let [Some(broker), Some(mount), Some(dirs)] =
                [BROKER_ID, MOUNT_POINT, LOG_DIR].map(|name| table.column(name))
            else {
                continue;
            };
            for row in table.rows() {
                let dirs = row.paths(dirs).into_iter().map(str::to_owned).collect();
                self.log_dirs
                    .insert((row.id(broker)?, row.text(mount).into_owned()), dirs);
            }
        }
        Ok(of_topics)
    }
}

/// The columns of broker ids and of their paths.
type Pair = (Column, Option<Column>);

fn pair(table: &Table, brokers: &str, paths: &str) -> Result<Pair, Failure> {
    Ok((table.require(brokers)?, table.column(paths)))
}

fn allocation_pairs(table: &Table) -> Result<Vec<Pair>, Failure> {
    let numbers = (1..=table.headers().count()).map(|number| format!(" {number}"));
    let mut pairs = Vec::new();
    for number in [String::new()].into_iter().chain(numbers) {
        let [brokers, paths] =
            [ALLOCATION_BROKER_ID, ALLOCATION_PATH].map(|n| format!("{n}{number}"));
        if table.column(&brokers).or(table.column(&paths)).is_some() {
            pairs.push(pair(table, &brokers, &paths)?);
        }
    }
    if pairs.is_empty() {
        table.require(ALLOCATION_BROKER_ID)?;
    }
    Ok(pairs)
}

fn filled(row: Row, column: Option<Column>) -> Option<Column> {
    column.filter(|&column| !row.is_blank(column))
}

fn sites(row: Row, (brokers, paths): Pair) -> Result<Vec<Site>, Failure> {
    let ids = row.ids(brokers)?;
    let listed = paths.map(|column| row.paths(column)).unwrap_or_default();
    if listed.len() > 1 && listed.len() != ids.len() {
        return Err(row.cell_fault(brokers, msg!("pipeline-paths-differ")));
    }
    let path = |at: usize| {
        listed
            .get(at)
            .or(listed.first())
            .copied()
            .unwrap_or_default()
    };
    Ok(ids
        .iter()
        .enumerate()
        .map(|(at, &id)| (id, path(at).to_owned()))
        .collect())
}

struct Columns {
    topic: Column,
    partition: Column,
    allocations: Vec<Pair>,
    degradation: Option<Column>,
    removed: Option<Column>,
    order: Option<Column>,
    wave: Option<Column>,
    reason: Option<Column>,
}

impl Columns {
    fn find(table: &Table, allocations: Vec<Pair>) -> Result<Self, Failure> {
        Ok(Self {
            topic: table.require(TOPIC)?,
            partition: table.require(PARTITION)?,
            allocations,
            degradation: table.column(DEGRADATION),
            removed: table.column(REMOVED_BROKER_ID),
            order: table.column(REPLICA_ORDER),
            wave: table.column(WAVE),
            reason: table.column(REASON),
        })
    }

    fn add_change(&self, row: Row, record: &mut Record) -> Result<(), Failure> {
        record.marked |= filled(row, self.degradation).is_some();
        for &(brokers, paths) in &self.allocations {
            match (filled(row, Some(brokers)), filled(row, paths)) {
                // A marked row may hold a placeholder in place of a broker.
                (Some(_), _) if record.marked && row.ids(brokers).is_err() => {}
                (Some(_), _) => record.added.extend(sites(row, (brokers, paths))?),
                (None, Some(_)) => {
                    let fault = row.cell_fault(brokers, msg!("pipeline-path-without-broker"));
                    return Err(Failure::new(Reason::IncompleteAllocation, fault.message));
                }
                (None, None) => {}
            }
        }
        for (column, ids) in [
            (self.removed, &mut record.removed),
            (self.order, &mut record.order),
        ] {
            if let Some(column) = filled(row, column) {
                let listed = row.ids(column)?;
                if !ids.is_empty() && *ids != listed {
                    return Err(row.cell_fault(column, msg!("pipeline-rows-disagree")));
                }
                *ids = listed;
            }
        }
        if let Some(column) = filled(row, self.wave) {
            record.wave = record.wave.max(row.id(column)?);
        }
        if let Some(column) = filled(row, self.reason) {
            // People may write their own reasons.
            let cause = serde_json::from_value(row.text(column).into());
            record.cause = Some(cause.unwrap_or(Cause::Manual));
        }
        Ok(())
    }
}
