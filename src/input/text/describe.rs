//! `kafka-topics --describe`, from 0.10 to 4.x, with the columns that Confluent adds.

use super::{Line, leading_id, leading_ids};
use crate::{
    cluster::Hold,
    failure::Failure,
    input::{
        SourceKind,
        facts::{Facts, Ids, Layout, Origin, State, TopicHeader},
    },
    message::Field,
    msg,
};
use memchr::{memchr, memmem};
use std::collections::BTreeMap;

/// The values on one line, by label.
#[derive(Default)]
struct Fields<'a> {
    topic: Option<&'a str>,
    topic_id: Option<&'a str>,
    partition_count: Option<&'a str>,
    factor: Option<&'a str>,
    configs: Option<&'a str>,
    partition: Option<&'a str>,
    leader: Option<&'a str>,
    replicas: Option<&'a str>,
    isr: Option<&'a str>,
    adding: Option<&'a str>,
    removing: Option<&'a str>,
    elr: Option<&'a str>,
    offline: Option<&'a str>,
    observers: Option<&'a str>,
    marked: Option<&'a str>,
    unknown: Option<&'a str>,
}

impl<'a> Fields<'a> {
    /// Reads from a `Topic:` to the next, and gives the text from there on.
    fn parse(text: &'a str) -> (Self, &'a str) {
        let mut fields = Self::default();
        let (mut label, mut rest) = ("Topic", &text["Topic:".len()..]);
        loop {
            let (value, next) = match label {
                "Configs" => split_configs(rest),
                _ => split_value(rest),
            };
            *fields.slot(label) = Some(value.trim_ascii());
            match next {
                None => return (fields, ""),
                Some("Topic") => return (fields, &rest[value.len()..]),
                Some(next) => (label, rest) = (next, &rest[value.len() + next.len() + 1..]),
            }
        }
    }

    fn slot(&mut self, label: &str) -> &mut Option<&'a str> {
        match label {
            "Topic" => &mut self.topic,
            "TopicId" => &mut self.topic_id,
            "PartitionCount" => &mut self.partition_count,
            "ReplicationFactor" => &mut self.factor,
            "Configs" => &mut self.configs,
            "Partition" => &mut self.partition,
            "Leader" => &mut self.leader,
            "Replicas" => &mut self.replicas,
            "Isr" => &mut self.isr,
            "Adding Replicas" => &mut self.adding,
            "Removing Replicas" => &mut self.removing,
            "Elr" => &mut self.elr,
            "Offline" => &mut self.offline,
            "Observers" => &mut self.observers,
            "MarkedForDeletion" => &mut self.marked,
            _ => &mut self.unknown,
        }
    }

    fn is_marked(&self) -> bool {
        self.marked.is_some_and(|value| value.starts_with("true"))
    }

    fn hold(&self) -> Option<Hold> {
        let names_any = |list: Option<&str>| list.and_then(leading_id).is_some();
        if self.is_marked() {
            Some(Hold::MarkedForDeletion)
        } else if names_any(self.observers) {
            Some(Hold::Observers)
        } else {
            (names_any(self.adding) || names_any(self.removing)).then_some(Hold::Moving)
        }
    }
}

/// The value at the start of `text`, and the label after it.
fn split_value(text: &str) -> (&str, Option<&str>) {
    let Some(colon) = memchr(b':', text.as_bytes()) else {
        return (text, None);
    };
    let before = &text[..colon];
    let word = before.bytes().rev().take_while(u8::is_ascii_alphabetic);
    let mut start = colon - word.count();
    if &before[start..] == "Replicas" {
        let value = &before[..start];
        let shorter = value
            .strip_suffix("Adding ")
            .or(value.strip_suffix("Removing "));
        start = shorter.map_or(start, str::len);
    }
    (&before[..start], Some(&before[start..]))
}

/// Configs hold colons, so only a label that can follow them ends them.
fn split_configs(text: &str) -> (&str, Option<&str>) {
    let own = &text[..memmem::find(text.as_bytes(), b"Topic: ").unwrap_or(text.len())];
    match memmem::find(own.as_bytes(), b"MarkedForDeletion:") {
        Some(end) => (&own[..end], Some("MarkedForDeletion")),
        None => (own, (own.len() < text.len()).then_some("Topic")),
    }
}

/// Values hold commas too: a new config starts only at a dotted name and `=`.
fn parse_configs(text: &str) -> BTreeMap<String, String> {
    let is_name = |name: &str| {
        let is_letter = |c: u8| c.is_ascii_alphanumeric() || b"._-".contains(&c);
        name.starts_with(|c: char| c.is_ascii_lowercase()) && name.bytes().all(is_letter)
    };
    let mut configs: Vec<(String, String)> = Vec::new();
    for piece in text.split(',') {
        match (piece.trim_start().split_once('='), configs.last_mut()) {
            (Some((name, value)), _) if is_name(name) => configs.push((name.into(), value.into())),
            (_, Some((_, value))) => value.extend([",", piece]),
            (_, None) => {}
        }
    }
    configs.into_iter().collect()
}

#[derive(Default)]
pub struct Reader {
    /// From the last header.
    factor: Option<u32>,
    has_topic_ids: bool,
    has_isrs: bool,
    cut_lines: Vec<u32>,
}

impl Reader {
    pub fn read(&mut self, line: Line, facts: &mut Facts) -> Result<bool, Failure> {
        let start = match line.text.starts_with("Topic:") {
            true => Some(0),
            false => memmem::find(line.text.as_bytes(), b"Topic:"),
        };
        let mut rest = start.map_or("", |start| &line.text[start..]);
        let mut found = false;
        // A paste can lose its line breaks.
        while !rest.is_empty() {
            let fields;
            (fields, rest) = Fields::parse(rest);
            // Prose about the output has labels too, but no numbers.
            if fields
                .partition
                .or(fields.partition_count)
                .and_then(leading_id)
                .is_none()
            {
                continue;
            }
            found = true;
            let origin = facts.origin(SourceKind::Describe, None, line.number);
            let is_whole = match fields.partition {
                Some(_) => self.add_partition(&fields, line, origin, facts)?,
                None => self.add_header(&fields, origin, facts)?,
            };
            if !is_whole {
                self.cut_lines.push(line.number);
            }
        }
        Ok(found)
    }

    pub fn finish(self, facts: &mut Facts) {
        if !self.cut_lines.is_empty() {
            let (file, lines) = (facts.file_name(), Field::list(self.cut_lines));
            facts
                .warnings
                .push(msg!("input-lines-cut", file = file, lines = lines));
        }
    }

    fn add_header(
        &mut self,
        fields: &Fields,
        origin: Origin,
        facts: &mut Facts,
    ) -> Result<bool, Failure> {
        let number = |text: Option<&str>| Some(leading_id(text?)?.0);
        self.factor = number(fields.factor);
        self.has_topic_ids = fields.topic_id.is_some();
        let topic = facts.topic(fields.topic.unwrap_or_default(), origin)?;
        facts.headers.push(TopicHeader {
            topic,
            partitions: number(fields.partition_count),
            configs: fields.configs.map(parse_configs),
            marked_for_deletion: fields.is_marked(),
            origin,
        });
        Ok(self.factor.is_some())
    }

    fn add_partition(
        &mut self,
        fields: &Fields,
        line: Line,
        origin: Origin,
        facts: &mut Facts,
    ) -> Result<bool, Failure> {
        let number = fields.partition.and_then(leading_id);
        let (Some((number, _)), Some(replicas)) = (number, self.replicas(fields, line)) else {
            return Ok(false);
        };
        let key = facts.key(fields.topic.unwrap_or_default(), number, origin)?;
        // The end of the file may have cut the ISR short.
        let isr = fields
            .isr
            .filter(|isr| !(line.is_unfinished() && isr.ends_with(',')));
        let state = fields.leader.map(|leader| {
            let leader = leading_id(leader).map(|(id, _)| id);
            State::new(leader, isr.map(|isr| leading_ids(isr).0))
        });
        if let Some(offline) = fields.offline {
            facts.offline_brokers.extend(leading_ids(offline).0);
        }
        self.has_isrs |= fields.isr.is_some();
        facts.add_layout(Layout {
            state,
            hold: fields.hold(),
            shows_moves: self.has_topic_ids || fields.elr.is_some(),
            ..Layout::new(key, replicas, origin)
        })?;
        Ok(true)
    }

    /// `None` unless the list is surely whole: a plan from part of it would drop the rest.
    fn replicas(&self, fields: &Fields, line: Line) -> Option<Ids> {
        let (replicas, rest) = leading_ids(fields.replicas?);
        let isrs_were_removed = !self.has_isrs
            && !line.is_unfinished()
            && self
                .factor
                .is_none_or(|factor| factor as usize == replicas.len());
        let is_whole = rest.is_empty() && (fields.isr.is_some() || isrs_were_removed);
        (is_whole && !replicas.is_empty()).then_some(replicas)
    }
}
