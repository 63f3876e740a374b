//! `templates`, `export` and `collect`: single files that are not part of a plan.

use super::{
    answer::Answer,
    args::{CollectArgs, ExportArgs},
    folder::{create, protect_inputs, unwritable},
    lang, read,
};
use crate::{
    failure::{Failure, Reason},
    input::{collect_commands, collect_script},
    msg,
    output::{self, OutputFile},
    pipeline::DEFINITIONS,
    request::export_definitions,
};
use serde_json::json;
use std::{fs, io, path::Path};

pub fn templates(folder: &Path, answer: &mut Answer) -> Result<(), Failure> {
    add(folder, &output::templates(), answer)
}

pub fn export(args: ExportArgs, answer: &mut Answer) -> Result<(), Failure> {
    let inputs = args.snapshot.files.clone();
    let (loaded, _) = read::cluster(args.snapshot, answer)?;
    loaded.plannable.clone()?;
    let files = match args.kdef {
        true => vec![file(
            DEFINITIONS,
            export_definitions(&loaded.cluster, &loaded.definitions),
        )],
        false => {
            answer.warnings(output::export_warnings(&loaded.cluster));
            output::export_tables(&loaded.cluster)
        }
    };
    let folder = &args.output.output_dir;
    files
        .iter()
        .try_for_each(|file| protect_inputs(&folder.join(&file.path), &inputs))?;
    add(folder, &files, answer)
}

pub fn collect(args: CollectArgs, answer: &mut Answer) -> Result<(), Failure> {
    let bootstrap = args.bootstrap_server.unwrap_or_default();
    add(
        &args.folder,
        &[file("collect.sh", collect_script(&bootstrap))],
        answer,
    )?;
    answer.say(&msg!("cli-collect-how"));
    let mut commands = Vec::new();
    for command in collect_commands(&bootstrap) {
        commands.push(json!({"command": command.line, "purpose": command.purpose.text(lang())}));
        answer.say(&msg!(
            "cli-collect-command",
            command = command.line,
            purpose = command.purpose
        ));
    }
    answer.set("commands", commands);
    Ok(())
}

fn file(path: &str, text: String) -> OutputFile {
    OutputFile {
        path: path.to_owned(),
        bytes: text.into_bytes(),
    }
}

/// A file of the same name with other content may be somebody's work, so it stops them all.
fn add(folder: &Path, files: &[OutputFile], answer: &mut Answer) -> Result<(), Failure> {
    for file in files {
        let path = folder.join(&file.path);
        if path.exists() && fs::read(&path).ok().as_ref() != Some(&file.bytes) {
            let message = msg!("cli-exists", file = path.display().to_string());
            return Err(Failure::new(Reason::OutputFailed, message));
        }
    }
    files
        .iter()
        .try_for_each(|file| replace(&folder.join(&file.path), &file.bytes, answer))
}

/// Puts the whole file in place, or nothing. It may replace a saved project, so it reaches the disk
/// before it takes that name.
pub fn replace(path: &Path, bytes: &[u8], answer: &mut Answer) -> Result<(), Failure> {
    let write = || {
        let path = std::path::absolute(path)?;
        let (folder, name) = path
            .parent()
            .zip(path.file_name())
            .ok_or(io::ErrorKind::IsADirectory)?;
        fs::create_dir_all(folder)?;
        let scratch = tempfile::tempdir_in(folder)?;
        create(&scratch.path().join(name), bytes)?.sync_all()?;
        fs::rename(scratch.path().join(name), &path)
    };
    write().map_err(|error| unwritable(path, &error))?;
    answer.outputs(&[path.to_owned()]);
    Ok(())
}
