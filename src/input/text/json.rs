//! Finds JSON anywhere in a paste, and tells the present state from a proposal by its heading.

use super::{
    Line, Lines, ParseAhead,
    documents::{Document, Entry, Leading},
    lines,
};
use crate::{
    failure::Failure,
    input::{
        SourceKind,
        facts::{Facts, excerpt, fault_at},
        limits,
        source::line_place,
    },
    msg,
};
use memchr::memchr_iter;
use std::mem::{replace, take};

const CURRENT: &str = "Current partition replica assignment";
pub const PROPOSED: &str = "Proposed partition reassignment configuration";
const EXECUTED: &str = "Save this to use as the --reassignment-json-file option";

/// The line above a reassignment.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Heading {
    Current,
    #[default]
    None,
    Proposed,
}

/// A document of a known kind, or why it can't be read.
struct Found<'a> {
    kind: SourceKind,
    heading: Heading,
    document: Result<Document<'a>, Failure>,
}

#[derive(Default)]
pub struct Reader {
    heading: Heading,
    /// The line of the last document, and how many that line has had.
    in_line: (u32, usize),
    has_executed: bool,
    /// The first JSON that was passed over although it was meant as input.
    pub damage: Option<Failure>,
}

impl Reader {
    pub fn read<'a, 'file: 'a>(
        &mut self,
        line: Line<'a>,
        lines: &mut Lines<'a>,
        ahead: &mut ParseAhead<'file, '_>,
        facts: &mut Facts,
    ) -> Result<bool, Failure> {
        let Some(found) = self.next_document(line, lines, ahead, facts.file_name())? else {
            if line.text.contains(EXECUTED) && !replace(&mut self.has_executed, true) {
                let at = line_place(facts.file_name(), line.number);
                facts.warnings.push(msg!("input-executed", at = at));
            }
            return Ok(false);
        };
        let kind = match (found.kind, found.heading) {
            (SourceKind::Assignment, Heading::Proposed) => return Ok(true),
            (SourceKind::Assignment, Heading::Current) => SourceKind::CurrentAssignment,
            (kind, _) => kind,
        };
        match found.document {
            Ok(document) => {
                let origin = facts.origin(kind, None, line.number);
                document.add_to(facts, origin)?;
            }
            // To go on would be to plan without the sizes that the user meant to give.
            Err(failure) if kind == SourceKind::LogDirs => return Err(failure),
            Err(failure) => _ = self.damage.get_or_insert(failure),
        }
        Ok(true)
    }

    /// The document that starts in this line, if any. JSON of other kinds is passed over.
    fn next_document<'a, 'file: 'a>(
        &mut self,
        line: Line<'a>,
        lines: &mut Lines<'a>,
        ahead: &mut ParseAhead<'file, '_>,
        file: &str,
    ) -> Result<Option<Found<'a>>, Failure> {
        let opens = |&at: &usize| {
            line.onward[at + 1..]
                .trim_ascii_start()
                .starts_with(['"', '“'])
        };
        let start = memchr_iter(b'{', line.text.as_bytes()).find(opens);
        let before = &line.text[..start.unwrap_or(line.text.len())];
        if before.contains(CURRENT) {
            self.heading = Heading::Current;
        } else if before.contains(PROPOSED) {
            self.heading = Heading::Proposed;
        }
        let (length, found) = match start.map(|start| &line.onward[start..]) {
            Some(text) => identify(ahead.leading(text), text, file, line.number),
            None => (0, None),
        };
        let end = start.unwrap_or(0) + length;
        let Some((kind, document)) = found else {
            let end = line.onward.ceil_char_boundary(end.max(line.text.len()));
            if self.damage.is_none() && line.onward[..end].contains("\"offsetLag\"") {
                let at = line_place(file, line.number);
                self.damage = Some(fault_at(at, msg!("input-log-dirs-fragment")));
            }
            if end > line.text.len() {
                lines.resume(line, end);
            }
            return Ok(None);
        };
        let earlier = if self.in_line.0 == line.number {
            self.in_line.1
        } else {
            0
        };
        self.in_line = (line.number, earlier + 1);
        limits::DOCUMENTS_IN_LINE.check_in(file, earlier + 1)?;
        lines.resume(line, end);
        let heading = take(&mut self.heading);
        Ok(Some(Found {
            kind,
            heading,
            document,
        }))
    }
}

type Parsed<'a> = Option<(SourceKind, Result<Document<'a>, Failure>)>;

/// How many bytes the JSON at the start of `text` takes, and what it is if it is known.
fn identify<'a>(json: Leading<'a>, text: &str, file: &str, line: u32) -> (usize, Parsed<'a>) {
    match json {
        None => (0, None),
        Some(Ok((document, length))) => (length, document.kind().map(|k| (k, Ok(document)))),
        Some(Err(error)) => {
            let read = text.split_inclusive('\n').take(error.line().max(1));
            let read = text[..read.map(str::len).sum()].trim_ascii_end();
            // The line at which a cut-off document fails may be another tool's output.
            let length = read.rfind('\n').unwrap_or(read.len());
            let kind = kind_of_broken(read, text);
            (
                length,
                kind.map(|kind| (kind, Err(unreadable(&error, file, line)))),
            )
        }
    }
}

/// What JSON that failed in `read` was meant to be. `None` for a leader election or a log line.
fn kind_of_broken(read: &str, onward: &str) -> Option<SourceKind> {
    let head = &onward[..onward.floor_char_boundary(read.len() + 200)];
    if head.contains("logDirs") {
        Some(SourceKind::LogDirs)
    } else if head.contains("originating_broker") {
        Some(SourceKind::Kcat)
    } else {
        let has_key = |key| {
            ['"', '”']
                .iter()
                .any(|quote| head.contains(&format!("{key}{quote}")))
        };
        (has_key("partitions") && has_key("replicas")).then_some(SourceKind::Assignment)
    }
}

fn unreadable(error: &serde_json::Error, file: &str, first_line: u32) -> Failure {
    let line = first_line + error.line().saturating_sub(1) as u32;
    let text = error.to_string();
    let detail = text
        .rsplit_once(" at line ")
        .map_or(&*text, |(what, _)| what);
    let (detail, column) = (excerpt(detail), error.column() as u32);
    let problem = match error.classify() {
        serde_json::error::Category::Data => {
            msg!("input-json-types", detail = detail, column = column)
        }
        _ => msg!("input-json-broken", detail = detail, column = column),
    };
    fault_at(line_place(file, line), problem)
}

pub fn read_reassignment(file: &str, text: &str) -> Result<Vec<Entry>, Failure> {
    let text = lines::clean(text);
    let (mut lines, mut reader) = (Lines::new(&text), Reader::default());
    let mut best: Option<(Heading, Vec<Entry>)> = None;
    while let Some(line) = lines.next() {
        let found = reader.next_document(line, &mut lines, &mut ParseAhead::default(), file)?;
        let Some(found) = found.filter(|found| found.kind == SourceKind::Assignment) else {
            continue;
        };
        let document = found.document?;
        let fault = |problem| Err(fault_at(line_place(file, line.number), problem));
        if let Some(version) = document.version.filter(|&version| version != 1) {
            return fault(msg!("input-json-version", version = version.to_string()));
        }
        let entries = document.partitions.unwrap_or_default();
        match &best {
            Some((own, _)) if *own > found.heading => {}
            Some((own, first)) if *own == found.heading && *first != entries => {
                return fault(msg!("input-two-reassignments"));
            }
            _ => best = Some((found.heading, entries)),
        }
    }
    let missing = || Failure::bad_input(msg!("input-no-reassignment", file = file));
    best.map(|(_, entries)| entries).ok_or_else(missing)
}
