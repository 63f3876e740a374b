//! Judges reassignment JSON from any tool, beside Reseat's own plan for the same brokers and factors.
//!
//! The files are replayed as the gates replay Reseat's own. What Kafka would refuse, a disk over the
//! ceiling and a factor below `min.insync.replicas` fail the audit. Other losses are warnings.

mod html;
mod rival;
mod verdicts;

use crate::{
    check::{self, Check, Findings, Replay},
    cluster::{Cluster, PartitionIx},
    failure::Failure,
    input::{self, InputFile},
    message::Message,
    msg,
    output::{Layout, charts::Figures},
    pipeline::Loaded,
    plan::{Cause, Move},
    request::{self, Request},
    schedule::Batch,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Audit {
    pub checks: Vec<Check>,
    /// For each check, the first few faults.
    pub examples: Vec<Vec<Message>>,
    /// What the input lacks, and which command would supply it.
    pub unchecked: Vec<Message>,
    pub counts: Counts,
    /// Before and after the entries that Kafka would accept.
    pub layout: Layout,
    pub figures: Figures,
    /// What Reseat was asked; `None` if the files change nothing.
    pub own_request: Option<Request>,
    /// Reseat's plan, or why there is none.
    pub own: Result<Figures, Message>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    pub files: usize,
    pub entries: usize,
    /// Entries, or whole files, that Kafka would refuse.
    pub refused: usize,
    pub disks_over_ceiling: usize,
    /// Partitions with more replicas than before that share a rack needlessly.
    pub worse_racks: usize,
    pub new_leaders: usize,
}

/// `files` are in running order. Of `request`, only limits such as the ceiling are used.
pub fn audit(loaded: &Loaded, request: &Request, files: &[InputFile]) -> Result<Audit, Failure> {
    if files.is_empty() {
        return Err(Failure::bad_param(msg!("audit-no-files")));
    }
    loaded.plannable.clone()?;
    let limits = rival::limits(request);
    let cluster = &*request::amend(&loaded.cluster, &limits)?;
    let replayed = Replayed::new(cluster, &limits, files);
    let (counts, verdicts) = verdicts::all(cluster, &replayed);
    let (checks, examples) = verdicts.into_iter().unzip();
    let own_request = rival::request(cluster, limits, &replayed.moves);
    Ok(Audit {
        checks,
        examples,
        unchecked: loaded.evidence().unchecked,
        counts: Counts {
            files: files.len(),
            ..counts
        },
        figures: Figures {
            bytes: cluster.has_sizes.then_some(replayed.copied_bytes),
            ..rival::comparable(&replayed.layout)
        },
        layout: replayed.layout,
        own: rival::plan(loaded, own_request.as_ref()),
        own_request,
    })
}

impl Audit {
    /// The counts, with the figures of the audited `plan` and of `reseat`'s own, for scripts.
    pub fn stats(&self) -> Value {
        let mut stats = json!(self.counts);
        stats["plan"] = json!(self.figures);
        stats["reseat"] = json!(self.own.as_ref().ok());
        stats
    }
}

/// What running the files does.
struct Replayed {
    findings: Findings,
    entries: usize,
    copied_bytes: u64,
    /// From the start to the end, however many files a partition is in.
    moves: Vec<Move>,
    layout: Layout,
}

impl Replayed {
    fn new(cluster: &Cluster, request: &Request, files: &[InputFile]) -> Self {
        let mut findings = Findings::default();
        let mut replay = Replay::new(cluster, request.disk_threshold);
        let mut peaks = vec![None; cluster.disks.len()];
        let mut listed = BTreeSet::<PartitionIx>::new();
        let (mut entries, mut copied_bytes) = (0, 0);
        for file in files {
            let text = file.text().unwrap_or_default();
            let json = proposal(&text).map_or(&file.bytes[..], str::as_bytes);
            let parsed = check::parse(&file.name, json, &mut findings);
            let effect = replay.run(&file.name, &parsed, &mut findings);
            entries += parsed.len();
            copied_bytes += effect.copied_bytes;
            listed.extend(effect.accepted.iter().map(|&(_, partition)| partition));
            for (disk, peak) in effect.peaks {
                peaks[disk.index()] = peaks[disk.index()].max(Some(peak));
            }
        }
        replay.conclude(&mut findings);
        let moves = listed.into_iter().map(|partition| Move {
            partition,
            to: replay.seats(partition),
            cause: Cause::Manual,
        });
        let whole = Batch {
            moves: moves
                .filter(|m| m.to != cluster[m.partition].seats())
                .collect(),
            ..Batch::default()
        };
        let mut layout = Layout::of(cluster, request.disk_threshold);
        layout.play(cluster, &[], std::slice::from_ref(&whole));
        for (disk, peak) in layout.disks.iter_mut().zip(peaks) {
            disk.peak = peak;
        }
        layout.mark_emptied();
        Self {
            findings,
            entries,
            copied_bytes,
            moves: whole.moves,
            layout,
        }
    }
}

/// The proposed assignment in the output of `--generate`. Any other file goes to Kafka as it is.
fn proposal(text: &str) -> Option<&str> {
    let (_, rest) = text.split_once(input::PROPOSED)?;
    let braces = rest.find('{').zip(rest.rfind('}'));
    let json = braces.and_then(|(start, end)| rest.get(start..=end));
    Some(json.unwrap_or(rest))
}
