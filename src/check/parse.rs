//! Reads a reassignment file by the rules of `kafka-reassign-partitions`.

use super::{Findings, Rule};
use crate::{cluster::ANY, msg};
use serde::{Deserialize, de::IgnoredAny};
use smallvec::SmallVec;
use std::borrow::Cow;

#[derive(Clone, Debug, Deserialize)]
pub struct Entry<'a> {
    #[serde(borrow)]
    pub topic: Cow<'a, str>,
    pub partition: i32,
    pub replicas: SmallVec<[i32; 4]>,
    #[serde(borrow)]
    log_dirs: Option<SmallVec<[LogDir<'a>; 4]>>,
}

/// Serde borrows a `Cow` only where it is a field of its own.
#[derive(Clone, Debug, Deserialize)]
struct LogDir<'a>(#[serde(borrow)] Cow<'a, str>);

impl Entry<'_> {
    /// `orders-3`, as Kafka's tools print it.
    pub fn name(&self) -> String {
        format!("{}-{}", self.topic, self.partition)
    }

    pub fn log_dir(&self, position: usize) -> &str {
        let named = self.log_dirs.as_ref().and_then(|dirs| dirs.get(position));
        named.map_or(ANY, |dir| &dir.0)
    }

    pub(super) fn log_dir_count(&self) -> usize {
        let dirs = self.log_dirs.as_ref();
        dirs.map_or(self.replicas.len(), SmallVec::len)
    }
}

#[derive(Deserialize)]
struct File<E> {
    version: Option<i32>,
    partitions: Vec<E>,
}

/// The entries of a file; none, and a finding, if Kafka could not read it.
pub fn parse<'a>(name: &str, json: &'a [u8], findings: &mut Findings) -> Vec<Entry<'a>> {
    let mut refuse = |rule, fault| {
        findings.fail(rule, || msg!("check-in-file", file = name, fault = fault));
        Vec::new()
    };
    if encoding_rs::Encoding::for_bom(json).is_some() {
        return refuse(Rule::Syntax, msg!("check-byte-order-mark"));
    }
    let text = match std::str::from_utf8(json) {
        Ok(text) => text,
        Err(error) => {
            return refuse(
                Rule::Syntax,
                msg!("check-unreadable", cause = error.to_string()),
            );
        }
    };
    match serde_json::from_str::<File<Entry>>(text) {
        Ok(file) if file.version.unwrap_or(1) != 1 => refuse(Rule::TopLevel, msg!("check-version")),
        Ok(file) if file.partitions.is_empty() => refuse(Rule::TopLevel, msg!("check-empty-file")),
        Ok(file) => file.partitions,
        Err(error) => refuse(
            broken_rule(text),
            msg!("check-unreadable", cause = error.to_string()),
        ),
    }
}

fn broken_rule(text: &str) -> Rule {
    if serde_json::from_str::<IgnoredAny>(text).is_err() {
        Rule::Syntax
    } else if serde_json::from_str::<File<IgnoredAny>>(text).is_err() {
        Rule::TopLevel
    } else {
        Rule::Fields
    }
}
