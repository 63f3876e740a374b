//! Findings and errors as values, and the one place that puts them into words.
//!
//! The words are in the Fluent catalogues `en/*.ftl` and `zh/*.ftl`.
//!
//! ```
//! use reseat::{message::{Field, Lang}, msg};
//!
//! let rate = msg!("rate", size = Field::Bytes(50 << 20));
//! assert_eq!(rate.text(Lang::En), "50 MB/s");
//! ```

mod catalogue;
mod field;

pub use field::Field;

use serde::{Deserialize, Serialize};
use std::borrow::Cow;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lang {
    #[default]
    En,
    Zh,
}

/// Builds a [`Message`] from a catalogue id and named fields.
#[macro_export]
macro_rules! msg {
    ($id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::message::Message {
            id: $id.into(),
            fields: vec![$((stringify!($name).into(), $crate::message::Field::from($value))),*],
        }
    };
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub id: Cow<'static, str>,
    pub fields: Vec<(Cow<'static, str>, Field)>,
}

impl Message {
    /// Plain text: the caller escapes it for a page or a script.
    pub fn text(&self, lang: Lang) -> String {
        catalogue::format(self, lang)
    }

    /// An object with `code`, `message` and each figure, for scripts.
    pub fn to_json(&self, lang: Lang) -> serde_json::Value {
        let figures = self.fields.iter();
        let mut object: serde_json::Map<_, _> = figures
            .map(|(name, field)| (name.to_string(), field.to_json(lang)))
            .collect();
        object.insert("code".into(), self.id.as_ref().into());
        object.insert("message".into(), self.text(lang).into());
        object.into()
    }
}
