//! The body of a file or link: gzip of one line of JSON, followed by the input files' bytes.

use super::{Project, SavedPlan};
use crate::{
    input::{InputFile, MAX_INPUT_BYTES, Options},
    message::{Field, Message},
    msg,
    request::Request,
    units::MB,
};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};
use std::{
    borrow::Cow,
    io::{self, BufRead, BufReader, Read, Write},
};

const MAX_HEADER_BYTES: u64 = 128 * MB;
const MAX_FILES: usize = 10_000;

/// The name and length of each file.
type Listed<'a> = Vec<(Cow<'a, str>, u64)>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header<'a> {
    files: Listed<'a>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    earlier: Listed<'a>,
    options: Cow<'a, Options>,
    request: Cow<'a, Request>,
    plan: Option<Cow<'a, SavedPlan>>,
    withheld: bool,
}

/// Kafka's text shrinks some twenty times. A small body that swells far more is a trap.
fn most_inflated(packed: usize) -> u64 {
    (16 * MB + 100 * packed as u64).min(MAX_INPUT_BYTES as u64 + MAX_HEADER_BYTES)
}

fn listed(files: &[InputFile]) -> Listed<'_> {
    let entries = files
        .iter()
        .map(|own| (Cow::from(&own.name), own.bytes.len() as u64));
    entries.collect()
}

pub fn pack(project: &Project) -> Vec<u8> {
    let header = Header {
        files: listed(&project.files),
        earlier: listed(&project.earlier),
        options: Cow::Borrowed(&project.options),
        request: Cow::Borrowed(&project.request),
        plan: project.plan.as_ref().map(Cow::Borrowed),
        withheld: project.withheld,
    };
    let header = serde_json::to_vec(&header).expect("plain data");
    let files = project.files.iter().chain(&project.earlier);
    let contents = files.map(|file| file.bytes.as_slice());
    let parts: Vec<&[u8]> = [&header[..], b"\n"].into_iter().chain(contents).collect();
    let compress = |level| {
        let mut encoder = GzEncoder::new(Vec::new(), level);
        let written = parts.iter().try_for_each(|part| encoder.write_all(part));
        written
            .and_then(|()| encoder.finish())
            .expect("a Vec takes any write")
    };
    let packed = compress(Compression::default());
    // Whatever is saved must open again, however well it happens to shrink.
    match parts.iter().map(|part| part.len() as u64).sum::<u64>() < most_inflated(packed.len()) {
        true => packed,
        false => compress(Compression::none()),
    }
}

pub fn unpack(packed: &[u8], what: Message) -> Result<Project, Message> {
    let most = most_inflated(packed.len());
    let damaged = || msg!("project-damaged", what = what.clone());
    let too_large = |most| {
        msg!(
            "project-too-large",
            what = what.clone(),
            most = Field::Bytes(most)
        )
    };
    let mut reader = BufReader::new(GzDecoder::new(packed));

    let mut line = Vec::new();
    let most_header = most.min(MAX_HEADER_BYTES);
    let read = reader
        .by_ref()
        .take(most_header)
        .read_until(b'\n', &mut line);
    if read.map_err(|_| damaged())? as u64 == most_header {
        return Err(too_large(most_header));
    }
    let header: Header = serde_json::from_slice(&line).map_err(|error| match error.is_data() {
        true => msg!(
            "project-unreadable",
            what = what.clone(),
            cause = first_words(&error)
        ),
        false => damaged(),
    })?;
    let present = header.files.len();
    let listed = [header.files, header.earlier].concat();
    let lengths = listed.iter().map(|(_, length)| *length);
    if listed.len() > MAX_FILES {
        return Err(damaged());
    } else if lengths.fold(line.len() as u64, u64::saturating_add) > most {
        return Err(too_large(most));
    }
    let mut files = read_files(listed, reader).map_err(|_| damaged())?;
    Ok(Project {
        earlier: files.split_off(present),
        files,
        options: header.options.into_owned(),
        request: header.request.into_owned(),
        plan: header.plan.map(Cow::into_owned),
        withheld: header.withheld,
    })
}

/// Serde quotes the value that it refuses, which may be of any length.
fn first_words(error: &serde_json::Error) -> String {
    error.to_string().chars().take(100).collect()
}

fn read_files(listed: Listed, mut reader: impl Read) -> io::Result<Vec<InputFile>> {
    let mut files = Vec::new();
    for (name, length) in listed {
        let mut bytes = vec![0; length as usize];
        reader.read_exact(&mut bytes)?;
        let name = name.into_owned();
        files.push(InputFile { name, bytes });
    }
    // The checksum is only compared at the end of the stream.
    match reader.read(&mut [0])? {
        0 => Ok(files),
        _ => Err(io::ErrorKind::InvalidData.into()),
    }
}
