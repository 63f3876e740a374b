//! How a plan is cut into files, and how fast it may run.

use crate::units::GB;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "name", rename_all = "snake_case", deny_unknown_fields)]
pub enum Strategy {
    /// A topic with a partition above `big_bytes` gets its own file.
    #[serde(rename = "size_10g")]
    Size {
        big_bytes: u64,
    },
    TopicCount {
        topics: u32,
    },
    SingleFile,
    PerTopic,
    Custom {
        big_bytes: u64,
        topics: u32,
    },
    /// Files that copy at most `bytes`, packed to keep every broker busy.
    Paced {
        bytes: u64,
    },
}

impl Default for Strategy {
    fn default() -> Self {
        Self::Size { big_bytes: 10 * GB }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Throttle {
    /// A conservative rate, above the write traffic where that is known.
    #[default]
    Conservative,
    /// Bytes a second, for each broker and direction.
    Rate(u64),
    /// The lowest rate that finishes within this many seconds.
    Deadline(u64),
    Off,
}
