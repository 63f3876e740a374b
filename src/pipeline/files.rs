//! A run's files, built on demand.

use super::{Run, Stage};
use crate::{
    output::{self, Document, MANIFEST, Workbook, Zip},
    request::export_definitions,
};
use std::io;

pub const REPORT: &str = "report.html";
pub const DEFINITIONS: &str = "topics.yaml";

/// Files that are built together. Parts are independent, so each may have its own thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Report,
    Manifest,
    /// `json/` and `rollback/`.
    Documents,
    /// `run.sh`, the runbook and their data.
    Script,
    Workbook(Workbook),
    /// The result as kdef definitions.
    Definitions,
}

impl Part {
    /// What a stage writes when it runs on its own.
    pub fn of_stage(stage: Stage) -> &'static [Self] {
        match stage {
            Stage::Allocate => &[
                Self::Workbook(Workbook::Topics),
                Self::Workbook(Workbook::NewReplicas),
                Self::Workbook(Workbook::Brokers),
            ],
            Stage::Merge => &[Self::Workbook(Workbook::Merged)],
            Stage::Emit => &[Self::Manifest, Self::Documents],
        }
    }
}

impl Run {
    /// The parts of the whole output, the slowest first.
    pub fn parts(&self) -> Vec<Part> {
        let workbooks = [
            Workbook::Merged,
            Workbook::NewReplicas,
            Workbook::Topics,
            Workbook::Brokers,
        ];
        let mut parts = Vec::from(workbooks.map(Part::Workbook));
        parts.extend([Part::Script, Part::Report, Part::Manifest, Part::Documents]);
        parts.extend((!self.request.definitions.is_empty()).then_some(Part::Definitions));
        parts
    }

    /// Gives `sink` the path and bytes of each file of a part. A run that did not pass has none.
    pub fn write(
        &self,
        part: Part,
        sink: &mut dyn FnMut(&str, &[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        let Some((planned, passed)) = self.planned().zip(self.passed()) else {
            return Ok(());
        };
        let (documents, fingerprint) = (&passed.documents, &passed.fingerprint);
        match part {
            Part::Report => sink(REPORT, self.report().as_bytes()),
            Part::Manifest => sink(MANIFEST, &output::manifest(planned, documents, fingerprint)),
            Part::Documents => {
                let mut files = documents.iter().flat_map(Document::files);
                files.try_for_each(|file| sink(&file.path, &file.bytes))
            }
            Part::Script => {
                let files = output::script(planned, documents, fingerprint);
                files
                    .iter()
                    .try_for_each(|file| sink(&file.path, &file.bytes))
            }
            Part::Workbook(workbook) => {
                let bytes = workbook.bytes(planned.cluster, &planned.plan.waves);
                sink(workbook.path(), &bytes)
            }
            Part::Definitions => {
                let after = planned.plan.apply(planned.cluster);
                let yaml = export_definitions(&after, &self.request.definitions);
                sink(DEFINITIONS, yaml.as_bytes())
            }
        }
    }

    /// `report.html`, whatever the outcome.
    pub fn report(&self) -> String {
        output::report(&self.review(), self.request.lang)
    }

    /// Every file of a run that passed.
    pub fn zip(&self) -> Option<Vec<u8>> {
        self.passed()?;
        let mut zip = Zip::default();
        let mut parts = self.parts().into_iter().rev();
        let added =
            parts.try_for_each(|part| self.write(part, &mut |path, bytes| zip.add(path, bytes)));
        Some(
            added
                .and_then(|()| zip.finish())
                .expect("distinct names, written to memory"),
        )
    }
}
