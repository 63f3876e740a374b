//! Parses the log dirs, which are most of a snapshot, while the text before them is read.

use super::documents::{Document, Leading};
use crate::parallel::{self, Wait};
use memchr::{memmem, memrchr};
use std::ptr;

/// A file from the start of a document on, and what is being parsed from that.
#[derive(Default)]
pub struct ParseAhead<'a, 'job>(Option<(&'a [u8], Wait<'job, Leading<'a>>)>);

/// Where `kafka-log-dirs` seems to have printed its JSON. A wrong guess only wastes a thread.
pub fn log_dirs_start(file: &[u8]) -> Option<usize> {
    let key = memmem::find(file, b"\"logDirs\"")?;
    let start = memrchr(b'\n', &file[..key]).map_or(0, |end| end + 1);
    (file[start] == b'{').then_some(start)
}

impl<'a> ParseAhead<'a, '_> {
    pub fn during<R>(onward: &'a [u8], read: impl FnOnce(ParseAhead<'a, '_>) -> R) -> R {
        parallel::beside(
            || Document::leading(str::from_utf8(onward).ok()?),
            |wait| read(ParseAhead(wait.map(|wait| (onward, wait)))),
        )
    }

    /// As [`Document::leading`]. Text that had to be decoded or cleaned is a copy, and is parsed anew.
    pub(super) fn leading<'text>(&mut self, text: &'text str) -> Leading<'text>
    where
        'a: 'text,
    {
        match self.0.take_if(|(own, _)| ptr::eq(*own, text.as_bytes())) {
            Some((_, wait)) => wait(),
            None => Document::leading(text),
        }
    }
}
