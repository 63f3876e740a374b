//! Sorts the given files by content, and reads them.

use crate::{
    cluster::Cluster,
    failure::Failure,
    input::{self, InputFile, Options, Question, Source, Unchecked},
    message::Message,
    msg,
    output::Evidence,
    request::{Definition, is_definition, parse_definitions},
};
use std::{borrow::Cow, sync::Arc};

/// A definition says what it is within this many bytes.
const HEAD_BYTES: usize = 1 << 17;

#[derive(Clone, Debug)]
pub struct Loaded {
    pub cluster: Arc<Cluster>,
    pub sources: Vec<Source>,
    pub warnings: Vec<Message>,
    pub unchecked: Vec<Unchecked>,
    pub questions: Vec<Question>,
    /// The kdef definitions among the files. They count once they are put into a request.
    pub definitions: Vec<Definition>,
    /// Input without partitions, or with an open question, can be shown but not planned.
    pub plannable: Result<(), Failure>,
    /// An earlier snapshot, which shows `auto` how long a broker has been dead.
    pub earlier: Option<Arc<Cluster>>,
}

pub fn load(files: &[InputFile], options: &Options) -> Result<Loaded, Failure> {
    load_with_overrides(files, options, &[])
}

/// `overrides` are kdef's `-P` properties.
pub fn load_with_overrides(
    files: &[InputFile],
    options: &Options,
    overrides: &[String],
) -> Result<Loaded, Failure> {
    let (mut kdef, others): (Vec<_>, Vec<_>) =
        files.iter().partition(|file| holds_definitions(file));
    if kdef.is_empty() && !overrides.is_empty() {
        return Err(Failure::bad_param(msg!("pipeline-overrides-nothing")));
    }
    kdef.sort();
    kdef.dedup();
    let mut definitions = Vec::new();
    for file in &kdef {
        definitions.extend(parse_definitions(&file.name, &file.text()?, overrides)?);
    }
    let snapshot = match kdef.is_empty() {
        true => Cow::Borrowed(files),
        false => others.into_iter().cloned().collect(),
    };
    let reading = input::read(&snapshot, options)?;
    Ok(Loaded {
        plannable: reading.require_plannable(),
        cluster: Arc::new(reading.cluster),
        sources: reading.sources,
        warnings: reading.warnings,
        unchecked: reading.unchecked,
        questions: reading.questions,
        definitions,
        earlier: None,
    })
}

fn holds_definitions(file: &InputFile) -> bool {
    let head = &file.bytes[..file.bytes.len().min(HEAD_BYTES)];
    !head.starts_with(b"PK\x03\x04") && is_definition(&encoding_rs::UTF_8.decode(head).0)
}

impl Loaded {
    /// What was read, before any check.
    pub fn evidence(&self) -> Evidence {
        let with_command = |gap: &Unchecked| match &gap.command {
            Some(command) => msg!(
                "pipeline-supply",
                gap = gap.message.clone(),
                command = command
            ),
            None => gap.message.clone(),
        };
        Evidence {
            sources: self.sources.iter().map(Source::describe).collect(),
            checks: Vec::new(),
            warnings: self.warnings.clone(),
            unchecked: self.unchecked.iter().map(with_command).collect(),
        }
    }
}
