//! Kafka's text and csv. A form feed starts a further file.
#![no_main]

use reseat::{
    health,
    input::{self, InputFile, Options},
    units::Percent,
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let parts = ('a'..='z').zip(bytes.split(|&byte| byte == b'\x0c'));
    let files: Vec<_> = parts
        .map(|(name, part)| InputFile::new(name, part))
        .collect();
    _ = input::read_reassignment(&files[0]);
    if let Ok(reading) = input::read(&files, &Options::default()) {
        health::inspect(&reading.cluster, Percent::whole(70));
    }
});
