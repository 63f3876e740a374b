//! Reads the values of flags. An error shows what a right value looks like.

use crate::{
    input::{DiskSize, trim_slashes},
    request::{Assignment, Place, Trigger},
    units::{GB, Percent, parse_bytes, parse_duration},
};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::str::FromStr;

type Parsed<T> = Result<T, String>;

fn like<T>(examples: &str, value: Option<T>) -> Parsed<T> {
    value.ok_or_else(|| t!("cli-expected", examples = examples))
}

fn parse<T: FromStr>(text: &str) -> Option<T> {
    text.trim().parse().ok()
}

fn pair<K: FromStr, V: FromStr>(halves: Option<(&str, &str)>) -> Option<(K, V)> {
    let (key, value) = halves.filter(|(key, value)| !key.is_empty() && !value.is_empty())?;
    parse(key).zip(parse(value))
}

pub fn percent(text: &str) -> Parsed<Percent> {
    like("70, 72.5%", parse(text))
}

pub fn broker(text: &str) -> Parsed<u32> {
    like("1,2,3", parse(text))
}

pub fn place(text: &str) -> Parsed<Place> {
    like("4, 4:/data2", parse(text))
}

pub fn successor(text: &str) -> Parsed<(u32, u32)> {
    like("4=9", pair(text.split_once('=')))
}

pub fn topic_count(text: &str) -> Parsed<(String, u16)> {
    like("orders=3", pair(text.split_once('=')))
}

pub fn rack(text: &str) -> Parsed<(u32, String)> {
    like("9=zone-a", pair(text.split_once('=')))
}

/// A bare number is in GB.
pub fn size(text: &str) -> Parsed<u64> {
    like("500GB, 1.5TB", parse_bytes(text, GB))
}

/// A bare number is in bytes a second, as in Kafka. A small one is surely meant otherwise.
pub fn rate(text: &str) -> Parsed<u64> {
    let rate = parse_bytes(text.trim().trim_end_matches("/s"), 1);
    let lacks_unit = parse::<f64>(text).is_some_and(|bare| 0.0 < bare && bare < 10_000.0);
    like("50MB, 50MB/s, 52428800", rate.filter(|_| !lacks_unit))
}

pub fn duration(text: &str) -> Parsed<u64> {
    like("90m, 6h, 1h30m, 2d", parse_duration(text))
}

pub fn disk_size(text: &str) -> Parsed<DiskSize> {
    like("500GB, 4=1TB, 4:/data2=1TB", parse(text))
}

pub fn new_disk(text: &str) -> Parsed<(u32, String, u64)> {
    let disk = parse(text).and_then(|own: DiskSize| Some((own.broker?, own.path?, own.bytes)));
    // Kafka matches a log dir as text, and would refuse a trailing slash.
    let disk = disk.map(|(broker, path, bytes)| (broker, trim_slashes(&path).to_owned(), bytes));
    like("9:/data1=2TB", disk)
}

pub fn df_owner(text: &str) -> Parsed<(String, Option<u32>)> {
    let owner = match text.rsplit_once('=') {
        Some((key, "none")) => Some((key.to_owned(), None)),
        halves => pair(halves).map(|(key, broker)| (key, Some(broker))),
    };
    like("df.txt=4, df.txt:12=none", owner)
}

pub fn assignment(text: &str) -> Parsed<Assignment> {
    let read = || {
        let (name, replicas) = text.split_once('=')?;
        let (topic, partition) = pair(name.rsplit_once('-'))?;
        let replicas = replicas.split(',').map(parse).collect::<Option<_>>()?;
        Some(Assignment {
            topic,
            partition,
            replicas,
        })
    };
    like("orders-0=1,2,3, orders-0=1:/data2,2", read())
}

pub fn trigger() -> impl TypedValueParser<Value = Trigger> {
    let names = PossibleValuesParser::new(["empty-broker", "uneven-load"]);
    names.try_map(|name| serde_json::from_value::<Trigger>(name.into()))
}
