//! One flag for each field of a request and of the input options.
//!
//! A flag that is given replaces what a project file says; one that is not leaves it.

use super::{read, values};
use crate::{
    failure::Failure,
    input::{self, DiskSize, Options},
    request::{Assignment, BrokerEdit, Place, Request, Strategy, Throttle, Trigger},
    units::Percent,
};
use clap::Args;
use std::path::PathBuf;

#[derive(Args)]
pub struct Ceiling {
    #[arg(long, value_name = "PERCENT", value_parser = values::percent, allow_negative_numbers = true, help = t!("cli-help-disk-threshold"))]
    disk_threshold: Option<Percent>,
}

#[derive(Args)]
#[command(next_help_heading = t!("cli-heading-change"))]
pub struct ChangeFlags {
    #[arg(long, value_name = "N", help = t!("cli-help-replica-count"))]
    replica_count: Option<u16>,
    #[arg(long, value_name = "TOPIC=N", value_delimiter = ',', value_parser = values::topic_count, help = t!("cli-help-topic-replica-count"))]
    topic_replica_count: Vec<(String, u16)>,
    #[arg(long, help = t!("cli-help-allow-lower"))]
    allow_lower: bool,
    #[arg(long, help = t!("cli-help-rebalance"))]
    rebalance: bool,
    #[arg(long, value_name = "POINTS", value_parser = values::percent, help = t!("cli-help-tolerance"))]
    tolerance: Option<Percent>,
    #[arg(long, value_name = "ID[:PATH]", value_delimiter = ',', value_parser = values::place, help = t!("cli-help-drain"))]
    drain: Vec<Place>,
    #[arg(long, value_name = "OLD=NEW", value_delimiter = ',', value_parser = values::successor, help = t!("cli-help-replace"))]
    replace: Vec<(u32, u32)>,
    #[arg(long, help = t!("cli-help-heal"))]
    heal: bool,
    #[arg(long, help = t!("cli-help-balance-leaders"))]
    balance_leaders: bool,
    #[arg(long, value_name = "TOPIC-N=IDS", value_parser = values::assignment, help = t!("cli-help-assign"))]
    assign: Vec<Assignment>,
    #[arg(long, value_name = "JSON", help = t!("cli-help-assignments"))]
    pub assignments: Vec<PathBuf>,
    #[arg(long, help = t!("cli-help-allow-mixed-factors"))]
    allow_mixed_factors: bool,
    #[arg(long, value_name = "TRIGGER", value_parser = values::trigger(), help = t!("cli-help-auto"))]
    auto: Option<Trigger>,
    #[arg(long, value_name = "TIME", value_parser = values::duration, help = t!("cli-help-grace"))]
    grace: Option<u64>,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    what_if: WhatIfFlags,
}

#[derive(Args)]
#[command(next_help_heading = t!("cli-heading-limits"))]
struct LimitFlags {
    #[command(flatten)]
    ceiling: Ceiling,
    #[arg(long, value_name = "SIZE", value_parser = values::size, help = t!("cli-help-max-move"))]
    max_move: Option<u64>,
    #[arg(long, value_name = "REGEX", help = t!("cli-help-topics"))]
    topics: Option<String>,
    #[arg(long, value_name = "REGEX", help = t!("cli-help-exclude-topics"))]
    exclude_topics: Option<String>,
    #[arg(long, value_name = "ID", value_delimiter = ',', value_parser = values::broker, help = t!("cli-help-brokers"))]
    brokers: Vec<u32>,
    #[arg(long, value_name = "ID[:PATH]", value_delimiter = ',', value_parser = values::place, help = t!("cli-help-cordon"))]
    cordon: Vec<Place>,
    #[arg(long, value_name = "N", help = t!("cli-help-max-replicas"))]
    max_replicas: Option<u32>,
    #[arg(long, help = t!("cli-help-relax-racks"))]
    relax_racks: bool,
}

#[derive(Args)]
#[command(next_help_heading = t!("cli-heading-what-if"))]
struct WhatIfFlags {
    #[arg(long, value_name = "ID", value_delimiter = ',', value_parser = values::broker, help = t!("cli-help-add-broker"))]
    add_broker: Vec<u32>,
    #[arg(long, value_name = "ID:PATH=SIZE", value_parser = values::new_disk, help = t!("cli-help-add-disk"))]
    add_disk: Vec<(u32, String, u64)>,
    #[arg(long, value_name = "ID=RACK", value_parser = values::rack, help = t!("cli-help-rack"))]
    rack: Vec<(u32, String)>,
}

#[derive(Args)]
#[command(next_help_heading = t!("cli-heading-files"))]
pub struct FileFlags {
    #[arg(long, value_name = "NAME", value_parser = Strategy::NAMES, help = t!("cli-help-strategy"))]
    strategy: Option<String>,
    #[arg(long, value_name = "VALUE", allow_negative_numbers = true, help = t!("cli-help-strategy-param"))]
    strategy_param: Option<String>,
    #[arg(long, value_name = "N", help = t!("cli-help-max-partitions"))]
    max_partitions: Option<u32>,
    #[arg(long, value_name = "N", help = t!("cli-help-max-broker-moves"))]
    max_broker_moves: Option<u32>,
    #[arg(long, value_name = "RATE", value_parser = values::rate, help = t!("cli-help-throttle"))]
    throttle: Option<u64>,
    #[arg(long, value_name = "TIME", value_parser = values::duration, conflicts_with = "throttle", help = t!("cli-help-deadline"))]
    deadline: Option<u64>,
    #[arg(long, conflicts_with_all = ["throttle", "deadline"], help = t!("cli-help-no-throttle"))]
    no_throttle: bool,
}

#[derive(Args)]
#[command(next_help_heading = t!("cli-heading-input"))]
pub struct InputFlags {
    #[arg(long, value_name = "[ID[:PATH]=]SIZE", value_parser = values::disk_size, help = t!("cli-help-disk-size"))]
    disk_size: Vec<DiskSize>,
    #[arg(long, value_name = "SUFFIX", help = t!("cli-help-log-dir-suffix"))]
    log_dir_suffix: Option<String>,
    #[arg(long, value_name = "KEY=ID|none", value_parser = values::df_owner, help = t!("cli-help-df-owner"))]
    df_owner: Vec<(String, Option<u32>)>,
}

fn set<T>(field: &mut T, flag: Option<impl Into<T>>) {
    if let Some(value) = flag {
        *field = value.into();
    }
}

fn set_list<T>(field: &mut Vec<T>, flag: Vec<T>) {
    set(field, (!flag.is_empty()).then_some(flag));
}

impl Ceiling {
    pub fn apply(self, request: &mut Request) {
        set(&mut request.disk_threshold, self.disk_threshold);
    }
}

impl ChangeFlags {
    pub fn apply(self, request: &mut Request) -> Result<(), Failure> {
        set(&mut request.replica_count, self.replica_count);
        request
            .topic_replica_counts
            .extend(self.topic_replica_count);
        request.allow_lower |= self.allow_lower;
        request.rebalance |= self.rebalance;
        set(&mut request.tolerance, self.tolerance);
        set_list(&mut request.drain, self.drain);
        set_list(&mut request.replace, self.replace);
        request.heal |= self.heal;
        request.balance_leaders |= self.balance_leaders;
        let mut assignments = self.assign;
        for file in read::files(&self.assignments)? {
            assignments.extend(
                input::read_reassignment(&file)?
                    .iter()
                    .map(input::Entry::assignment),
            );
        }
        set_list(&mut request.assignments, assignments);
        request.allow_mixed_factors |= self.allow_mixed_factors;
        set(&mut request.auto, self.auto);
        set(&mut request.grace_seconds, self.grace);
        self.limits.apply(request);
        self.what_if.apply(&mut request.broker_edits);
        Ok(())
    }
}

impl LimitFlags {
    fn apply(self, request: &mut Request) {
        self.ceiling.apply(request);
        set(&mut request.max_move, self.max_move);
        set(&mut request.topics, self.topics);
        set(&mut request.exclude_topics, self.exclude_topics);
        set_list(&mut request.brokers, self.brokers);
        set_list(&mut request.cordon, self.cordon);
        set(&mut request.max_replicas, self.max_replicas);
        request.relax_racks |= self.relax_racks;
    }
}

impl WhatIfFlags {
    fn apply(self, edits: &mut Vec<BrokerEdit>) {
        for broker in self.add_broker {
            edit_of(edits, broker);
        }
        for (broker, path, bytes) in self.add_disk {
            edit_of(edits, broker).disks.insert(path, bytes);
        }
        for (broker, rack) in self.rack {
            edit_of(edits, broker).rack = Some(rack);
        }
    }
}

/// A new edit goes in by broker id, so that the order of the flags leaves no trace.
fn edit_of(edits: &mut Vec<BrokerEdit>, broker: u32) -> &mut BrokerEdit {
    let at = edits
        .iter()
        .position(|edit| edit.broker == broker)
        .unwrap_or_else(|| {
            let at = edits.partition_point(|edit| edit.broker < broker);
            edits.insert(
                at,
                BrokerEdit {
                    broker,
                    ..BrokerEdit::default()
                },
            );
            at
        });
    &mut edits[at]
}

impl FileFlags {
    pub fn apply(self, request: &mut Request) -> Result<(), Failure> {
        if self.strategy.is_some() || self.strategy_param.is_some() {
            let name = self.strategy.as_deref().unwrap_or(request.strategy.name());
            request.strategy = Strategy::parse(name, self.strategy_param.as_deref())?;
        }
        set(&mut request.max_partitions, self.max_partitions);
        set(&mut request.max_broker_moves, self.max_broker_moves);
        set(&mut request.throttle, self.throttle.map(Throttle::Rate));
        set(&mut request.throttle, self.deadline.map(Throttle::Deadline));
        set(
            &mut request.throttle,
            self.no_throttle.then_some(Throttle::Off),
        );
        Ok(())
    }
}

impl InputFlags {
    pub fn applied_to(self, mut options: Options) -> Options {
        set_list(&mut options.disk_sizes, self.disk_size);
        set(&mut options.log_dir_suffix, self.log_dir_suffix);
        options.df_owners.extend(self.df_owner);
        options
    }
}
