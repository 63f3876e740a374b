//! The brokers and disks that the tables' paths stand for.

use super::records::{Records, Site};
use crate::{
    cluster::{ANY, Broker, BrokerIx, Cluster, Disk, DiskIx, DiskState, LogDir},
    failure::Failure,
    input::{is_under, trim_slashes},
    msg,
};
use std::collections::BTreeMap;

/// A cluster without topics, and the disk and log dir of each site in the records.
pub(super) struct Hardware {
    pub cluster: Cluster,
    pub spots: BTreeMap<Site, (DiskIx, u8)>,
}

struct Builder<'a> {
    records: &'a Records,
    suffix: &'a str,
    has_table: bool,
    brokers: BTreeMap<u32, Broker>,
    disks: BTreeMap<Site, Disk>,
}

/// With a broker table, a new replica must go to one of its disks. Without, any path is a disk.
pub(super) fn hardware(
    records: &Records,
    table: Option<Cluster>,
    suffix: &str,
) -> Result<Hardware, Failure> {
    let has_table = table.is_some();
    let table = table.unwrap_or_default();
    let disks = table.disks.iter();
    let mut builder = Builder {
        records,
        suffix,
        has_table,
        brokers: table
            .brokers
            .iter()
            .map(|own| (own.id, own.clone()))
            .collect(),
        disks: disks
            .map(|d| ((table[d.broker].id, d.path.clone()), d.clone()))
            .collect(),
    };
    builder.take_listed_log_dirs();
    let mut homes = BTreeMap::new();
    for site in records
        .records
        .iter()
        .flat_map(|r| r.before.iter().chain(&r.added))
    {
        if !homes.contains_key(site) {
            homes.insert(site, builder.home(site));
        }
    }
    for record in &records.records {
        let unlisted = |site: &&Site| builder.disks[&homes[site].0].state == DiskState::Unlisted;
        if let Some((broker, path)) = record.added.iter().find(unlisted) {
            let (partition, disk) = (record.name(), format!("{broker}:{path}"));
            return Err(Failure::bad_input(msg!(
                "pipeline-unknown-disk",
                partition = partition,
                disk = disk
            )));
        }
    }
    let keys: Vec<_> = builder.disks.keys().cloned().collect();
    let position = |key| DiskIx::from(keys.binary_search(&key).expect("made by home"));
    let spots = homes
        .into_iter()
        .map(|(site, (key, dir))| (site.clone(), (position(key), dir)));
    Ok(Hardware {
        spots: spots.collect(),
        cluster: builder.finish(table.racks),
    })
}

impl Builder<'_> {
    /// What `allocate` knew wins over a guess, but not over the broker table.
    fn take_listed_log_dirs(&mut self) {
        for (site, dirs) in &self.records.log_dirs {
            if !self.has_table {
                self.add_disk(site.clone(), Vec::new());
            }
            let is_guess = |disk: &&mut Disk| disk.log_dirs.iter().all(|dir| dir.guessed);
            if let Some(disk) = self.disks.get_mut(site).filter(is_guess) {
                disk.log_dirs = dirs
                    .iter()
                    .filter(|dir| *dir != ANY)
                    .map(|dir| known(dir))
                    .collect();
            }
        }
    }

    /// The disk that holds a site, made if need be, and the log dir within it.
    fn home(&mut self, (broker, path): &Site) -> (Site, u8) {
        let path = trim_slashes(path);
        let mount = path
            .strip_suffix(self.suffix)
            .filter(|rest| !rest.is_empty())
            .unwrap_or(path);
        let own = self
            .disks
            .range((*broker, String::new())..)
            .take_while(|(key, _)| key.0 == *broker);
        let is_only = self.has_table && path.is_empty() && own.clone().count() == 1;
        let holding = own.filter(|(_, disk)| {
            is_only
                || disk.is_at(path)
                || disk.path == mount
                || self.has_table && is_under(path, &disk.path)
        });
        if let Some((key, disk)) = holding.max_by_key(|(_, disk)| disk.path.len()) {
            let dir = disk.log_dirs.iter().position(|dir| dir.path == path);
            return (key.clone(), dir.unwrap_or(0) as u8);
        }
        // The broker may have disks that no row names, so its log dir is never left to it.
        let dir = (!path.is_empty())
            .then(|| known(&format!("{}{}", mount.trim_end_matches('/'), self.suffix)));
        let key = (*broker, mount.to_owned());
        self.add_disk(key.clone(), dir.into_iter().collect());
        (key, 0)
    }

    fn add_disk(&mut self, key: Site, log_dirs: Vec<LogDir>) {
        let broker = Broker {
            id: key.0,
            ..Broker::default()
        };
        self.brokers.entry(key.0).or_insert(broker);
        let disk = Disk {
            path: key.1.clone(),
            log_dirs,
            state: if self.has_table {
                DiskState::Unlisted
            } else {
                DiskState::Online
            },
            ..Disk::default()
        };
        self.disks.insert(key, disk);
    }

    fn finish(self, racks: Vec<String>) -> Cluster {
        let ids: Vec<_> = self.brokers.keys().copied().collect();
        let disks = self.disks.into_iter().map(|((id, _), disk)| Disk {
            broker: BrokerIx::from(ids.binary_search(&id).expect("added with its disk")),
            ..disk
        });
        Cluster {
            racks,
            brokers: self.brokers.into_values().collect(),
            disks: disks.collect(),
            ..Cluster::default()
        }
    }
}

fn known(path: &str) -> LogDir {
    LogDir {
        path: path.to_owned(),
        guessed: false,
    }
}
