//! The typed fields of the form. Each is a view of one part of a request.
//!
//! A field only reads its text. Whether the value suits the cluster is for the planner to say.

use crate::{
    request::{Request, Strategy, Throttle},
    units::{GB, MB, exact_duration, format_bytes, parse_bytes, parse_duration},
};
use std::str::FromStr;

pub struct Setting<T = Request> {
    /// The id of its label in the catalogues, and of its element.
    pub id: &'static str,
    /// The id of the line below it.
    pub hint: Option<&'static str>,
    pub example: &'static str,
    pub get: fn(&T) -> String,
    /// `None` if the text can't be read.
    pub set: fn(&mut T, &str) -> Option<()>,
}

fn put<T>(slot: &mut T, value: Option<T>) -> Option<()> {
    *slot = value?;
    Some(())
}

fn parse<T: FromStr>(text: &str) -> Option<T> {
    text.trim().parse().ok()
}

/// An empty field is a value too: none.
fn optional<T>(text: &str, read: fn(&str) -> Option<T>) -> Option<Option<T>> {
    match text.trim() {
        "" => Some(None),
        text => read(text).map(Some),
    }
}

/// Items between commas, as a Chinese keyboard types them too.
fn list<T, L: FromIterator<T>>(text: &str, read: fn(&str) -> Option<T>) -> Option<L> {
    let items = text.split([',', '，', '、', ';', '\n']).map(str::trim);
    items.filter(|item| !item.is_empty()).map(read).collect()
}

fn pair<A: FromStr, B: FromStr>(text: &str) -> Option<(A, B)> {
    let (left, right) = text.split_once('=')?;
    Some((parse(left)?, parse(right)?))
}

pub fn size(text: &str) -> Option<u64> {
    parse_bytes(text, GB).filter(|&bytes| bytes > 0)
}

fn joined<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(", ")
}

pub const FACTOR: Setting = Setting {
    id: "web-factor-all",
    hint: None,
    example: "3",
    get: |r| joined(r.replica_count),
    set: |r, text| put(&mut r.replica_count, optional(text, parse)),
};

pub const TOPIC_FACTORS: Setting = Setting {
    id: "web-factor-topics",
    hint: None,
    example: "orders=4",
    get: |r| joined((r.topic_replica_counts.iter()).map(|(topic, n)| format!("{topic}={n}"))),
    set: |r, text| put(&mut r.topic_replica_counts, list(text, pair)),
};

pub const CEILING: Setting = Setting {
    id: "web-ceiling",
    hint: Some("web-ceiling-hint"),
    example: "70",
    get: |r| r.disk_threshold.to_string(),
    set: |r, text| put(&mut r.disk_threshold, parse(text)),
};

pub const TOLERANCE: Setting = Setting {
    id: "web-tolerance",
    hint: Some("web-tolerance-hint"),
    example: "1",
    get: |r| r.tolerance.to_string(),
    set: |r, text| put(&mut r.tolerance, parse(text)),
};

pub const MAX_MOVE: Setting = Setting {
    id: "web-max-move",
    hint: Some("web-max-move-hint"),
    example: "500 GB",
    get: |r| joined(r.max_move.map(format_bytes)),
    set: |r, text| put(&mut r.max_move, optional(text, |t| parse_bytes(t, GB))),
};

pub const DRAIN: Setting = Setting {
    id: "web-drain-places",
    hint: Some("web-drain-hint"),
    example: "4, 5:/data2",
    get: |r| joined(&r.drain),
    set: |r, text| put(&mut r.drain, list(text, parse)),
};

pub const REPLACE: Setting = Setting {
    id: "web-replace-pairs",
    hint: None,
    example: "4=9",
    get: |r| joined(r.replace.iter().map(|(old, new)| format!("{old}={new}"))),
    set: |r, text| put(&mut r.replace, list(text, pair)),
};

pub const GRACE: Setting = Setting {
    id: "web-grace",
    hint: Some("web-grace-hint"),
    example: "30m",
    get: |r| exact_duration(r.grace_seconds),
    set: |r, text| put(&mut r.grace_seconds, parse_duration(text)),
};

pub const LIMITS: [Setting; 5] = [
    Setting {
        id: "web-topics",
        hint: Some("web-topics-hint"),
        example: "orders.*",
        get: |r| joined(&r.topics),
        set: |r, text| put(&mut r.topics, optional(text, parse)),
    },
    Setting {
        id: "web-exclude-topics",
        hint: None,
        example: "tmp-.*",
        get: |r| joined(&r.exclude_topics),
        set: |r, text| put(&mut r.exclude_topics, optional(text, parse)),
    },
    Setting {
        id: "web-target-brokers",
        hint: None,
        example: "1, 2, 3",
        get: |r| joined(&r.brokers),
        set: |r, text| put(&mut r.brokers, list(text, parse)),
    },
    Setting {
        id: "web-cordon",
        hint: Some("web-cordon-hint"),
        example: "4, 5:/data2",
        get: |r| joined(&r.cordon),
        set: |r, text| put(&mut r.cordon, list(text, parse)),
    },
    Setting {
        id: "web-max-replicas",
        hint: None,
        example: "4000",
        get: |r| joined(r.max_replicas),
        set: |r, text| put(&mut r.max_replicas, optional(text, parse)),
    },
];

pub const FILE_LIMITS: [Setting; 2] = [
    Setting {
        id: "web-max-partitions",
        hint: None,
        example: "1000",
        get: |r| r.max_partitions.to_string(),
        set: |r, text| put(&mut r.max_partitions, parse(text)),
    },
    Setting {
        id: "web-max-broker-moves",
        hint: None,
        example: "10",
        get: |r| joined(r.max_broker_moves),
        set: |r, text| put(&mut r.max_broker_moves, optional(text, parse)),
    },
];

fn size_of(strategy: &mut Strategy) -> Option<&mut u64> {
    match strategy {
        Strategy::Size { big_bytes } | Strategy::Custom { big_bytes, .. } => Some(big_bytes),
        Strategy::Paced { bytes } => Some(bytes),
        _ => None,
    }
}

fn topics_of(strategy: &mut Strategy) -> Option<&mut u32> {
    match strategy {
        Strategy::TopicCount { topics } | Strategy::Custom { topics, .. } => Some(topics),
        _ => None,
    }
}

const BIG_PARTITION: Setting = Setting {
    id: "web-big-partition",
    hint: None,
    example: "10 GB",
    get: |r| joined(size_of(&mut { r.strategy }).map(|bytes| format_bytes(*bytes))),
    set: |r, text| put(size_of(&mut r.strategy)?, size(text)),
};

const FILE_BYTES: Setting = Setting {
    id: "web-file-bytes",
    example: "100 GB",
    ..BIG_PARTITION
};

const FILE_TOPICS: Setting = Setting {
    id: "web-file-topics",
    hint: None,
    example: "10",
    get: |r| joined(topics_of(&mut { r.strategy })),
    set: |r, text| put(topics_of(&mut r.strategy)?, parse(text).filter(|&n| n > 0)),
};

const RATE: Setting = Setting {
    id: "web-rate",
    hint: Some("web-rate-hint"),
    example: "50 MB/s",
    get: |r| match r.throttle {
        Throttle::Rate(rate) => format!("{}/s", format_bytes(rate)),
        _ => String::new(),
    },
    set: |r, text| {
        let rate = parse_bytes(text.trim().trim_end_matches("/s"), MB);
        put(&mut r.throttle, rate.map(Throttle::Rate))
    },
};

const DEADLINE: Setting = Setting {
    id: "web-deadline",
    hint: None,
    example: "4h",
    get: |r| match r.throttle {
        Throttle::Deadline(seconds) => exact_duration(seconds),
        _ => String::new(),
    },
    set: |r, text| {
        put(
            &mut r.throttle,
            parse_duration(text).map(Throttle::Deadline),
        )
    },
};

/// One entry of a list to pick from: its label's id, the value that it starts at, and its fields.
pub type Choice<T> = (&'static str, T, &'static [Setting]);

pub const STRATEGIES: [Choice<Strategy>; 6] = [
    (
        "web-split-size",
        Strategy::Size { big_bytes: 10 * GB },
        &[BIG_PARTITION],
    ),
    (
        "web-split-paced",
        Strategy::Paced { bytes: 100 * GB },
        &[FILE_BYTES],
    ),
    (
        "web-split-topics",
        Strategy::TopicCount { topics: 10 },
        &[FILE_TOPICS],
    ),
    ("web-split-per-topic", Strategy::PerTopic, &[]),
    ("web-split-single", Strategy::SingleFile, &[]),
    (
        "web-split-custom",
        Strategy::Custom {
            big_bytes: 10 * GB,
            topics: 10,
        },
        &[BIG_PARTITION, FILE_TOPICS],
    ),
];

pub const THROTTLES: [Choice<Throttle>; 4] = [
    ("web-throttle-conservative", Throttle::Conservative, &[]),
    ("web-throttle-rate", Throttle::Rate(50 * MB), &[RATE]),
    (
        "web-throttle-deadline",
        Throttle::Deadline(4 * 3600),
        &[DEADLINE],
    ),
    ("web-throttle-off", Throttle::Off, &[]),
];

pub const DISK_SIZES: Setting<crate::input::Options> = Setting {
    id: "web-disk-sizes",
    hint: Some("web-disk-sizes-hint"),
    example: "2T, 4=1T, 5:/data2=500G",
    get: |options| joined(&options.disk_sizes),
    set: |options, text| put(&mut options.disk_sizes, list(text, parse)),
};

pub const LOG_DIR_SUFFIX: Setting<crate::input::Options> = Setting {
    id: "web-log-dir-suffix",
    hint: Some("web-log-dir-suffix-hint"),
    example: "/kafka-logs",
    get: |options| options.log_dir_suffix.clone(),
    set: |options, text| put(&mut options.log_dir_suffix, parse(text)),
};

#[cfg(test)]
mod tests {
    use super::*;

    /// Types a field's example, and then what the field shows for it.
    fn assert_round_trip(setting: &Setting, start: &Request) {
        let (mut typed, mut shown) = (start.clone(), start.clone());
        (setting.set)(&mut typed, setting.example).expect(setting.id);
        let text = (setting.get)(&typed);
        assert!(!text.is_empty(), "{}", setting.id);
        (setting.set)(&mut shown, &text).expect(setting.id);
        assert_eq!(typed, shown, "{}", setting.id);
    }

    #[test]
    fn every_field_reads_its_example_and_what_it_shows() {
        let plain = [
            FACTOR,
            TOPIC_FACTORS,
            CEILING,
            TOLERANCE,
            MAX_MOVE,
            DRAIN,
            REPLACE,
            GRACE,
        ];
        let mut request = Request::default();
        for setting in plain.iter().chain(&LIMITS).chain(&FILE_LIMITS) {
            assert_round_trip(setting, &request);
        }
        for (_, strategy, fields) in STRATEGIES {
            request.strategy = strategy;
            fields
                .iter()
                .for_each(|field| assert_round_trip(field, &request));
        }
        for (_, throttle, fields) in THROTTLES {
            request.throttle = throttle;
            fields
                .iter()
                .for_each(|field| assert_round_trip(field, &request));
        }
    }

    #[test]
    fn text_that_cannot_be_read_changes_nothing() {
        let mut request = Request::default();
        (DRAIN.set)(&mut request, "4，5:/data2,").unwrap();
        assert_eq!((DRAIN.get)(&request), "4, 5:/data2");
        let before = request.clone();
        for (setting, text) in [
            (DRAIN, "4, five"),
            (CEILING, ""),
            (REPLACE, "4="),
            (FACTOR, "-1"),
        ] {
            assert_eq!((setting.set)(&mut request, text), None, "{text}");
            assert_eq!(request, before);
        }
    }
}
