//! `kcat -L`.

use super::{Line, host_of, leading_id, leading_ids};
use crate::{
    failure::Failure,
    input::{
        SourceKind,
        facts::{BrokerFact, Facts, Ids, Layout, State, TopicHeader},
    },
    msg,
};

#[derive(Default)]
pub struct Reader {
    topic: Option<String>,
    /// How many of those that the counts promise are still to come.
    brokers_due: u32,
    topics_due: u32,
    declared_topics: u32,
}

impl Reader {
    pub fn read(&mut self, line: Line, facts: &mut Facts) -> Result<bool, Failure> {
        let text = line.text.trim_start_matches(['#', '>', ' ', '\t']);
        let origin = |facts: &mut Facts| facts.origin(SourceKind::Kcat, None, line.number);
        if let Some((topic, (number, replicas, state))) = self.topic.as_ref().zip(partition(text)) {
            let origin = origin(facts);
            let key = facts.key(topic, number, origin)?;
            facts.add_layout(Layout {
                state: Some(state),
                ..Layout::new(key, replicas, origin)
            })?;
        } else if let Some((name, count)) = topic(text) {
            let origin = origin(facts);
            self.topics_due = self.topics_due.saturating_sub(1);
            self.topic = Some(name.to_owned());
            if count > 0 {
                let topic = facts.topic(name, origin)?;
                facts
                    .headers
                    .push(TopicHeader::counting(topic, count, origin));
            }
        } else if let Some((id, address)) = broker(text) {
            let origin = origin(facts);
            facts.add_broker(BrokerFact {
                host: host_of(address),
                ..BrokerFact::new(id, origin)
            })?;
            if self.brokers_due == 1 {
                facts.broker_lists.push(origin.source);
            }
            self.brokers_due = self.brokers_due.saturating_sub(1);
        } else {
            match leading_id(text) {
                Some((count, " brokers:")) => self.brokers_due = count,
                Some((count, " topics:")) => {
                    (self.topics_due, self.declared_topics) = (count, count)
                }
                // After an omission, partitions may belong to a topic that is not shown.
                _ if text.starts_with(['.', '…']) => self.topic = None,
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    pub fn finish(self, facts: &mut Facts) {
        if self.topics_due > 0 {
            facts.declared_topics = facts.declared_topics.max(self.declared_topics as usize);
            let (file, count) = (facts.file_name(), self.topics_due as usize);
            facts
                .warnings
                .push(msg!("input-topics-cut", file = file, count = count));
        }
    }
}

/// `broker 1 at b1.example:9092 (controller)`
fn broker(text: &str) -> Option<(u32, &str)> {
    let (id, rest) = leading_id(text.strip_prefix("broker ")?)?;
    let address = rest.strip_prefix(" at ")?.split(' ').next()?;
    address.contains(':').then_some((id, address))
}

/// `topic "orders" with 2 partitions:`
fn topic(text: &str) -> Option<(&str, u32)> {
    let (name, rest) = text.strip_prefix("topic \"")?.split_once("\" with ")?;
    let (count, rest) = leading_id(rest)?;
    rest.starts_with(" partitions").then_some((name, count))
}

/// `partition 0, leader 1, replicas: 1,2, isrs: 1,2`
fn partition(text: &str) -> Option<(u32, Ids, State)> {
    let (number, rest) = leading_id(text.strip_prefix("partition ")?)?;
    let (leader, rest) = rest.strip_prefix(", leader ")?.split_once(", replicas:")?;
    let (replicas, rest) = leading_ids(rest);
    let isr = leading_ids(rest.strip_prefix(", isrs:")?).0;
    Some((number, replicas, State::new(leader.parse().ok(), Some(isr))))
}
