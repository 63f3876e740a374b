//! The commands that collect a cluster's state, one by one or as a script.

use crate::{message::Message, msg};
use serde::{Deserialize, Serialize};

const SCRIPT: &str = include_str!("collect.sh");
const USUAL_BOOTSTRAP: &str = "localhost:9092";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Command {
    /// What its output adds.
    pub purpose: Message,
    pub line: String,
}

#[derive(Clone, Copy)]
pub(super) enum Tool {
    Describe,
    LogDirs,
    ApiVersions,
    Df,
}

impl Tool {
    pub(super) fn line(self, bootstrap: &str) -> String {
        let server = format!("--bootstrap-server {}", server(bootstrap));
        match self {
            Self::Describe => format!("kafka-topics.sh {server} --describe"),
            Self::LogDirs => format!("kafka-log-dirs.sh {server} --describe"),
            Self::ApiVersions => format!("kafka-broker-api-versions.sh {server}"),
            Self::Df => "hostname; df -Pk".to_owned(),
        }
    }
}

/// In order of need. `bootstrap` may be empty.
pub fn collect_commands(bootstrap: &str) -> Vec<Command> {
    let tools = [
        (Tool::Describe, msg!("input-collect-describe")),
        (Tool::LogDirs, msg!("input-collect-log-dirs")),
        (Tool::ApiVersions, msg!("input-collect-api-versions")),
        (Tool::Df, msg!("input-collect-df")),
    ];
    let command = |(tool, purpose): (Tool, _)| Command {
        purpose,
        line: tool.line(bootstrap),
    };
    tools.into_iter().map(command).collect()
}

/// A bash script that runs them all and writes one file. It changes nothing.
pub fn collect_script(bootstrap: &str) -> String {
    SCRIPT.replacen(
        &format!("\nbootstrap={USUAL_BOOTSTRAP}\n"),
        &format!("\nbootstrap={}\n", server(bootstrap)),
        1,
    )
}

/// As one shell word.
fn server(bootstrap: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || ".:-_".contains(c);
    match bootstrap.trim() {
        "" => USUAL_BOOTSTRAP.to_owned(),
        plain if plain.chars().all(is_plain) => plain.to_owned(),
        other => format!("'{}'", other.replace('\'', r"'\''")),
    }
}
