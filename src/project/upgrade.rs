//! Brings what an earlier version stored up to date.

use super::Project;
use crate::{pipeline, request::Overrides};

/// Version 1 kept what `-P` and `--earlier` had led to, and not these themselves.
pub fn from_version_1(mut project: Project) -> Project {
    let request = &mut project.request;
    if !request.definitions.is_empty() {
        let written = pipeline::load_definitions(&project.files).unwrap_or_default();
        request.overrides = Overrides::between(written, &request.definitions).unwrap_or_default();
    }
    // Without the earlier snapshot, the trigger would refuse the heal that it once set off.
    if request.heal && project.plan.is_some() {
        request.auto = None;
    }
    project
}
