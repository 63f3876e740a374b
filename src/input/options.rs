//! What the user tells us that the files can't.

use super::limits::MAX_SIZE;
use crate::units::{GB, parse_bytes};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fmt, str::FromStr};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// Added to a mount point to guess its log dir.
    pub log_dir_suffix: String,
    pub disk_sizes: Vec<DiskSize>,
    /// By [`Question::key`](super::Question::key) or file name: the broker that the `df` output is
    /// from, or `None` to ignore it.
    pub df_owners: BTreeMap<String, Option<u32>>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            log_dir_suffix: "/kafka-logs".into(),
            disk_sizes: Vec::new(),
            df_owners: BTreeMap::new(),
        }
    }
}

impl Options {
    /// The log dir suffix with one leading slash, or empty.
    pub fn suffix(&self) -> String {
        match self.log_dir_suffix.trim_matches('/') {
            "" => String::new(),
            name => format!("/{name}"),
        }
    }
}

/// A typed capacity: `500G`, `4=1T`, `/data2=1T` or `4:/data2=1T`. A bare number is in GB.
///
/// The most specific one wins. One that names nothing is for the disks whose size the input lacks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct DiskSize {
    pub broker: Option<u32>,
    /// A mount point or log dir.
    pub path: Option<String>,
    pub bytes: u64,
}

impl FromStr for DiskSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (place, size) = text.rsplit_once('=').unwrap_or(("", text));
        let place = place.trim();
        let (first, rest) = place.split_once(':').unwrap_or((place, ""));
        let broker = first.trim().parse().ok();
        let path = if broker.is_some() { rest.trim() } else { place };
        let bytes = parse_bytes(size, GB)
            .filter(|bytes| (1..=MAX_SIZE).contains(bytes))
            .ok_or_else(|| format!("{text} is not like 500G, 4=1T or 4:/data2=1T"))?;
        Ok(Self {
            broker,
            path: (!path.is_empty()).then(|| path.to_owned()),
            bytes,
        })
    }
}

impl fmt::Display for DiskSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.broker, &self.path) {
            (Some(broker), Some(path)) => write!(f, "{broker}:{path}=")?,
            (Some(broker), None) => write!(f, "{broker}=")?,
            (None, Some(path)) => write!(f, "{path}=")?,
            (None, None) => {}
        }
        let power = (self.bytes.trailing_zeros() / 10).min(4);
        let unit = ["B", "K", "M", "G", "T"][power as usize];
        write!(f, "{}{unit}", self.bytes >> (10 * power))
    }
}

impl TryFrom<String> for DiskSize {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<DiskSize> for String {
    fn from(size: DiskSize) -> Self {
        size.to_string()
    }
}
