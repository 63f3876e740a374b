//! Refuses YAML that would take too much memory or time, before any of it is kept.

use crate::{message::Message, msg};
use serde::de::{self, DeserializeSeed, Deserializer, VariantAccess, Visitor};
use std::fmt;

/// YAML takes many times its size in memory.
const MOST_BYTES: usize = 16 << 20;
/// What aliases may add, beyond twice the file.
const MOST_ALIASED_BYTES: usize = 8 << 20;
/// The YAML library stops at 128 levels, but only after a scan that takes the file's length times
/// its open brackets. This is higher, since a bracket in a comment or a string counts too.
const MOST_OPEN_BRACKETS: usize = 1000;
/// A short file may have more, up to this product.
const MOST_SCANNING: usize = 1 << 29;

pub fn check(file: &str, text: &str) -> Result<(), Message> {
    let too_large = || msg!("kdef-too-large", file = file);
    if text.len() > MOST_BYTES {
        return Err(too_large());
    }
    let most_open = MOST_OPEN_BRACKETS.max(MOST_SCANNING / text.len().max(1));
    // The JSON library refuses deep nesting at once.
    let is_json = || serde_json::from_str::<serde_json::Value>(text).is_ok();
    if most_open_brackets(text) > most_open && !is_json() {
        return Err(msg!("kdef-too-deep", file = file));
    }
    let most = 2 * text.len() + MOST_ALIASED_BYTES;
    let mut tally = Tally { bytes: 0, most };
    let mut documents = serde_norway::Deserializer::from_str(text);
    let walked = documents.try_for_each(|document| (&mut tally).deserialize(document));
    walked.map_err(|error| match tally.bytes > most {
        true => too_large(),
        false => msg!("kdef-unreadable", file = file, cause = error.to_string()),
    })
}

/// Never too few: once a string, comment or tag could hide a closing bracket, those that are open
/// stay open.
fn most_open_brackets(text: &str) -> usize {
    let (mut open, mut for_good, mut most) = (0, 0, 0);
    let mut bytes = text.bytes().peekable();
    while let Some(byte) = bytes.next() {
        match byte {
            b'[' | b'{' => open += 1,
            b']' | b'}' => open -= usize::from(open > for_good),
            b'"' | b'\'' => {
                while bytes
                    .next_if(|next| !b"[]{},:?#!\\\"'".contains(next))
                    .is_some()
                {}
                if bytes.next_if_eq(&byte).is_none() {
                    for_good = open;
                }
            }
            b'#' | b'!' => for_good = open,
            _ => {}
        }
        most = most.max(open);
    }
    most
}

/// Walks a document with its aliases spelled out, keeps nothing, and stops past `most` bytes.
struct Tally {
    bytes: usize,
    most: usize,
}

impl<'de> DeserializeSeed<'de> for &mut Tally {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        // The least that a value and its separator take.
        self.bytes += 2;
        match self.bytes > self.most {
            true => Err(de::Error::custom("too large")),
            false => value.deserialize_any(self),
        }
    }
}

macro_rules! accept {
    ($($visit:ident($($kind:ty)?)),*) => {$(
        fn $visit<E>(self $(, _: $kind)?) -> Result<(), E> {
            Ok(())
        }
    )*};
}

impl<'de> Visitor<'de> for &mut Tally {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("YAML")
    }

    accept! {
        visit_unit(), visit_none(), visit_bool(bool), visit_f64(f64),
        visit_i64(i64), visit_u64(u64), visit_i128(i128), visit_u128(u128)
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.bytes += text.len();
        Ok(())
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(&mut *self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while fields.next_key_seed(&mut *self)?.is_some() {
            fields.next_value_seed(&mut *self)?;
        }
        Ok(())
    }

    /// A value with a tag.
    fn visit_enum<A: de::EnumAccess<'de>>(self, tagged: A) -> Result<(), A::Error> {
        let ((), value) = tagged.variant_seed(&mut *self)?;
        value.newtype_variant_seed(self)
    }
}
