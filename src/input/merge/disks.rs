//! The cluster's disks, and which one each replica is on.

use super::drafts::{Drafts, Paths};
use crate::{
    cluster::{BrokerIx, Cluster, DiskIx, DiskState},
    failure::Failure,
    input::{
        Options, SourceKind,
        facts::{Facts, Log, Mount},
        limits,
    },
    message::{Field, Message},
    msg,
};
use rustc_hash::{FxHashMap, FxHashSet};

/// Finds the disk of each replica, and sums what each holds.
pub struct Disks {
    /// By broker id and path: the disk, and which of its log dirs.
    places: FxHashMap<(u32, u32), (DiskIx, u8)>,
    /// By broker.
    defaults: Vec<Defaults>,
    /// By disk.
    pub held: Vec<Held>,
}

#[derive(Clone, Copy, Default)]
pub struct Held {
    pub bytes: u64,
    pub any: bool,
}

/// Where a replica is that no path accounts for.
struct Defaults {
    usual: DiskIx,
    offline: Option<DiskIx>,
    /// Whether `kafka-log-dirs` covers the broker.
    is_observed: bool,
}

impl Disks {
    pub fn of_log(&self, log: &Log) -> Option<(DiskIx, u8)> {
        self.places.get(&(log.broker, log.path?)).copied()
    }

    /// An offline dir lists nothing, so it has the replicas that are neither listed nor in sync.
    pub fn without_log(&self, broker: BrokerIx, may_be_lost: bool) -> DiskIx {
        let defaults = &self.defaults[broker.index()];
        defaults
            .offline
            .filter(|_| may_be_lost)
            .unwrap_or(defaults.usual)
    }

    pub fn is_observed(&self, broker: BrokerIx) -> bool {
        self.defaults[broker.index()].is_observed
    }

    pub fn hold(&mut self, disk: DiskIx, bytes: u64) {
        let held = &mut self.held[disk.index()];
        (held.bytes, held.any) = (held.bytes.saturating_add(bytes), true);
    }
}

/// Every broker gets a stand-in, which `space` removes if it stays unused.
pub fn add(
    cluster: &mut Cluster,
    facts: &Facts,
    logs: &[Log],
    mounts: Vec<Vec<Mount>>,
    options: &Options,
    warnings: &mut Vec<Message>,
) -> Result<Disks, Failure> {
    let suffix = options.suffix();
    let (mut places, mut defaults) = (FxHashMap::default(), Vec::new());
    let mut unused = Vec::new();
    let all_paths = gather(cluster, facts, logs)?;
    for ((broker, paths), mounts) in cluster.broker_ixs().zip(all_paths).zip(mounts) {
        let id = cluster[broker].id;
        limits::BROKER_DISKS.check(paths.log_dirs.len() + paths.loose.len())?;
        limits::BROKER_DISKS.check(
            mounts
                .iter()
                .filter(|m| !facts.kind(m.origin).is_observed())
                .count(),
        )?;
        let mut own = Drafts::new(broker, mounts, &suffix, facts);
        own.add_paths(&paths);
        unused.extend(own.finish(&paths).map(|path| format!("{id}:{path}")));
        let first = cluster.disks.len();
        for &path in &paths.in_use {
            let found = own.locate(&facts.paths[path]);
            places.extend(found.map(|(at, dir)| ((id, path), (DiskIx::from(first + at), dir))));
        }
        cluster.disks.extend(own.into_disks());
        defaults.push(Defaults::new(cluster, broker, paths.is_observed));
    }
    limits::DISKS.check(cluster.disks.len())?;
    if !unused.is_empty() {
        warnings.push(msg!(
            "input-disks-without-log-dir",
            disks = Field::list(unused)
        ));
    }
    Ok(Disks {
        places,
        defaults,
        held: vec![Held::default(); cluster.disks.len()],
    })
}

impl Defaults {
    fn new(cluster: &Cluster, broker: BrokerIx, is_observed: bool) -> Self {
        let disks: Vec<_> = cluster.disks_of(broker).collect();
        let is_offline = |disk: &DiskIx| cluster[*disk].state == DiskState::Offline;
        Self {
            usual: match disks[..] {
                [_, only] if !is_offline(&only) => only,
                _ => disks[0],
            },
            offline: disks.into_iter().find(is_offline),
            is_observed,
        }
    }
}

fn gather<'a>(
    cluster: &Cluster,
    facts: &'a Facts,
    logs: &[Log],
) -> Result<Vec<Paths<'a>>, Failure> {
    let mut all: Vec<_> = cluster.brokers.iter().map(|_| Paths::default()).collect();
    let is_observed = |origin| facts.kind(origin) == SourceKind::LogDirs;
    let (observed, typed) = facts
        .log_dirs
        .iter()
        .partition::<Vec<_>, _>(|d| is_observed(d.origin));
    for dir in observed.into_iter().chain(typed) {
        let Some(broker) = cluster.broker_by_id(dir.broker) else {
            continue;
        };
        let paths = &mut all[broker.index()];
        if is_observed(dir.origin) || !paths.is_observed {
            paths.is_observed = is_observed(dir.origin);
            *paths.log_dirs.entry(&dir.path).or_default() |= dir.offline;
        }
    }
    let mut seen = FxHashSet::default();
    for log in logs {
        let new_path = log.path.filter(|&path| seen.insert((log.broker, path)));
        let Some((path, broker)) =
            new_path.and_then(|p| Some((p, cluster.broker_by_id(log.broker)?)))
        else {
            continue;
        };
        limits::DISKS.check(seen.len())?;
        let (paths, text) = (&mut all[broker.index()], &facts.paths[path]);
        paths.in_use.push(path);
        match facts.kind(log.origin) {
            _ if paths.is_observed || paths.log_dirs.contains_key(text) => {}
            SourceKind::TopicTable => drop(paths.loose.insert(text)),
            _ => drop(paths.log_dirs.insert(text, false)),
        }
    }
    Ok(all)
}
