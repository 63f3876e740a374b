//! `df`, from GNU, BusyBox and BSD, with or without its header.

use super::Line;
use crate::{
    failure::Failure,
    input::{
        SourceKind,
        facts::{DfBlock, Facts, Mount, Space},
        limits::{self, MAX_SIZE},
    },
    units::{parse_bytes, unit_bytes},
};
use rustc_hash::FxHashSet;

/// A longer line is neither a row nor a label.
const LONGEST_LINE: usize = 1000;

/// What the figures count.
#[derive(Clone, Copy)]
enum Scale {
    /// Bytes in a bare number, and whether `G` is 10^9.
    Bytes {
        block: u64,
        decimal: bool,
    },
    Inodes,
}

#[derive(Default)]
pub struct Reader {
    /// The prompt or label above.
    label: String,
    /// From the last header under this label.
    scale: Option<Scale>,
    /// Under this label so far.
    blocks: usize,
    /// The mount points of the block under way.
    seen: FxHashSet<String>,
    /// A long device name is printed on a line of its own.
    device: Option<String>,
    rows: usize,
}

impl Reader {
    pub fn forget_label(&mut self) {
        if !self.label.is_empty() || self.blocks > 0 {
            *self = Self {
                rows: self.rows,
                ..Self::default()
            };
        }
    }

    pub fn read(&mut self, line: Line, facts: &mut Facts) -> Result<bool, Failure> {
        if line.text.len() > LONGEST_LINE {
            return Ok(false);
        }
        let words: Vec<_> = line.text.split_whitespace().collect();
        // pdsh and clush start each line with `host:`.
        let (host, words) = match &words[..] {
            [first, rest @ ..] if first.ends_with(':') && rest.len() > 4 => (Some(*first), rest),
            all => (None, all),
        };
        if let Some(scale) = self.header(words) {
            self.scale = Some(scale);
            self.seen.clear();
        } else if let Some(at) = figures_at(words) {
            self.add_row(host, words, at, line, facts)?;
        } else {
            self.remember(line.text);
            return Ok(false);
        }
        Ok(true)
    }

    fn remember(&mut self, text: &str) {
        if !text.contains(char::is_alphanumeric) || text.starts_with("df: ") {
            return;
        }
        let is_in_output = self.scale.is_some() || self.blocks > 0;
        if is_in_output && !text.contains(' ') && text.contains('/') {
            self.device = Some(text.to_owned());
            return;
        }
        // A bare `$ df -h` names no host, but the line above it may.
        let is_bare = text
            .trim_start_matches(['$', '#', '%', ' '])
            .starts_with("df");
        let goes_on = self.label.ends_with('\\') || is_bare;
        let above = std::mem::take(&mut self.label);
        self.forget_label();
        self.scale = None;
        if goes_on && !is_in_output && above.len() < 20 * LONGEST_LINE {
            self.label = above + " ";
        }
        self.label += text;
    }

    fn header(&self, words: &[&str]) -> Option<Scale> {
        let names = ["Filesystem", "文件系统"];
        words
            .first()
            .filter(|first| names.contains(first) && words.len() > 3)?;
        if words
            .get(1..3)?
            .iter()
            .any(|word| word.starts_with("Inode"))
        {
            return Some(Scale::Inodes);
        }
        let size = words.iter().find_map(|word| {
            let size = word.strip_suffix("-blocks").or(word.strip_suffix("-块"))?;
            block_size(size)
        });
        Some(size.unwrap_or_else(|| scale_of_command(&self.label)))
    }

    fn add_row(
        &mut self,
        host: Option<&str>,
        words: &[&str],
        at: usize,
        line: Line,
        facts: &mut Facts,
    ) -> Result<(), Failure> {
        let wrapped = self.device.take();
        let scale = self.scale.unwrap_or_else(|| scale_of_command(&self.label));
        let start = words[at + 4..].iter().position(|w| w.starts_with('/'));
        let (Scale::Bytes { block, decimal }, Some(start)) = (scale, start) else {
            return Ok(());
        };
        self.rows += 1;
        limits::DISKS.check(self.rows)?;
        let origin = facts.origin(SourceKind::Df, None, line.number);
        facts.count(origin);
        let path = words[at + 4 + start..].join(" ");
        let label = host.unwrap_or(&self.label);
        let is_same_host = facts.df_blocks.last().is_some_and(|b| b.label == label);
        // Without headers, only a repeated mount point shows where the next host starts.
        let is_repeat = self.scale.is_none() && self.seen.contains(&path);
        if self.seen.is_empty() || is_repeat || !is_same_host {
            facts.df_blocks.push(DfBlock {
                label: label.to_owned(),
                turn: if host.is_some() { 0 } else { self.blocks },
                mounts: Vec::new(),
            });
            self.blocks += 1;
            self.seen.clear();
        }
        self.seen.insert(path.clone());
        if let Some(output) = facts.df_blocks.last_mut() {
            output.mounts.push(Mount {
                path,
                device: wrapped.or((at > 0).then(|| words[0].to_owned())),
                space: space(&words[at..at + 3], block, decimal),
                origin,
            });
        }
        Ok(())
    }
}

/// Where size, used, available and a percentage stand, before a mount point.
fn figures_at(words: &[&str]) -> Option<usize> {
    let is_figure = |word: &&str| *word == "-" || word.starts_with(|c: char| c.is_ascii_digit());
    let is_share = |word: &str| word.ends_with('%') && is_figure(&word) || word == "-";
    let is_row = |four: &[&str]| four[..3].iter().all(is_figure) && is_share(four[3]);
    let at = words.windows(4).position(is_row)?;
    words[at + 4..]
        .iter()
        .any(|w| w.starts_with('/'))
        .then_some(at)
}

/// Capacity is used plus available: the blocks reserved for root are of no use to Kafka.
fn space(figures: &[&str], block: u64, decimal: bool) -> Option<Space> {
    let bytes = |word: &str| {
        let word = word.replace(',', ".");
        let number = word.trim_end_matches(|c: char| c.is_ascii_alphabetic());
        let bytes = match unit_bytes(word[number.len()..].trim_end_matches('i')) {
            Some(unit) if decimal => parse_bytes(number, 1000u64.pow(unit.ilog2() / 10)),
            Some(unit) => parse_bytes(number, unit),
            None => parse_bytes(&word, block),
        };
        bytes.filter(|&bytes| bytes <= MAX_SIZE)
    };
    let (size, used, available) = (bytes(figures[0])?, bytes(figures[1])?, bytes(figures[2])?);
    // `df -h` rounds each figure up.
    let capacity = size.min(used + available).max(used);
    (capacity > 0).then_some(Space { used, capacity })
}

/// `1K`, `1024` or `1GB`. GNU counts `GB` in powers of ten.
fn block_size(text: &str) -> Option<Scale> {
    let block = parse_bytes(text, 1).or_else(|| unit_bytes(text))?;
    let decimal = block >= 1024 && text.ends_with('B') && !text.ends_with("iB");
    let power = if decimal { block.ilog2() / 10 } else { 0 };
    let block = (block >> (10 * power)) * 1000u64.pow(power);
    Some(Scale::Bytes { block, decimal })
}

/// The scale that the flags in a prompt ask for. Without any, `df` counts blocks of 1 KB.
fn scale_of_command(label: &str) -> Scale {
    let words = label
        .split_ascii_whitespace()
        .map(|w| w.trim_matches(['\'', '"']));
    let after = words.skip_while(|&word| word != "df").skip(1);
    let flags: Vec<_> = after
        .take_while(|word| !word.starts_with(['|', ';', '&']))
        .collect();
    let sized = flags.iter().enumerate().find_map(|(at, flag)| {
        match flag
            .strip_prefix("-B")
            .or(flag.strip_prefix("--block-size="))?
        {
            "" => block_size(flags.get(at + 1)?),
            size => block_size(size),
        }
    });
    let is_short = |flag: &str| flag.starts_with('-') && !flag.starts_with("--");
    let has = |letter| flags.iter().any(|f| is_short(f) && f.contains(letter));
    sized.unwrap_or(match has('i') || flags.contains(&"--inodes") {
        true => Scale::Inodes,
        false => Scale::Bytes {
            block: 1
                << if has('g') {
                    30
                } else if has('m') {
                    20
                } else {
                    10
                },
            decimal: has('H') || flags.contains(&"--si"),
        },
    })
}
