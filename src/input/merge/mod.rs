//! Weighs the facts against each other and builds the one [`Cluster`].
//!
//! What Kafka printed is believed over what was typed, and later in a file over earlier. Where two
//! files disagree on something that a plan would overwrite, neither is believed.

mod brokers;
mod disks;
mod drafts;
mod gaps;
mod layouts;
mod logs;
mod mounts;
mod owners;
mod partitions;
mod space;
mod traffic;

use super::{
    Options, Reading,
    facts::{Facts, Log},
};
use crate::{cluster::Cluster, failure::Failure, message::Message, msg};
use std::mem::take;

pub fn merge(mut facts: Facts, options: &Options) -> Result<Reading, Failure> {
    sort(&mut facts);
    let mut warnings = take(&mut facts.warnings);
    let mut layouts = layouts::settle(take(&mut facts.layouts), &facts, &mut warnings)?;
    let logs = logs::settle(take(&mut facts.logs), &facts, &mut warnings);
    if layouts.is_empty() {
        layouts = logs::as_layouts(&logs, &facts)?;
    }
    let mut cluster = Cluster {
        has_sizes: logs.iter().any(|log| log.size.is_some()),
        taken_at: facts.taken_at,
        ..Cluster::default()
    };
    brokers::add(&mut cluster, &facts, &layouts, &logs, &mut warnings)?;
    let (df_mounts, questions) = owners::assign(&cluster, &facts, options)?;
    let mounts = mounts::settle(&cluster, &facts, df_mounts, &mut warnings)?;
    let mut disks = disks::add(&mut cluster, &facts, &logs, mounts, options, &mut warnings)?;
    partitions::add(
        &mut cluster,
        &facts,
        &layouts,
        &logs,
        &mut disks,
        &mut warnings,
    )?;
    cluster.missing_topics = facts.declared_topics.saturating_sub(cluster.topics.len());
    space::settle(&mut cluster, &disks.held, options, &mut warnings)?;
    warnings.extend(gaps::warnings(&cluster, &facts));
    Ok(Reading {
        unchecked: gaps::unchecked(&cluster, &facts),
        sources: facts.sources,
        cluster,
        warnings,
        questions,
    })
}

/// By topic name, partition and, for logs, broker. Facts about one thing stay in the order that they were read.
fn sort(facts: &mut Facts) {
    let renumbered = facts.topic_names.sort();
    let topics = (facts.layouts.iter_mut().map(|layout| &mut layout.key.topic))
        .chain(facts.logs.iter_mut().map(|log| &mut log.key.topic))
        .chain(facts.headers.iter_mut().map(|header| &mut header.topic))
        .chain(facts.traffic.iter_mut().map(|fact| &mut fact.topic));
    topics.for_each(|topic| *topic = renumbered[*topic as usize]);
    facts
        .layouts
        .sort_by_cached_key(|layout| layout.key.packed());
    facts.logs = by_topic(&facts.logs, renumbered.len());
    for logs in facts.logs.chunk_by_mut(|a, b| a.key.topic == b.key.topic) {
        logs.sort_by_key(|log| (log.key.number, log.broker, log.future));
    }
    facts.headers.sort_by_key(|header| header.topic);
    facts.traffic.sort_by_key(|f| (f.topic, f.partition));
}

/// A stable counting sort. Logs are many, and come disk by disk.
fn by_topic(logs: &[Log], topics: usize) -> Vec<Log> {
    let mut ends = vec![0; topics];
    logs.iter()
        .for_each(|log| ends[log.key.topic as usize] += 1);
    (1..topics).for_each(|topic| ends[topic] += ends[topic - 1]);
    let mut sorted = logs.to_vec();
    for log in logs.iter().rev() {
        let end = &mut ends[log.key.topic as usize];
        *end -= 1;
        sorted[*end] = *log;
    }
    sorted
}

/// One message for many cases of a kind: the first in full, and a count of the rest.
#[derive(Default)]
struct Cases {
    first: Option<Message>,
    more: usize,
}

impl Cases {
    fn add(&mut self, case: impl FnOnce() -> Message) {
        match self.first {
            Some(_) => self.more += 1,
            None => self.first = Some(case()),
        }
    }

    fn message(self) -> Option<Message> {
        self.first.map(|first| match self.more {
            0 => first,
            more => msg!("input-and-more", first = first, more = more),
        })
    }

    fn refuse(self) -> Result<(), Failure> {
        self.message().map(Failure::bad_input).map_or(Ok(()), Err)
    }
}

/// Takes the items at the start of a sorted list that belong together.
fn take_run<'a, T>(list: &mut &'a [T], belongs: impl Fn(&T) -> bool) -> &'a [T] {
    let length = list.iter().take_while(|item| belongs(item)).count();
    let (run, rest) = list.split_at(length);
    *list = rest;
    run
}
