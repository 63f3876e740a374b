//! A look through an ods file before calamine loads it.
//!
//! A few bytes of ods can repeat a cell a billion times, and calamine reports no merges for it.

use calamine::Dimensions;
use quick_xml::{
    Reader,
    events::{BytesStart, Event},
};
use std::io::BufRead;

#[derive(Default)]
pub struct Survey {
    /// In the rectangles that hold each sheet's filled cells.
    pub cells: usize,
    /// An upper bound, with repeats.
    pub text_bytes: usize,
    /// By sheet.
    pub merges: Vec<Vec<Dimensions>>,
}

/// A run of equal rows or columns.
#[derive(Clone, Copy, Default)]
struct Run {
    start: u32,
    count: u32,
}

impl Run {
    fn end(self) -> u32 {
        self.start.saturating_add(self.count)
    }

    fn next(self, count: u32) -> Self {
        let start = self.end();
        Self { start, count }
    }
}

#[derive(Default)]
struct Surveyor {
    survey: Survey,
    rows: Run,
    columns: Run,
    width: u32,
    earlier_cells: usize,
}

pub fn survey(content: impl BufRead) -> Result<Survey, quick_xml::Error> {
    let mut reader = Reader::from_reader(content);
    let mut surveyor = Surveyor::default();
    let mut buffer = Vec::new();
    loop {
        match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) | Event::Empty(tag) => surveyor.visit(&tag),
            Event::Text(text) => surveyor.add_text(text.trim().len()),
            Event::Eof => return Ok(surveyor.survey),
            _ => {}
        }
        buffer.clear();
    }
}

impl Surveyor {
    fn visit(&mut self, tag: &BytesStart) {
        let count = |name| attribute(tag, name).map_or(1, |n| n.parse().unwrap_or(u32::MAX));
        match tag.name().as_ref() {
            "table:table" => {
                self.survey.merges.push(Vec::new());
                self.earlier_cells = self.survey.cells;
                (self.rows, self.width) = (Run::default(), 0);
            }
            "table:table-row" => {
                self.rows = self.rows.next(count("table:number-rows-repeated").max(1));
                self.columns = Run::default();
            }
            "table:table-cell" | "table:covered-table-cell" => {
                self.columns = self.columns.next(count("table:number-columns-repeated"));
                self.visit_cell(tag, count("table:number-rows-spanned"));
            }
            "text:s" => self.add_text(count("text:c") as usize),
            _ => {}
        }
    }

    fn visit_cell(&mut self, tag: &BytesStart, rows_spanned: u32) {
        for attribute in tag.attributes().with_checks(false).flatten() {
            let name: &str = attribute.key.as_ref();
            if name.starts_with("office:") || name == "table:formula" {
                self.width = self.width.max(self.columns.end());
                let cells = (self.width as usize).saturating_mul(self.rows.end() as usize);
                self.survey.cells = self.earlier_cells.saturating_add(cells);
                self.add_text(attribute.value.len());
            }
        }
        if let (Some(merges), 2..) = (self.survey.merges.last_mut(), rows_spanned) {
            let (row, column) = (self.rows.start, self.columns.start);
            let last = row.saturating_add(rows_spanned - 1);
            merges.push(Dimensions::new((row, column), (last, column)));
        }
    }

    fn add_text(&mut self, bytes: usize) {
        let repeats = (self.rows.count as usize).saturating_mul(self.columns.count as usize);
        let total = &mut self.survey.text_bytes;
        *total = total.saturating_add(bytes.saturating_mul(repeats));
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    Some(tag.try_get_attribute(name).ok()??.value.into_owned())
}
