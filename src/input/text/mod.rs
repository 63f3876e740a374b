//! What Kafka's tools, kcat and `df` print, in any mix, among tables, prompts and log lines.
//!
//! Each line is offered to each reader in turn. One that none takes may still label what follows.

mod ahead;
mod brokers;
mod describe;
mod df;
mod documents;
mod json;
mod kcat;
mod lines;
mod pasted;

pub use ahead::{ParseAhead, log_dirs_start};
pub use documents::Entry;
pub use json::{PROPOSED, read_reassignment};

use super::{
    InputFile, SourceKind,
    facts::{Facts, Ids},
};
use crate::{failure::Failure, msg};
use lines::{Line, Lines};

/// The collection script writes this, and then seconds since 1970.
const TAKEN_AT: &str = "# reseat-collected-at:";

#[derive(Default)]
struct Readers {
    describe: describe::Reader,
    json: json::Reader,
    kcat: kcat::Reader,
    brokers: brokers::Reader,
    df: df::Reader,
}

pub fn read(file: &InputFile, ahead: &mut ParseAhead, facts: &mut Facts) -> Result<(), Failure> {
    let text = file.text()?;
    let text = lines::clean(&text);
    let mut lines = Lines::new(&text);
    let mut readers = Readers::default();
    while let Some(line) = lines.next() {
        let is_data = readers.describe.read(line, facts)?
            || readers.json.read(line, &mut lines, ahead, facts)?
            || readers.kcat.read(line, facts)?
            || readers.brokers.read(line, facts)?
            || pasted::read_table(file, line, &mut lines, facts)?;
        if is_data {
            readers.df.forget_label();
        } else if !readers.df.read(line, facts)? {
            read_remark(line, facts);
        }
    }
    readers.describe.finish(facts);
    readers.kcat.finish(facts);
    readers.brokers.finish(facts);
    if let Some(damage) = readers.json.damage {
        let sources = &facts.sources[facts.open_sources()];
        if !sources.iter().any(|source| source.kind.lists_partitions()) {
            return Err(damage);
        }
        facts.warnings.push(damage.message);
    }
    require_data(&text, facts)
}

fn read_remark(line: Line, facts: &mut Facts) {
    if let Some(seconds) = line.text.strip_prefix(TAKEN_AT) {
        facts.taken_at = facts.taken_at.max(seconds.trim().parse().ok());
    }
    if line.text.contains("log-dirs") {
        facts.some_brokers_only |= line.text.contains("--broker-list");
        facts.some_topics_only |= line.text.contains("--topic-list");
    }
}

fn require_data(text: &str, facts: &Facts) -> Result<(), Failure> {
    let (file, sources) = (facts.file_name(), &facts.sources[facts.open_sources()]);
    let is_assignment =
        |kind| [SourceKind::Assignment, SourceKind::CurrentAssignment].contains(kind);
    let message = match sources {
        [] if !facts.skipped_tables.is_empty() => return Ok(()),
        [] if text.trim().is_empty() => msg!("input-empty-file", file = file),
        [] if text.contains(PROPOSED) => msg!("input-only-proposed", file = file),
        [] if ["\"topic\"", "\"replicas\""]
            .iter()
            .all(|key| text.contains(key)) =>
        {
            msg!("input-assignment-fragment", file = file)
        }
        [] => msg!("input-unknown-format", file = file),
        _ if sources
            .iter()
            .all(|s| s.count == 0 && is_assignment(&s.kind)) =>
        {
            msg!("input-empty-assignment", file = file)
        }
        _ => return Ok(()),
    };
    Err(Failure::bad_input(message))
}

/// Reads `1,2,3` or `1, 2, 3`, and gives the text after it.
fn leading_ids(text: &str) -> (Ids, &str) {
    let mut ids = Ids::new();
    let mut rest = text;
    let mut next = Some(text);
    while let Some((id, after)) = next.and_then(leading_id) {
        ids.push(id);
        rest = after;
        next = after.strip_prefix(',');
    }
    (ids, rest)
}

fn leading_id(text: &str) -> Option<(u32, &str)> {
    let text = text.trim_ascii_start();
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}

/// `b1.example:9092` without its port.
fn host_of(address: &str) -> Option<String> {
    let (host, _) = address.rsplit_once(':').unwrap_or((address, ""));
    (!host.is_empty()).then(|| host.to_owned())
}
