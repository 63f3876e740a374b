//! Reads the files that the arguments name.

use super::{answer::Answer, args::Snapshot, lang};
use crate::{
    failure::Failure,
    input::{InputFile, MAX_INPUT_BYTES},
    msg,
    pipeline::{self, Loaded},
    project::{self, Project},
    request::Request,
};
use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

/// A file goes by its own name, as in the page, unless another has the same.
pub fn files(paths: &[PathBuf]) -> Result<Vec<InputFile>, Failure> {
    let mut room = MAX_INPUT_BYTES as u64;
    let mut files = Vec::new();
    for path in paths {
        let namesake = |other: &PathBuf| other != path && other.file_name() == path.file_name();
        let own = path.file_name().filter(|_| !paths.iter().any(namesake));
        let bytes = bytes(path, room)?;
        room -= bytes.len() as u64;
        files.push(InputFile::new(
            own.unwrap_or(path.as_os_str()).to_string_lossy(),
            bytes,
        ));
    }
    Ok(files)
}

pub fn file(path: &Path) -> Result<InputFile, Failure> {
    Ok(files(&[path.to_owned()])?.remove(0))
}

fn bytes(path: &Path, room: u64) -> Result<Vec<u8>, Failure> {
    let name = path.display().to_string();
    let unreadable = |error: io::Error| {
        Failure::bad_input(msg!(
            "cli-unreadable",
            file = &name,
            cause = error.to_string()
        ))
    };
    let (source, length): (Box<dyn Read>, _) = if path == Path::new("-") {
        (Box::new(io::stdin()), 0)
    } else {
        let file = File::open(path).map_err(unreadable)?;
        let length = file.metadata().map_err(unreadable)?.len();
        (Box::new(file), length)
    };
    let mut bytes = Vec::new();
    if length <= room {
        bytes.reserve_exact(length as usize);
        source
            .take(room + 1)
            .read_to_end(&mut bytes)
            .map_err(unreadable)?;
    }
    if length.max(bytes.len() as u64) > room {
        let most = crate::message::Field::Bytes(MAX_INPUT_BYTES as u64);
        return Err(Failure::bad_input(msg!(
            "cli-too-large",
            file = name,
            most = most
        )));
    }
    Ok(bytes)
}

/// The snapshot as a project: a project file with any further files added, or a new one.
pub fn project(snapshot: Snapshot, answer: &mut Answer) -> Result<Project, Failure> {
    answer.inputs(&snapshot.files);
    let all = files(&snapshot.files)?.into_iter();
    let (saved, plain): (Vec<_>, Vec<_>) = all.partition(|file| project::is_project(&file.bytes));
    let mut project = match &saved[..] {
        [] => Project::new(Vec::new(), Default::default(), Request::default(), None),
        [only] => Project::from_file(&only.bytes)?,
        _ => return Err(Failure::bad_param(msg!("cli-two-projects"))),
    };
    let options = snapshot.input.applied_to(project.options.clone());
    if !plain.is_empty() || options != project.options {
        project.plan = None;
    }
    project.files.extend(plain);
    project.options = options;
    project.request.lang = lang();
    Ok(project)
}

pub fn cluster(snapshot: Snapshot, answer: &mut Answer) -> Result<(Loaded, Request), Failure> {
    let project = project(snapshot, answer)?;
    let loaded = pipeline::load(project.files, &project.options)?;
    answer.evidence(loaded.evidence());
    Ok((loaded, project.request))
}
