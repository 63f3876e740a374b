//! Turns a plan into bytes: JSON, workbooks, report, script and zip.

pub mod charts;
mod json;
mod manifest;
pub mod report;
pub mod review;
mod runbook;
mod script;
mod topic_work;
mod workbooks;
mod zip;

pub use json::{Document, JsonFile, fingerprint};
pub use manifest::{
    MANIFEST, Manifest, ManifestBatch, ManifestPartition, manifest, plan_fingerprint,
};
pub use report::report;
pub use review::{Evidence, Layout, Review};
pub use script::script;
pub use workbooks::{Changes, Workbook, export_tables, export_warnings, templates};
pub(crate) use workbooks::{REASON, REMOVED_BROKER_ID, REPLICA_ORDER, WAVE, replica_path};
pub use zip::{Zip, file_mode};

use crate::{
    cluster::Cluster,
    plan::Plan,
    request::{Goal, Request},
    schedule::Schedule,
};

/// All that the writers need to know about a plan.
#[derive(Clone, Copy)]
pub struct Planned<'a> {
    pub cluster: &'a Cluster,
    pub request: &'a Request,
    pub goal: &'a Goal,
    pub plan: &'a Plan,
    pub schedule: &'a Schedule,
}

impl Planned<'_> {
    /// Whether it counts on brokers or disks that don't exist yet.
    pub fn is_hypothetical(self) -> bool {
        self.cluster.disks.iter().any(|disk| disk.hypothetical)
    }
}

/// A file of the zip or the output folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutputFile {
    /// Relative, with forward slashes.
    pub path: String,
    pub bytes: Vec<u8>,
}
