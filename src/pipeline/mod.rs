//! Allocate, merge, emit: each behind its gate. The one entry that the page and the command call.
//!
//! [`load`] reads the files once. [`run`] gives a [`Run`] for each request, whether it passes, is
//! blocked or fails, and builds its files only when they are asked for.
//!
//! ```
//! use reseat::{input::{InputFile, Options}, pipeline, request::Request};
//!
//! let topics = "Topic,Partition,Broker ID,Path,Size(GB)\norders,0,1,/data,5";
//! let brokers = "Broker ID,Path,Total(GB),Used(GB)\n1,/data,100,5\n2,/data,100,0";
//! let files = [InputFile::new("topic.csv", topics), InputFile::new("broker.csv", brokers)];
//! let loaded = pipeline::load(&files, &Options::default())?;
//! let run = pipeline::run(&loaded, &Request::default(), &mut |_| {});
//! assert_eq!(run.planned().unwrap().schedule.batches[0].name, "1common.json");
//! assert!(run.zip().unwrap().starts_with(b"PK"));
//! # Ok::<(), reseat::failure::Failure>(())
//! ```

mod command;
mod driver;
mod edited;
mod files;
mod load;
mod stats;

pub use crate::check::Stage;
pub use command::{command_line, flags};
pub use driver::{allocate, restore, run};
pub use edited::{emit, merge};
pub use files::{DEFINITIONS, Part, REPORT};
pub use load::{Loaded, load, load_definitions, load_earlier};
pub use stats::Stats;

use crate::{
    cluster::Cluster,
    failure::Failure,
    output::{Document, Evidence, Manifest, Planned, Review},
    plan::{Blocked, Plan},
    request::{Goal, Request},
    schedule::Schedule,
};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub stage: Stage,
    pub state: StageState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StageState {
    Running,
    Passed,
    Failed,
    Blocked,
}

#[derive(Clone, Debug)]
pub struct Run {
    /// As given, but with `auto` turned into what it triggered.
    pub request: Request,
    /// With what the request imagines added.
    pub cluster: Arc<Cluster>,
    pub evidence: Evidence,
    pub stats: Stats,
    pub outcome: Outcome,
}

#[derive(Clone, Debug)]
pub enum Outcome {
    Passed(Box<Passed>),
    Blocked(Box<Blocked>),
    Failed(Failure),
}

/// A plan that is through its gates. Only the last stage adds the schedule and the documents.
#[derive(Clone, Debug, Default)]
pub struct Passed {
    goal: Goal,
    plan: Plan,
    schedule: Schedule,
    documents: Vec<Document>,
    fingerprint: String,
}

impl Run {
    /// A run that fails before its first stage.
    pub fn failed(loaded: &Loaded, request: &Request, failure: Failure) -> Self {
        driver::Driver::of(loaded, request, &mut |_| {}).drive(|_| Err(failure.into()))
    }

    fn passed(&self) -> Option<&Passed> {
        match &self.outcome {
            Outcome::Passed(passed) => Some(passed),
            _ => None,
        }
    }

    pub fn planned(&self) -> Option<Planned<'_>> {
        self.passed().map(|passed| Planned {
            cluster: &self.cluster,
            request: &self.request,
            goal: &passed.goal,
            plan: &passed.plan,
            schedule: &passed.schedule,
        })
    }

    pub fn fingerprint(&self) -> Option<&str> {
        self.passed().map(|passed| passed.fingerprint.as_str())
    }

    /// What `plan.json` holds.
    pub fn manifest(&self) -> Option<Manifest> {
        let (planned, passed) = self.planned().zip(self.passed())?;
        Some(Manifest::new(
            planned,
            &passed.documents,
            &passed.fingerprint,
        ))
    }

    pub fn review(&self) -> Review {
        let (cluster, request, evidence) = (&*self.cluster, &self.request, self.evidence.clone());
        match &self.outcome {
            Outcome::Passed(passed) => Review::passed(
                self.planned().expect("passed"),
                &passed.fingerprint,
                evidence,
            ),
            Outcome::Blocked(blocked) => {
                Review::blocked(cluster, request, (**blocked).clone(), evidence)
            }
            Outcome::Failed(failure) => Review::failed(cluster, request, failure.clone(), evidence),
        }
    }
}

impl From<Failure> for Outcome {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}
