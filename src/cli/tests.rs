//! The flags that the page shows for a request are read back as that request.

use super::args::{Cli, Command};
use crate::{input::Options, pipeline, request::Request};
use clap::{CommandFactory, Parser};
use serde_json::{Value, json};

fn read_back(request: &Request, options: &Options) -> (Request, Options) {
    let start = ["reseat", "plan", "file", "-o", "out"].map(String::from);
    let cli =
        Cli::try_parse_from(start.into_iter().chain(pipeline::flags(request, options))).unwrap();
    let Command::Plan(args) = cli.command else {
        unreachable!("the command is plan");
    };
    let mut read = Request {
        lang: serde_json::from_value(json!(cli.lang.as_deref().unwrap_or("en"))).unwrap(),
        ..Request::default()
    };
    args.change.apply(&mut read).unwrap();
    args.split.apply(&mut read).unwrap();
    for property in &args.prop_override {
        read.overrides.set(property).unwrap();
    }
    (read, args.snapshot.input.applied_to(Options::default()))
}

/// The fields that are at their default.
fn untouched(own: Value, default: Value) -> Vec<String> {
    let fields = own.as_object().unwrap().iter();
    fields
        .filter(|(name, value)| default[name] == **value)
        .map(|(name, _)| name.clone())
        .collect()
}

#[test]
fn every_field_has_a_flag_that_gives_it_back() {
    let request: Request = serde_json::from_value(json!({
        "replica_count": 3, "topic_replica_counts": {"-odd": 2, "orders": 4}, "allow_lower": true,
        "disk_threshold": 73.4, "rebalance": true, "tolerance": 0.5, "max_move": 1_000_000_001,
        "drain": ["4", "5:/data 2"], "replace": [[1, 9], [2, 8]], "heal": true,
        "balance_leaders": true, "auto": "uneven-load", "grace_seconds": 90,
        "topics": "-a,b{1,2}", "exclude_topics": "", "brokers": [1, 2], "cordon": ["3:/a"],
        "max_replicas": 4000, "relax_racks": true, "allow_mixed_factors": true,
        "assignments": [{"topic": "a-1", "partition": 2, "replicas": ["1", "2:/x=y"]}],
        "broker_edits": [{"broker": 7}, {"broker": 8, "rack": "a=b", "disks": {"/d": 1_u64 << 41, "/e": 5}}],
        "overrides": {"balance": "all", "maintain_leaders": false},
        "strategy": {"name": "paced", "bytes": 1_234_567}, "max_partitions": 50,
        "max_broker_moves": 5, "throttle": {"deadline": 5400}, "lang": "zh",
    }))
    .unwrap();
    let options: Options = serde_json::from_value(json!({
        "log_dir_suffix": "", "disk_sizes": ["500G", "4:/data2=1T"], "df_owners": {"df.txt:4": 1, "a=b": null},
    }))
    .unwrap();
    assert_eq!(
        untouched(json!(request), json!(Request::default())),
        ["definitions"]
    );
    assert!(untouched(json!(options), json!(Options::default())).is_empty());
    assert_eq!(read_back(&request, &options), (request, options));
}

#[test]
fn each_throttle_and_strategy_comes_back() {
    for fields in [
        json!({}),
        json!({"throttle": "off", "strategy": {"name": "per_topic"}}),
        json!({"throttle": {"rate": 999}, "strategy": {"name": "size_10g", "big_bytes": 0}}),
        json!({"max_move": 0, "grace_seconds": 0, "strategy": {"name": "topic_count", "topics": 3}}),
    ] {
        let request: Request = serde_json::from_value(fields).unwrap();
        assert_eq!(read_back(&request, &Options::default()).0, request);
    }
}

#[test]
fn the_arguments_are_consistent() {
    Cli::command().debug_assert();
}
