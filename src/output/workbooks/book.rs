//! Streams rows into an xlsx file.

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook, Worksheet, XlsxError};
use std::{
    borrow::Cow,
    io::{self, Write},
    sync::{Arc, Mutex},
};

const EXCEL_ROWS: usize = 1 << 20;
const EXCEL_CHARACTERS: usize = 32_767;

/// Text is always written as text, so no name can become a number or a formula.
#[derive(Clone, Debug)]
pub(super) enum Cell<'a> {
    Blank,
    Text(Cow<'a, str>),
    Number(f64),
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Cell<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<u32> for Cell<'_> {
    fn from(number: u32) -> Self {
        Self::Number(number.into())
    }
}

impl From<f64> for Cell<'_> {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl<'a, T: Into<Cell<'a>>> From<Option<T>> for Cell<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Blank, Into::into)
    }
}

pub(super) struct Book {
    workbook: Workbook,
    output: Shared,
    /// The table being written: its name and header, and how many sheets it has taken.
    table: (&'static str, Vec<String>, usize),
    next_row: usize,
    most_rows: usize,
    shares_text: bool,
}

/// The writer keeps what it is given, so the bytes are shared with it.
#[derive(Clone, Default)]
struct Shared(Arc<Mutex<Vec<u8>>>);

impl Write for Shared {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().expect("one thread").write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Book {
    pub fn write(fill: impl FnOnce(&mut Self)) -> Vec<u8> {
        Self::write_with_limit(EXCEL_ROWS, fill)
    }

    pub fn write_with_limit(most_rows: usize, fill: impl FnOnce(&mut Self)) -> Vec<u8> {
        let mut book = Self {
            workbook: Workbook::new(),
            output: Shared::default(),
            table: Default::default(),
            next_row: 0,
            most_rows,
            shares_text: false,
        };
        // A fixed date, so that the same plan gives the same bytes.
        let date = sure(ExcelDateTime::from_ymd(2000, 1, 1));
        let properties = DocProperties::new().set_creation_datetime(&date);
        book.workbook.set_properties(&properties);
        // Half the time of the next level, for files a third larger.
        book.workbook.set_zip_compression_level(1);
        sure(book.workbook.save_to_writer_start(book.output.clone()));
        fill(&mut book);
        sure(book.workbook.save_to_writer_finish());
        std::mem::take(&mut book.output.0.lock().expect("one thread"))
    }

    /// Stores each text once from here on, which is quicker to read back where most of it repeats.
    pub fn share_text(&mut self) {
        self.shares_text = true;
    }

    pub fn table(&mut self, name: &'static str, header: Vec<String>) {
        self.table = (name, header, 0);
        self.add_sheet();
    }

    /// Goes on to a further sheet unless this one has room for `rows` that belong together.
    pub fn reserve(&mut self, rows: usize) {
        if self.next_row + rows > self.most_rows {
            self.add_sheet();
        }
    }

    pub fn row<'a>(&mut self, cells: impl IntoIterator<Item = Cell<'a>>) {
        self.reserve(1);
        let row = self.next_row as u32;
        self.next_row += 1;
        let sheet = self.workbook.worksheets_mut().last_mut().expect("a table");
        // Rows are long chains, which `for_each` walks quicker than a loop does.
        let cells = cells.into_iter().enumerate();
        cells.for_each(|(column, cell)| write_cell(sheet, row, column as u16, cell));
    }

    fn add_sheet(&mut self) {
        let (name, header, sheets) = &mut self.table;
        *sheets += 1;
        let sheet = sure(match self.shares_text {
            true => self.workbook.add_worksheet_with_low_memory_streaming(),
            false => self.workbook.add_worksheet_with_streaming(),
        });
        sure(sheet.set_name(match *sheets {
            1 => name.to_string(),
            number => format!("{name} {number}"),
        }));
        sure(sheet.set_freeze_panes(1, 0));
        for (column, title) in (0..).zip(header.iter()) {
            let width = if is_text(title) {
                26
            } else {
                title.len() as u32 + 4
            };
            sure(sheet.set_column_width(column, width.max(14)));
            if is_text(title) {
                // What people type here stays text: `007`, `1.10`, `1,2`.
                sure(sheet.set_column_format(column, &Format::new().set_num_format("@")));
            }
        }
        let bold = Format::new().set_bold();
        for (column, title) in (0..).zip(header.iter()) {
            sure(sheet.write_string_with_format(0, column, title, &bold));
        }
        self.next_row = 1;
    }
}

fn is_text(title: &str) -> bool {
    ["Topic", "Path", "Host", "Mount", "Log Dir", "Order"]
        .iter()
        .any(|word| title.contains(word))
}

fn write_cell(sheet: &mut Worksheet, row: u32, column: u16, cell: Cell) {
    match cell {
        Cell::Blank => {}
        Cell::Number(number) => _ = sure(sheet.write_number(row, column, number)),
        Cell::Text(text) => {
            let fitting = text.floor_char_boundary(EXCEL_CHARACTERS);
            let mut text = text.into_owned();
            text.truncate(fitting);
            sure(sheet.write_string(row, column, text));
        }
    }
}

/// The output is memory, and rows and text are kept within Excel's limits, so nothing can fail.
fn sure<T>(result: Result<T, XlsxError>) -> T {
    result.expect("a valid workbook")
}
