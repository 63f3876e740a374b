//! The worker's entry, and the jobs that need no cluster.

use super::{
    Download, Job, Reply, Summary,
    bench::{Answer, Bench, PROJECT, Watch, zipped},
};
use crate::{
    failure::Failure,
    input::{self, Entry, InputFile, Options},
    output,
    project::{self, Project},
    request::Request,
    sample::Sample,
    units::Percent,
};

#[derive(Default)]
pub struct Session(Option<Bench>);

impl Session {
    /// Does a job on the files that came with it, and gives the reply with its own.
    pub fn answer(&mut self, job: Job, mut files: Vec<InputFile>, watch: Watch) -> Answer {
        let answer = match (job, &mut self.0) {
            (Job::Example, _) => Ok(opened(example(), None)),
            (Job::Open(Some(link)), _) => Project::from_link(&link).map(|own| opened(own, None)),
            (Job::Open(None), _) => {
                Project::from_file(&files[0].bytes).map(|own| opened(own, files.pop()))
            }
            (Job::Place, _) => placed(&files),
            (Job::Download(_, Download::Templates), _) => {
                Ok(zipped("reseat-templates.zip", &output::templates()))
            }
            (Job::Load { options, earlier }, _) => {
                let summary = self.load(files, options, earlier);
                Ok((Reply::Loaded(summary), Vec::new()))
            }
            (job, Some(bench)) => bench.answer(job, files, watch),
            (_, None) => Ok((Reply::NoCluster, Vec::new())),
        };
        answer.unwrap_or_else(|failure| (Reply::Refused(failure), Vec::new()))
    }

    fn load(
        &mut self,
        mut files: Vec<InputFile>,
        options: Options,
        earlier: usize,
    ) -> Result<Summary, Failure> {
        self.0 = None;
        let earlier = files.split_off(files.len() - earlier);
        let project = match &files[..] {
            [] => return Ok(Summary::default()),
            [only] if project::is_project(&only.bytes) => Project::from_file(&only.bytes)?,
            _ => {
                let mut project = Project::new(files, options, Request::default(), None);
                project.earlier = earlier;
                project
            }
        };
        Ok(self.0.insert(Bench::new(project)?).summary())
    }
}

/// Six brokers that are filling up, and three new ones.
fn example() -> Project {
    let sample = Sample {
        partitions: 600,
        brokers: 9,
        empty_brokers: 3,
        fill: Percent::whole(56),
        ..Sample::default()
    };
    let files = input::print::files(&sample.cluster());
    Project::new(files, Options::default(), Request::default(), None)
}

/// `file` is the one that the project came from, if any.
fn opened(project: Project, file: Option<InputFile>) -> Answer {
    let whole = || file.unwrap_or_else(|| InputFile::new(PROJECT, project.to_file()));
    let whole = project.plan.is_some().then(whole);
    let reply = Reply::Opened {
        notice: project.notice(),
        options: project.options,
        earlier: project.earlier.len(),
        request: Box::new(project.request),
        has_plan: whole.is_some(),
    };
    let files = project.files.into_iter().chain(project.earlier);
    (reply, files.chain(whole).collect())
}

fn placed(files: &[InputFile]) -> Result<Answer, Failure> {
    let mut assignments = Vec::new();
    for file in files {
        let entries = input::read_reassignment(file)?;
        assignments.extend(entries.iter().map(Entry::assignment));
    }
    Ok((Reply::Placed(assignments), Vec::new()))
}
