//! The visible sheets of xlsx, xls and ods files. Nothing is sized from a cell's position.

use super::{
    ods,
    sheet::{Sheet, Value},
    xls,
};
use crate::{
    failure::Failure,
    input::{InputFile, facts::excerpt, limits},
    msg, parallel,
};
use calamine::{
    Data, DataRef, Dimensions, Ods, Range, Reader, SheetType, SheetVisible, Xls, XlsOptions, Xlsx,
};
use std::{fmt::Display, io::BufReader, io::Cursor};
use zip::ZipArchive;

type Bytes<'a> = Cursor<&'a [u8]>;

const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";

/// Each thread reads the shared strings again, which pays only for tables that fill several sheets.
const WORTH_THREADS: usize = 16 << 20;
const MOST_THREADS: usize = 6;

pub fn is_workbook(file: &InputFile) -> bool {
    file.bytes.starts_with(ZIP) || file.bytes.starts_with(COMPOUND_FILE)
}

pub fn sheets(file: &InputFile) -> Result<Vec<Sheet>, Failure> {
    match file.bytes.starts_with(ZIP) {
        true => zipped(file),
        false => xls(file),
    }
}

fn damaged<E: Display>(file: &InputFile) -> impl Fn(E) -> Failure {
    |error| {
        let detail = excerpt(&error.to_string());
        Failure::bad_input(msg!(
            "input-bad-workbook",
            file = &file.name,
            detail = detail
        ))
    }
}

fn zipped(file: &InputFile) -> Result<Vec<Sheet>, Failure> {
    let mut zip = ZipArchive::new(Cursor::new(&file.bytes[..])).map_err(damaged(file))?;
    check_inflated_size(file, &mut zip)?;
    let Ok(content) = zip.by_name("content.xml") else {
        return xlsx(file);
    };
    let survey = ods::survey(BufReader::new(content)).map_err(damaged(file))?;
    limits::DENSE_CELLS.check_in(&file.name, survey.cells)?;
    limits::inflated(file.bytes.len()).check_in(&file.name, survey.text_bytes)?;
    let mut book = Ods::new(Cursor::new(&file.bytes[..])).map_err(damaged(file))?;
    let names = visible_names(file, book.sheets_metadata())?;
    let read = |(position, name): (usize, String)| {
        let range = book.worksheet_range(&name).map_err(damaged(file))?;
        let merges = survey.merges.get(position).map_or(&[][..], Vec::as_slice);
        from_range(file, &name, &range, merges)
    };
    names.into_iter().map(read).collect()
}

/// The zip reader refuses a part that outgrows its declared size.
fn check_inflated_size(file: &InputFile, zip: &mut ZipArchive<Bytes>) -> Result<(), Failure> {
    let mut total = 0usize;
    for index in 0..zip.len() {
        let part = zip.by_index_raw(index).map_err(damaged(file))?;
        let size = usize::try_from(part.size()).unwrap_or(usize::MAX);
        if part
            .name_raw()
            .to_ascii_lowercase()
            .ends_with(b"styles.xml")
        {
            limits::STYLE_BYTES.check_in(&file.name, size)?;
        }
        total = total.saturating_add(size);
    }
    limits::inflated(file.bytes.len()).check_in(&file.name, total)
}

/// Each with its position among all sheets.
fn visible_names(
    file: &InputFile,
    sheets: &[calamine::Sheet],
) -> Result<Vec<(usize, String)>, Failure> {
    limits::TABLES.check_in(&file.name, sheets.len())?;
    let shown = sheets.iter().enumerate().filter(|(_, sheet)| {
        sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet
    });
    Ok(shown.map(|(at, sheet)| (at, sheet.name.clone())).collect())
}

fn xlsx(file: &InputFile) -> Result<Vec<Sheet>, Failure> {
    let open = || Xlsx::new(Cursor::new(&file.bytes[..])).map_err(damaged(file));
    let mut book = open()?;
    let names = visible_names(file, book.sheets_metadata())?;
    if (2..=MOST_THREADS).contains(&names.len()) && file.bytes.len() >= WORTH_THREADS {
        drop(book);
        let sheets = parallel::map(&names, |(_, name)| xlsx_sheet(file, &mut open()?, name));
        return sheets.into_iter().collect();
    }
    let read = |(_, name): (usize, String)| xlsx_sheet(file, &mut book, &name);
    names.into_iter().map(read).collect()
}

fn xlsx_sheet(file: &InputFile, book: &mut Xlsx<Bytes>, name: &str) -> Result<Sheet, Failure> {
    let mut sheet = Sheet::new(file, Some(name));
    let mut cells = book.worksheet_cells_reader(name).map_err(damaged(file))?;
    while let Some(cell) = cells.next_cell().map_err(damaged(file))? {
        let (row, column) = cell.get_position();
        match cell.get_value() {
            DataRef::SharedString(text) => sheet.push(row, column, Value::Text(text))?,
            DataRef::String(text) => sheet.push(row, column, Value::Text(text))?,
            other => push(&mut sheet, row, column, &other.clone().into())?,
        }
    }
    drop(cells);
    // Merges are listed after the cells, and cost a second pass.
    if sheet.has_gaps() {
        let merges = book.merge_cells_by_sheet_name(name);
        add_merges(&mut sheet, &merges.map_err(damaged(file))?);
    }
    Ok(sheet)
}

fn xls(file: &InputFile) -> Result<Vec<Sheet>, Failure> {
    xls::check_merges(&file.bytes).map_err(damaged(file))?;
    let mut options = XlsOptions::default();
    options.max_cells = limits::DENSE_CELLS.most;
    let book = Xls::new_with_options(Cursor::new(&file.bytes[..]), options);
    let mut book = book.map_err(damaged(file))?;
    let names = visible_names(file, book.sheets_metadata())?;
    let read = |(_, name): (usize, String)| {
        let range = book.worksheet_range(&name).map_err(damaged(file))?;
        let merges = book.merge_cells_by_sheet_name(&name);
        from_range(file, &name, &range, &merges.map_err(damaged(file))?)
    };
    names.into_iter().map(read).collect()
}

fn from_range(
    file: &InputFile,
    name: &str,
    range: &Range<Data>,
    merges: &[Dimensions],
) -> Result<Sheet, Failure> {
    let mut sheet = Sheet::new(file, Some(name));
    let (top, left) = range.start().unwrap_or_default();
    for (row, column, data) in range.used_cells() {
        push(&mut sheet, top + row as u32, left + column as u32, data)?;
    }
    add_merges(&mut sheet, merges);
    Ok(sheet)
}

fn add_merges(sheet: &mut Sheet, merges: &[Dimensions]) {
    for merge in merges {
        sheet.merge(merge.start.1, merge.start.0, merge.end.0);
    }
}

fn push(sheet: &mut Sheet, row: u32, column: u32, data: &Data) -> Result<(), Failure> {
    match data {
        Data::Empty => Ok(()),
        Data::Float(number) => sheet.push(row, column, Value::Number(*number)),
        Data::Int(number) => sheet.push(row, column, Value::Number(*number as f64)),
        Data::String(text) => sheet.push(row, column, Value::Text(text)),
        // The spreadsheet has changed what was typed, so it must pass for neither name nor number.
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => {
            sheet.push(row, column, Value::Text("#DATE"))
        }
        Data::Bool(_) | Data::Error(_) => sheet.push(row, column, Value::Text(&data.to_string())),
    }
}
