//! The output folder. An earlier plan is never lost, an input is never touched, and a plan is
//! never there in part.
//!
//! New files are written to `.reseat-new`. Then the earlier ones go through `.reseat-old` to
//! `previous/N`, `.reseat-new` becomes `.reseat-ready`, and its files move in. Whatever a kill
//! leaves of those folders, [`Folder::recover`] undoes or finishes. What makes a plan runnable leaves
//! first and arrives last, so `json/` is never there without `rollback/`.
//!
//! Nothing is flushed, which would add a third to the time of a small plan. A power cut can't harm
//! the earlier files, which are only renamed, and `run.sh` refuses new ones that it has cut short.

use super::ahead::Ahead;
use crate::{
    failure::{Failure, Reason},
    msg,
    output::{MANIFEST, Workbook},
    pipeline::{DEFINITIONS, Part, REPORT, Run, Stage},
};
use std::{
    cmp::Reverse,
    ffi::OsString,
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{self, Path, PathBuf},
};

const NEW: &str = ".reseat-new";
const OLD: &str = ".reseat-old";
const READY: &str = ".reseat-ready";
const LOCK: &str = ".reseat-lock";
const PREVIOUS: &str = "previous";
/// `run.sh` keeps this file from its first change until it has finished.
const RUNNING: &str = ".running";

/// What each stage writes, or makes stale. Files leave in this order, and arrive in the reverse.
const OWNED: [(Stage, &str); 13] = [
    (Stage::Emit, "run.sh"),
    (Stage::Emit, MANIFEST),
    (Stage::Emit, "json"),
    (Stage::Emit, "rollback"),
    (Stage::Emit, "run"),
    (Stage::Emit, "RUNBOOK.md"),
    (Stage::Emit, ".state"),
    (Stage::Emit, REPORT),
    (Stage::Emit, DEFINITIONS),
    (Stage::Merge, Workbook::Merged.path()),
    (Stage::Allocate, Workbook::Topics.path()),
    (Stage::Allocate, Workbook::NewReplicas.path()),
    (Stage::Allocate, Workbook::Brokers.path()),
];

pub struct Folder<'a> {
    path: &'a Path,
    /// The first stage whose files are replaced.
    from: Stage,
}

pub struct Written {
    /// The new files and folders, directly in the output folder.
    pub entries: Vec<PathBuf>,
    pub previous: Option<PathBuf>,
}

impl<'a> Folder<'a> {
    /// Refuses, before any work is done, a folder that can't take the files of `from` and later.
    pub fn open(path: &'a Path, from: Stage, inputs: &[PathBuf]) -> Result<Self, Failure> {
        let folder = Self { path, from };
        for name in folder.owned() {
            protect_inputs(&path.join(name), inputs)?;
        }
        folder.require_idle()?;
        Ok(folder)
    }

    /// Fails if a further output would replace a file of this plan or of an earlier one.
    pub fn protect_from(&self, other: &Path) -> Result<(), Failure> {
        let places = |path: &Path| identities(path).into_iter().chain(path::absolute(path));
        let plans = self.owned().chain([PREVIOUS]);
        let mut plans = plans.flat_map(|name| places(&self.path.join(name)));
        match plans.any(|plan| places(other).any(|own| own.starts_with(&plan))) {
            true => Err(Failure::bad_param(msg!(
                "cli-replaces-plan",
                file = other.display().to_string()
            ))),
            false => Ok(()),
        }
    }

    fn owned(&self) -> impl Iterator<Item = &'static str> {
        OWNED
            .into_iter()
            .filter(|(stage, _)| *stage >= self.from)
            .map(|(_, name)| name)
    }

    fn require_idle(&self) -> Result<(), Failure> {
        if !self.path.join(RUNNING).exists() {
            return Ok(());
        }
        let folder = self.path.display().to_string();
        Err(Failure::new(
            Reason::Unsafe,
            msg!("cli-unfinished-run", folder = folder),
        ))
    }

    pub fn write(&self, run: &Run, parts: &[Part], ahead: Ahead) -> Result<Written, Failure> {
        let is_new = !self.path.exists();
        let lock = self.lock()?;
        let written = self.replace(run, parts, ahead);
        let recovered = self.recover();
        let _ = fs::remove_file(self.path.join(LOCK));
        drop(lock);
        if written.is_err() && is_new {
            let _ = fs::remove_dir(self.path);
        }
        written.and_then(|written| {
            recovered
                .map(|()| written)
                .map_err(|e| unwritable(self.path, &e))
        })
    }

    fn lock(&self) -> Result<File, Failure> {
        let created =
            fs::create_dir_all(self.path).and_then(|()| File::create(self.path.join(LOCK)));
        let lock = created.map_err(|error| unwritable(self.path, &error))?;
        match lock.try_lock() {
            Ok(()) => Ok(lock),
            Err(TryLockError::Error(error)) => Err(unwritable(self.path, &error)),
            Err(TryLockError::WouldBlock) => {
                let folder = self.path.display().to_string();
                Err(Failure::new(
                    Reason::OutputFailed,
                    msg!("cli-folder-busy", folder = folder),
                ))
            }
        }
    }

    /// Leaves the new files in `.reseat-ready`.
    fn replace(&self, run: &Run, parts: &[Part], ahead: Ahead) -> Result<Written, Failure> {
        let fault = |error| unwritable(self.path, &error);
        let new = self.path.join(NEW);
        self.recover().map_err(fault)?;
        fs::create_dir(&new).map_err(fault)?;
        let write = |name: &str, bytes: &[u8]| create(&new.join(name), bytes).map(drop);
        ahead.write(run, parts, write).map_err(fault)?;
        let entries = names_in(&new).map_err(fault)?;
        self.require_idle()?;
        let previous = self.set_aside().map_err(fault)?;
        fs::rename(&new, self.path.join(READY)).map_err(fault)?;
        Ok(Written {
            entries: entries.iter().map(|name| self.path.join(name)).collect(),
            previous,
        })
    }

    fn set_aside(&self) -> io::Result<Option<PathBuf>> {
        let exists = |name: &&str| self.path.join(name).symlink_metadata().is_ok();
        let present: Vec<_> = self.owned().filter(exists).collect();
        if present.is_empty() {
            return Ok(None);
        }
        let (old, previous) = (self.path.join(OLD), self.path.join(PREVIOUS));
        fs::create_dir_all(&previous)?;
        let names = names_in(&previous)?;
        let numbers = names
            .iter()
            .filter_map(|name| name.to_str()?.parse::<u32>().ok());
        let target = previous.join((u64::from(numbers.max().unwrap_or(0)) + 1).to_string());
        fs::create_dir(&old)?;
        for name in present {
            fs::rename(self.path.join(name), old.join(name))?;
        }
        fs::rename(old, &target)?;
        Ok(Some(target))
    }

    /// Brings back a plan that was only partly set aside, or brings in one that is ready.
    fn recover(&self) -> io::Result<()> {
        for held in [OLD, READY].map(|name| self.path.join(name)) {
            if held.exists() {
                let mut names = names_in(&held)?;
                names.sort_by_key(|name| Reverse(OWNED.iter().position(|(_, own)| name == own)));
                for name in names {
                    fs::rename(held.join(&name), self.path.join(&name))?;
                }
                fs::remove_dir(held)?;
            }
        }
        match self.path.join(NEW) {
            new if new.exists() => fs::remove_dir_all(new),
            _ => Ok(()),
        }
    }
}

fn names_in(folder: &Path) -> io::Result<Vec<OsString>> {
    let names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name()));
    let mut names = names.collect::<io::Result<Vec<_>>>()?;
    names.sort();
    Ok(names)
}

/// Writes a file that does not exist yet, and the folders above it.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(
        &mut options,
        crate::output::file_mode(&path.to_string_lossy()),
    );
    let mut file = options.write(true).create_new(true).open(path)?;
    file.write_all(bytes)?;
    Ok(file)
}

pub fn unwritable(path: &Path, error: &io::Error) -> Failure {
    let (path, cause) = (path.display().to_string(), error.to_string());
    Failure::new(
        Reason::OutputFailed,
        msg!("cli-unwritable", path = path, cause = cause),
    )
}

/// Fails if `output` is or holds an input, by its own name or through a link on either side.
pub fn protect_inputs(output: &Path, inputs: &[PathBuf]) -> Result<(), Failure> {
    if output.symlink_metadata().is_err() {
        return Ok(());
    }
    let outputs = identities(output);
    let is_hit = |input: &&PathBuf| {
        identities(input)
            .iter()
            .any(|own| outputs.iter().any(|out| own.starts_with(out)))
    };
    inputs.iter().find(is_hit).map_or(Ok(()), |input| {
        let (input, output) = (input.display().to_string(), output.display().to_string());
        let message = msg!("cli-overwrites-input", input = input, output = output);
        Err(Failure::new(Reason::OutputOverwritesInput, message))
    })
}

/// Where the entry is, and where it leads if it is a link.
fn identities(path: &Path) -> Vec<PathBuf> {
    let entry = || {
        let absolute = path::absolute(path).ok()?;
        Some(
            absolute
                .parent()?
                .canonicalize()
                .ok()?
                .join(absolute.file_name()?),
        )
    };
    entry()
        .into_iter()
        .chain(path.canonicalize().ok())
        .collect()
}
