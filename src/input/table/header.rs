//! Finds header rows, and what their columns mean.

use super::{
    columns::{self, BROKER_ID, ORIGINAL_BROKER_ID, TOPIC},
    sheet::{Sheet, Value},
};

/// Longer text is no column name, and is not worth comparing.
const LONGEST_NAME: usize = 80;

/// A column of one [`Table`](super::Table).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column {
    /// Among the table's headers.
    pub(super) header: usize,
    /// In the sheet.
    pub(super) position: u16,
}

pub struct Header {
    pub text: String,
    pub position: u16,
    /// Equal for all spellings of a column.
    pub key: String,
    pub unit: Option<u64>,
}

pub fn key(name: &str) -> String {
    match columns::recognise(name) {
        Some((column, _)) => column.to_owned(),
        None => columns::squeeze(name),
    }
}

/// A header names topics or brokers, and something more.
pub fn is_header<'a>(cells: impl Iterator<Item = Value<'a>> + Clone) -> bool {
    let (count, numbers) = cells.clone().fold((0, 0), |(count, numbers), value| {
        (count + 1, numbers + usize::from(value.looks_numeric()))
    });
    if count < 2 || numbers * 4 > count || numbers > 2 {
        return false;
    }
    let known = cells.filter_map(|value| match value {
        Value::Text(text) if text.len() <= LONGEST_NAME => Some(columns::recognise(text)?.0),
        _ => None,
    });
    let known: Vec<_> = known.collect();
    let subjects = [TOPIC, BROKER_ID, ORIGINAL_BROKER_ID];
    known.iter().any(|name| subjects.contains(name)) && known.iter().any(|&name| name != known[0])
}

/// Whether a row holds only units, such as `GB` under `Size`.
pub fn is_units(sheet: &Sheet, index: usize) -> bool {
    sheet.cells(index).all(|(_, value)| {
        let text = columns::squeeze(&value.text());
        matches!(text.as_str(), "" | "%") || columns::unit(&text).is_some()
    })
}

pub fn headers(sheet: &Sheet, index: usize, units: Option<usize>) -> Vec<Header> {
    let header = |(position, value): (u16, Value)| {
        let mut text = value.text().into_owned();
        let unit = units.and_then(|row| sheet.get(row, position));
        let with_unit = unit.map(|unit| format!("{text} {}", unit.text()));
        if let Some(longer) = with_unit.filter(|name| columns::recognise(name).is_some()) {
            text = longer;
        }
        Header {
            key: key(&text),
            unit: columns::recognise(&text).and_then(|(_, unit)| unit),
            position,
            text,
        }
    };
    sheet.cells(index).map(header).collect()
}
