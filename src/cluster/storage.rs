//! Brokers and their disks.

use super::{BrokerIx, RackIx};
use crate::units::Percent;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Broker {
    pub id: u32,
    pub host: Option<String>,
    pub rack: Option<RackIx>,
    pub dead: bool,
}

/// One file system of a broker.
///
/// Where the input does not say which disk holds a replica, the broker has a stand-in with an empty
/// path. It is `Online` if the broker has no known disks, and otherwise `Unlisted`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Disk {
    pub broker: BrokerIx,
    /// The mount point, or else the log dir, or else empty.
    pub path: String,
    pub device: Option<String>,
    /// New replicas go to the first. Empty where nothing is known.
    pub log_dirs: Vec<LogDir>,
    /// Above zero.
    pub capacity: Option<u64>,
    /// Everything on the disk, Kafka's or not. At least the sum of its replicas.
    pub used: u64,
    pub state: DiskState,
    /// Added by the request, for a what-if.
    pub hypothetical: bool,
}

impl Disk {
    /// Whether `path` is its mount point or one of its log dirs.
    pub fn is_at(&self, path: &str) -> bool {
        let mut own = self
            .log_dirs
            .iter()
            .map(|dir| &dir.path)
            .chain([&self.path]);
        own.any(|own| own.trim_end_matches('/') == path.trim_end_matches('/'))
    }

    /// How full `used` bytes would make this disk.
    pub fn level(&self, used: u64) -> Option<Percent> {
        Some(Percent::ratio(used, self.capacity?))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DiskState {
    #[default]
    Online,
    /// The log dir reports an error. Its replicas are lost until it returns.
    Offline,
    /// It holds replicas, but the list of disks omits it, so it receives nothing.
    Unlisted,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogDir {
    pub path: String,
    /// Made from the mount point and a suffix, not read anywhere.
    pub guessed: bool,
}
