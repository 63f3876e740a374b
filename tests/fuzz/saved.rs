//! Links, project files and kdef definitions. The bytes are compressed here, to get past gzip.
#![no_main]

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, read::GzEncoder};
use reseat::{pipeline, project::Project, request};
use std::io::Read;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    if request::is_definition(&text) {
        _ = request::parse_definitions("topics.yaml", &text);
    }
    _ = Project::from_link(&text);
    _ = Project::from_file(bytes);

    let mut body = Vec::new();
    let mut encoder = GzEncoder::new(bytes, Compression::none());
    encoder.read_to_end(&mut body).expect("a slice is readable");
    let link = format!("reseat1.{}", URL_SAFE_NO_PAD.encode(body));
    if let Ok(project) = Project::from_link(&link)
        && let Ok(loaded) = pipeline::load(&project.files, &project.options)
    {
        project.restore(&loaded, &mut |_| {});
    }
});
