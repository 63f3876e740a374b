//! A request as a list of named settings. Those that are off are left out.

use crate::{
    message::{Field, Message},
    msg,
    request::{Request, Strategy, Throttle, Trigger},
};

type Parameter = (Message, Option<Field>);

pub(super) fn of(request: &Request) -> Vec<(Message, Field)> {
    let all = changes(request).into_iter().chain(limits(request));
    all.filter_map(|(name, value)| Some((name, value?)))
        .collect()
}

fn changes(request: &Request) -> [Parameter; 12] {
    let factors = request.topic_replica_counts.iter();
    let factors = factors.map(|(topic, factor)| format!("{topic}={factor}"));
    let replaced = request.replace.iter();
    let assigned = request.assignments.iter();
    let assigned = assigned.map(|a| format!("{}-{}", a.topic, a.partition));
    let rebalance = msg!("report-within", points = request.tolerance.to_string());
    let definitions = request.definitions.len();
    [
        (
            msg!("report-factor"),
            request.replica_count.map(Field::from),
        ),
        (msg!("report-topic-factors"), list(factors)),
        (msg!("report-allow-lower"), yes(request.allow_lower)),
        (
            msg!("report-rebalance"),
            request.rebalance.then(|| rebalance.into()),
        ),
        (msg!("report-drain"), list(&request.drain)),
        (
            msg!("report-replace"),
            list(replaced.map(|(old, new)| format!("{old} → {new}"))),
        ),
        (msg!("report-heal"), yes(request.heal)),
        (msg!("report-balance-leaders"), yes(request.balance_leaders)),
        (
            msg!("report-auto"),
            request.auto.map(|auto| trigger(auto).into()),
        ),
        (msg!("report-assignments"), list(assigned)),
        (
            msg!("report-broker-edits"),
            list(request.broker_edits.iter().map(|e| e.broker)),
        ),
        (
            msg!("report-definitions"),
            (definitions > 0).then(|| definitions.into()),
        ),
    ]
}

fn limits(request: &Request) -> [Parameter; 12] {
    let count = |count: u32| Field::Count(count.into());
    let capped = request.strategy != Strategy::SingleFile;
    [
        (msg!("report-ceiling"), Some(request.disk_threshold.into())),
        (msg!("report-max-move"), request.max_move.map(Field::Bytes)),
        (
            msg!("report-only-topics"),
            request.topics.as_ref().map(Field::from),
        ),
        (
            msg!("report-excluded-topics"),
            request.exclude_topics.as_ref().map(Field::from),
        ),
        (msg!("report-target-brokers"), list(&request.brokers)),
        (msg!("report-cordon"), list(&request.cordon)),
        (msg!("report-max-replicas"), request.max_replicas.map(count)),
        (msg!("report-relax-racks"), yes(request.relax_racks)),
        (
            msg!("report-strategy"),
            Some(strategy(request.strategy).into()),
        ),
        (
            msg!("report-max-partitions"),
            capped.then(|| count(request.max_partitions)),
        ),
        (
            msg!("report-max-broker-moves"),
            request.max_broker_moves.map(count),
        ),
        (msg!("report-throttle"), Some(throttle(request.throttle))),
    ]
}

fn yes(on: bool) -> Option<Field> {
    on.then(|| msg!("report-yes").into())
}

fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> Option<Field> {
    Some(Field::list(items)).filter(|list| !matches!(list, Field::List { total: 0, .. }))
}

fn trigger(trigger: Trigger) -> Message {
    match trigger {
        Trigger::EmptyBroker => msg!("report-auto-empty-broker"),
        Trigger::UnevenLoad => msg!("report-auto-uneven-load"),
    }
}

fn strategy(strategy: Strategy) -> Message {
    let size = Field::Bytes;
    match strategy {
        Strategy::Size { big_bytes } => msg!("report-strategy-size", size = size(big_bytes)),
        Strategy::TopicCount { topics } => msg!("report-strategy-topics", count = topics as usize),
        Strategy::SingleFile => msg!("report-strategy-single"),
        Strategy::PerTopic => msg!("report-strategy-per-topic"),
        Strategy::Custom { big_bytes, topics } => {
            msg!(
                "report-strategy-custom",
                size = size(big_bytes),
                count = topics as usize
            )
        }
        Strategy::Paced { bytes } => msg!("report-strategy-paced", size = size(bytes)),
    }
}

fn throttle(throttle: Throttle) -> Field {
    match throttle {
        Throttle::Conservative => msg!("report-throttle-conservative").into(),
        Throttle::Rate(rate) => Field::BytesPerSecond(rate),
        Throttle::Deadline(seconds) => {
            msg!("report-throttle-deadline", time = Field::Seconds(seconds)).into()
        }
        Throttle::Off => msg!("report-throttle-off").into(),
    }
}
