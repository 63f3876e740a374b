//! Tables as text: csv, tsv, and what a spreadsheet or a wiki puts on the clipboard.

use super::{
    header,
    sheet::{Sheet, Value},
};
use crate::{
    failure::Failure,
    input::{InputFile, facts::excerpt, limits},
    msg,
};
use csv::{ReaderBuilder, StringRecord};

/// A longer line is no header.
const LONGEST_HEADER: usize = 4000;

/// The delimiter that makes this line a header, if any does.
pub fn delimiter(line: &str) -> Option<u8> {
    let splits = |&delimiter: &u8| {
        let cells = line
            .split(char::from(delimiter))
            .map(|cell| cell.trim_matches([' ', '"']));
        header::is_header(cells.filter(|cell| !cell.is_empty()).map(Value::Text))
    };
    (line.len() <= LONGEST_HEADER).then(|| b",\t;|".iter().copied().find(splits))?
}

/// `row` is that of the first line, from 0.
pub fn sheet(file: &InputFile, text: &str, delimiter: u8, mut row: u32) -> Result<Sheet, Failure> {
    // The reader takes eight bytes for each field of a row, filled or not.
    let fields = memchr::memchr_iter(delimiter, text.as_bytes()).count();
    limits::CELLS.check_in(&file.name, fields)?;
    let mut sheet = Sheet::new(file, None);
    sheet.delimiter = Some(delimiter);
    let mut reader = ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let unreadable = |error: csv::Error| {
        let detail = excerpt(&error.to_string());
        Failure::bad_input(msg!(
            "input-bad-workbook",
            file = &file.name,
            detail = detail
        ))
    };
    let mut record = StringRecord::new();

    let mut start = 0;
    while reader.read_record(&mut record).map_err(unreadable)? {
        row += blank_lines(text.as_bytes(), start);
        start = reader.position().byte() as usize;
        for (column, field) in record.iter().enumerate() {
            sheet.push(row, column as u32, Value::Text(field))?;
        }
        row += 1;
    }
    Ok(sheet)
}

/// The reader skips blank lines, but they are rows to a person.
fn blank_lines(text: &[u8], start: usize) -> u32 {
    let ends = text[start..].iter().take_while(|c| b"\r\n".contains(c));
    let newlines = ends.filter(|&&c| c == b'\n').count() as u32;
    newlines.saturating_sub(text[..start].ends_with(b"\r").into())
}
