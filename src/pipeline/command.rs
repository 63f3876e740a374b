//! The `reseat plan` command that equals a request.

use crate::{
    input::Options,
    message::Lang,
    request::{BrokerEdit, Request, Throttle, Trigger},
    units::{exact_duration, exact_size},
};
use std::fmt::Display;

/// One line for a POSIX shell. kdef definitions have no flag: their files are among `files`.
///
/// `earlier` names the files of the earlier snapshot. `collect.sh` always writes the same name, so
/// one that is also among `files` is taken to be in the folder `earlier`.
pub fn command_line(
    request: &Request,
    options: &Options,
    files: &[String],
    earlier: &[String],
) -> String {
    let paths = files.iter().map(|name| match name.starts_with('-') {
        true => format!("./{name}"),
        false => name.clone(),
    });
    let mut flags = Flags(flags(request, options));
    let earlier = earlier.iter().map(|name| match files.contains(name) {
        true => format!("earlier/{name}"),
        false => name.clone(),
    });
    flags.each("earlier", earlier.filter(|_| request.auto.is_some()));
    let words = paths.chain(["--output-dir".into(), "plan".into()]);
    let words = words.chain(flags.0);
    words.fold("reseat plan".into(), |line, word| {
        line + " " + &quoted(&word)
    })
}

/// The arguments for every setting that is not at its default.
pub fn flags(request: &Request, options: &Options) -> Vec<String> {
    let mut flags = Flags::default();
    flags.change(request);
    flags.scope(request);
    request
        .broker_edits
        .iter()
        .for_each(|edit| flags.broker_edit(edit));
    flags.files(request);
    flags.options(options);
    flags.0
}

fn quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-./:,=".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

#[derive(Default)]
struct Flags(Vec<String>);

impl Flags {
    fn switch(&mut self, name: &str, on: bool) {
        self.0.extend(on.then(|| format!("--{name}")));
    }

    fn each(&mut self, name: &str, values: impl IntoIterator<Item: Display>) {
        for value in values.into_iter().map(|value| value.to_string()) {
            if value.starts_with('-') {
                self.0.push(format!("--{name}={value}"));
            } else {
                self.0.extend([format!("--{name}"), value]);
            }
        }
    }

    fn list(&mut self, name: &str, values: impl IntoIterator<Item: Display>) {
        self.each(name, Some(commas(values)).filter(|list| !list.is_empty()));
    }

    fn unless_default<T: Display + PartialEq>(&mut self, name: &str, value: T, default: T) {
        self.each(name, (value != default).then_some(value));
    }

    fn change(&mut self, request: &Request) {
        let default = Request::default();
        self.each("replica-count", request.replica_count);
        let factors = request.topic_replica_counts.iter();
        self.list(
            "topic-replica-count",
            factors.map(|(topic, n)| format!("{topic}={n}")),
        );
        self.switch("allow-lower", request.allow_lower);
        self.switch("rebalance", request.rebalance);
        self.unless_default("tolerance", request.tolerance, default.tolerance);
        self.list("drain", &request.drain);
        self.list(
            "replace",
            request
                .replace
                .iter()
                .map(|(old, new)| format!("{old}={new}")),
        );
        self.switch("heal", request.heal);
        self.switch("balance-leaders", request.balance_leaders);
        let trigger = request.auto.map(|trigger| match trigger {
            Trigger::EmptyBroker => "empty-broker",
            Trigger::UnevenLoad => "uneven-load",
        });
        self.each("auto", trigger);
        self.unless_default(
            "grace",
            exact_duration(request.grace_seconds),
            exact_duration(default.grace_seconds),
        );
        for own in &request.assignments {
            let replicas = commas(&own.replicas);
            self.each(
                "assign",
                [format!("{}-{}={replicas}", own.topic, own.partition)],
            );
        }
        self.switch("allow-mixed-factors", request.allow_mixed_factors);
        self.each("prop-override", request.overrides.properties());
    }

    fn scope(&mut self, request: &Request) {
        let ceiling = Request::default().disk_threshold;
        self.unless_default("disk-threshold", request.disk_threshold, ceiling);
        self.each("max-move", request.max_move.map(exact_size));
        self.each("topics", &request.topics);
        self.each("exclude-topics", &request.exclude_topics);
        self.list("brokers", &request.brokers);
        self.list("cordon", &request.cordon);
        self.each("max-replicas", request.max_replicas);
        self.switch("relax-racks", request.relax_racks);
    }

    fn broker_edit(&mut self, edit: &BrokerEdit) {
        let BrokerEdit {
            broker,
            rack,
            disks,
        } = edit;
        self.each(
            "add-broker",
            (rack.is_none() && disks.is_empty()).then_some(broker),
        );
        self.each("rack", rack.iter().map(|rack| format!("{broker}={rack}")));
        let disks = disks.iter();
        self.each(
            "add-disk",
            disks.map(|(path, &bytes)| format!("{broker}:{path}={}", exact_size(bytes))),
        );
    }

    fn files(&mut self, request: &Request) {
        let default = Request::default();
        if request.strategy != default.strategy {
            self.each("strategy", [request.strategy.name()]);
            self.each("strategy-param", request.strategy.param());
        }
        self.unless_default(
            "max-partitions",
            request.max_partitions,
            default.max_partitions,
        );
        self.each("max-broker-moves", request.max_broker_moves);
        match request.throttle {
            Throttle::Conservative => {}
            Throttle::Rate(rate) => self.each("throttle", [exact_size(rate)]),
            Throttle::Deadline(seconds) => self.each("deadline", [exact_duration(seconds)]),
            Throttle::Off => self.switch("no-throttle", true),
        }
        self.each("lang", (request.lang == Lang::Zh).then_some("zh"));
    }

    fn options(&mut self, options: &Options) {
        let suffix = Options::default().log_dir_suffix;
        self.unless_default("log-dir-suffix", &options.log_dir_suffix, &suffix);
        self.each("disk-size", &options.disk_sizes);
        let owners = options.df_owners.iter().map(|(key, owner)| match owner {
            Some(broker) => format!("{key}={broker}"),
            None => format!("{key}=none"),
        });
        self.each("df-owner", owners);
    }
}

fn commas(values: impl IntoIterator<Item: Display>) -> String {
    let values: Vec<_> = values.into_iter().map(|value| value.to_string()).collect();
    values.join(",")
}
