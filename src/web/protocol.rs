//! What the page and the worker say to each other. Files travel beside these messages.

use super::table::{Query, Window};
use crate::{
    audit::Audit,
    failure::Failure,
    health::Finding,
    input::{Options, Question, Source, Unchecked},
    message::Message,
    output::{Layout, Review, review::Span},
    pipeline::Progress,
    progress,
    project::Share,
    request::{Assignment, Request},
};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Each job names its request, so a new worker needs nothing but the last `Load` to go on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Job {
    /// Opens this link, or else the project file that comes with it.
    Open(Option<String>),
    Example,
    /// Reads the entries of the reassignment JSON that comes with it.
    Place,
    /// Reads the input files, or the one project file, that come with it. Wherever input files
    /// travel, the last `earlier` of them are the earlier snapshot.
    Load {
        options: Options,
        earlier: usize,
    },
    Inspect(Request),
    Plan(Request),
    /// Rows of the partition table, with the plan for this request if there is one.
    Rows(Option<Request>, Query, Range<usize>),
    /// The input files come with it.
    Link(Request, Share),
    Download(Request, Download),
    /// Audits the reassignment JSON that comes with it.
    Audit(Request),
    /// Compares the plan with the newer snapshot that comes with it.
    Progress(Request),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Download {
    Zip,
    Report,
    /// The input files come with it.
    Project,
    /// The newer snapshot comes with it.
    Rest,
    Templates,
    Workbooks,
    Definitions,
}

/// In the order in which waiting jobs run. Those after `Load` need the inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Open,
    Place,
    Load,
    Inspect,
    Plan,
    Rows,
    Link,
    Download(Download),
    Audit,
    Progress,
}

impl Job {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Open(_) | Self::Example => Kind::Open,
            Self::Place => Kind::Place,
            Self::Load { .. } => Kind::Load,
            Self::Inspect(_) => Kind::Inspect,
            Self::Plan(_) => Kind::Plan,
            Self::Rows(..) => Kind::Rows,
            Self::Link(..) => Kind::Link,
            Self::Download(_, what) => Kind::Download(*what),
            Self::Audit(_) => Kind::Audit,
            Self::Progress(_) => Kind::Progress,
        }
    }
}

/// Anything that the worker posts.
#[derive(Debug, Serialize, Deserialize)]
pub enum Note {
    Ready,
    Progress(Progress),
    Crashed(String),
    /// This file has changed or gone since it was picked.
    Unreadable(String),
    Reply(Reply),
}

/// The end of a job.
#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    /// The input files come with it. After them, with `has_plan`, comes the project to `Load`.
    Opened {
        options: Options,
        earlier: usize,
        request: Box<Request>,
        has_plan: bool,
        notice: Option<Message>,
    },
    Placed(Vec<Assignment>),
    Loaded(Result<Summary, Failure>),
    Inspected(Box<Overview>),
    /// `None` where the request asks for no change.
    Planned(Option<Box<Review>>),
    Rows(Window),
    Link(Result<String, Failure>),
    /// The file to save comes with it.
    File,
    Audited(Result<Box<Audit>, Failure>),
    Compared(Result<Box<Outlook>, Failure>),
    Refused(Failure),
    /// The job needs a cluster, and there is none.
    NoCluster,
}

/// What the input files gave.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub sources: Vec<Source>,
    pub warnings: Vec<Message>,
    pub unchecked: Vec<Unchecked>,
    pub questions: Vec<Question>,
    pub definitions: usize,
    /// How many seconds before the present snapshot the earlier one was taken, or why it is no use.
    pub earlier: Option<Result<u64, Message>>,
    /// What the cluster loses when it is exported as workbooks.
    pub export_warnings: Vec<Message>,
}

/// The cluster before any plan, with the request's broker edits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    pub layout: Layout,
    pub replicas: usize,
    pub factors: Span<usize>,
    /// Without their lists of partitions, which can be long.
    pub findings: Vec<Finding>,
}

/// How far a plan has come, and the plan for what is left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outlook {
    pub progress: progress::Progress,
    pub rest: Option<Review>,
}
