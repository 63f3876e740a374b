//! The gates. They replay what was written, and share no logic with the planner.
//!
//! Each stage has one: [`allocation`] judges where replicas end, [`merged`] the merged table, and
//! [`files`] parses the reassignment JSON back and runs it as Kafka would. Each gives [`Findings`],
//! by numbered [`Rule`]. [`Replay`] runs the JSON of any tool.
//!
//! ```
//! use reseat::{check::{self, Findings, Replay, Rule, Status}, sample::Sample, units::Percent};
//!
//! let cluster = Sample::default().cluster();
//! let json = br#"{"partitions": [{"topic": "absent", "partition": 0, "replicas": [1]}]}"#;
//! let mut findings = Findings::default();
//! let entries = check::parse("other.json", json, &mut findings);
//! Replay::new(&cluster, Percent::whole(70)).run("other.json", &entries, &mut findings);
//! assert_eq!(findings.status(Rule::Known), Status::Fail);
//! ```

mod allocation;
mod change;
mod files;
mod findings;
mod gauge;
mod intent;
mod limits;
mod merged;
mod parse;
mod racks;
mod replay;
mod rollback;
mod rule;

pub use allocation::{Allocation, allocation};
pub use change::Change;
pub use files::{Written, files};
pub use findings::{Findings, Tally};
pub use gauge::over_ceiling;
pub use merged::{MergedRow, merged};
pub use parse::{Entry, parse};
pub use replay::{Effect, Replay};
pub use rule::{Rule, Stage};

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
