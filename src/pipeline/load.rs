//! Sorts the given files by content, and reads them.

use crate::{
    cluster::Cluster,
    failure::Failure,
    input::{self, InputFile, Options, Question, Source, Unchecked},
    message::Message,
    msg,
    output::Evidence,
    request::{Definition, Request, is_definition, parse_definitions},
};
use std::{borrow::Cow, collections::BTreeSet, sync::Arc};

/// A definition says what it is within this many bytes.
const HEAD_BYTES: usize = 1 << 17;

#[derive(Clone, Debug)]
pub struct Loaded {
    pub cluster: Arc<Cluster>,
    pub sources: Vec<Source>,
    pub warnings: Vec<Message>,
    pub unchecked: Vec<Unchecked>,
    pub questions: Vec<Question>,
    /// The kdef definitions among the files. They count once [`Self::define`] has put them into a request.
    pub definitions: Vec<Definition>,
    /// Input without partitions, or with an open question, can be shown but not planned.
    pub plannable: Result<(), Failure>,
    /// An earlier snapshot, which shows `auto` how long a broker has been dead.
    pub earlier: Option<Arc<Cluster>>,
}

pub fn load<'a>(
    files: impl IntoIterator<Item = impl Into<Cow<'a, InputFile>>>,
    options: &Options,
) -> Result<Loaded, Failure> {
    let mut files: Vec<Cow<_>> = files.into_iter().map(Into::into).collect();
    let definitions = load_definitions(files.iter().map(Cow::as_ref))?;
    files.retain(|file| definitions.is_empty() || !holds_definitions(file));
    let reading = input::read(files, options)?;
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

/// The cluster for [`Loaded::earlier`], if there are any files.
pub fn load_earlier(
    files: &[InputFile],
    options: &Options,
) -> Result<Option<Arc<Cluster>>, Failure> {
    let loaded = (!files.is_empty()).then(|| load(files, options));
    Ok(loaded.transpose()?.map(|loaded| loaded.cluster))
}

/// The kdef definitions among the files, whatever their order.
pub fn load_definitions<'a>(
    files: impl IntoIterator<Item = &'a InputFile>,
) -> Result<Vec<Definition>, Failure> {
    let kdef: BTreeSet<_> = files
        .into_iter()
        .filter(|own| holds_definitions(own))
        .collect();
    let mut definitions = Vec::new();
    for file in kdef {
        definitions.extend(parse_definitions(&file.name, &file.text()?)?);
    }
    Ok(definitions)
}

fn holds_definitions(file: &InputFile) -> bool {
    let head = &file.bytes[..file.bytes.len().min(HEAD_BYTES)];
    !head.starts_with(b"PK\x03\x04") && is_definition(&encoding_rs::UTF_8.decode(head).0)
}

impl Loaded {
    /// The request with these definitions in place of any that it had, under its overrides.
    pub fn define(&self, request: Request) -> Request {
        Request {
            definitions: request.overrides.applied_to(self.definitions.clone()),
            overrides: match self.definitions.is_empty() {
                true => Default::default(),
                false => request.overrides,
            },
            ..request
        }
    }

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
