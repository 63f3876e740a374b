//! The JSON of `kafka-log-dirs`, of reassignments, and of `kcat -L -J`.

use super::host_of;
use crate::{
    cluster::ANY,
    failure::Failure,
    input::{
        SourceKind,
        facts::{BrokerFact, Facts, Layout, Log, LogDirFact, Origin, State, TopicHeader, excerpt},
        path::is_absolute,
    },
    msg,
    request::{Assignment, Place},
};
use serde::{Deserialize, Serialize, de::IgnoredAny};
use std::borrow::Cow;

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
        (dir != ANY).then_some(dir)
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
pub struct Document<'a> {
    pub version: Option<i64>,
    pub partitions: Option<Vec<Entry>>,
    #[serde(borrow)]
    brokers: Option<Vec<BrokerEntry<'a>>>,
    topics: Option<Vec<KcatTopic>>,
    originating_broker: Option<IgnoredAny>,
}

/// The JSON at the start of some text, and how many bytes it takes.
pub type Leading<'a> = Option<serde_json::Result<(Document<'a>, usize)>>;

impl Document<'_> {
    pub fn leading(text: &str) -> Leading<'_> {
        let mut stream = serde_json::Deserializer::from_str(text).into_iter();
        Some(stream.next()?.map(|own| (own, stream.byte_offset())))
    }

    /// `None` for JSON of any other kind, such as the topics file of `--generate`.
    pub fn kind(&self) -> Option<SourceKind> {
        let brokers = self.brokers.as_deref().unwrap_or_default();
        if self.partitions.is_some() {
            Some(SourceKind::Assignment)
        } else if brokers.iter().any(|broker| broker.log_dirs.is_some()) {
            Some(SourceKind::LogDirs)
        } else {
            let has_both = self.topics.is_some() && !brokers.is_empty();
            (has_both || self.originating_broker.is_some()).then_some(SourceKind::Kcat)
        }
    }

    pub fn add_to(self, facts: &mut Facts, origin: Origin) -> Result<(), Failure> {
        let brokers = self.brokers.unwrap_or_default();
        match facts.kind(origin) {
            SourceKind::LogDirs => add_log_dirs(brokers, origin, facts),
            SourceKind::Kcat => add_kcat(brokers, self.topics.unwrap_or_default(), origin, facts),
            _ => add_entries(self.partitions.unwrap_or_default(), origin, facts),
        }
    }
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

fn add_entries(entries: Vec<Entry>, origin: Origin, facts: &mut Facts) -> Result<(), Failure> {
    for entry in entries {
        let key = facts.key(&entry.topic, entry.partition, origin)?;
        facts.add_layout(Layout::new(key, entry.replicas[..].into(), origin))?;
        for (position, &broker) in entry.replicas.iter().enumerate() {
            if let Some(dir) = entry.log_dir(position) {
                if !is_absolute(dir) {
                    return Err(
                        facts.fault(origin, msg!("input-not-a-log-dir", value = excerpt(dir)))
                    );
                }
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
    let dirs = brokers.iter().flat_map(|own| own.log_dirs.iter().flatten());
    facts
        .logs
        .reserve(dirs.map(|dir| dir.partitions.len()).sum());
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
