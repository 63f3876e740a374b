//! Tables as text: csv, tsv, and what a spreadsheet or a wiki puts on the clipboard.

use super::{
    header,
    sheet::{Sheet, Value},
};
use crate::{
    failure::Failure,
    input::{InputFile, facts::excerpt},
    msg,
};
use csv::{ReaderBuilder, StringRecord};

/// The header must start within this many bytes.
const HEAD_BYTES: usize = 16 << 10;
const HEAD_LINES: usize = 40;

/// `None` if no delimiter gives a header near the top.
pub fn sheet(file: &InputFile, text: &str) -> Result<Option<Sheet>, Failure> {
    let head = &text[..text.floor_char_boundary(HEAD_BYTES)];
    for delimiter in *b",\t;|" {
        let top = parse(file, head, delimiter, HEAD_LINES)?;
        if (0..top.len()).any(|index| header::is_header(&top, index)) {
            return parse(file, text, delimiter, usize::MAX).map(Some);
        }
    }
    Ok(None)
}

fn parse(file: &InputFile, text: &str, delimiter: u8, most_rows: usize) -> Result<Sheet, Failure> {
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
    let mut row = 0;
    let mut start = 0;
    while sheet.len() < most_rows && reader.read_record(&mut record).map_err(unreadable)? {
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
