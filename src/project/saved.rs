//! A plan as it is stored: by name, not by position, since a later reader may order things otherwise.
//!
//! Sizes, times and the throttle are not stored. They are worked out again from the moves.

use crate::{
    cluster::{Cluster, DiskIx, Seats},
    failure::Failure,
    message::{Lang, Message},
    msg,
    output::Planned,
    plan::{Bounds, Cause, Move, Plan},
    request::{self, Request},
    schedule::{self, Batch, Schedule},
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedPlan {
    pub fingerprint: String,
    /// Broker ids and paths. The moves refer to them by position.
    disks: Vec<(u32, String)>,
    files: Vec<SavedFile>,
    created: Vec<SavedMove>,
    bounds: Bounds,
    /// In English and Chinese, since a later catalogue may lack the message.
    warnings: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedFile {
    name: String,
    waits_for_space: bool,
    moves: Vec<SavedMove>,
}

/// Topic, partition number, cause and disks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedMove(String, u32, Cause, Seats);

impl SavedPlan {
    pub(super) fn new(planned: Planned, fingerprint: &str) -> Self {
        let Planned {
            cluster,
            plan,
            schedule,
            ..
        } = planned;
        let save = |change: &Move| {
            let partition = &cluster[change.partition];
            let topic = cluster[partition.topic].name.clone();
            SavedMove(topic, partition.number, change.cause, change.to.clone())
        };
        let disks = cluster.disks.iter();
        let files = schedule.batches.iter().map(|batch| SavedFile {
            name: batch.name.clone(),
            waits_for_space: batch.waits_for_space,
            moves: batch.moves.iter().map(save).collect(),
        });
        let warnings = plan.warnings.iter();
        Self {
            fingerprint: fingerprint.to_owned(),
            disks: disks
                .map(|d| (cluster[d.broker].id, d.path.clone()))
                .collect(),
            files: files.collect(),
            created: plan.created.iter().map(save).collect(),
            bounds: plan.bounds,
            warnings: warnings
                .map(|w| (w.text(Lang::En), w.text(Lang::Zh)))
                .collect(),
        }
    }

    /// The plan in terms of this cluster, ready for the gates.
    pub(super) fn resolve(
        &self,
        cluster: &Cluster,
        request: &Request,
    ) -> Result<(Plan, Schedule), Failure> {
        let cluster = &*request::amend(cluster, request)?;
        let mut names = Names::new(cluster, &self.disks);
        let mut plan = Plan {
            waves: Vec::new(),
            created: names.moves(&self.created, true)?,
            bounds: self.bounds,
            warnings: self
                .warnings
                .iter()
                .map(|w| warning(w, request.lang))
                .collect(),
        };
        let mut batches = Vec::new();
        for file in &self.files {
            let moves = names.moves(&file.moves, false)?;
            match plan.waves.last_mut() {
                _ if moves.is_empty() => return Err(misfit(&file.name)),
                Some(wave) if !file.waits_for_space => wave.extend(moves.iter().cloned()),
                _ => plan.waves.push(moves.clone()),
            }
            batches.push(Batch {
                name: file.name.clone(),
                moves,
                waits_for_space: file.waits_for_space,
                ..Batch::default()
            });
        }
        let schedule = schedule::time(cluster, request, &plan, batches)?;
        Ok((plan, schedule))
    }
}

fn warning((english, chinese): &(String, String), lang: Lang) -> Message {
    let text = match lang {
        Lang::En => english,
        Lang::Zh => chinese,
    };
    msg!("project-saved-warning", text = text)
}

fn misfit(name: &str) -> Failure {
    let name: String = name.chars().take(300).collect();
    Failure::bad_input(msg!("project-misfit", name = name))
}

/// Turns names into positions, and lets each partition through once.
struct Names<'a> {
    cluster: &'a Cluster,
    disks: Vec<Option<DiskIx>>,
    /// By `PartitionIx`.
    seen: Vec<bool>,
}

impl<'a> Names<'a> {
    fn new(cluster: &'a Cluster, disks: &[(u32, String)]) -> Self {
        let find = |(id, path): &(u32, String)| {
            let key = (cluster.broker_by_id(*id)?, path);
            let found = cluster
                .disks
                .binary_search_by_key(&key, |d| (d.broker, &d.path));
            found.ok().map(DiskIx::from)
        };
        Self {
            cluster,
            disks: disks.iter().map(find).collect(),
            seen: vec![false; cluster.partitions.len()],
        }
    }

    fn moves(&mut self, saved: &[SavedMove], creates: bool) -> Result<Vec<Move>, Failure> {
        let find = |saved: &SavedMove| {
            let found = self.find(saved, creates);
            found.ok_or_else(|| misfit(&format!("{}-{}", saved.0, saved.1)))
        };
        saved.iter().map(find).collect()
    }

    fn find(&mut self, saved: &SavedMove, creates: bool) -> Option<Move> {
        let SavedMove(topic, number, cause, disks) = saved;
        let partition = self.cluster.partition_by_name(topic, *number)?;
        let fits = !std::mem::replace(&mut self.seen[partition.index()], true)
            && self.cluster[partition].replicas.is_empty() == creates
            && (1..=self.cluster.brokers.len()).contains(&disks.len());
        let to = disks.iter().map(|disk| *self.disks.get(disk.index())?);
        fits.then_some(Move {
            partition,
            to: to.collect::<Option<_>>()?,
            cause: *cause,
        })
    }
}
