//! Tables from xlsx, xls, ods, csv and tsv, with their columns found by name.
//!
//! A table starts at any header row, so a file may hold several. Titles, totals and notes are
//! skipped, and merged cells are filled down.
//!
//! ```
//! use reseat::input::{InputFile, table::{self, columns}};
//!
//! let file = InputFile::new("topic.csv", "主题;Partition ID;Size (GB)\norders;0;1,5");
//! let table = &table::read(&file)?[0];
//! let row = table.rows().next().unwrap();
//! assert_eq!(row.topic(table.require(columns::TOPIC)?)?, "orders");
//! assert_eq!(row.size()?, Some(3 << 29));
//! # Ok::<(), reseat::failure::Failure>(())
//! ```

mod brokers;
pub mod columns;
mod delimited;
mod header;
mod number;
mod ods;
mod row;
mod sheet;
mod topics;
mod workbook;
mod xls;

pub(super) use delimited::delimiter;
pub use header::Column;
pub use row::Row;
pub(super) use workbook::is_workbook;

use super::{
    InputFile,
    facts::{Facts, excerpt, fault_at},
    limits,
    source::row_place,
};
use crate::{
    failure::Failure,
    message::{Field, Message},
    msg,
};
use header::Header;
use number::{Mark, Numeral};
use rustc_hash::FxHashSet;
use sheet::{Sheet, Value};
use std::{cell::OnceCell, ops::Range, rc::Rc};

pub struct Table {
    sheet: Rc<Sheet>,
    header_row: usize,
    headers: Vec<Header>,
    /// The rows that hold data, by index in the sheet.
    rows: Vec<u32>,
    /// The numbers of the rows that hold a lone piece of text.
    notes: Vec<u32>,
    /// `Size(bytes)` and `Size(GB)`.
    sizes: [Option<Column>; 2],
    /// For a column that gives each value once and leaves the rest blank: the rows that give one.
    groups: Vec<(Column, Vec<u32>)>,
    mark: OnceCell<Option<Mark>>,
}

/// The tables in a file. An error if it has none.
pub fn read(file: &InputFile) -> Result<Vec<Table>, Failure> {
    let sheets = match is_workbook(file) {
        true => workbook::sheets(file)?,
        false => {
            let text = file.text()?;
            let delimiter = text.split(['\r', '\n']).find_map(delimited::delimiter);
            let sheet = delimiter.map(|own| delimited::sheet(file, &text, own, 0));
            sheet.into_iter().collect::<Result<_, _>>()?
        }
    };
    let mut tables = Vec::new();
    for sheet in sheets {
        tables.extend(split(sheet)?);
    }
    if tables.is_empty() {
        return Err(Failure::bad_input(msg!(
            "input-no-table",
            file = &file.name
        )));
    }
    Ok(tables)
}

/// The tables in a piece of a text file that starts at this line.
pub(super) fn read_text(
    file: &InputFile,
    text: &str,
    delimiter: u8,
    line: u32,
) -> Result<Vec<Table>, Failure> {
    split(delimited::sheet(file, text, delimiter, line - 1)?)
}

fn split(sheet: Sheet) -> Result<Vec<Table>, Failure> {
    let sheet = Rc::new(sheet);
    let is_header = |&index: &usize| header::is_header(sheet.cells(index).map(|(_, value)| value));
    let starts = (0..sheet.len()).filter(is_header);
    let mut starts: Vec<_> = starts.take(limits::TABLES.most + 1).collect();
    limits::TABLES.check_in(&sheet.file, starts.len())?;
    starts.push(sheet.len());
    let table = |pair: &[usize]| Table::new(sheet.clone(), pair[0]..pair[1]);
    starts.windows(2).map(table).collect()
}

/// A table that lacks a column may be a summary, so it is an error only if the file has no other.
pub(super) fn add_facts(tables: Vec<Table>, facts: &mut Facts) -> Result<(), Failure> {
    for table in tables {
        let read = match table.column(columns::TOPIC) {
            _ if table.rows.is_empty() => Err(table.header_fault(msg!("input-no-rows"))),
            Some(_) => topics::Columns::find(&table).map(|found| found.read(&table, facts)),
            None => brokers::Columns::find(&table).map(|found| found.read(&table, facts)),
        };
        match read {
            Ok(outcome) => outcome.map(|()| facts.warnings.extend(table.warnings()))?,
            Err(failure) => facts.skipped_tables.push(failure),
        }
    }
    limits::TABLES.check_in(facts.file_name(), facts.skipped_tables.len())
}

impl Table {
    /// `range` starts at the header.
    fn new(sheet: Rc<Sheet>, range: Range<usize>) -> Result<Self, Failure> {
        let below = range.start + 1;
        let units = Some(below).filter(|&row| row < range.end && header::is_units(&sheet, row));
        let mut table = Self {
            headers: header::headers(&sheet, range.start, units),
            header_row: range.start,
            sheet,
            rows: Vec::new(),
            notes: Vec::new(),
            sizes: [None; 2],
            groups: Vec::new(),
            mark: OnceCell::new(),
        };
        table.sizes = [columns::SIZE_BYTES, columns::SIZE_GB].map(|name| table.column(name));
        table.find_rows(units.map_or(below, |row| row + 1)..range.end)?;
        let grouped = [columns::TOPIC, columns::BROKER_ID].map(|name| table.group(name));
        table.groups = grouped.into_iter().flatten().collect();
        Ok(table)
    }

    pub fn headers(&self) -> impl Iterator<Item = &str> {
        self.headers.iter().map(|header| header.text.as_str())
    }

    /// The column with this name, in any spelling.
    pub fn column(&self, name: &str) -> Option<Column> {
        self.columns(name).next()
    }

    /// The column with this name, which must be there exactly once.
    pub fn require(&self, name: &str) -> Result<Column, Failure> {
        self.only(name)?.ok_or_else(|| {
            let found = Field::list(self.headers().map(excerpt));
            self.header_fault(msg!("input-missing-column", column = name, found = found))
        })
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> + Clone {
        self.rows
            .iter()
            .map(|&index| Row::new(self, index as usize))
    }

    /// The column with this name, unless there are two and so no telling which is meant.
    fn only(&self, name: &str) -> Result<Option<Column>, Failure> {
        let mut columns = self.columns(name);
        match (columns.next(), columns.next()) {
            (Some(first), Some(second)) => Err(self.doubled(first, second)),
            (column, _) => Ok(column),
        }
    }

    fn doubled(&self, first: Column, second: Column) -> Failure {
        let (first, second) = (self.name(first), self.name(second));
        self.header_fault(msg!("input-column-twice", first = first, second = second))
    }

    /// The first of these columns that the table has.
    fn any_of(&self, names: &[&str]) -> Result<Option<Column>, Failure> {
        let present = names.iter().find(|name| self.column(name).is_some());
        present.map_or(Ok(None), |name| self.only(name))
    }

    fn columns(&self, name: &str) -> impl Iterator<Item = Column> {
        let key = header::key(name);
        let headers = self.headers.iter().enumerate();
        let found = headers.filter(move |(_, header)| header.key == key);
        found.map(|(header, &Header { position, .. })| Column { header, position })
    }

    fn name(&self, column: Column) -> &str {
        &self.headers[column.header].text
    }

    fn is_filled(&self, column: Column) -> bool {
        self.rows().any(|row| row.value(column).is_some())
    }

    fn place(&self, row: u32) -> Message {
        row_place(&self.sheet.file, self.sheet.name.as_deref(), row)
    }

    fn header_fault(&self, problem: Message) -> Failure {
        fault_at(self.place(self.sheet.row_number(self.header_row)), problem)
    }

    fn find_rows(&mut self, range: Range<usize>) -> Result<(), Failure> {
        let sheet = self.sheet.clone();
        let last_column = self.headers.last().map_or(0, |header| header.position);
        let total_topics = self.topics_named_total(range.clone());
        for index in range {
            let mut cells = sheet.cells(index);
            let is_rule = |value| matches!(value, Value::Text(text) if is_rule(text));
            if cells.clone().all(|(_, value)| is_rule(value)) {
                continue;
            }
            let is_lone = cells.len() == 1;
            let first = cells.clone().next().map(|(_, value)| value);
            if matches!(first, Some(Value::Text(text)) if text.starts_with("# "))
                || is_lone && first.is_some_and(|value| !value.looks_numeric())
            {
                self.notes.push(sheet.row_number(index));
            } else if total_label(&sheet, index).is_none_or(|label| {
                total_topics.contains(label) && self.names_a_replica(index).is_some()
            }) {
                if sheet.delimiter.is_some() && cells.any(|(column, _)| column > last_column) {
                    return Err(Row::new(self, index).fault(msg!("input-row-too-long")));
                }
                self.rows.push(index as u32);
            }
        }
        Ok(())
    }

    /// A real topic called `total` has a partition 0.
    fn topics_named_total(&self, range: Range<usize>) -> FxHashSet<String> {
        let labelled = range.filter_map(|index| Some((index, total_label(&self.sheet, index)?)));
        let real = labelled.filter(|&(index, _)| self.names_a_replica(index) == Some(0));
        real.map(|(_, label)| label.to_owned()).collect()
    }

    /// The row's partition, if it also has the broker and path that a sum would lack.
    fn names_a_replica(&self, index: usize) -> Option<u32> {
        let row = Row::new(self, index);
        let has = |name| self.column(name).is_none_or(|at| row.value(at).is_some());
        let is_whole = has(columns::BROKER_ID) && has(columns::PATH);
        row.id(self.column(columns::PARTITION)?)
            .ok()
            .filter(|_| is_whole)
    }

    /// Merged cells come out of a spreadsheet as one value and then blanks. A blank in a column
    /// that repeats any value is a mistake instead.
    fn group(&self, name: &str) -> Option<(Column, Vec<u32>)> {
        let column = self.column(name)?;
        self.rows().find(|row| row.value(column).is_none())?;
        let mut seen = FxHashSet::default();
        let filled = self.rows.iter().filter_map(|&index| {
            let value = self.sheet.get(index as usize, column.position)?;
            Some(seen.insert(value.text()).then_some(index))
        });
        Some((column, filled.collect::<Option<_>>()?))
    }

    /// The decimal mark, as the table's other sizes show it, or else as its delimiter does.
    fn mark(&self) -> Option<Mark> {
        *self.mark.get_or_init(|| {
            let has_decimals = |position| {
                let header = self.headers.iter().find(|h| h.position == position);
                header.is_some_and(|h| h.unit.is_some() || h.key == columns::USAGE)
            };
            let cells = self
                .rows
                .iter()
                .flat_map(|&at| self.sheet.cells(at as usize));
            let mut texts = cells.filter_map(|(position, value)| match value {
                Value::Text(text) if has_decimals(position) => Some(text),
                _ => None,
            });
            let shown = texts.find_map(|text| Numeral::new(text)?.mark());
            shown.or((self.sheet.delimiter == Some(b',')).then_some(Mark::Point))
        })
    }

    fn warnings(&self) -> impl Iterator<Item = Message> {
        let file = &self.sheet.file;
        let rows = Field::list(&self.notes);
        let notes = msg!("input-rows-skipped", file = file, rows = rows);
        let filled = self.groups.iter().map(move |&(column, _)| {
            msg!("input-filled-down", file = file, column = self.name(column))
        });
        filled.chain((!self.notes.is_empty()).then_some(notes))
    }
}

/// A line drawn with characters, or the dots of an omission.
fn is_rule(text: &str) -> bool {
    text.chars().all(|c| "-=_+:*.…`".contains(c))
}

/// The text that marks a row as a sum, if it has one before its first number.
fn total_label(sheet: &Sheet, index: usize) -> Option<&str> {
    const LABELS: [&str; 9] = [
        "total",
        "totals",
        "subtotal",
        "grand total",
        "sum",
        "合计",
        "总计",
        "小计",
        "汇总",
    ];
    let first_text = sheet.cells(index).find_map(|(_, value)| match value {
        Value::Text(text) if !value.looks_numeric() => Some(text),
        _ => None,
    })?;
    let label = first_text.trim_end_matches([':', '：']);
    let is_total = LABELS.iter().any(|own| own.eq_ignore_ascii_case(label));
    is_total.then_some(first_text)
}
