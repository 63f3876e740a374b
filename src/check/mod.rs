//! The gates. They replay what was written, and share no logic with the planner.

use crate::message::Message;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    /// Such as `1.1`; the first digit is the stage.
    pub id: String,
    pub title: Message,
    pub status: Status,
    pub detail: Message,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Status {
    Pass,
    /// The input lacks the data for it.
    NotChecked,
    Warn,
    Fail,
}
