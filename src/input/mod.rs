//! Turns users' files into a [`Cluster`].
//!
//! Files are told apart by content. Each reader in [`table`] and `text` adds facts, with their
//! origin, to one store; `merge` alone decides what they mean together.
//!
//! ```
//! use reseat::input::{self, InputFile, Options};
//!
//! let paste = "Topic: orders  Partition: 0  Leader: 2  Replicas: 2,1  Isr: 2,1";
//! let reading = input::read(&[InputFile::new("paste", paste)], &Options::default())?;
//! assert_eq!(reading.cluster.replica_count(), 2);
//! assert!(!reading.cluster.has_sizes);
//! # Ok::<(), reseat::failure::Failure>(())
//! ```

mod collect;
mod facts;
mod limits;
mod merge;
mod names;
mod options;
mod path;
pub mod print;
mod source;
pub mod table;
mod text;

pub use collect::{Command, collect_commands, collect_script};
pub use limits::MAX_INPUT_BYTES;
pub use options::{DiskSize, Options};
pub(crate) use path::{is_under, trim_slashes};
pub use source::{Source, SourceKind};
pub use text::Entry;
pub(crate) use text::PROPOSED;

use crate::{cluster::Cluster, failure::Failure, message::Message, msg};
use facts::Facts;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use text::ParseAhead;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct InputFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl InputFile {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            name: name.into(),
            bytes: bytes.into(),
        }
    }

    /// UTF-8, or UTF-16 with a byte-order mark.
    pub fn text(&self) -> Result<Cow<'_, str>, Failure> {
        match encoding_rs::UTF_8.decode(&self.bytes) {
            (text, _, false) => Ok(text),
            _ => Err(Failure::bad_input(msg!(
                "input-not-text",
                file = &self.name
            ))),
        }
    }
}

impl From<InputFile> for Cow<'_, InputFile> {
    fn from(file: InputFile) -> Self {
        Self::Owned(file)
    }
}

impl<'a> From<&'a InputFile> for Cow<'a, InputFile> {
    fn from(file: &'a InputFile) -> Self {
        Self::Borrowed(file)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub cluster: Cluster,
    pub sources: Vec<Source>,
    pub warnings: Vec<Message>,
    pub unchecked: Vec<Unchecked>,
    pub questions: Vec<Question>,
}

impl Reading {
    /// Input without partitions, or with an open question, can be shown but not planned.
    pub fn require_plannable(&self) -> Result<(), Failure> {
        let message = match self.questions.first() {
            _ if self.cluster.partitions.is_empty() => msg!("input-no-partitions"),
            Some(open) => msg!(
                "input-open-question",
                question = open.message.clone(),
                key = &open.key
            ),
            None => return Ok(()),
        };
        Err(Failure::bad_input(message))
    }
}

/// What can't be checked for lack of data, and the command that supplies it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unchecked {
    pub message: Message,
    pub command: Option<String>,
}

/// Which broker some `df` output is from. The answer goes into [`Options::df_owners`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    /// The file and line, such as `df.txt:4`.
    pub key: String,
    pub message: Message,
    /// The line above the output, and its mount points.
    pub excerpt: String,
    pub suggestion: Option<u32>,
}

/// Reads any mix of tables and Kafka's text. The order of `files` does not matter.
///
/// A file that is given away is freed as soon as it is read.
pub fn read<'a>(
    files: impl IntoIterator<Item = impl Into<Cow<'a, InputFile>>>,
    options: &Options,
) -> Result<Reading, Failure> {
    read_all(files.into_iter().map(Into::into).collect(), options)
}

fn read_all(mut files: Vec<Cow<InputFile>>, options: &Options) -> Result<Reading, Failure> {
    limits::INPUT_BYTES.check(files.iter().map(|file| file.bytes.len()).sum())?;
    files.sort();
    files.dedup();
    merge::merge(gather(files)?, options)
}

fn gather(mut files: Vec<Cow<InputFile>>) -> Result<Facts, Failure> {
    let mut numbered = files.iter().enumerate();
    let found = numbered.find_map(|(at, file)| Some((at, text::log_dirs_start(&file.bytes)?)));
    let Some((at, start)) = found else {
        return gather_in_turn(files, ParseAhead::default());
    };
    // Two threads read this file, so it outlives the list.
    let log_dirs = files.remove(at);
    let mut files: Vec<Cow<_>> = files;
    files.insert(at, Cow::Borrowed(&log_dirs));
    ParseAhead::during(&log_dirs.bytes[start..], |ahead| {
        gather_in_turn(files, ahead)
    })
}

fn gather_in_turn(files: Vec<Cow<InputFile>>, mut ahead: ParseAhead) -> Result<Facts, Failure> {
    let mut facts = Facts::default();
    for file in files {
        facts.open(&file.name);
        match table::is_workbook(&file) {
            true => table::add_facts(table::read(&file)?, &mut facts)?,
            false => text::read(&file, &mut ahead, &mut facts)?,
        }
        facts.close()?;
    }
    Ok(facts)
}

/// The entries of reassignment JSON, unchecked. Of `--generate` output, the proposed ones.
pub fn read_reassignment(file: &InputFile) -> Result<Vec<Entry>, Failure> {
    limits::INPUT_BYTES.check(file.bytes.len())?;
    text::read_reassignment(&file.name, &file.text()?)
}
