//! The filled cells of one sheet, stored compactly whatever their positions.

use crate::{
    failure::Failure,
    input::{InputFile, limits},
};
use std::{borrow::Cow, collections::BTreeMap};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<'a> {
    Number(f64),
    /// Trimmed, and not empty.
    Text(&'a str),
}

impl<'a> Value<'a> {
    pub fn text(self) -> Cow<'a, str> {
        match self {
            Self::Number(number) => number.to_string().into(),
            Self::Text(text) => text.into(),
        }
    }

    pub fn looks_numeric(self) -> bool {
        match self {
            Self::Number(_) => true,
            Self::Text(text) => text.starts_with(|c: char| c.is_ascii_digit()),
        }
    }
}

#[derive(Clone, Copy)]
enum Cell {
    Number { column: u16, number: f64 },
    Text { column: u16, start: u32, end: u32 },
}

impl Cell {
    fn column(self) -> u16 {
        match self {
            Self::Number { column, .. } | Self::Text { column, .. } => column,
        }
    }
}

#[derive(Default)]
pub struct Sheet {
    pub file: String,
    /// Shared strings can make the cells far larger than this.
    file_bytes: usize,
    /// `None` for delimited text.
    pub name: Option<String>,
    pub delimiter: Option<u8>,
    /// Each filled row's number, from 1, and its first cell.
    rows: Vec<(u32, u32)>,
    cells: Vec<Cell>,
    text: String,
    /// The last row of each vertical merge, by column and first row.
    merges: BTreeMap<(u16, u32), u32>,
}

impl Sheet {
    pub fn new(file: &InputFile, name: Option<&str>) -> Self {
        Self {
            file: file.name.clone(),
            file_bytes: file.bytes.len(),
            name: name.map(str::to_owned),
            ..Self::default()
        }
    }

    /// Cells come row by row, from the left. `row` and `column` count from 0.
    pub fn push(&mut self, row: u32, column: u32, value: Value) -> Result<(), Failure> {
        let Ok(column) = u16::try_from(column) else {
            return Ok(());
        };
        let cell = match value {
            Value::Number(number) => Cell::Number { column, number },
            Value::Text(text) => {
                let is_blank =
                    |c: char| c.is_whitespace() || matches!(c, '\0' | '\u{200b}' | '\u{feff}');
                let text = text.trim_matches(is_blank);
                if text.is_empty() {
                    return Ok(());
                }
                let (start, end) = (self.text.len(), self.text.len() + text.len());
                limits::inflated(self.file_bytes).check_in(&self.file, end)?;
                self.text.push_str(text);
                let (start, end) = (start as u32, end as u32);
                Cell::Text { column, start, end }
            }
        };
        let number = row.saturating_add(1);
        if self.rows.last().is_none_or(|&(last, _)| last != number) {
            self.rows.push((number, self.cells.len() as u32));
        }
        self.cells.push(cell);
        limits::CELLS.check_in(&self.file, self.cells.len())
    }

    /// `first` and `last` count from 0.
    pub fn merge(&mut self, column: u32, first: u32, last: u32) {
        if let (Ok(column), true) = (u16::try_from(column), last > first) {
            self.merges
                .insert((column, first + 1), last.saturating_add(1));
        }
    }

    /// How many rows are filled. An `index` counts those only.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn row_number(&self, index: usize) -> u32 {
        self.rows[index].0
    }

    pub fn cells(&self, index: usize) -> impl ExactSizeIterator<Item = (u16, Value<'_>)> + Clone {
        let cells = self.row(index).iter();
        cells.map(|&cell| (cell.column(), self.value(cell)))
    }

    /// The cell's own value, or that of the merge that covers it.
    pub fn get(&self, index: usize, column: u16) -> Option<Value<'_>> {
        self.own(index, column)
            .or_else(|| self.own(self.merge_ends(index, column)?[0], column))
    }

    /// The first and last index of the merge that covers this cell.
    pub fn merge_ends(&self, index: usize, column: u16) -> Option<[usize; 2]> {
        let number = self.row_number(index);
        let mut earlier = self.merges.range((column, 0)..=(column, number));
        let (&(_, first), &last) = earlier.next_back().filter(|&(_, &last)| last >= number)?;
        let start = self.rows.binary_search_by_key(&first, |row| row.0).ok()?;
        let end = self.rows.partition_point(|row| row.0 <= last);
        Some([start, end.checked_sub(1)?])
    }

    /// Whether a row below the second lacks a column that the row above has, as under a merge.
    pub fn has_gaps(&self) -> bool {
        (2..self.len()).any(|index| {
            let mut above = self.row(index - 1).iter();
            above.any(|cell| self.find(index, cell.column()).is_none())
        })
    }

    fn own(&self, index: usize, column: u16) -> Option<Value<'_>> {
        self.find(index, column).map(|cell| self.value(cell))
    }

    fn find(&self, index: usize, column: u16) -> Option<Cell> {
        let row = self.row(index);
        match row.get(usize::from(column)) {
            Some(&cell) if cell.column() == column => Some(cell),
            _ => Some(row[row.binary_search_by_key(&column, |c| c.column()).ok()?]),
        }
    }

    fn row(&self, index: usize) -> &[Cell] {
        let end = self.rows.get(index + 1).map(|next| next.1 as usize);
        &self.cells[self.rows[index].1 as usize..end.unwrap_or(self.cells.len())]
    }

    fn value(&self, cell: Cell) -> Value<'_> {
        match cell {
            Cell::Number { number, .. } => Value::Number(number),
            Cell::Text { start, end, .. } => Value::Text(&self.text[start as usize..end as usize]),
        }
    }
}
