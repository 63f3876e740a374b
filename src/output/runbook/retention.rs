//! How much copying a shorter retention would save.

use super::{Runbook, commands};
use crate::{
    cluster::{Topic, TopicIx},
    message::Field,
    msg,
    units::format_bytes,
};
use std::{cmp::Reverse, collections::BTreeMap};

const MOST_TOPICS: usize = 10;

impl Runbook<'_> {
    pub(super) fn retention(&mut self, total: u64) {
        let cluster = self.planned.cluster;
        let mut copied = BTreeMap::<TopicIx, u64>::new();
        for step in self.planned.plan.moves() {
            let bytes = step.copies(cluster).count() as u64 * cluster[step.partition].size;
            *copied.entry(cluster[step.partition].topic).or_default() += bytes;
        }
        let topics = copied.into_iter().map(|(ix, bytes)| (&cluster[ix], bytes));
        let mut topics: Vec<_> = topics
            .filter(|&(t, bytes)| bytes > 0 && expires(t))
            .collect();
        topics.sort_by_key(|&(_, bytes)| Reverse(bytes));
        topics.truncate(MOST_TOPICS);
        if topics.is_empty() {
            return;
        }
        let saved = topics.iter().map(|(_, bytes)| bytes / 2).sum();
        self.heading(3, msg!("runbook-retention"));
        self.say(msg!(
            "runbook-retention-text",
            bytes = Field::Bytes(saved),
            total = Field::Bytes(total)
        ));
        let mut table = msg!("runbook-retention-head").text(self.lang) + "\n|---|---|---|---|";
        for (topic, bytes) in topics {
            let (name, kept) = (&topic.name, retention(topic).text(self.lang));
            let (all, half) = (format_bytes(bytes), format_bytes(bytes / 2));
            table += &format!("\n| `{name}` | {kept} | {all} | {half} |");
        }
        self.paragraph(&table);
        self.code([commands::configure(
            "TOPIC",
            "--add-config retention.ms=MILLISECONDS",
        )]);
    }
}

fn config<'a>(topic: &'a Topic, key: &str) -> Option<&'a String> {
    topic.configs.as_ref()?.get(key)
}

/// Retention does not shrink a topic that is only compacted.
fn expires(topic: &Topic) -> bool {
    !topic.is_internal() && config(topic, "cleanup.policy").is_none_or(|p| p.contains("delete"))
}

fn retention(topic: &Topic) -> Field {
    match config(topic, "retention.ms").map(|ms| ms.parse::<u64>()) {
        None => msg!("runbook-retention-default").into(),
        Some(Ok(ms)) => Field::Seconds(ms / 1000),
        Some(Err(_)) => msg!("runbook-retention-forever").into(),
    }
}
