//! JSON anywhere in a paste: `kafka-log-dirs`, reassignments, and `kcat -L -J`.

use super::{Line, Lines, host_of, lines};
use crate::{
    failure::Failure,
    input::{
        SourceKind,
        facts::{
            BrokerFact, Facts, Layout, Log, LogDirFact, Origin, State, TopicHeader, excerpt,
            fault_at,
        },
        source::line_place,
    },
    msg,
    request::{Assignment, Place},
};
use memchr::memchr_iter;
use serde::{Deserialize, Serialize, de::IgnoredAny};
use std::borrow::Cow;

const CURRENT: &str = "Current partition replica assignment";
pub const PROPOSED: &str = "Proposed partition reassignment configuration";
const EXECUTED: &str = "Save this to use as the --reassignment-json-file option";

/// One partition of reassignment JSON, as written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub topic: String,
    pub partition: u32,
    pub replicas: Vec<u32>,
    pub log_dirs: Option<Vec<String>>,
}

impl Entry {
    /// The log dir that the entry names for a position in `replicas`.
    pub fn log_dir(&self, position: usize) -> Option<&str> {
        let dir = self.log_dirs.as_ref()?.get(position)?;
        (dir != "any").then_some(dir)
    }

    pub fn assignment(&self) -> Assignment {
        let place = |(position, &broker)| Place {
            broker,
            path: self.log_dir(position).map(str::to_owned),
        };
        Assignment {
            topic: self.topic.clone(),
            partition: self.partition,
            replicas: self.replicas.iter().enumerate().map(place).collect(),
        }
    }
}

/// Any of the three. They have no key in common but `brokers`.
#[derive(Deserialize)]
struct Document<'a> {
    version: Option<i64>,
    partitions: Option<Vec<Entry>>,
    #[serde(borrow)]
    brokers: Option<Vec<BrokerEntry<'a>>>,
    topics: Option<Vec<KcatTopic>>,
    originating_broker: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct BrokerEntry<'a> {
    #[serde(alias = "id")]
    broker: u32,
    name: Option<String>,
    #[serde(borrow, rename = "logDirs")]
    log_dirs: Option<Vec<DirEntry<'a>>>,
}

#[derive(Deserialize)]
struct DirEntry<'a> {
    #[serde(rename = "logDir")]
    path: String,
    error: Option<String>,
    #[serde(borrow)]
    partitions: Vec<LogEntry<'a>>,
}

#[derive(Deserialize)]
struct LogEntry<'a> {
    #[serde(borrow)]
    partition: Cow<'a, str>,
    size: u64,
    #[serde(default, rename = "isFuture")]
    future: bool,
}

#[derive(Deserialize)]
struct KcatTopic {
    topic: String,
    #[serde(default)]
    partitions: Vec<KcatPartition>,
}

#[derive(Deserialize)]
struct KcatPartition {
    partition: u32,
    leader: i32,
    replicas: Vec<KcatId>,
    isrs: Vec<KcatId>,
}

#[derive(Deserialize)]
struct KcatId {
    id: u32,
}

/// The line above a document.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Heading {
    Current,
    #[default]
    None,
    Proposed,
}

#[derive(Default)]
pub struct Reader {
    heading: Heading,
    has_warned: bool,
}

impl Reader {
    pub fn read<'a>(
        &mut self,
        line: Line<'a>,
        lines: &mut Lines<'a>,
        facts: &mut Facts,
    ) -> Result<bool, Failure> {
        let found = self.next_document(line, lines, facts.file_name());
        let (heading, document) = match found {
            Some((Heading::Proposed, _)) => return Ok(true),
            Some((heading, document)) => (heading, document?),
            None => {
                if line.text.contains(EXECUTED) && !std::mem::replace(&mut self.has_warned, true) {
                    let at = line_place(facts.file_name(), line.number);
                    facts.warnings.push(msg!("input-executed", at = at));
                }
                return Ok(false);
            }
        };
        let Document {
            brokers, topics, ..
        } = document;
        let brokers = brokers.unwrap_or_default();
        if let Some(entries) = document.partitions {
            let kind = match heading {
                Heading::Current => SourceKind::CurrentAssignment,
                _ => SourceKind::Assignment,
            };
            add_entries(entries, facts.origin(kind, None, line.number), facts)?;
        } else if brokers.iter().any(|broker| broker.log_dirs.is_some()) {
            add_log_dirs(
                brokers,
                facts.origin(SourceKind::LogDirs, None, line.number),
                facts,
            )?;
        } else if document.originating_broker.is_some() || topics.is_some() && !brokers.is_empty() {
            let origin = facts.origin(SourceKind::Kcat, None, line.number);
            add_kcat(brokers, topics.unwrap_or_default(), origin, facts)?;
        }
        Ok(true)
    }

    /// The document that starts in this line, if any. JSON of other kinds is passed over.
    fn next_document<'a>(
        &mut self,
        line: Line<'a>,
        lines: &mut Lines<'a>,
        file: &str,
    ) -> Option<(Heading, Result<Document<'a>, Failure>)> {
        let opens = |&at: &usize| {
            line.onward[at + 1..]
                .trim_ascii_start()
                .starts_with(['"', '“'])
        };
        let start = memchr_iter(b'{', line.text.as_bytes()).find(opens);
        let before = &line.text[..start.unwrap_or(line.text.len())];
        if before.contains(CURRENT) {
            self.heading = Heading::Current;
        } else if before.contains(PROPOSED) {
            self.heading = Heading::Proposed;
        }
        let start = start?;
        let text = &line.onward[start..];
        let mut stream = serde_json::Deserializer::from_str(text).into_iter::<Document>();
        let document = match stream.next()? {
            Ok(document) => {
                // Other output may follow on the same line, but only after a document of ours.
                let is_ours = document.partitions.is_some() || document.brokers.is_some();
                let least = if is_ours { 0 } else { line.text.len() };
                lines.resume(line, (start + stream.byte_offset()).max(least));
                Ok(document)
            }
            Err(error) => {
                let read_lines = text.split_inclusive('\n').take(error.line().max(1));
                let read = &text[..read_lines.map(str::len).sum()];
                if !is_kafkas(read, text) {
                    let whole_lines = read.trim_end().rfind('\n').unwrap_or(0);
                    lines.resume(line, (start + whole_lines).max(line.text.len()));
                    return None;
                }
                Err(unreadable(&error, file, line.number))
            }
        };
        Some((std::mem::take(&mut self.heading), document))
    }
}

/// Whether JSON that failed in `read` was meant as input, unlike a leader election's or a log line.
fn is_kafkas(read: &str, onward: &str) -> bool {
    let head = &onward[..onward.floor_char_boundary(read.len() + 200)];
    let has = |text: &str, key| {
        text.contains(&format!("\"{key}\"")) || text.contains(&format!("“{key}”"))
    };
    has(read, "logDirs")
        || has(read, "originating_broker")
        || has(read, "partitions") && has(head, "replicas")
}

fn unreadable(error: &serde_json::Error, file: &str, first_line: u32) -> Failure {
    let line = first_line + error.line().saturating_sub(1) as u32;
    let text = error.to_string();
    let detail = text
        .rsplit_once(" at line ")
        .map_or(&*text, |(what, _)| what);
    let (detail, column) = (excerpt(detail), error.column() as u32);
    let problem = match error.classify() {
        serde_json::error::Category::Data => {
            msg!("input-json-types", detail = detail, column = column)
        }
        _ => msg!("input-json-broken", detail = detail, column = column),
    };
    fault_at(line_place(file, line), problem)
}

pub fn read_reassignment(file: &str, text: &str) -> Result<Vec<Entry>, Failure> {
    let text = lines::clean(text);
    let (mut lines, mut reader) = (Lines::new(&text), Reader::default());
    let mut best: Option<(Heading, Vec<Entry>)> = None;
    while let Some(line) = lines.next() {
        let Some((heading, document)) = reader.next_document(line, &mut lines, file) else {
            continue;
        };
        let document = document?;
        let Some(entries) = document.partitions else {
            continue;
        };
        let fault = |problem| Err(fault_at(line_place(file, line.number), problem));
        if let Some(version) = document.version.filter(|version| *version != 1) {
            return fault(msg!("input-json-version", version = version.to_string()));
        }
        match &best {
            Some((own, _)) if *own > heading => {}
            Some((own, first)) if *own == heading && *first != entries => {
                return fault(msg!("input-two-reassignments"));
            }
            _ => best = Some((heading, entries)),
        }
    }
    let missing = || Failure::bad_input(msg!("input-no-reassignment", file = file));
    best.map(|(_, entries)| entries).ok_or_else(missing)
}

fn add_entries(entries: Vec<Entry>, origin: Origin, facts: &mut Facts) -> Result<(), Failure> {
    for entry in entries {
        let key = facts.key(&entry.topic, entry.partition, origin)?;
        facts.add_layout(Layout::new(key, entry.replicas[..].into(), origin))?;
        for (position, &broker) in entry.replicas.iter().enumerate() {
            if let Some(dir) = entry.log_dir(position) {
                let path = Some(facts.path(dir)?);
                facts.add_log(Log {
                    key,
                    broker,
                    path,
                    size: None,
                    future: false,
                    origin,
                })?;
            }
        }
    }
    Ok(())
}

fn add_log_dirs(
    brokers: Vec<BrokerEntry>,
    origin: Origin,
    facts: &mut Facts,
) -> Result<(), Failure> {
    for BrokerEntry {
        broker, log_dirs, ..
    } in brokers
    {
        facts.add_broker(BrokerFact::new(broker, origin))?;
        for dir in log_dirs.unwrap_or_default() {
            let path = Some(facts.path(&dir.path)?);
            for log in dir.partitions {
                let parts = log.partition.rsplit_once('-');
                let parts = parts.and_then(|(topic, number)| Some((topic, number.parse().ok()?)));
                let Some((topic, number)) = parts else {
                    let problem = msg!("input-not-a-partition", value = excerpt(&log.partition));
                    return Err(facts.fault(origin, problem));
                };
                let key = facts.key(topic, number, origin)?;
                facts.count(origin);
                facts.add_log(Log {
                    key,
                    broker,
                    path,
                    size: Some(log.size),
                    future: log.future,
                    origin,
                })?;
            }
            facts.add_log_dir(LogDirFact {
                broker,
                path: dir.path,
                offline: dir.error.is_some_and(|error| !error.is_empty()),
                origin,
            })?;
        }
    }
    Ok(())
}

fn add_kcat(
    brokers: Vec<BrokerEntry>,
    topics: Vec<KcatTopic>,
    origin: Origin,
    facts: &mut Facts,
) -> Result<(), Failure> {
    if !brokers.is_empty() {
        facts.broker_lists.push(origin.source);
    }
    for entry in brokers {
        facts.add_broker(BrokerFact {
            host: entry.name.as_deref().and_then(host_of),
            ..BrokerFact::new(entry.broker, origin)
        })?;
    }
    let ids = |list: &[KcatId]| list.iter().map(|item| item.id).collect();
    for entry in topics.iter().filter(|topic| !topic.partitions.is_empty()) {
        let topic = facts.topic(&entry.topic, origin)?;
        let count = entry.partitions.len() as u32;
        facts
            .headers
            .push(TopicHeader::counting(topic, count, origin));
        for partition in &entry.partitions {
            let key = facts.key(&entry.topic, partition.partition, origin)?;
            facts.add_layout(Layout {
                state: Some(State::new(
                    partition.leader.try_into().ok(),
                    Some(ids(&partition.isrs)),
                )),
                ..Layout::new(key, ids(&partition.replicas), origin)
            })?;
        }
    }
    Ok(())
}
