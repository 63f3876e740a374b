//! Joins one broker's log dirs and table paths to its file systems.

use crate::{
    cluster::{BrokerIx, Disk, DiskState, LogDir},
    input::{
        SourceKind,
        facts::{Facts, Mount},
        path::{is_under, trim_slashes},
    },
};
use std::collections::{BTreeMap, BTreeSet};

/// What the input says of one broker's paths.
#[derive(Default)]
pub struct Paths<'a> {
    /// Whether each is offline.
    pub log_dirs: BTreeMap<&'a str, bool>,
    pub is_observed: bool,
    /// From topic tables: a mount point, or a log dir below it.
    pub loose: BTreeSet<&'a str>,
    /// Those that replicas name, in `Facts::paths`.
    pub in_use: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Basis {
    Table,
    /// Most of what `df` lists is not Kafka's.
    Df,
    /// No mount point is known.
    Path,
}

struct Draft {
    disk: Disk,
    basis: Basis,
    is_kafkas: bool,
    /// Whether its log dirs were named as such.
    is_exact: bool,
}

/// One broker's disks while they are put together.
pub struct Drafts<'a> {
    broker: BrokerIx,
    drafts: Vec<Draft>,
    suffix: &'a str,
    /// How many of them the broker table lists.
    listed: usize,
}

impl<'a> Drafts<'a> {
    pub fn new(broker: BrokerIx, mounts: Vec<Mount>, suffix: &'a str, facts: &Facts) -> Self {
        let draft = |mount: Mount| Draft {
            basis: match facts.kind(mount.origin) {
                SourceKind::Df => Basis::Df,
                _ => Basis::Table,
            },
            disk: Disk {
                broker,
                capacity: mount.space.map(|space| space.capacity),
                used: mount.space.map_or(0, |space| space.used),
                path: mount.path,
                device: mount.device,
                ..Disk::default()
            },
            is_kafkas: false,
            is_exact: false,
        };
        let drafts: Vec<_> = mounts.into_iter().map(draft).collect();
        let listed = drafts.iter().filter(|d| d.basis == Basis::Table).count();
        Self {
            broker,
            drafts,
            suffix,
            listed,
        }
    }

    pub fn add_paths(&mut self, paths: &Paths) {
        // A container or a symlink can give a broker's only disk another name.
        let is_only = self.listed == 1 && paths.log_dirs.len() + paths.loose.len() == 1;
        let only = self.drafts.iter().position(|d| d.basis == Basis::Table);
        let only = only.filter(|_| is_only);
        for offline in [false, true] {
            for (dir, _) in paths.log_dirs.iter().filter(|(_, own)| **own == offline) {
                self.add_log_dir(dir, offline, only);
            }
        }
        let unnamed = only.filter(|&at| self.drafts[at].disk.path.is_empty());
        for path in &paths.loose {
            self.add_loose_path(path, unnamed);
        }
    }

    fn add_log_dir(&mut self, dir: &str, offline: bool, only: Option<usize>) {
        let mount = self.mount_of(dir).or(only);
        // An offline dir must not take a working one with it.
        let mount = mount.filter(|&at| !(offline && self.drafts[at].is_kafkas));
        let at = mount.unwrap_or_else(|| self.add_unmounted(dir));
        let draft = &mut self.drafts[at];
        (draft.is_kafkas, draft.is_exact) = (true, true);
        draft.disk.log_dirs.push(known(dir));
        if draft.disk.path.is_empty() {
            draft.disk.path = dir.to_owned();
        }
        if offline {
            draft.disk.state = DiskState::Offline;
        }
    }

    fn add_loose_path(&mut self, path: &str, unnamed: Option<usize>) {
        let mount = self.strip_suffix(path);
        if let Some(at) = unnamed {
            self.drafts[at].disk.path = mount.to_owned();
        }
        let found = self.locate(path).map(|(at, _)| at);
        let at = found.unwrap_or_else(|| self.add_unmounted(mount));
        let draft = &mut self.drafts[at];
        draft.is_kafkas = true;
        let is_log_dir = path != draft.disk.path || path != mount;
        if !draft.is_exact && is_log_dir && is_under(path, &draft.disk.path) {
            draft.disk.log_dirs.push(known(path));
        }
    }

    /// A disk for a path that no mount point accounts for, unless one has that very name.
    fn add_unmounted(&mut self, path: &str) -> usize {
        if let Some(same) = self.drafts.iter().position(|d| d.disk.path == path) {
            return same;
        }
        self.drafts.push(Draft {
            disk: Disk {
                broker: self.broker,
                path: path.to_owned(),
                state: match self.listed {
                    0 => DiskState::Online,
                    _ => DiskState::Unlisted,
                },
                ..Disk::default()
            },
            basis: Basis::Path,
            is_kafkas: true,
            is_exact: false,
        });
        self.drafts.len() - 1
    }

    /// Keeps Kafka's disks, guesses missing log dirs, and gives the listed disks that have none.
    pub fn finish(&mut self, paths: &Paths) -> impl Iterator<Item = String> + use<> {
        let is_kept = |d: &Draft| d.is_kafkas || d.basis == Basis::Table && !paths.is_observed;
        let dropped = self.drafts.extract_if(.., |draft| !is_kept(draft));
        let dropped = dropped.filter(|draft| draft.basis == Basis::Table);
        let dropped: Vec<_> = dropped.map(|draft| draft.disk.path).collect();
        for Draft { disk, .. } in &mut self.drafts {
            if disk.log_dirs.is_empty() && !disk.path.is_empty() {
                let mount = disk.path.trim_end_matches('/');
                let path =
                    mount.strip_suffix(self.suffix).unwrap_or(mount).to_owned() + self.suffix;
                let path = if path.is_empty() { "/".into() } else { path };
                disk.log_dirs.push(LogDir {
                    path,
                    guessed: true,
                });
            }
        }
        if self.drafts.iter().all(|draft| !draft.disk.path.is_empty()) {
            let has_disks = !self.drafts.is_empty();
            let at = self.add_unmounted("");
            self.drafts[at].disk.state = match has_disks {
                true => DiskState::Unlisted,
                false => DiskState::Online,
            };
        }
        self.drafts.sort_by(|a, b| a.disk.path.cmp(&b.disk.path));
        dropped.into_iter()
    }

    pub fn into_disks(self) -> impl Iterator<Item = Disk> {
        self.drafts.into_iter().map(|draft| draft.disk)
    }

    /// The deepest mount point above a path. One device mounted twice is one disk.
    fn mount_of(&self, path: &str) -> Option<usize> {
        let mounts = self.drafts.iter().enumerate();
        let above = mounts.filter(|(_, d)| d.basis != Basis::Path && is_under(path, &d.disk.path));
        let (at, found) = above.max_by_key(|(_, draft)| draft.disk.path.len())?;
        let device = found
            .disk
            .device
            .as_ref()
            .filter(|d| d.starts_with("/dev/"));
        let is_twin = |other: &Draft| {
            other.is_kafkas
                && (other.basis, found.basis) == (Basis::Df, Basis::Df)
                && other.disk.capacity == found.disk.capacity
                && device.is_some_and(|device| other.disk.device.as_ref() == Some(device))
        };
        Some(self.drafts.iter().position(is_twin).unwrap_or(at))
    }

    /// The disk that a log dir or a table's path is on, and which of its log dirs it is.
    pub fn locate(&self, path: &str) -> Option<(usize, u8)> {
        let mut drafts = self.drafts.iter().enumerate();
        let exact = drafts.find_map(|(at, draft)| {
            let dir = draft.disk.log_dirs.iter().position(|d| d.path == path)?;
            Some((at, dir as u8))
        });
        let mount = self.strip_suffix(path);
        let same = || {
            self.drafts
                .iter()
                .position(|d| self.strip_suffix(&d.disk.path) == mount)
        };
        // Everything is below `/`, a mount point that the table omits too.
        let is_sure = |&at: &usize| {
            let draft = &self.drafts[at];
            draft.disk.path != "/" || draft.basis == Basis::Df || self.listed == 1
        };
        exact.or_else(|| Some((same().or_else(|| self.mount_of(path).filter(is_sure))?, 0)))
    }

    fn strip_suffix<'p>(&self, path: &'p str) -> &'p str {
        match trim_slashes(path).strip_suffix(self.suffix) {
            Some("") => &path[..path.len().min(1)],
            Some(mount) => mount,
            None => path,
        }
    }
}

fn known(path: &str) -> LogDir {
    LogDir {
        path: path.to_owned(),
        guessed: false,
    }
}
