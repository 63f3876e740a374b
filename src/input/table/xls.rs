//! A look through an xls file before calamine loads it.
//!
//! calamine 0.41 panics on a list of merged cells that is shorter than its count.

use std::io::{Cursor, Error, ErrorKind, Read};

const MERGED_CELLS: u16 = 0x00E5;

pub fn check_merges(bytes: &[u8]) -> Result<(), Error> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes))?;
    let name = if file.exists("Workbook") {
        "Workbook"
    } else {
        "Book"
    };
    let mut stream = Vec::new();
    file.open_stream(name)?
        .take(bytes.len() as u64)
        .read_to_end(&mut stream)?;
    let number = |low: u8, high: u8| u16::from_le_bytes([low, high]);
    let mut rest = &stream[..];
    // Each record is its type, its length and its data.
    while let Some((&[a, b, c, d], after)) = rest.split_first_chunk()
        && let Some((data, next)) = after.split_at_checked(number(c, d).into())
    {
        let is_whole = |(&[low, high], ranges): (&[u8; 2], &[u8])| {
            ranges.len() >= 8 * usize::from(number(low, high))
        };
        if number(a, b) == MERGED_CELLS && !data.split_first_chunk().is_some_and(is_whole) {
            return Err(ErrorKind::UnexpectedEof.into());
        }
        rest = next;
    }
    Ok(())
}
