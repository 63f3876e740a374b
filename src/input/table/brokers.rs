//! The broker table: one row a disk, or a broker where it gives only racks and hosts.

use super::{Column, Row, Table, columns::*};
use crate::{
    failure::Failure,
    input::{
        SourceKind,
        facts::{BrokerFact, Facts, LogDirFact, Mount, Space, excerpt},
        path::trim_slashes,
    },
    message::Field,
    msg,
};
use rustc_hash::FxHashMap;

pub struct Columns {
    broker: Column,
    host: Option<Column>,
    rack: Option<Column>,
    device: Option<Column>,
    mount: Option<Column>,
    log_dir: Option<Column>,
    total: Option<Column>,
    used: Option<Column>,
    free: Option<Column>,
    usage: Option<Column>,
}

impl Columns {
    pub fn find(table: &Table) -> Result<Self, Failure> {
        let filled = |column: Option<Column>| column.filter(|&at| table.is_filled(at));
        let lists_disks = table.any_of(&[USED_GB, FREE_GB, USAGE])?.is_some();
        if table
            .column(PARTITION_COUNT)
            .or(table.column(SIZE_BYTES))
            .is_some()
            && !lists_disks
        {
            table.require(TOPIC)?;
        }
        let columns = Self {
            broker: table.require(BROKER_ID)?,
            host: table.column(HOST),
            rack: table.only(RACK)?,
            device: table.column(DEVICE),
            mount: filled(table.any_of(&[MOUNT_POINT, PATH])?),
            log_dir: filled(table.only(LOG_DIR)?),
            total: table.any_of(&[TOTAL_GB, SIZE_GB, SIZE_BYTES])?,
            used: table.only(USED_GB)?,
            free: table.only(FREE_GB)?,
            usage: table.column(USAGE),
        };
        match columns.total {
            Some(_) if !lists_disks => drop(table.require(USED_GB)?),
            None if columns.used.and(columns.free).is_some() => {}
            None if lists_disks || columns.rack.or(columns.host).is_none() => {
                table.require(TOTAL_GB)?;
            }
            _ => {}
        }
        Ok(columns)
    }

    pub fn read(&self, table: &Table, facts: &mut Facts) -> Result<(), Failure> {
        let mut first_rows = FxHashMap::default();
        let mut stale = Vec::new();
        for row in table.rows() {
            let origin = row.origin(SourceKind::BrokerTable, facts);
            let broker = row.id(self.broker)?;
            facts.count(origin);
            facts.add_broker(BrokerFact {
                host: row.label(self.host),
                rack: row.label(self.rack),
                ..BrokerFact::new(broker, origin)
            })?;
            let log_dirs = self.log_dir.map(|at| row.paths(at)).unwrap_or_default();
            let log_dirs = log_dirs.into_iter().filter(|dir| !dir.is_empty());
            for path in log_dirs.clone() {
                facts.add_log_dir(LogDirFact {
                    broker,
                    path: trim_slashes(path).to_owned(),
                    offline: false,
                    origin,
                })?;
            }
            let space = self.space(row)?;
            let mount = row.label(self.mount);
            let path = match (mount.as_deref().or(log_dirs.clone().next()), space) {
                (Some(path), _) => trim_slashes(path),
                (None, None) => continue,
                (None, Some(_)) => self.mount.map_or(Ok(""), |at| Err(row.blank(at)))?,
            };
            if let Some(first) = first_rows.insert((broker, path.to_owned()), row.number()) {
                return Err(row.fault(match path {
                    "" => msg!("input-needs-mount", broker = broker, row = first),
                    _ => msg!(
                        "input-disk-twice",
                        broker = broker,
                        path = path,
                        row = first
                    ),
                }));
            }
            if space.is_some_and(|space| self.usage_differs(row, space)) {
                stale.push(row.number());
            }
            let mount = Mount {
                path: path.to_owned(),
                device: row.label(self.device),
                space,
                origin,
            };
            facts.mounts.push((broker, mount));
        }
        if !stale.is_empty() {
            let (file, rows) = (facts.file_name(), Field::list(stale));
            let warning = msg!("input-usage-differs", file = file, rows = rows);
            facts.warnings.push(warning);
        }
        Ok(())
    }

    /// `None` if the row gives no figure at all.
    fn space(&self, row: Row) -> Result<Option<Space>, Failure> {
        let figures = (
            row.bytes(self.total)?,
            row.bytes(self.used)?,
            row.bytes(self.free)?,
        );
        let blank = |column: Option<Column>| row.blank(column.unwrap_or(self.broker));
        let (capacity, used) = match figures {
            (None, None, None) => return Ok(None),
            (Some(total), Some(used), free) => (total.min(used + free.unwrap_or(total)), used),
            (None, Some(used), Some(free)) => (used + free, used),
            (Some(total), None, Some(free)) if free <= total => (total, total - free),
            (Some(total), None, _) => match self.usage.filter(|_| self.used.is_none()) {
                Some(column) => (total, (total as f64 * share(row, column)?) as u64),
                None => return Err(blank(self.used.or(self.free))),
            },
            (None, ..) => return Err(blank(self.total.or(self.used))),
        };
        if capacity == 0 || used > capacity {
            let (used, total) = (Field::Bytes(used), Field::Bytes(capacity));
            return Err(row.fault(msg!("input-used-above-total", used = used, total = total)));
        }
        Ok(Some(Space { used, capacity }))
    }

    /// Usage is for display: as `37.84`, or 0.3784 in a percent cell.
    fn usage_differs(&self, row: Row, space: Space) -> bool {
        let level = 100.0 * space.used as f64 / space.capacity as f64;
        let usage = self.usage.and_then(|at| row.amount(at, None).ok()?);
        usage.is_some_and(|(usage, _)| {
            [usage, usage * 100.0]
                .iter()
                .all(|u| (u - level).abs() > 10.0)
        })
    }
}

/// The used share of a disk, where `Usage` is all that the table gives.
fn share(row: Row, column: Column) -> Result<f64, Failure> {
    let (percent, _) = row.amount(column, None)?.ok_or_else(|| row.blank(column))?;
    let text = row.text(column);
    let may_be_a_fraction = percent > 0.0 && percent <= 1.0 && !text.ends_with(['%', '％']);
    if may_be_a_fraction || !(0.0..=100.0).contains(&percent) {
        return Err(row.cell_fault(column, msg!("input-unclear-usage", value = excerpt(&text))));
    }
    Ok(percent / 100.0)
}
