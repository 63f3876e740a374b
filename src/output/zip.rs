//! The zip that the page hands over.

use std::io::{self, Cursor, Write};
use zip::{CompressionMethod, DateTime, System, ZipWriter, write::SimpleFileOptions};

pub struct Zip(ZipWriter<Cursor<Vec<u8>>>);

/// The Unix permissions of an output file.
pub fn file_mode(path: &str) -> u32 {
    if path.ends_with(".sh") { 0o755 } else { 0o644 }
}

impl Default for Zip {
    fn default() -> Self {
        Self(ZipWriter::new(Cursor::default()))
    }
}

impl Zip {
    pub fn add(&mut self, path: &str, bytes: &[u8]) -> io::Result<()> {
        let options = SimpleFileOptions::default()
            .last_modified_time(DateTime::default())
            .system(System::Unix)
            .unix_permissions(file_mode(path));
        // A workbook is a zip already.
        let options = if path.ends_with(".xlsx") {
            options.compression_method(CompressionMethod::Stored)
        } else {
            // Level 3 makes the whole zip a tenth smaller, and takes a twentieth longer.
            options.compression_level(Some(1))
        };
        self.0.start_file(path, options)?;
        self.0.write_all(bytes)
    }

    pub fn finish(self) -> io::Result<Vec<u8>> {
        Ok(self.0.finish()?.into_inner())
    }
}
