//! The figures and names that a message carries.

use super::{Lang, Message};
use crate::{
    msg,
    units::{Percent, format_bytes, format_count, format_decimal},
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// A list names this many, so that a message is short at any cluster size.
const MOST_NAMED: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Field {
    /// From `usize` or `u16`. Shown with separators; a catalogue tests for `[1]` to pick a singular.
    Count(u64),
    /// From `u32`: a broker id, a partition number or a row. Shown without separators.
    Id(u32),
    Bytes(u64),
    BytesPerSecond(u64),
    Seconds(u64),
    Percent(Percent),
    Text(String),
    /// The first few names of `total`.
    List {
        named: Vec<String>,
        total: usize,
    },
    Message(Box<Message>),
}

impl Field {
    pub fn list<T: ToString>(names: impl IntoIterator<Item = T>) -> Self {
        let mut names = names.into_iter();
        let first = names.by_ref().take(MOST_NAMED);
        let named: Vec<_> = first.map(|name| name.to_string()).collect();
        let total = named.len() + names.count();
        Self::List { named, total }
    }

    pub fn text(&self, lang: Lang) -> String {
        match self {
            Self::Count(count) => format_count(*count),
            Self::Id(id) => id.to_string(),
            Self::Bytes(bytes) => format_bytes(*bytes),
            Self::BytesPerSecond(rate) => msg!("rate", size = Self::Bytes(*rate)).text(lang),
            Self::Seconds(seconds) => duration(*seconds).text(lang),
            Self::Percent(percent) => format!("{}%", format_decimal((*percent).into(), 2)),
            Self::Text(text) => text.clone(),
            Self::List { named, total } => match total.saturating_sub(named.len()) {
                0 => named.join(", "),
                more => msg!("list-and-more", names = named.join(", "), more = more).text(lang),
            },
            Self::Message(message) => message.text(lang),
        }
    }

    pub(super) fn to_json(&self, lang: Lang) -> Value {
        match self {
            Self::Count(n) | Self::Bytes(n) | Self::BytesPerSecond(n) | Self::Seconds(n) => {
                json!(n)
            }
            Self::Id(id) => json!(id),
            Self::Percent(percent) => json!(percent),
            Self::List { named, .. } => json!(named),
            Self::Text(_) | Self::Message(_) => json!(self.text(lang)),
        }
    }
}

fn duration(seconds: u64) -> Message {
    let count = Field::Count;
    let minutes = seconds.saturating_add(30) / 60;
    let hours = minutes.saturating_add(30) / 60;
    if seconds < 120 {
        msg!("duration-seconds", seconds = count(seconds))
    } else if minutes < 60 {
        msg!("duration-minutes", minutes = count(minutes))
    } else if hours < 48 {
        msg!(
            "duration-hours",
            hours = count(minutes / 60),
            minutes = count(minutes % 60)
        )
    } else {
        msg!(
            "duration-days",
            days = count(hours / 24),
            hours = count(hours % 24)
        )
    }
}

macro_rules! field_from {
    ($($kind:ty => $build:expr;)*) => {$(
        impl From<$kind> for Field {
            fn from(value: $kind) -> Self {
                $build(value)
            }
        }
    )*};
}

field_from! {
    usize => |count| Self::Count(count as u64);
    u16 => |count: u16| Self::Count(count.into());
    u32 => Self::Id;
    Percent => Self::Percent;
    String => Self::Text;
    &String => |text: &String| Self::Text(text.clone());
    &str => |text: &str| Self::Text(text.to_owned());
    Message => |message| Self::Message(Box::new(message));
}
