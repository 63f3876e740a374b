//! Runs reassignment files against a cluster as Kafka would.

use super::{Entry, Findings, Rule, change::repeated, gauge::Gauge};
use crate::{
    cluster::{ANY, BrokerIx, Cluster, DiskIx, DiskState, PartitionIx, Seats},
    message::Message,
    msg,
    units::Percent,
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::ops::Range;

/// A KRaft controller takes no more partitions in one request.
const MOST_ENTRIES: usize = 10_000;

/// A disk, and which of its log dirs.
pub(super) type Spot = (DiskIx, u8);
type Spots = SmallVec<[Spot; 3]>;
type Refusal = (Rule, Message);

pub struct Replay<'a> {
    cluster: &'a Cluster,
    gauge: Gauge<'a>,
    /// By `PartitionIx`.
    spots: Vec<Spots>,
    /// By `PartitionIx`, the number of the last file that listed it.
    listed_in: Vec<u32>,
    files: u32,
    /// By `DiskIx`, how many replicas it holds.
    logs: Vec<u32>,
    /// By `BrokerIx`.
    disks: Vec<Vec<DiskIx>>,
    /// Where each topic's partitions are, by its name.
    topics: FxHashMap<&'a str, Range<usize>>,
}

/// What one file does. Entries that Kafka would refuse do nothing.
#[derive(Clone, Debug, Default)]
pub struct Effect {
    /// The partition of each accepted entry, after the entry's position in the file.
    pub accepted: Vec<(usize, PartitionIx)>,
    pub copied_bytes: u64,
    /// The bytes on each disk that receives anything, with all copies made and nothing deleted.
    pub peaks: Vec<(DiskIx, u64)>,
}

impl<'a> Replay<'a> {
    pub fn new(cluster: &'a Cluster, ceiling: Percent) -> Self {
        let mut logs = vec![0; cluster.disks.len()];
        for replica in cluster.partitions.iter().flat_map(|p| &p.replicas) {
            logs[replica.disk.index()] += 1;
        }
        let (mut topics, mut start) = (FxHashMap::default(), 0);
        for (topic, own) in cluster.by_topic() {
            topics.insert(&*cluster[topic].name, start..start + own.len());
            start += own.len();
        }
        let replicas = cluster.partitions.iter().map(|p| p.replicas.iter());
        Self {
            cluster,
            gauge: Gauge::new(cluster, ceiling),
            spots: replicas
                .map(|own| own.map(|r| (r.disk, r.log_dir)).collect())
                .collect(),
            listed_in: vec![0; cluster.partitions.len()],
            files: 0,
            logs,
            disks: cluster
                .broker_ixs()
                .map(|b| cluster.disks_of(b).collect())
                .collect(),
            topics,
        }
    }

    /// Where a partition is now.
    pub fn seats(&self, partition: PartitionIx) -> Seats {
        self.spots(partition).iter().map(|spot| spot.0).collect()
    }

    pub(super) fn spots(&self, partition: PartitionIx) -> &[Spot] {
        &self.spots[partition.index()]
    }

    /// The bytes on a disk now.
    pub fn used(&self, disk: DiskIx) -> u64 {
        self.gauge.used(disk)
    }

    /// Notes the highest peak of all files, or that disk levels are unknown.
    pub fn conclude(&self, findings: &mut Findings) {
        self.gauge.conclude(Rule::Peak, findings);
    }

    /// Runs one file to completion, and waits for the space that it frees.
    pub fn run(&mut self, name: &str, entries: &[Entry], findings: &mut Findings) -> Effect {
        let effect = self.copy(name, entries, findings);
        self.release();
        effect
    }

    /// Kafka deletes an old replica a minute after its move has finished.
    pub(super) fn release(&mut self) {
        self.gauge.release();
    }

    pub(super) fn copy(
        &mut self,
        name: &str,
        entries: &[Entry],
        findings: &mut Findings,
    ) -> Effect {
        self.files += 1;
        let in_file = |fault| msg!("check-in-file", file = name, fault = fault);
        if entries.len() > MOST_ENTRIES {
            findings.fail(Rule::FileSize, || {
                in_file(msg!(
                    "check-too-many-entries",
                    count = entries.len(),
                    most = MOST_ENTRIES
                ))
            });
        }
        let mut effect = Effect::default();
        for (position, entry) in entries.iter().enumerate() {
            match self.resolve(entry, findings) {
                Ok((partition, spots)) => {
                    effect.copied_bytes += self.reassign(partition, spots);
                    effect.accepted.push((position, partition));
                }
                Err((rule, fault)) => findings.fail(rule, || in_file(fault)),
            }
        }
        effect.peaks = self.gauge.settle(Rule::Peak, Some(name), findings);
        effect
    }

    fn resolve(
        &mut self,
        entry: &Entry,
        findings: &mut Findings,
    ) -> Result<(PartitionIx, Spots), Refusal> {
        well_formed(entry)?;
        let Some(partition) = self.find(entry) else {
            return Err((
                Rule::Known,
                msg!("check-unknown-partition", partition = entry.name()),
            ));
        };
        if std::mem::replace(&mut self.listed_in[partition.index()], self.files) == self.files {
            return Err((
                Rule::Unique,
                msg!("check-listed-twice", partition = entry.name()),
            ));
        }
        let mut spots = Spots::new();
        let mut certain = true;
        for (position, &id) in entry.replicas.iter().enumerate() {
            let broker = self.live_broker(entry, id)?;
            let named = self.named_spot(partition, broker, entry.log_dir(position))?;
            if named.is_none() && entry.log_dir(position) != ANY {
                certain = false;
                findings.skip(Rule::LogDirs, || {
                    msg!("check-no-log-dirs-of", broker = self.cluster[broker].id)
                });
            }
            spots.push(named.unwrap_or_else(|| self.default_spot(partition, broker)));
        }
        if certain && spots[..] == *self.spots(partition) {
            return Err((Rule::NoOp, msg!("check-no-op", partition = entry.name())));
        }
        Ok((partition, spots))
    }

    fn find(&self, entry: &Entry) -> Option<PartitionIx> {
        let cluster = self.cluster;
        let range = self.topics.get(&*entry.topic)?;
        let number = u32::try_from(entry.partition).ok()?;
        let found = cluster.partitions[range.clone()].binary_search_by_key(&number, |p| p.number);
        let partition = PartitionIx::from(range.start + found.ok()?);
        (!cluster[partition].replicas.is_empty()).then_some(partition)
    }

    fn live_broker(&self, entry: &Entry, id: i32) -> Result<BrokerIx, Refusal> {
        let known = u32::try_from(id)
            .ok()
            .and_then(|id| self.cluster.broker_by_id(id));
        known
            .filter(|&broker| !self.cluster[broker].dead)
            .ok_or_else(|| {
                let fault = msg!(
                    "check-broker-not-live",
                    partition = entry.name(),
                    broker = id.to_string()
                );
                (Rule::Known, fault)
            })
    }

    /// `None` for `any`, and where the input does not give the broker's log dirs.
    fn named_spot(
        &self,
        partition: PartitionIx,
        broker: BrokerIx,
        dir: &str,
    ) -> Result<Option<Spot>, Refusal> {
        if dir == ANY {
            return Ok(None);
        }
        let cluster = self.cluster;
        let (name, id) = (|| cluster.partition_name(partition), cluster[broker].id);
        if !cluster.can_name_log_dir(partition) {
            return Err((
                Rule::LogDirs,
                msg!("check-name-too-long", partition = name()),
            ));
        }
        if !is_absolute(dir) {
            let fault = msg!("check-relative-log-dir", partition = name(), dir = dir);
            return Err((Rule::LogDirs, fault));
        }
        let disks = &self.disks[broker.index()];
        let listed = disks.iter().find_map(|&disk| {
            let position = cluster[disk]
                .log_dirs
                .iter()
                .position(|own| own.path == dir)?;
            Some((disk, position as u8))
        });
        let unsure = |disk: &DiskIx| cluster[*disk].log_dirs.iter().all(|own| own.guessed);
        let by_mount = || {
            let holds = |disk: &DiskIx| is_below(dir, &cluster[*disk].path);
            let mounts = disks.iter().copied().filter(unsure).filter(holds);
            mounts
                .max_by_key(|&disk| cluster[disk].path.len())
                .map(|disk| (disk, 0))
        };
        let usable = listed.or_else(by_mount);
        match usable.filter(|&(disk, _)| cluster[disk].state != DiskState::Offline) {
            Some((disk, _)) if listed.is_none() && cluster[disk].path.is_empty() => Ok(None),
            Some(spot) if self.is_stuck(partition, spot) => Err((
                Rule::LogDirs,
                msg!("check-disk-move-offline", partition = name(), broker = id),
            )),
            Some(spot) => Ok(Some(spot)),
            None => Err((
                Rule::LogDirs,
                msg!(
                    "check-bad-log-dir",
                    partition = name(),
                    broker = id,
                    dir = dir
                ),
            )),
        }
    }

    /// A broker can't copy between its own disks while any of them is offline.
    fn is_stuck(&self, partition: PartitionIx, to: Spot) -> bool {
        let broker = self.cluster[to.0].broker;
        let is_left = |from: &Spot| *from != to && self.cluster[from.0].broker == broker;
        let is_offline = |disk: &DiskIx| self.cluster[*disk].state == DiskState::Offline;
        self.spots(partition).iter().any(is_left)
            && self.disks[broker.index()].iter().any(is_offline)
    }

    /// A replica stays where it is. A new one goes to the online disk with the fewest replicas.
    fn default_spot(&self, partition: PartitionIx, broker: BrokerIx) -> Spot {
        let mut spots = self.spots(partition).iter().copied();
        spots
            .find(|spot| self.cluster[spot.0].broker == broker)
            .unwrap_or_else(|| {
                let disks = self.disks[broker.index()].iter().copied();
                let rank = |disk: &DiskIx| {
                    (
                        self.cluster[*disk].state != DiskState::Online,
                        self.logs[disk.index()],
                    )
                };
                (disks.min_by_key(rank).expect("every broker has a disk"), 0)
            })
    }

    /// Gives the bytes copied.
    fn reassign(&mut self, ix: PartitionIx, after: Spots) -> u64 {
        let partition = &self.cluster[ix];
        let before = std::mem::take(&mut self.spots[ix.index()]);
        let mut copied = 0;
        for &(disk, _) in after.iter().filter(|spot| !before.contains(spot)) {
            self.gauge.add(disk, partition.size);
            self.logs[disk.index()] += 1;
            copied += partition.size;
        }
        for &(disk, _) in before.iter().filter(|spot| !after.contains(spot)) {
            let original = partition.replicas.iter().find(|r| r.disk == disk);
            self.gauge
                .free(disk, original.map_or(partition.size, |r| r.size));
            self.logs[disk.index()] -= 1;
        }
        self.spots[ix.index()] = after;
        copied
    }
}

fn well_formed(entry: &Entry) -> Result<(), Refusal> {
    let (count, dirs) = (entry.replicas.len(), entry.log_dir_count());
    if count == 0 {
        return Err((
            Rule::ReplicasLength,
            msg!("check-no-replicas", partition = entry.name()),
        ));
    }
    let mut sorted = entry.replicas.clone();
    sorted.sort_unstable();
    if let Some(broker) = sorted.windows(2).find_map(|pair| repeated(pair.iter())) {
        let fault = msg!(
            "check-broker-twice",
            partition = entry.name(),
            broker = broker.to_string()
        );
        return Err((Rule::BrokerTwice, fault));
    }
    if dirs != count {
        let fault = msg!(
            "check-log-dirs-length",
            partition = entry.name(),
            dirs = dirs,
            count = count
        );
        return Err((Rule::LogDirsLength, fault));
    }
    Ok(())
}

/// On Unix or on Windows.
fn is_absolute(dir: &str) -> bool {
    dir.starts_with(['/', '\\']) || matches!(dir.as_bytes(), [_, b':', b'/' | b'\\', ..])
}

/// Whether `dir` could be a log dir on the disk mounted at `mount`. Kafka matches paths as text,
/// so one with a trailing slash never is.
fn is_below(dir: &str, mount: &str) -> bool {
    let rest = dir.strip_prefix(mount.trim_end_matches('/'));
    !dir.ends_with('/')
        && rest.is_some_and(|rest| mount.is_empty() || rest.is_empty() || rest.starts_with('/'))
}
