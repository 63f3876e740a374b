//! The cells of one row, as names, ids and sizes. What can't be read is an error, never a zero.

use super::{
    Column, Table,
    columns::narrow,
    number::{self, Mark, Numeral},
    sheet::Value,
};
use crate::{
    cluster::is_valid_topic_name,
    failure::Failure,
    input::{
        SourceKind,
        facts::{Facts, Origin, excerpt, fault_at, invalid_topic},
        limits::{MAX_ID, MAX_SIZE},
    },
    message::{Field, Message},
    msg,
    units::GB,
};
use smallvec::{SmallVec, smallvec};
use std::borrow::Cow;

#[derive(Clone, Copy)]
pub struct Row<'a> {
    table: &'a Table,
    index: usize,
}

impl<'a> Row<'a> {
    pub(super) fn new(table: &'a Table, index: usize) -> Self {
        Self { table, index }
    }

    /// As the spreadsheet numbers it.
    pub fn number(self) -> u32 {
        self.table.sheet.row_number(self.index)
    }

    /// Empty for a blank cell.
    pub fn text(self, column: Column) -> Cow<'a, str> {
        self.value(column).map(Value::text).unwrap_or_default()
    }

    /// Whether the cell itself is empty, even if the value above stands in for it.
    pub fn is_blank(self, column: Column) -> bool {
        self.table.sheet.get(self.index, column.position).is_none()
    }

    /// A valid topic name, exactly as typed.
    pub fn topic(self, column: Column) -> Result<Cow<'a, str>, Failure> {
        let name = match self.filled(column)? {
            // `1.10` has already become 1.1.
            Value::Number(number) if number.fract() != 0.0 || number >= 1e15 => {
                let problem = msg!("input-topic-is-number", value = number.to_string());
                return Err(self.cell_fault(column, problem));
            }
            value => value.text(),
        };
        match is_valid_topic_name(&name) {
            true => Ok(name),
            false => Err(invalid_topic(self.cell_place(column), &name)),
        }
    }

    /// A broker id or partition number.
    pub fn id(self, column: Column) -> Result<u32, Failure> {
        let id = match self.filled(column)? {
            Value::Number(number) => Some(number as u32).filter(|&id| f64::from(id) == number),
            Value::Text(text) => number::id(text),
        };
        self.checked_id(column, id)
    }

    /// One broker id, or a list such as `1,2` or `[1, 2]`.
    pub fn ids(self, column: Column) -> Result<SmallVec<[u32; 4]>, Failure> {
        let Value::Text(text) = self.filled(column)? else {
            return Ok(smallvec![self.id(column)?]);
        };
        let parts = text.split(|c: char| c.is_whitespace() || ",;、[]".contains(narrow(c)));
        let ids = parts.filter(|part| !part.is_empty()).map(|part| {
            // `1,001` and `1,0` with a decimal comma are one number each.
            let is_grouped = part.len() == 3 && part.starts_with('0') && !part.contains('.');
            self.checked_id(column, number::id(part).filter(|_| !is_grouped))
        });
        ids.collect()
    }

    /// One path, or several with commas between. None for a blank cell.
    pub fn paths(self, column: Column) -> SmallVec<[&'a str; 4]> {
        match self.value(column) {
            Some(Value::Text(text)) => text.split([',', ';', '\n']).map(str::trim).collect(),
            _ => SmallVec::new(),
        }
    }

    /// From `Size(bytes)`, or else `Size(GB)`. `None` if both are blank.
    pub fn size(self) -> Result<Option<u64>, Failure> {
        let [exact, rough] = self.table.sizes.map(|column| self.bytes(column));
        match (exact?, rough?) {
            (Some(exact), Some(rough)) if contradict(exact, rough) => Err(self.fault(msg!(
                "input-sizes-contradict",
                exact = Field::Bytes(exact),
                rough = Field::Bytes(rough)
            ))),
            (exact, rough) => Ok(exact.or(rough)),
        }
    }

    /// An error that names the file and this row.
    pub fn fault(self, problem: Message) -> Failure {
        fault_at(self.table.place(self.number()), problem)
    }

    /// An error that names the file, this row and the column.
    pub fn cell_fault(self, column: Column, problem: Message) -> Failure {
        fault_at(self.cell_place(column), problem)
    }

    pub(super) fn origin(self, kind: SourceKind, facts: &mut Facts) -> Origin {
        facts.origin(kind, self.table.sheet.name.as_deref(), self.number())
    }

    pub(super) fn value(self, column: Column) -> Option<Value<'a>> {
        let sheet = &self.table.sheet;
        sheet.get(self.index, column.position).or_else(|| {
            let (_, filled) = self.table.groups.iter().find(|(own, _)| *own == column)?;
            let above = &filled[..filled.partition_point(|&at| (at as usize) < self.index)];
            sheet.get(*above.last()? as usize, column.position)
        })
    }

    /// The first and last row of the merge that covers this cell.
    pub(super) fn merge_ends(self, column: Column) -> Option<[Self; 2]> {
        let ends = self.table.sheet.merge_ends(self.index, column.position)?;
        Some(ends.map(|index| Self::new(self.table, index)))
    }

    /// A host or rack. `None` for a blank cell, or one that says that it is blank.
    pub(super) fn label(self, column: Option<Column>) -> Option<String> {
        let text = self.value(column?)?.text();
        let is_blank = ["null", "n/a", "#n/a", "none", "-"].contains(&&*text.to_lowercase());
        (!is_blank).then(|| text.into_owned())
    }

    /// A size in the cell's unit, or else the header's. `None` for a blank cell.
    pub(super) fn bytes(self, column: Option<Column>) -> Result<Option<u64>, Failure> {
        column.map_or(Ok(None), |column| self.measure(column, None))
    }

    pub(super) fn measure(
        self,
        column: Column,
        usual: Option<u64>,
    ) -> Result<Option<u64>, Failure> {
        let header_unit = self.table.headers[column.header].unit.or(usual);
        let Some((amount, unit)) = self.amount(column, header_unit)? else {
            return Ok(None);
        };
        let value = || excerpt(&self.text(column));
        let Some(unit) = unit.or((amount == 0.0).then_some(1)) else {
            return Err(self.cell_fault(column, msg!("input-no-unit", value = value())));
        };
        let bytes = (amount * unit as f64).round();
        let is_share = matches!(self.value(column), Some(Value::Text(t)) if t.ends_with('%'));
        if is_share || amount < 0.0 || !(0.0..=MAX_SIZE as f64).contains(&bytes) {
            return Err(self.cell_fault(column, msg!("input-not-a-size", value = value())));
        }
        Ok(Some(bytes as u64))
    }

    /// The cell's number, and its unit if it or the header has one.
    pub(super) fn amount(
        self,
        column: Column,
        header_unit: Option<u64>,
    ) -> Result<Option<(f64, Option<u64>)>, Failure> {
        let text = match self.value(column) {
            None => return Ok(None),
            Some(Value::Number(number)) => return Ok(Some((number, header_unit))),
            Some(Value::Text(text)) => text,
        };
        if let Some(number) = number::plain(text) {
            return Ok(Some((number, header_unit)));
        }
        let fault = |problem| self.cell_fault(column, problem);
        let unreadable = || fault(msg!("input-not-a-number", value = excerpt(text)));
        let numeral = Numeral::new(text).ok_or_else(unreadable)?;
        let unit = numeral.unit.or(header_unit);
        let amount = match (numeral.value(Mark::Point), numeral.value(Mark::Comma)) {
            (Some(a), Some(b)) if a == b || unit == Some(1) => a.max(b),
            (Some(a), Some(b)) => match self.table.mark() {
                Some(Mark::Point) => a,
                Some(Mark::Comma) => b,
                None if a < b && self.table.sheet.delimiter != Some(b';') => a,
                None => return Err(fault(msg!("input-ambiguous-number", value = text))),
            },
            (a, b) => a.or(b).ok_or_else(unreadable)?,
        };
        Ok(Some((amount, unit)))
    }

    pub(super) fn blank(self, column: Column) -> Failure {
        self.cell_fault(column, msg!("input-blank-cell"))
    }

    fn filled(self, column: Column) -> Result<Value<'a>, Failure> {
        self.value(column).ok_or_else(|| self.blank(column))
    }

    fn checked_id(self, column: Column, id: Option<u32>) -> Result<u32, Failure> {
        id.filter(|&id| id <= MAX_ID).ok_or_else(|| {
            let value = excerpt(&self.text(column));
            self.cell_fault(column, msg!("input-not-an-id", value = value))
        })
    }

    fn cell_place(self, column: Column) -> Message {
        let row = self.table.place(self.number());
        msg!(
            "input-place-cell",
            row = row,
            column = self.table.name(column)
        )
    }
}

/// More than rounding and a GB of 10^9 bytes explain.
fn contradict(exact: u64, rough: u64) -> bool {
    let rounding = if rough.is_multiple_of(GB) {
        GB
    } else {
        GB / 10
    };
    exact.abs_diff(rough) > rounding.max(exact.max(rough) / 5)
}
