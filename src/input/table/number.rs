//! Numbers as people type them: `1,500.0`, `1 500`, `37,84`, `500 GB`, full-width digits.

use super::columns::{narrow, squeeze, unit};

/// The character before the decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Point,
    Comma,
}

/// A number's text, and the unit after it.
pub struct Numeral {
    digits: String,
    pub unit: Option<u64>,
}

impl Numeral {
    pub fn new(text: &str) -> Option<Self> {
        let text: String = text.trim_start_matches('\'').chars().map(narrow).collect();
        let end = text.rfind(|c: char| c.is_ascii_digit())? + 1;
        let unit = match text[end..].trim() {
            "" | "%" => None,
            rest if rest.starts_with(char::is_alphabetic) => Some(unit(&squeeze(rest))?),
            _ => return None,
        };
        let is_space = |c: char| c.is_whitespace() || matches!(c, '\'' | '’');
        let digits = text[..end].replace(is_space, " ");
        Some(Self { digits, unit })
    }

    /// The value if `mark` starts the decimals and anything else only groups thousands.
    pub fn value(&self, mark: Mark) -> Option<f64> {
        let (decimal, group) = match mark {
            Mark::Point => ('.', ','),
            Mark::Comma => (',', '.'),
        };
        let (whole, decimals) = self
            .digits
            .split_once(decimal)
            .unwrap_or((&self.digits, ""));
        let groups: Vec<_> = whole.split([group, ' ']).collect();
        if let [first, rest @ ..] = &groups[..]
            && !rest.is_empty()
        {
            let leads = (1..=3).contains(&first.len()) && !first.starts_with('0');
            if !leads || rest.iter().any(|group| group.len() != 3) {
                return None;
            }
        }
        let point = if decimals.is_empty() { "" } else { "." };
        let plain = format!("{}{point}{decimals}", groups.concat());
        plain.parse().ok().filter(|value: &f64| value.is_finite())
    }

    /// The mark that this number shows its table to use, if only one reads it.
    pub fn mark(&self) -> Option<Mark> {
        match (self.value(Mark::Point), self.value(Mark::Comma)) {
            (Some(_), None) => Some(Mark::Point),
            (None, Some(_)) => Some(Mark::Comma),
            _ => None,
        }
    }
}

/// The usual case, without allocating: digits with at most a point that can't group thousands.
pub fn plain(text: &str) -> Option<f64> {
    let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
    let is_digits = |part: &str| part.bytes().all(|c| c.is_ascii_digit());
    let is_plain = is_digits(whole) && is_digits(decimals) && decimals.len() != 3;
    is_plain.then(|| text.parse().ok())?
}

/// A broker id or partition number: `4`, `4.0` or `４`.
pub fn id(text: &str) -> Option<u32> {
    text.parse().ok().or_else(|| {
        let text: String = text.trim_start_matches('\'').chars().map(narrow).collect();
        let (whole, decimals) = text.split_once('.').unwrap_or((&text, ""));
        // `1.000` may be a thousand.
        matches!(decimals, "" | "0" | "00").then(|| whole.parse().ok())?
    })
}
