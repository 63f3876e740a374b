//! Reassignment JSON and its rollback.

use crate::{
    check::Written,
    cluster::{ANY, Cluster, PartitionIx, Replica},
    plan::Move,
    schedule::Batch,
};
use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter};
use sha2::{Digest, Sha256};
use smallvec::SmallVec;
use std::io::{self, Write};

/// One batch as Kafka takes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    pub forward: JsonFile,
    /// `None` if every move in it is irreversible.
    pub rollback: Option<JsonFile>,
    /// Left out of the rollback, since one dead broker makes Kafka refuse a whole file.
    pub irreversible: Vec<PartitionIx>,
    waits_for_space: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JsonFile {
    /// `json/NAME` or `rollback/NAME`.
    pub path: String,
    pub bytes: Vec<u8>,
    pub sha256: String,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Entry<'a> {
    pub topic: &'a str,
    pub partition: u32,
    pub replicas: SmallVec<[u32; 4]>,
    pub log_dirs: SmallVec<[&'a str; 4]>,
}

#[derive(Serialize)]
struct Reassignment<'a, 'b> {
    version: u8,
    partitions: &'a [Entry<'b>],
}

impl Document {
    pub fn new(cluster: &Cluster, batch: &Batch) -> Self {
        let entries: Vec<_> = batch.moves.iter().map(|m| forward(cluster, m)).collect();
        let (mut undone, mut irreversible) = (Vec::new(), Vec::new());
        for change in &batch.moves {
            match backward(cluster, change) {
                Some(entry) => undone.push(entry),
                None => irreversible.push(change.partition),
            }
        }
        Self {
            forward: JsonFile::new("json", &batch.name, &entries),
            rollback: (!undone.is_empty()).then(|| JsonFile::new("rollback", &batch.name, &undone)),
            irreversible,
            waits_for_space: batch.waits_for_space,
        }
    }

    pub fn files(&self) -> impl Iterator<Item = &JsonFile> {
        [&self.forward].into_iter().chain(&self.rollback)
    }

    /// What the gate reads.
    pub fn written(&self) -> Written<'_> {
        Written {
            name: &self.forward.path["json/".len()..],
            json: &self.forward.bytes,
            rollback: self.rollback.as_ref().map(|file| &file.bytes[..]),
            irreversible: &self.irreversible,
            waits_for_space: self.waits_for_space,
        }
    }
}

impl JsonFile {
    pub(super) fn new(folder: &str, name: &str, partitions: &[Entry]) -> Self {
        let file = Reassignment {
            version: 1,
            partitions,
        };
        let bytes = to_lines(&file, partitions.iter().map(Entry::length).sum());
        Self {
            path: format!("{folder}/{name}"),
            sha256: sha256(&bytes),
            bytes,
        }
    }
}

/// Identifies a plan by its files' names and bytes, and by nothing else.
pub fn fingerprint(documents: &[Document]) -> String {
    let mut hasher = Sha256::new();
    for file in documents.iter().flat_map(Document::files) {
        hasher.update(format!("{}  {}\n", file.sha256, file.path));
    }
    hex(&hasher.finalize()[..8])
}

pub(super) fn sha256(bytes: &[u8]) -> String {
    hex(&Sha256::digest(bytes))
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A replica that stays gets `any`: Kafka refuses a cordoned log dir even for a replica that is in it.
pub(super) fn forward<'a>(cluster: &'a Cluster, change: &Move) -> Entry<'a> {
    let before = &cluster[change.partition].replicas;
    let replicas = change.to.iter().map(|&disk| {
        let stays = before.iter().any(|replica| replica.disk == disk);
        let dir = (!stays).then(|| cluster.log_dir_for_new_replica(disk));
        (cluster.broker_of(disk).id, dir)
    });
    Entry::new(cluster, change.partition, replicas)
}

/// `None` if the move is irreversible: it leaves a place that is gone or that can't be named.
pub(super) fn backward<'a>(cluster: &'a Cluster, change: &Move) -> Option<Entry<'a>> {
    let before = &cluster[change.partition].replicas;
    let leaves = |replica: &Replica| !change.to.contains(&replica.disk);
    if leaves_lost_disk(cluster, change) {
        return None;
    }
    let replicas = before.iter().map(|replica| {
        let dir = leaves(replica).then(|| present_log_dir(cluster, replica));
        (cluster[replica.broker].id, dir)
    });
    let entry = Entry::new(cluster, change.partition, replicas);
    let now = change.to.iter().map(|&disk| cluster.broker_of(disk).id);
    let does_nothing =
        now.eq(entry.replicas.iter().copied()) && entry.log_dirs.iter().all(|&dir| dir == ANY);
    (!does_nothing).then_some(entry)
}

/// Whether [`backward`] gives nothing. A move that changes the brokers needs no entry to tell.
pub(super) fn is_irreversible(cluster: &Cluster, change: &Move) -> bool {
    let before = cluster[change.partition]
        .replicas
        .iter()
        .map(|own| own.broker);
    match before.eq(change.to.iter().map(|&disk| cluster[disk].broker)) {
        true => backward(cluster, change).is_none(),
        false => leaves_lost_disk(cluster, change),
    }
}

fn leaves_lost_disk(cluster: &Cluster, change: &Move) -> bool {
    change
        .dropped(cluster)
        .any(|gone| cluster.is_lost(gone.disk))
}

fn present_log_dir<'a>(cluster: &'a Cluster, replica: &Replica) -> &'a str {
    match cluster[replica.disk]
        .log_dirs
        .get(usize::from(replica.log_dir))
    {
        Some(dir) if !dir.guessed => &dir.path,
        _ => cluster.log_dir_for_new_replica(replica.disk),
    }
}

impl<'a> Entry<'a> {
    fn new(
        cluster: &'a Cluster,
        ix: PartitionIx,
        replicas: impl Iterator<Item = (u32, Option<&'a str>)>,
    ) -> Self {
        let can_name = cluster.can_name_log_dir(ix);
        let mut entry = Self {
            topic: &cluster[cluster[ix].topic].name,
            partition: cluster[ix].number,
            replicas: SmallVec::new(),
            log_dirs: SmallVec::new(),
        };
        for (id, dir) in replicas {
            entry.replicas.push(id);
            entry.log_dirs.push(dir.filter(|_| can_name).unwrap_or(ANY));
        }
        entry
    }

    /// A little more than its line takes, unless the broker ids are very long.
    fn length(&self) -> usize {
        let replicas = self.log_dirs.iter().map(|dir| dir.len() + 8);
        56 + self.topic.len() + replicas.sum::<usize>()
    }
}

/// Compact JSON with each object of a list on a line of its own, for `grep` and `diff`.
pub(super) fn to_lines(value: &impl Serialize, expected_bytes: usize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(expected_bytes);
    let mut serializer = serde_json::Serializer::with_formatter(&mut bytes, Lines::default());
    value.serialize(&mut serializer).expect("keys are text");
    bytes.push(b'\n');
    bytes
}

#[derive(Default)]
struct Lines {
    in_list: bool,
}

impl Formatter for Lines {
    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.in_list = true;
        CompactFormatter.begin_array_value(out, first)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.in_list = false;
        CompactFormatter.begin_object_value(out)
    }

    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(if self.in_list { b"\n{" } else { b"{" })
    }
}
