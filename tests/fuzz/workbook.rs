//! xls as it is, and xlsx and ods as their parts, since a changed zip fails its checksums.
//!
//! Each part is its name, a line break and its content. A form feed starts the next.
#![no_main]

use reseat::input::{self, InputFile, Options};
use std::io::{Cursor, Write};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

fn zipped(parts: &str) -> Option<Vec<u8>> {
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts.split('\x0c').filter_map(|part| part.split_once('\n')) {
        zip.start_file(name, options).ok()?;
        zip.write_all(content.as_bytes()).ok()?;
    }
    Some(zip.finish().ok()?.into_inner())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let book = str::from_utf8(bytes).ok().and_then(zipped);
    let file = InputFile::new("book", book.unwrap_or_else(|| bytes.to_vec()));
    _ = input::read(&[file], &Options::default());
});
