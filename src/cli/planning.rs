//! `plan`, and its three stages on their own.

use super::{
    ahead::Ahead,
    answer::Answer,
    args::{AllocateArgs, EmitArgs, MergeArgs, PlanArgs},
    bar::Bar,
    folder::{Folder, protect_inputs},
    lang, read, save,
};
use crate::{
    failure::Failure,
    input::Options,
    msg,
    pipeline::{self, Part, Run, Stage},
    project::Project,
    request::Request,
};

pub fn plan(args: PlanArgs, answer: &mut Answer) -> Result<(), Failure> {
    let inputs = [
        &args.snapshot.files[..],
        &args.earlier,
        &args.change.assignments,
    ]
    .concat();
    let bar = Bar::start();
    let mut project = read::project(args.snapshot, answer)?;
    let folder = Folder::open(&args.output.output_dir, Stage::Allocate, &inputs)?;
    if let Some(path) = &args.save_project {
        protect_inputs(path, &inputs)?;
        folder.protect_from(path)?;
    }
    let mut request = project.request.clone();
    args.change.apply(&mut request)?;
    args.split.apply(&mut request)?;
    for property in &args.prop_override {
        request.overrides.set(property)?;
    }
    let files = std::mem::take(&mut project.files);
    let kept_files = args.save_project.as_ref().map(|_| files.clone());
    let mut loaded = pipeline::load(files, &project.options)?;
    if loaded.definitions.is_empty() && !args.prop_override.is_empty() {
        return Err(Failure::bad_param(msg!("pipeline-overrides-nothing")));
    }
    if !args.earlier.is_empty() {
        (project.earlier, project.plan) = (read::files(&args.earlier)?, None);
    }
    if request.auto.is_some() {
        loaded.earlier = pipeline::load_earlier(&project.earlier, &project.options)?;
    }
    let progress = &mut |progress| bar.show(progress);
    let saved = (request == project.request).then(|| project.restore(&loaded, progress));
    let request = loaded.define(request);
    let mut ahead = Ahead::default();
    let run = saved.flatten().unwrap_or_else(|| match args.no_workbooks {
        true => pipeline::run(&loaded, &request, progress),
        false => ahead.run(&loaded, &request, progress),
    });
    answer.run(&run)?;
    let mut parts = run.parts();
    parts.retain(|part| !(args.no_workbooks && matches!(part, Part::Workbook(_))));
    if args.export_kdef && !parts.contains(&Part::Definitions) {
        parts.push(Part::Definitions);
    }
    // Cron runs `--auto` again and again, and must not push the last real plan aside each time.
    if request.auto.is_some()
        && run
            .planned()
            .is_some_and(|own| own.schedule.batches.is_empty())
    {
        summarise(&run, answer);
        return Ok(());
    }
    deliver(&run, &parts, ahead, &folder, &bar, answer)?;
    if let Some((path, files)) = args.save_project.zip(kept_files) {
        let mut saved = Project::new(files, project.options, request, Some(&run));
        saved.earlier = project.earlier;
        save::replace(&path, &saved.to_file(), answer)?;
    }
    Ok(())
}

pub fn allocate(args: AllocateArgs, answer: &mut Answer) -> Result<(), Failure> {
    let tables = [args.topic, args.broker];
    answer.inputs(&tables);
    let inputs = [&tables[..], &args.change.assignments].concat();
    let folder = Folder::open(&args.output.output_dir, Stage::Allocate, &inputs)?;
    let bar = Bar::start();
    let mut request = blank_request(None);
    args.change.apply(&mut request)?;
    let loaded = pipeline::load(
        &read::files(&tables)?,
        &args.input.applied_to(Options::default()),
    )?;
    let run = pipeline::allocate(&loaded, &request, &mut |progress| bar.show(progress));
    answer.run(&run)?;
    deliver(
        &run,
        Part::of_stage(Stage::Allocate),
        Ahead::default(),
        &folder,
        &bar,
        answer,
    )
}

pub fn merge(args: MergeArgs, answer: &mut Answer) -> Result<(), Failure> {
    let inputs = [args.main, args.new];
    answer.inputs(&inputs);
    let folder = Folder::open(&args.output.output_dir, Stage::Merge, &inputs)?;
    let bar = Bar::start();
    let (files, request) = (read::files(&inputs)?, blank_request(args.replica_count));
    let run = pipeline::merge([&files[0], &files[1]], &request, &mut |progress| {
        bar.show(progress)
    });
    answer.run(&run)?;
    deliver(
        &run,
        Part::of_stage(Stage::Merge),
        Ahead::default(),
        &folder,
        &bar,
        answer,
    )
}

pub fn emit(args: EmitArgs, answer: &mut Answer) -> Result<(), Failure> {
    let inputs: Vec<_> = [args.input].into_iter().chain(args.broker).collect();
    answer.inputs(&inputs);
    let folder = Folder::open(&args.output.output_dir, Stage::Emit, &inputs)?;
    let bar = Bar::start();
    let mut request = blank_request(args.replica_count);
    request.relax_racks = args.relax_racks;
    args.ceiling.apply(&mut request);
    args.split.apply(&mut request)?;
    let (files, options) = (
        read::files(&inputs)?,
        args.options.applied_to(Options::default()),
    );
    let progress = &mut |progress| bar.show(progress);
    let run = pipeline::emit(&files[0], files.get(1), &options, &request, progress);
    answer.run(&run)?;
    deliver(
        &run,
        Part::of_stage(Stage::Emit),
        Ahead::default(),
        &folder,
        &bar,
        answer,
    )
}

fn blank_request(replica_count: Option<u16>) -> Request {
    Request {
        replica_count,
        lang: lang(),
        ..Request::default()
    }
}

pub fn deliver(
    run: &Run,
    parts: &[Part],
    ahead: Ahead,
    folder: &Folder,
    bar: &Bar,
    answer: &mut Answer,
) -> Result<(), Failure> {
    bar.writing();
    let written = folder.write(run, parts, ahead)?;
    answer.outputs(&written.entries);
    if parts.contains(&Part::Documents) {
        summarise(run, answer);
    }
    if let Some(previous) = written.previous.map(|path| path.display().to_string()) {
        answer.say(&msg!("cli-set-aside", folder = &previous));
        answer.set("previous", previous);
    }
    Ok(())
}

fn summarise(run: &Run, answer: &mut Answer) {
    if let Some((planned, fingerprint)) = run.planned().zip(run.fingerprint()) {
        answer.schedule(planned.schedule, fingerprint);
        answer.set("hypothetical", planned.is_hypothetical());
    }
}
