//! `plan.json`: the files in running order, and what each does to each partition.

use super::{
    Document, Planned,
    json::{self, backward, forward, to_lines},
    topic_work,
};
use crate::{
    cluster::Cluster,
    failure::Failure,
    msg,
    plan::{Cause, Move},
    request::Request,
    schedule::Batch,
};
use serde::{Deserialize, Serialize, Serializer};
use smallvec::SmallVec;

pub const MANIFEST: &str = "plan.json";
const VERSION: u32 = 1;

type Brokers = SmallVec<[u32; 4]>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest<Batches = Vec<ManifestBatch>> {
    pub version: u32,
    pub fingerprint: String,
    pub request: Request,
    /// It uses brokers or disks that don't exist yet.
    pub hypothetical: bool,
    /// Bytes a second for each broker and direction.
    pub throttle: Option<u64>,
    pub seconds: Option<u64>,
    /// Partitions that the runbook's commands create.
    pub created: Vec<ManifestPartition>,
    pub batches: Batches,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ManifestBatch<Text = String> {
    pub file: String,
    pub sha256: String,
    pub rollback: Option<String>,
    pub rollback_sha256: Option<String>,
    pub bytes: u64,
    pub seconds: Option<u64>,
    pub waits_for_space: bool,
    pub partitions: Vec<ManifestPartition<Text>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ManifestPartition<Text = String> {
    pub topic: Text,
    pub partition: u32,
    /// `None` if the input had no sizes.
    pub size: Option<u64>,
    pub cause: Cause,
    /// The final list.
    pub replicas: Brokers,
    pub adding_replicas: Brokers,
    pub removing_replicas: Brokers,
    pub previous_replicas: Brokers,
    /// As in the file.
    pub log_dirs: SmallVec<[Text; 4]>,
    /// As in the rollback; `None` if the move is irreversible.
    pub previous_log_dirs: Option<SmallVec<[Text; 4]>>,
}

impl Manifest {
    pub fn parse(bytes: &[u8]) -> Result<Self, Failure> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let damaged = |error: serde_json::Error| {
            Failure::bad_input(msg!("pipeline-damaged-manifest", cause = error.to_string()))
        };
        match serde_json::from_slice(bytes).map_err(damaged)? {
            Versioned { version: VERSION } => serde_json::from_slice(bytes).map_err(damaged),
            Versioned { version } => Err(Failure::bad_input(msg!(
                "pipeline-newer-manifest",
                version = version
            ))),
        }
    }

    pub fn new(planned: Planned, documents: &[Document], fingerprint: &str) -> Self {
        outline(planned, fingerprint, batches(planned, documents).collect())
    }
}

/// A plan that moves nothing has no files to go by, so it goes by what it does to topics.
pub fn plan_fingerprint(planned: Planned, documents: &[Document]) -> String {
    match documents {
        [] => json::sha256(topic_work::outline(planned).as_bytes())[..16].to_owned(),
        _ => json::fingerprint(documents),
    }
}

/// The bytes of `plan.json`. Only one batch at a time is spelled out in memory.
pub fn manifest(planned: Planned, documents: &[Document], fingerprint: &str) -> Vec<u8> {
    let manifest = outline(
        planned,
        fingerprint,
        Lazy(batches::<&str>(planned, documents)),
    );
    let files = documents.iter().flat_map(Document::files);
    let file_bytes: usize = files.map(|file| file.bytes.len()).sum();
    // It says what the files and their rollbacks say, and a little more.
    to_lines(&manifest, file_bytes + file_bytes / 3)
}

struct Lazy<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Lazy<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

fn outline<B>(planned: Planned, fingerprint: &str, batches: B) -> Manifest<B> {
    let cluster = planned.cluster;
    let created = planned.plan.created.iter();
    Manifest {
        version: VERSION,
        fingerprint: fingerprint.to_owned(),
        request: planned.request.clone(),
        hypothetical: planned.is_hypothetical(),
        throttle: planned.schedule.throttle,
        seconds: planned.schedule.seconds,
        created: created.map(|change| partition(cluster, change)).collect(),
        batches,
    }
}

fn batches<'a, Text: From<&'a str>>(
    planned: Planned<'a>,
    documents: &[Document],
) -> impl Iterator<Item = ManifestBatch<Text>> + Clone {
    let pairs = planned.schedule.batches.iter().zip(documents);
    pairs.map(move |(own, document)| batch(planned.cluster, own, document))
}

fn batch<'a, Text: From<&'a str>>(
    cluster: &'a Cluster,
    batch: &Batch,
    document: &Document,
) -> ManifestBatch<Text> {
    let rollback = document.rollback.as_ref();
    ManifestBatch {
        file: document.forward.path.clone(),
        sha256: document.forward.sha256.clone(),
        rollback: rollback.map(|file| file.path.clone()),
        rollback_sha256: rollback.map(|file| file.sha256.clone()),
        bytes: batch.bytes,
        seconds: batch.seconds,
        waits_for_space: batch.waits_for_space,
        partitions: batch.moves.iter().map(|m| partition(cluster, m)).collect(),
    }
}

fn partition<'a, Text: From<&'a str>>(
    cluster: &'a Cluster,
    change: &Move,
) -> ManifestPartition<Text> {
    let own = &cluster[change.partition];
    let entry = forward(cluster, change);
    let previous: Brokers = own.replicas.iter().map(|r| cluster[r.broker].id).collect();
    let without = |all: &Brokers, others: &Brokers| {
        all.iter()
            .copied()
            .filter(|id| !others.contains(id))
            .collect()
    };
    let texts = |dirs: &[&'a str]| dirs.iter().map(|&dir| dir.into()).collect();
    ManifestPartition {
        topic: entry.topic.into(),
        partition: entry.partition,
        size: cluster.has_sizes.then_some(own.size),
        cause: change.cause,
        adding_replicas: without(&entry.replicas, &previous),
        removing_replicas: without(&previous, &entry.replicas),
        log_dirs: texts(&entry.log_dirs),
        previous_log_dirs: backward(cluster, change).map(|entry| texts(&entry.log_dirs)),
        replicas: entry.replicas,
        previous_replicas: previous,
    }
}
