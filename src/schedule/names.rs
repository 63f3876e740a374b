//! File names that every common file system keeps apart.

use super::{Batch, groups::PACED};
use crate::request::Strategy;
use rustc_hash::{FxHashMap, FxHashSet};

const LONGEST_NAME: usize = 255;

/// Turns each batch's stem into its file name. Files that share a stem are numbered.
pub fn finish(batches: &mut [Batch], strategy: Strategy) {
    let mut totals = FxHashMap::<String, u32>::default();
    let mut parts = Vec::new();
    for batch in batches.iter() {
        let total = totals.entry(batch.name.clone()).or_default();
        *total += 1;
        parts.push(*total);
    }
    let mut taken = FxHashSet::default();
    for (batch, part) in batches.iter_mut().zip(parts) {
        let stem = &batch.name;
        let part = match strategy {
            Strategy::Paced { .. } if stem == PACED => format!("_{part}"),
            _ if totals[stem] > 1 => format!("_part{part}"),
            _ => String::new(),
        };
        let mut names = (1..).map(|attempt| name(stem, &part, attempt));
        let free = names.find(|name| taken.insert(name.to_ascii_lowercase()));
        batch.name = free.expect("endless attempts");
    }
}

/// No topic has a `~` in its name, so a second attempt takes no other topic's name.
fn name(stem: &str, part: &str, attempt: u32) -> String {
    let start = if is_windows_device(stem) { "~" } else { "" };
    let end = match attempt {
        1 => format!("{part}.json"),
        _ => format!("{part}~{attempt}.json"),
    };
    let kept = stem.floor_char_boundary(LONGEST_NAME - start.len() - end.len());
    format!("{start}{}{end}", &stem[..kept])
}

/// Windows can't unzip `aux.json` or `com1.events.json`.
fn is_windows_device(stem: &str) -> bool {
    let word = stem.split('.').next().unwrap_or(stem).to_ascii_lowercase();
    matches!(
        word.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'1'..=b'9']
            | [b'l', b'p', b't', b'1'..=b'9']
    )
}
