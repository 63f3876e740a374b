//! The strategies: which moves belong together, in which order, and under which name.

use super::work::Work;
use crate::{
    cluster::{Cluster, TopicIx},
    plan::Cause,
    request::Strategy,
};
use std::collections::BTreeMap;

/// The stem of every `paced` file but those of internal topics.
pub const PACED: &str = "paced";
const INTERNAL: &str = "internal";

/// A file name without its part number and extension, and the moves that go under it.
type Group<'a> = (String, Vec<Work<'a>>);

/// Groups in running order: small topics first as a trial, and internal topics last.
pub fn split<'a>(cluster: &Cluster, strategy: Strategy, wave: Vec<Work<'a>>) -> Vec<Group<'a>> {
    let topics = |wave| by_topic(cluster, wave);
    let mut groups = match strategy {
        Strategy::SingleFile => vec![("all_partitions".to_owned(), join(topics(wave)))],
        Strategy::PerTopic => {
            let (ordinary, internal) = apart(cluster, wave);
            let all = topics(ordinary).into_iter().chain(topics(internal));
            all.collect()
        }
        Strategy::Size { big_bytes } => internal_last(cluster, wave, |ordinary| {
            big_last(topics(ordinary), big_bytes, |small| {
                vec![("1common".to_owned(), join(small))]
            })
        }),
        Strategy::TopicCount { topics: count } => internal_last(cluster, wave, |ordinary| {
            numbered("batch", topics(ordinary), count)
        }),
        Strategy::Custom {
            big_bytes,
            topics: count,
        } => internal_last(cluster, wave, |ordinary| {
            big_last(topics(ordinary), big_bytes, |small| {
                numbered("small_batch", small, count)
            })
        }),
        Strategy::Paced { .. } => by_urgency(wave)
            .flat_map(|class| internal_last(cluster, class, |rest| vec![(PACED.to_owned(), rest)]))
            .collect(),
    };
    groups.retain(|(_, work)| !work.is_empty());
    groups
}

/// A group for each topic, by the topic's size and then its name.
fn by_topic<'a>(cluster: &Cluster, mut wave: Vec<Work<'a>>) -> Vec<Group<'a>> {
    wave.sort_by_key(|work| work.step.partition);
    let mut topics = Vec::<(TopicIx, Vec<Work>)>::new();
    for work in wave {
        match topics.last_mut() {
            Some((topic, own)) if *topic == work.topic => own.push(work),
            _ => topics.push((work.topic, vec![work])),
        }
    }
    let size = |topic| cluster.partitions_of(topic).map(|p| cluster[p].size).sum();
    topics.sort_by_cached_key(|&(topic, _)| -> u64 { size(topic) });
    let group = |(topic, work): (TopicIx, _)| (cluster[topic].name.clone(), work);
    topics.into_iter().map(group).collect()
}

/// Healing, then overfull disks, then the rest.
fn by_urgency(wave: Vec<Work<'_>>) -> impl Iterator<Item = Vec<Work<'_>>> {
    let mut classes = BTreeMap::<_, Vec<_>>::new();
    for work in wave {
        let class = work.step.cause.min(Cause::Drain);
        classes.entry(class).or_default().push(work);
    }
    classes.into_values()
}

fn apart<'a>(cluster: &Cluster, wave: Vec<Work<'a>>) -> (Vec<Work<'a>>, Vec<Work<'a>>) {
    wave.into_iter()
        .partition(|work| !cluster[work.topic].is_internal())
}

fn internal_last<'a>(
    cluster: &Cluster,
    wave: Vec<Work<'a>>,
    group: impl FnOnce(Vec<Work<'a>>) -> Vec<Group<'a>>,
) -> Vec<Group<'a>> {
    let (ordinary, internal) = apart(cluster, wave);
    let mut groups = group(ordinary);
    groups.push((INTERNAL.to_owned(), join(by_topic(cluster, internal))));
    groups
}

/// Each topic that copies a partition above `big_bytes` stays alone, numbered from 2.
fn big_last<'a>(
    topics: Vec<Group<'a>>,
    big_bytes: u64,
    group_small: impl FnOnce(Vec<Group<'a>>) -> Vec<Group<'a>>,
) -> Vec<Group<'a>> {
    let is_big = |work: &Work| work.size > big_bytes && !work.copies.is_empty();
    let (big, small): (Vec<_>, _) = topics
        .into_iter()
        .partition(|(_, work)| work.iter().any(is_big));
    let mut groups = group_small(small);
    let numbered = big.into_iter().zip(2..);
    groups.extend(numbered.map(|((topic, work), n)| (format!("{n}{topic}"), work)));
    groups
}

/// `count` topics in each of `stem_1`, `stem_2` and so on.
fn numbered<'a>(stem: &str, topics: Vec<Group<'a>>, count: u32) -> Vec<Group<'a>> {
    let mut topics = topics.into_iter();
    let chunks = (1..).map(|n| {
        let chunk = topics.by_ref().take(count.max(1) as usize);
        (format!("{stem}_{n}"), join(chunk))
    });
    chunks.take_while(|(_, work)| !work.is_empty()).collect()
}

fn join<'a>(groups: impl IntoIterator<Item = Group<'a>>) -> Vec<Work<'a>> {
    groups.into_iter().flat_map(|(_, work)| work).collect()
}
