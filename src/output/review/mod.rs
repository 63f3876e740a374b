//! What a person needs in order to approve a run. The page and `report.html` both show a [`Review`].
//!
//! A review grows with the number of disks but not with the number of partitions: long lists are
//! cut, and the map steps through several files at once where there are many.

mod curve;
mod layout;
mod parameters;
mod steps;
mod work;

pub use curve::CurvePoint;
pub use layout::{Balance, BrokerView, DiskView, Layout, Load, Mark, Span};
pub use steps::{Change, Step};
pub use work::{FileSummary, Tally, TopicSummary, Work};

use super::Planned;
use crate::{
    check::Check,
    cluster::Cluster,
    failure::Failure,
    message::{Field, Message},
    msg,
    plan::Blocked,
    request::Request,
};
use serde::{Deserialize, Serialize};

const MOST_NOTES: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Review {
    pub verdict: Verdict,
    /// Each setting that shaped the run, by name.
    pub parameters: Vec<(Message, Field)>,
    pub evidence: Evidence,
    /// Empty if the input could not be read.
    pub layout: Layout,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    Passed(Box<Work>),
    Blocked(Blocked),
    Failed(Failure),
}

/// What was read, checked and noticed on the way to the verdict.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    /// What each input file gave.
    pub sources: Vec<Message>,
    pub checks: Vec<Check>,
    pub warnings: Vec<Message>,
    /// What could not be checked, and which command would supply the data.
    pub unchecked: Vec<Message>,
}

impl Review {
    pub fn passed(planned: Planned, fingerprint: &str, evidence: Evidence) -> Self {
        let mut layout = Layout::of(planned.cluster, planned.goal.ceiling);
        layout.mark_roles(planned.goal);
        layout.play(
            planned.cluster,
            &planned.plan.created,
            &planned.schedule.batches,
        );
        let work = Work::of(planned, &layout, fingerprint);
        let verdict = Verdict::Passed(Box::new(work));
        Self::new(verdict, layout, planned.request, evidence)
    }

    pub fn blocked(
        cluster: &Cluster,
        request: &Request,
        blocked: Blocked,
        evidence: Evidence,
    ) -> Self {
        let layout = Layout::of(cluster, request.disk_threshold);
        Self::new(Verdict::Blocked(blocked), layout, request, evidence)
    }

    pub fn failed(
        cluster: &Cluster,
        request: &Request,
        failure: Failure,
        evidence: Evidence,
    ) -> Self {
        let layout = Layout::of(cluster, request.disk_threshold);
        Self::new(Verdict::Failed(failure), layout, request, evidence)
    }

    fn new(verdict: Verdict, layout: Layout, request: &Request, mut evidence: Evidence) -> Self {
        shorten(&mut evidence.sources);
        shorten(&mut evidence.warnings);
        Self {
            verdict,
            parameters: parameters::of(request),
            evidence,
            layout,
        }
    }

    /// The plan, if the run passed.
    pub fn work(&self) -> Option<&Work> {
        match &self.verdict {
            Verdict::Passed(work) => Some(work),
            _ => None,
        }
    }
}

fn shorten(notes: &mut Vec<Message>) {
    if let Some(more @ 1..) = notes.len().checked_sub(MOST_NOTES) {
        notes.truncate(MOST_NOTES);
        notes.push(msg!("report-more", count = more));
    }
}
