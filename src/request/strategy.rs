//! How a plan is cut into files, and how fast it may run.

use crate::{
    failure::Failure,
    message::Field,
    msg,
    units::{GB, parse_bytes},
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "name", rename_all = "snake_case", deny_unknown_fields)]
pub enum Strategy {
    /// A topic with a partition above `big_bytes` gets its own file.
    #[serde(rename = "size_10g")]
    Size {
        big_bytes: u64,
    },
    TopicCount {
        topics: u32,
    },
    SingleFile,
    PerTopic,
    Custom {
        big_bytes: u64,
        topics: u32,
    },
    /// Files that copy at most `bytes`, packed to keep every broker busy.
    Paced {
        bytes: u64,
    },
}

impl Default for Strategy {
    fn default() -> Self {
        Self::Size { big_bytes: 10 * GB }
    }
}

impl Strategy {
    pub const NAMES: [&str; 6] = [
        "size_10g",
        "topic_count",
        "single_file",
        "per_topic",
        "custom",
        "paced",
    ];

    /// Reads `--strategy` and `--strategy-param`.
    pub fn parse(name: &str, param: Option<&str>) -> Result<Self, Failure> {
        let param = param.map(str::trim).filter(|text| !text.is_empty());
        let bytes = |default| param.map_or(Some(default * GB), |text| parse_bytes(text, GB));
        let strategy = match name {
            "size_10g" => bytes(10).map(|big_bytes| Self::Size { big_bytes }),
            "topic_count" => param
                .map_or(Some(10), |text| text.parse().ok())
                .map(|topics| Self::TopicCount { topics }),
            "single_file" => Some(Self::SingleFile),
            "per_topic" => Some(Self::PerTopic),
            "custom" => Self::custom(param.unwrap_or("{}")),
            "paced" => bytes(500).map(|bytes| Self::Paced { bytes }),
            _ => {
                let names = Field::list(Self::NAMES);
                return Err(Failure::bad_param(msg!(
                    "request-unknown-strategy",
                    name = name,
                    names = names
                )));
            }
        };
        strategy
            .filter(|strategy| strategy.is_usable())
            .ok_or_else(|| {
                let param = param.unwrap_or_default();
                Failure::bad_param(msg!(
                    "request-bad-strategy-param",
                    name = name,
                    param = param
                ))
            })
    }

    fn custom(json: &str) -> Option<Self> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Param {
            big_size: Option<f64>,
            small_batch: Option<u32>,
        }
        let param: Param = serde_json::from_str(json).ok()?;
        Some(Self::Custom {
            big_bytes: parse_bytes(&param.big_size.unwrap_or(10.0).to_string(), GB)?,
            topics: param.small_batch.unwrap_or(10),
        })
    }

    pub(super) fn is_usable(self) -> bool {
        !matches!(
            self,
            Self::TopicCount { topics: 0 }
                | Self::Custom { topics: 0, .. }
                | Self::Paced { bytes: 0 }
        )
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[match self {
            Self::Size { .. } => 0,
            Self::TopicCount { .. } => 1,
            Self::SingleFile => 2,
            Self::PerTopic => 3,
            Self::Custom { .. } => 4,
            Self::Paced { .. } => 5,
        }]
    }

    /// The `--strategy-param` that [`Self::parse`] reads back.
    pub fn param(self) -> Option<String> {
        let gb = |bytes: u64| bytes as f64 / GB as f64;
        match self {
            Self::Size { big_bytes: bytes } | Self::Paced { bytes } => Some(gb(bytes).to_string()),
            Self::TopicCount { topics } => Some(topics.to_string()),
            Self::SingleFile | Self::PerTopic => None,
            Self::Custom { big_bytes, topics } => Some(format!(
                r#"{{"big_size":{},"small_batch":{topics}}}"#,
                gb(big_bytes)
            )),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Throttle {
    /// A conservative rate, above the write traffic where that is known.
    #[default]
    Conservative,
    /// Bytes a second, for each broker and direction.
    Rate(u64),
    /// The lowest rate that finishes within this many seconds.
    Deadline(u64),
    Off,
}
