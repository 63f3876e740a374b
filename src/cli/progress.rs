//! `progress`: a plan against a newer snapshot, and a fresh plan for the rest.

use super::{
    ahead::Ahead,
    answer::{Answer, MOST_FILES, messages},
    args::ProgressArgs,
    bar::Bar,
    folder::Folder,
    lang,
    planning::deliver,
    read,
};
use crate::{
    failure::Failure,
    msg,
    output::{MANIFEST, Manifest},
    pipeline::{self, Loaded, Stage},
    progress::{self, Progress},
    request::Request,
};
use serde_json::json;

const MOST_FILES_TOLD: usize = 20;

pub fn progress(args: ProgressArgs, answer: &mut Answer) -> Result<(), Failure> {
    let path = match args.folder.is_file() {
        true => args.folder,
        false => args.folder.join(MANIFEST),
    };
    let inputs = [std::slice::from_ref(&path), &args.snapshot.files].concat();
    answer.inputs(&inputs[..1]);
    let manifest = Manifest::parse(&read::file(&path)?.bytes)?;
    let (loaded, _) = read::cluster(args.snapshot, answer)?;
    loaded.plannable.clone()?;
    let progress = progress::compare(&manifest, &loaded.cluster);
    standing(&progress, answer);
    let Some((path, rest)) = args.output_dir.as_ref().zip(progress.rest) else {
        answer.warnings(progress.warnings);
        return Ok(());
    };
    let folder = Folder::open(path, Stage::Allocate, &inputs)?;
    let loaded = Loaded {
        cluster: progress::settled(&manifest, &loaded.cluster).into(),
        ..loaded
    };
    let rest = Request {
        lang: lang(),
        auto: None,
        ..rest
    };
    let bar = Bar::start();
    let run = pipeline::run(&loaded, &rest, &mut |progress| bar.show(progress));
    let passed = answer.run(&run);
    answer.set("stats", progress.total);
    answer.set("rest", &run.stats);
    answer.warnings(progress.warnings);
    passed.and_then(|()| deliver(&run, &run.parts(), Ahead::default(), &folder, &bar, answer))
}

fn standing(progress: &Progress, answer: &mut Answer) {
    let files = progress
        .files
        .iter()
        .take(MOST_FILES)
        .map(|(path, standing)| {
            let mut object = json!(standing);
            object["file"] = path.as_str().into();
            object
        });
    answer.set("files", files.collect::<Vec<_>>());
    answer.set("stats", progress.total);
    answer.set("finished", progress.total.is_finished());
    answer.set("drifts", messages(&progress.drifts));
    let open = progress.files.iter().filter(|(_, own)| !own.is_finished());
    for (path, standing) in open.take(MOST_FILES_TOLD) {
        answer.say(&msg!(
            "check-in-file",
            file = path,
            fault = standing.summary()
        ));
    }
    progress.drifts.iter().for_each(|drift| answer.say(drift));
    answer.say(&msg!("cli-in-all", standing = progress.total.summary()));
}
