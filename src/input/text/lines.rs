//! Numbered lines, with a way to skip what a reader of several has consumed.

use memchr::{memchr, memchr_iter, memmem};
use std::borrow::Cow;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Trimmed.
    pub text: &'a str,
    /// From the start of `text` to the end of the file.
    pub onward: &'a str,
    pub number: u32,
}

impl Line<'_> {
    /// Whether the file stops in this line, so that it may be cut short.
    pub fn is_unfinished(self) -> bool {
        self.text.len() == self.onward.len()
    }
}

pub struct Lines<'a> {
    whole: &'a str,
    rest: &'a str,
    number: u32,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            whole: text,
            rest: text,
            number: 1,
        }
    }

    /// How much blank space was trimmed from the start of a line, and the file from there on.
    pub fn untrimmed(&self, line: Line<'a>) -> (usize, &'a str) {
        let before = &self.whole[..self.whole.len() - line.onward.len()];
        let start = before.trim_end_matches([' ', '\t']).len();
        (before.len() - start, &self.whole[start..])
    }

    /// Goes on from `bytes` into `line`, which may be several lines further down.
    pub fn resume(&mut self, line: Line<'a>, bytes: usize) {
        let (skipped, rest) = line.onward.split_at(line.onward.ceil_char_boundary(bytes));
        self.number = line.number + memchr_iter(b'\n', skipped.as_bytes()).count() as u32;
        self.rest = rest;
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let onward = self.rest.trim_ascii_start();
        let blanks = &self.rest.as_bytes()[..self.rest.len() - onward.len()];
        self.number += blanks.iter().filter(|&&c| c == b'\n').count() as u32;
        let end = memchr(b'\n', onward.as_bytes()).unwrap_or(onward.len());
        self.rest = &onward[end..];
        (!onward.is_empty()).then(|| Line {
            text: onward[..end].trim_ascii_end(),
            onward,
            number: self.number,
        })
    }
}

/// Undoes what terminals, chat tools and web pages add: colours and no-break spaces.
pub fn clean(text: &str) -> Cow<'_, str> {
    let has = |text: &str, part: &str| memmem::find(text.as_bytes(), part.as_bytes()).is_some();
    let mut text = Cow::from(text);
    if has(&text, "\x1b[") {
        let mut parts = text.split("\x1b[");
        let first = parts.next();
        let after_code = |part| {
            let code =
                str::trim_start_matches(part, |c: char| c.is_ascii_digit() || ";?".contains(c));
            code.get(1..).unwrap_or(code)
        };
        text = first.into_iter().chain(parts.map(after_code)).collect();
    }
    if has(&text, "\u{a0}") {
        text = text.replace('\u{a0}', " ").into();
    }
    if !has(&text, "\n") && has(&text, "\r") {
        text = text.replace('\r', "\n").into();
    }
    text
}
