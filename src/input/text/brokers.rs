//! Lists of brokers: `kafka-broker-api-versions` and `kafka-cluster list-endpoints`.

use super::{Line, host_of, leading_id};
use crate::{
    failure::Failure,
    input::{
        SourceKind,
        facts::{BrokerFact, Facts},
    },
};

#[derive(Default)]
pub struct Reader {
    api_versions: Option<u32>,
    /// Whether the last broker's list of APIs has begun and not ended.
    is_open: bool,
    is_cut: bool,
}

impl Reader {
    pub fn read(&mut self, line: Line, facts: &mut Facts) -> Result<bool, Failure> {
        let (kind, (id, host, rack), fenced) = if let Some(found) = node(line.text) {
            (
                SourceKind::ApiVersions,
                found,
                line.text.contains("isFenced: true)"),
            )
        } else if let Some((found, fenced)) = endpoint(line.text) {
            (SourceKind::Endpoints, found, fenced)
        } else {
            return Ok(self.follow_apis(line));
        };
        let origin = facts.origin(kind, None, line.number);
        if kind == SourceKind::ApiVersions {
            (self.api_versions, self.is_open) = (Some(origin.source), false);
        } else if facts.source(origin).count == 0 {
            facts.broker_lists.push(origin.source);
        }
        facts.count(origin);
        facts.add_broker(BrokerFact {
            id,
            host,
            rack: Some(rack).filter(|rack| !matches!(rack.as_str(), "" | "null")),
            fenced,
            origin,
        })?;
        Ok(true)
    }

    pub fn finish(self, facts: &mut Facts) {
        let is_whole = !self.is_open && !self.is_cut;
        facts
            .broker_lists
            .extend(self.api_versions.filter(|_| is_whole));
    }

    fn follow_apis(&mut self, line: Line) -> bool {
        let is_api = line.text.contains("[usable: ") || line.text.contains("): UNSUPPORTED");
        match line.text {
            _ if self.api_versions.is_none() => return false,
            ")" => self.is_open = false,
            _ if is_api => self.is_open = true,
            // The broker's own line was cut short.
            text if text.contains(" (id:") && !text.starts_with('[') => self.is_cut = true,
            _ => return false,
        }
        true
    }
}

/// Id, host and rack.
type Found = (u32, Option<String>, String);

/// `b1.example:9092 (id: 1 rack: az-a isFenced: false) -> (`. Log lines name nodes without an arrow.
fn node(text: &str) -> Option<Found> {
    let (before, rest) = text.split_once(" (id: ")?;
    let (id, rest) = leading_id(rest)?;
    let rest = rest.strip_prefix(" rack: ")?;
    let is_alone = !before.contains(' ');
    let rack = match rest.split_once(") ->") {
        Some((rack, _)) => rack,
        None => rest.strip_suffix(')').filter(|_| is_alone)?,
    };
    let rack = rack.split_once(" isFenced: ").map_or(rack, |(own, _)| own);
    let address = before.split_ascii_whitespace().next_back()?;
    Some((id, host_of(address), rack.to_owned()))
}

/// `1  b1.example  9092  az-a  unfenced  broker`. Controllers end in another word.
fn endpoint(text: &str) -> Option<(Found, bool)> {
    let mut words = text.strip_suffix("broker")?.split_ascii_whitespace();
    let fenced = match words.next_back()? {
        "fenced" => true,
        "unfenced" => false,
        _ => return None,
    };
    let (id, host) = (words.next()?.parse().ok()?, words.next()?);
    words.next()?.parse::<u16>().ok()?;
    let rack = words.collect::<Vec<_>>().join(" ");
    Some(((id, Some(host.to_owned()), rack), fenced))
}
