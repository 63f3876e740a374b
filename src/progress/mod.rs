//! A plan against a newer snapshot: what is done, running, pending or drifted, and what is left.
//!
//! [`compare`] gives the figures. For a fresh plan of the rest, plan [`Progress::rest`] on the
//! cluster that [`settled`] gives.

mod rest;
mod state;

pub use rest::settled;

use crate::{
    cluster::Cluster,
    message::{Field, Message},
    msg,
    output::{Manifest, ManifestBatch},
    request::Request,
};
use serde::{Deserialize, Serialize};
use state::{Sighting, State};
use std::collections::BTreeMap;

/// How many drifted partitions are spelled out.
const MOST_DRIFTS: usize = 50;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub fingerprint: String,
    /// All the files, and the partitions that the plan creates.
    pub total: Standing,
    /// By path, in running order.
    pub files: Vec<(String, Standing)>,
    /// What differs, for the first few drifted partitions.
    pub drifts: Vec<Message>,
    pub warnings: Vec<Message>,
    /// The request for what is neither done nor running, if there is any.
    pub rest: Option<Request>,
}

/// How many partitions are in each state, and what those that are running or pending still need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub done: usize,
    pub running: usize,
    pub pending: usize,
    pub drifted: usize,
    /// `None` without sizes.
    pub bytes_left: Option<u64>,
    /// At the plan's throttle; `None` without sizes or without a throttle.
    pub seconds_left: Option<u64>,
}

impl Standing {
    pub fn is_finished(&self) -> bool {
        self.running + self.pending + self.drifted == 0
    }

    /// The counts and the time left, in one line.
    pub fn summary(&self) -> Message {
        let counts = msg!(
            "progress-counts",
            done = self.done,
            running = self.running,
            pending = self.pending,
            drifted = self.drifted
        );
        match (self.bytes_left, self.seconds_left) {
            (None | Some(0), _) => counts,
            (Some(bytes), None) => {
                msg!(
                    "progress-bytes",
                    counts = counts,
                    bytes = Field::Bytes(bytes)
                )
            }
            (Some(bytes), Some(seconds)) => msg!(
                "progress-time",
                counts = counts,
                bytes = Field::Bytes(bytes),
                time = Field::Seconds(seconds)
            ),
        }
    }

    fn count(&mut self, state: State) {
        *match state {
            State::Done => &mut self.done,
            State::Running => &mut self.running,
            State::Pending | State::Unconfirmed => &mut self.pending,
            State::Drifted => &mut self.drifted,
        } += 1;
    }
}

pub fn compare(manifest: &Manifest, cluster: &Cluster) -> Progress {
    let see = |planned| Sighting::new(cluster, planned);
    let mut sightings = Vec::new();
    let mut files = Vec::new();
    for batch in &manifest.batches {
        let first = sightings.len();
        sightings.extend(batch.partitions.iter().map(see));
        let standing = standing(&sightings[first..], batch, manifest.throttle);
        files.push((batch.file.clone(), standing));
    }
    sightings.extend(manifest.created.iter().map(see));
    let sum = |figure: fn(&Standing) -> Option<u64>| {
        let add = |sum: u64, (_, file): &(_, _)| Some(sum.saturating_add(figure(file)?));
        files.iter().try_fold(0, add)
    };
    let mut total = Standing {
        bytes_left: sum(|file| file.bytes_left),
        seconds_left: sum(|file| file.seconds_left),
        ..Standing::default()
    };
    sightings.iter().for_each(|seen| total.count(seen.state));
    let drifted = sightings.iter().filter(|seen| seen.state == State::Drifted);
    let is_left = total.pending + total.drifted > 0;
    Progress {
        fingerprint: manifest.fingerprint.clone(),
        drifts: drifted.take(MOST_DRIFTS).map(Sighting::drift).collect(),
        warnings: warnings(&sightings, &total),
        rest: is_left
            .then(|| rest::request(&manifest.request, cluster, &sightings))
            .flatten(),
        total,
        files,
    }
}

fn standing(sightings: &[Sighting], batch: &ManifestBatch, throttle: Option<u64>) -> Standing {
    let mut standing = Standing::default();
    // Bytes at the start and now, for each broker and direction.
    let mut lanes = BTreeMap::<_, (u64, u64)>::new();
    let mut bytes = 0u64;
    for seen in sightings {
        standing.count(seen.state);
        for copy in seen.copies() {
            bytes = bytes.saturating_add(copy.left);
            for lane in copy.lanes() {
                let (whole, left) = lanes.entry(lane).or_default();
                *whole = whole.saturating_add(copy.whole);
                *left = left.saturating_add(copy.left);
            }
        }
    }
    let has_sizes = sightings.iter().all(|seen| seen.size().is_some());
    let whole = lanes.values().map(|lane| lane.0).max().unwrap_or(0);
    let left = lanes.values().map(|lane| lane.1).max().unwrap_or(0);
    // The plan's own estimate knows the write traffic, which a snapshot may not.
    let share = u128::from(batch.seconds.unwrap_or(0)) * u128::from(left);
    let as_planned = share.div_ceil(whole.max(1).into()) as u64;
    let rate = throttle.filter(|&rate| has_sizes && rate > 0);
    standing.bytes_left = has_sizes.then_some(bytes);
    standing.seconds_left = rate.map(|rate| left.div_ceil(rate).max(as_planned));
    standing
}

fn warnings(sightings: &[Sighting], total: &Standing) -> Vec<Message> {
    let unconfirmed = sightings.iter().filter(|s| s.state == State::Unconfirmed);
    let unconfirmed = unconfirmed.count();
    let must_wait = total.running > 0 && total.pending + total.drifted > 0;
    let warnings = [
        (unconfirmed > 0).then(|| msg!("progress-unconfirmed", count = unconfirmed)),
        must_wait.then(|| msg!("progress-rest-waits")),
    ];
    warnings.into_iter().flatten().collect()
}
