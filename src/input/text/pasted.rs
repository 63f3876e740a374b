//! A table in a text file: all of it, or the part before some tool's output.

use super::{Line, Lines};
use crate::{
    failure::Failure,
    input::{InputFile, facts::Facts, table},
};

pub fn read_table<'a>(
    file: &InputFile,
    line: Line<'a>,
    lines: &mut Lines<'a>,
    facts: &mut Facts,
) -> Result<bool, Failure> {
    let Some(delimiter) = table::delimiter(line.text) else {
        return Ok(false);
    };
    let (indent, onward) = lines.untrimmed(line);
    let text = &onward[..length(onward, delimiter)];
    let tables = table::read_text(file, text, delimiter, line.number)?;
    let has_tables = !tables.is_empty();
    table::add_facts(tables, facts)?;

    lines.resume(line, text.len() - indent);
    Ok(has_tables)
}

/// Up to the next tool's output, less the prompts and labels that belong to that.
fn length(text: &str, delimiter: u8) -> usize {
    let (mut end, mut last_row_end) = (0, 0);
    for line in text.split_inclusive('\n') {
        let is_row = line.as_bytes().contains(&delimiter);
        if end > 0 && is_output(line.trim_ascii_start(), is_row) {
            return last_row_end;
        }
        end += line.len();
        if is_row {
            last_row_end = end;
        }
    }
    end
}

fn is_output(line: &str, has_delimiter: bool) -> bool {
    const STARTS: [&str; 5] = [
        "{",
        "Filesystem ",
        "Metadata for ",
        "Querying brokers ",
        "Current partition ",
    ];
    let is_described = || line.contains("Partition:") || line.contains("PartitionCount:");
    let has_label = || line.contains("Topic:") && is_described() || line.contains(") -> (");
    STARTS.iter().any(|start| line.starts_with(start))
        || line.contains(':') && has_label()
        || !has_delimiter && (line.contains("% /") || line.contains("ENDPOINT_TYPE"))
}
