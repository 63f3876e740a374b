//! Refuses YAML that would take too much memory or time, before any of it is kept.

use crate::{message::Message, msg};
use std::io::Cursor;

/// YAML takes many times its size in memory.
const MOST_BYTES: usize = 16 << 20;
/// Beyond twice the file, which covers the quotes that JSON adds.
const MOST_ALIASED_BYTES: usize = 8 << 20;
/// The YAML library stops at 128 levels, but only after a scan that is quadratic in open brackets.
/// This is higher, since a bracket in a comment or a string counts too.
const MOST_OPEN_BRACKETS: usize = 1000;

pub fn check(file: &str, text: &str) -> Result<(), Message> {
    let too_large = || msg!("kdef-too-large", file = file);
    if text.len() > MOST_BYTES {
        return Err(too_large());
    }
    if most_open_brackets(text) > MOST_OPEN_BRACKETS {
        return Err(msg!("kdef-too-deep", file = file));
    }
    // Aliases multiply, so the documents are spelled out into a buffer that can't grow.
    let mut room = vec![0; 2 * text.len() + MOST_ALIASED_BYTES];
    let mut json = serde_json::Serializer::new(Cursor::new(&mut room[..]));
    let spelled = serde_norway::Deserializer::from_str(text)
        .try_for_each(|document| serde_transcode::transcode(document, &mut json));
    let is_full = json.into_inner().position() == room.len() as u64;
    spelled.map_err(|error| match is_full {
        true => too_large(),
        false => msg!("kdef-unreadable", file = file, cause = error.to_string()),
    })
}

fn most_open_brackets(text: &str) -> usize {
    let depths = text.bytes().scan(0usize, |open, byte| {
        match byte {
            b'[' | b'{' => *open += 1,
            b']' | b'}' => *open = open.saturating_sub(1),
            _ => {}
        }
        Some(*open)
    });
    depths.max().unwrap_or(0)
}
