//! What the readers found, each fact with its origin, before any is weighed against another.

use super::{
    Source, SourceKind,
    limits::{self, MAX_ID, MAX_SIZE},
    names::Names,
};
use crate::{
    cluster::{Hold, Traffic, is_valid_topic_name},
    failure::{Failure, Reason},
    message::Message,
    msg,
};
use smallvec::SmallVec;
use std::collections::{BTreeMap, BTreeSet};

pub type Ids = SmallVec<[u32; 4]>;

#[derive(Default)]
pub struct Facts {
    pub sources: Vec<Source>,
    /// By source: which file it is in. Two files may have one name.
    source_files: Vec<u32>,
    file: (u32, String),
    pub topic_names: Names,
    pub paths: Names,
    pub headers: Vec<TopicHeader>,
    pub layouts: Vec<Layout>,
    pub logs: Vec<Log>,
    pub traffic: Vec<TrafficFact>,
    pub brokers: Vec<BrokerFact>,
    /// The sources that should name every live broker.
    pub broker_lists: Vec<u32>,
    /// The brokers in Confluent's `Offline` column.
    pub offline_brokers: BTreeSet<u32>,
    pub log_dirs: Vec<LogDirFact>,
    pub mounts: Vec<(u32, Mount)>,
    pub df_blocks: Vec<DfBlock>,
    /// Whether a prompt shows that log dirs were asked of some brokers, or for some topics, only.
    pub some_brokers_only: bool,
    pub some_topics_only: bool,
    /// How many topics a listing that is cut off says that there are.
    pub declared_topics: usize,
    pub taken_at: Option<u64>,
    pub warnings: Vec<Message>,
    /// Why tables of the open file could not be used.
    pub skipped_tables: Vec<Failure>,
    listed_replicas: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub source: u32,
    /// Or row; from 1.
    pub line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    /// In `Facts::topic_names`.
    pub topic: u32,
    pub number: u32,
}

impl Key {
    /// In the same order, and quicker to compare.
    pub fn packed(self) -> u64 {
        u64::from(self.topic) << 32 | u64::from(self.number)
    }
}

pub struct TopicHeader {
    pub topic: u32,
    pub partitions: Option<u32>,
    pub configs: Option<BTreeMap<String, String>>,
    pub marked_for_deletion: bool,
    pub origin: Origin,
}

impl TopicHeader {
    pub fn counting(topic: u32, partitions: u32, origin: Origin) -> Self {
        Self {
            topic,
            partitions: Some(partitions),
            configs: None,
            marked_for_deletion: false,
            origin,
        }
    }
}

/// A partition's replicas in order. A table row gives one part of the list.
#[derive(Clone)]
pub struct Layout {
    pub key: Key,
    pub replicas: Ids,
    pub state: Option<State>,
    pub hold: Option<Hold>,
    /// Whether the tool is one that marks a reassignment.
    pub shows_moves: bool,
    /// How many replicas a table says that it has; 0 if it does not say.
    pub stated_factor: u16,
    pub origin: Origin,
}

#[derive(Clone, PartialEq, Eq)]
pub struct State {
    pub leader: Option<u32>,
    pub isr: Option<Ids>,
}

impl State {
    /// The order of an ISR means nothing.
    pub fn new(leader: Option<u32>, mut isr: Option<Ids>) -> Self {
        isr.iter_mut().for_each(|isr| isr.sort_unstable());
        Self { leader, isr }
    }
}

impl Layout {
    pub fn new(key: Key, replicas: Ids, origin: Origin) -> Self {
        Self {
            key,
            replicas,
            state: None,
            hold: None,
            shows_moves: false,
            stated_factor: 0,
            origin,
        }
    }
}

/// One replica's place and size.
#[derive(Clone, Copy)]
pub struct Log {
    pub key: Key,
    pub broker: u32,
    /// In `Facts::paths`.
    pub path: Option<u32>,
    pub size: Option<u64>,
    /// A copy on its way to another log dir of the broker.
    pub future: bool,
    pub origin: Origin,
}

pub struct TrafficFact {
    pub topic: u32,
    /// `None` for the whole topic.
    pub partition: Option<u32>,
    pub traffic: Traffic,
    pub origin: Origin,
}

pub struct BrokerFact {
    pub id: u32,
    pub host: Option<String>,
    pub rack: Option<String>,
    pub fenced: bool,
    pub origin: Origin,
}

impl BrokerFact {
    pub fn new(id: u32, origin: Origin) -> Self {
        Self {
            id,
            host: None,
            rack: None,
            fenced: false,
            origin,
        }
    }
}

pub struct LogDirFact {
    pub broker: u32,
    pub path: String,
    pub offline: bool,
    pub origin: Origin,
}

/// A file system, from a row of the broker table or of `df`.
#[derive(Clone)]
pub struct Mount {
    pub path: String,
    pub device: Option<String>,
    pub space: Option<Space>,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Space {
    pub used: u64,
    pub capacity: u64,
}

/// The output of one `df`.
pub struct DfBlock {
    /// The prompt or label that may name its host.
    pub label: String,
    /// How many blocks before it have the same label, as after a loop over hosts.
    pub turn: usize,
    pub mounts: Vec<Mount>,
}

impl Facts {
    /// Starts on the next file.
    pub fn open(&mut self, name: &str) {
        self.file = (self.file.0 + 1, name.to_owned());
    }

    /// Ends a file. Its skipped tables are an error if it gave nothing else.
    pub fn close(&mut self) -> Result<(), Failure> {
        for failure in std::mem::take(&mut self.skipped_tables) {
            if self.open_sources().is_empty() {
                return Err(failure);
            }
            self.warnings
                .push(msg!("input-table-skipped", reason = failure.message));
        }
        Ok(())
    }

    pub fn file_name(&self) -> &str {
        &self.file.1
    }

    /// The open file's sources so far.
    pub fn open_sources(&self) -> std::ops::Range<usize> {
        self.source_files.partition_point(|&f| f < self.file.0)..self.sources.len()
    }

    pub fn origin(&mut self, kind: SourceKind, sheet: Option<&str>, line: u32) -> Origin {
        let is_it = |source: &Source| source.kind == kind && source.sheet.as_deref() == sheet;
        let known = self.open_sources().rfind(|&ix| is_it(&self.sources[ix]));
        let source = known.unwrap_or_else(|| {
            self.source_files.push(self.file.0);
            self.sources.push(Source {
                file: self.file.1.clone(),
                sheet: sheet.map(str::to_owned),
                kind,
                count: 0,
            });
            self.sources.len() - 1
        }) as u32;
        Origin { source, line }
    }

    pub fn source(&self, origin: Origin) -> &Source {
        &self.sources[origin.source as usize]
    }

    pub fn kind(&self, origin: Origin) -> SourceKind {
        self.source(origin).kind
    }

    pub fn same_file(&self, a: Origin, b: Origin) -> bool {
        self.source_files[a.source as usize] == self.source_files[b.source as usize]
    }

    pub fn count(&mut self, origin: Origin) {
        self.sources[origin.source as usize].count += 1;
    }

    pub fn place(&self, origin: Origin) -> Message {
        self.source(origin).place(origin.line)
    }

    pub fn fault(&self, origin: Origin, problem: Message) -> Failure {
        fault_at(self.place(origin), problem)
    }

    pub fn name(&self, key: Key) -> String {
        format!("{}-{}", &self.topic_names[key.topic], key.number)
    }

    pub fn topic(&mut self, name: &str, origin: Origin) -> Result<u32, Failure> {
        if let Some(known) = self.topic_names.find(name) {
            return Ok(known);
        }
        if !is_valid_topic_name(name) {
            return Err(invalid_topic(self.place(origin), name));
        }
        limits::PARTITIONS.check(self.topic_names.len())?;
        Ok(self.topic_names.add(name))
    }

    pub fn key(&mut self, topic: &str, number: u32, origin: Origin) -> Result<Key, Failure> {
        let topic = self.topic(topic, origin)?;
        self.check_id(number, origin)?;
        Ok(Key { topic, number })
    }

    pub fn path(&mut self, path: &str) -> Result<u32, Failure> {
        limits::DISKS.check(self.paths.len())?;
        let known = self.paths.find(path);
        Ok(known.unwrap_or_else(|| self.paths.add(path)))
    }

    pub fn add_layout(&mut self, layout: Layout) -> Result<(), Failure> {
        self.check_replicas(&layout)?;
        self.listed_replicas += layout.replicas.len();
        limits::REPLICAS.check(self.listed_replicas)?;
        self.count(layout.origin);
        self.layouts.push(layout);
        Ok(())
    }

    pub fn check_replicas(&self, layout: &Layout) -> Result<(), Failure> {
        let (replicas, origin) = (&layout.replicas, layout.origin);
        let checked = limits::FACTOR.check(replicas.len());
        checked.map_err(|failure| self.fault(origin, failure.message))?;
        if replicas.is_empty() {
            let problem = msg!("input-no-replicas", partition = self.name(layout.key));
            return Err(self.fault(origin, problem));
        }
        for (position, &id) in replicas.iter().enumerate() {
            self.check_id(id, origin)?;
            if replicas[..position].contains(&id) {
                let partition = self.name(layout.key);
                let problem = msg!("input-broker-twice", partition = partition, broker = id);
                return Err(self.fault(origin, problem));
            }
        }
        Ok(())
    }

    pub fn add_log(&mut self, log: Log) -> Result<(), Failure> {
        if log.size > Some(MAX_SIZE) {
            let value = log.size.unwrap_or_default().to_string();
            return Err(self.fault(log.origin, msg!("input-not-a-size", value = value)));
        }
        self.logs.push(log);
        limits::REPLICAS.check(self.logs.len())
    }

    pub fn add_broker(&mut self, broker: BrokerFact) -> Result<(), Failure> {
        self.check_id(broker.id, broker.origin)?;
        self.brokers.push(broker);
        limits::DISKS.check(self.brokers.len())
    }

    pub fn add_log_dir(&mut self, dir: LogDirFact) -> Result<(), Failure> {
        self.log_dirs.push(dir);
        limits::DISKS.check(self.log_dirs.len())
    }

    fn check_id(&self, id: u32, origin: Origin) -> Result<(), Failure> {
        match id {
            0..=MAX_ID => Ok(()),
            _ => Err(self.fault(origin, msg!("input-not-an-id", value = id))),
        }
    }
}

pub fn fault_at(place: Message, problem: Message) -> Failure {
    Failure::bad_input(msg!("input-at", at = place, problem = problem))
}

pub fn invalid_topic(place: Message, name: &str) -> Failure {
    let problem = msg!("input-invalid-topic", topic = excerpt(name));
    Failure::new(Reason::InvalidTopicName, fault_at(place, problem).message)
}

/// Users' text, short and printable enough for a message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 120;
    let printable = |c: char| if c.is_control() { ' ' } else { c };
    let mut letters = text.chars().map(printable);
    let mut start: String = letters.by_ref().take(LONGEST).collect();
    start.extend(letters.next().map(|_| '…'));
    start
}
