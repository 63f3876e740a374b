//! kdef topic definitions: the model, reading, overrides and export.

mod export;
mod limits;
mod overrides;
mod parse;

pub use export::export_definitions;
pub use overrides::Overrides;
pub use parse::{is_definition, parse_definitions};

use crate::{
    cluster::is_valid_topic_name,
    failure::{Failure, Reason},
    message::Message,
    msg,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The most partitions that the definitions of one request may describe.
const MOST_PARTITIONS: u64 = 2_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Definition {
    pub api_version: String,
    pub kind: String,
    pub metadata: Metadata,
    pub spec: Spec,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Metadata {
    pub name: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub labels: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Spec {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub configs: BTreeMap<String, String>,
    pub delete_undefined_configs: bool,
    pub partitions: u32,
    pub replication_factor: u16,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub assignments: Vec<Vec<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub managed_assignments: Option<Managed>,
    pub maintain_leaders: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Managed {
    pub balance: Balance,
    pub selection: Selection,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rack_constraints: Vec<Vec<String>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Balance {
    #[default]
    New,
    All,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Selection {
    #[default]
    TopicClusterUse,
    TopicUse,
}

/// The checks that need no cluster.
pub(super) fn validate(definitions: &[Definition]) -> Result<(), Failure> {
    let partitions = definitions.iter().map(|d| u64::from(d.spec.partitions));
    if partitions.sum::<u64>() > MOST_PARTITIONS {
        let most = MOST_PARTITIONS as usize;
        return Err(Failure::bad_param(msg!(
            "kdef-too-many-partitions",
            most = most
        )));
    }
    let mut seen = std::collections::BTreeSet::new();
    for definition in definitions {
        let topic = &definition.metadata.name;
        if !is_valid_topic_name(topic) {
            return Err(Failure::new(
                Reason::InvalidTopicName,
                msg!("kdef-bad-name", topic = topic),
            ));
        }
        if !seen.insert(topic) {
            return Err(Failure::bad_param(msg!("kdef-twice", topic = topic)));
        }
        if let Some(fault) = definition.fault() {
            return Err(Failure::bad_param(fault));
        }
    }
    Ok(())
}

impl Definition {
    pub(super) fn rack_constraints(&self) -> &[Vec<String>] {
        let managed = self.spec.managed_assignments.as_ref();
        managed.map_or(&[], |managed| &managed.rack_constraints)
    }

    fn fault(&self) -> Option<Message> {
        let (topic, spec) = (&self.metadata.name, &self.spec);
        let is_key = |key: &str| {
            let allowed = |c: char| c.is_ascii_alphanumeric() || "._-".contains(c);
            key.starts_with(|c: char| c.is_ascii_alphabetic()) && key.chars().all(allowed)
        };
        let is_bad =
            |(key, value): &(&String, &String)| !is_key(key) || value.contains(char::is_control);
        if self.api_version != "v1" || self.kind != "topic" {
            Some(msg!("kdef-not-a-topic", topic = topic))
        } else if spec.partitions == 0 || spec.replication_factor == 0 {
            Some(msg!("kdef-not-positive", topic = topic))
        } else if !spec.assignments.is_empty() && spec.managed_assignments.is_some() {
            Some(msg!("kdef-both-assignments", topic = topic))
        } else if let Some((key, _)) = spec.configs.iter().find(is_bad) {
            Some(msg!("kdef-bad-config", topic = topic, key = key))
        } else {
            self.matrix_fault("assignments", &spec.assignments)
                .or_else(|| self.matrix_fault("rackConstraints", self.rack_constraints()))
        }
    }

    fn matrix_fault<T>(&self, field: &str, rows: &[Vec<T>]) -> Option<Message> {
        let (topic, factor) = (&self.metadata.name, self.spec.replication_factor);
        let partitions = self.spec.partitions as usize;
        if !rows.is_empty() && rows.len() != partitions {
            return Some(msg!(
                "kdef-row-count",
                topic = topic,
                field = field,
                rows = rows.len(),
                partitions = partitions
            ));
        }
        let number = rows
            .iter()
            .position(|row| row.len() != usize::from(factor))?;
        let (partition, length) = (format!("{topic}-{number}"), rows[number].len());
        Some(msg!(
            "kdef-row-length",
            partition = partition,
            field = field,
            length = length,
            factor = factor
        ))
    }
}
