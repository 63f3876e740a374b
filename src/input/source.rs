//! Where facts come from.

use crate::{message::Message, msg};
use serde::{Deserialize, Serialize};

/// One format found in one file or sheet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    pub file: String,
    pub sheet: Option<String>,
    pub kind: SourceKind,
    /// How many partitions, replicas, brokers or rows it gave.
    pub count: usize,
}

/// Where two say the same thing in different detail, the later kind is believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SourceKind {
    TrafficTable,
    BrokerTable,
    TopicTable,
    /// Reassignment JSON with no heading: perhaps the present state, perhaps a wish.
    Assignment,
    /// What `--generate` and `--execute` print as the present state.
    CurrentAssignment,
    Df,
    LogDirs,
    Kcat,
    ApiVersions,
    Endpoints,
    Describe,
}

impl SourceKind {
    /// Whether Kafka printed it, so that nobody typed or sorted it.
    pub(super) fn is_observed(self) -> bool {
        self >= Self::CurrentAssignment
    }

    /// Whether it gives replicas in order.
    pub(super) fn lists_partitions(self) -> bool {
        use SourceKind::*;
        matches!(
            self,
            TopicTable | Assignment | CurrentAssignment | Kcat | Describe
        )
    }
}

impl Source {
    /// The format and the count, without the file's name.
    pub fn describe(&self) -> Message {
        let count = self.count;
        match self.kind {
            SourceKind::TrafficTable => msg!("input-source-traffic-table", count = count),
            SourceKind::BrokerTable => msg!("input-source-broker-table", count = count),
            SourceKind::TopicTable => msg!("input-source-topic-table", count = count),
            SourceKind::Assignment => msg!("input-source-assignment", count = count),
            SourceKind::CurrentAssignment => msg!("input-source-current", count = count),
            SourceKind::Df => msg!("input-source-df", count = count),
            SourceKind::LogDirs => msg!("input-source-log-dirs", count = count),
            SourceKind::Kcat => msg!("input-source-kcat", count = count),
            SourceKind::ApiVersions => msg!("input-source-api-versions", count = count),
            SourceKind::Endpoints => msg!("input-source-endpoints", count = count),
            SourceKind::Describe => msg!("input-source-describe", count = count),
        }
    }

    pub(super) fn place(&self, line: u32) -> Message {
        if self.kind <= SourceKind::TopicTable {
            row_place(&self.file, self.sheet.as_deref(), line)
        } else {
            line_place(&self.file, line)
        }
    }
}

pub fn line_place(file: &str, line: u32) -> Message {
    msg!("input-place-line", file = file, line = line)
}

pub fn row_place(file: &str, sheet: Option<&str>, row: u32) -> Message {
    match sheet {
        Some(sheet) => msg!("input-place-sheet", file = file, sheet = sheet, row = row),
        None => msg!("input-place-row", file = file, row = row),
    }
}
