//! The worker's state: the cluster, the last run, and the table's order.

use super::{
    Download, Job, Outlook, Overview, Reply, Summary,
    table::{Listing, Query, Window},
};
use crate::{
    audit,
    failure::Failure,
    health,
    input::{self, InputFile, Options},
    msg,
    output::{self, Layout, MANIFEST, Manifest, OutputFile, Zip, review::Span},
    pipeline::{self, DEFINITIONS, Loaded, Part, Progress, REPORT, Run},
    progress,
    project::{self, Project},
    request::{self, Request},
    sample::Sample,
    units::Percent,
};
use std::{borrow::Cow, mem, ops::Range, sync::Arc};

const PROJECT: &str = "plan.reseat";

type Answer = (Reply, Vec<InputFile>);
type Watch<'a> = &'a mut dyn FnMut(Progress);

#[derive(Default)]
pub struct Session(Option<Bench>);

/// A cluster, and what has been made of it.
struct Bench {
    loaded: Loaded,
    options: Options,
    /// The opened project, without its files. Its request gives its plan, not a new one.
    saved: Option<Project>,
    /// The last request and its run, if it asks for anything.
    last: Option<(Request, Option<Run>)>,
    /// For the last request.
    listing: Option<Listing>,
}

impl Session {
    /// Does a job on the files that came with it, and gives the reply with its own.
    pub fn answer(&mut self, job: Job, files: Vec<InputFile>, watch: Watch) -> Answer {
        let answer = match (job, &mut self.0) {
            (Job::Example, _) => Ok(opened(example())),
            (Job::Open(Some(link)), _) => Project::from_link(&link).map(opened),
            (Job::Open(None), _) => Project::from_file(&files[0].bytes).map(opened),
            (Job::Download(_, Download::Templates), _) => {
                Ok(zipped("reseat-templates.zip", &output::templates()))
            }
            (Job::Load(options), _) => Ok((Reply::Loaded(self.load(files, options)), Vec::new())),
            (job, Some(bench)) => bench.answer(job, files, watch),
            (_, None) => Ok((Reply::NoCluster, Vec::new())),
        };
        answer.unwrap_or_else(|failure| (Reply::Refused(failure), Vec::new()))
    }

    fn load(&mut self, mut files: Vec<InputFile>, options: Options) -> Result<Summary, Failure> {
        self.0 = None;
        let mut saved = match &files[..] {
            [] => return Ok(Summary::default()),
            [only] if project::is_project(&only.bytes) => Some(Project::from_file(&only.bytes)?),
            _ => None,
        };
        if let Some(project) = &mut saved {
            files = mem::take(&mut project.files);
        }
        let loaded = pipeline::load(&files, &options)?;
        let summary = Summary {
            sources: loaded.sources.clone(),
            warnings: loaded.warnings.clone(),
            unchecked: loaded.unchecked.clone(),
            questions: loaded.questions.clone(),
            definitions: loaded.definitions.len(),
            export_warnings: output::export_warnings(&loaded.cluster),
        };
        self.0 = Some(Bench {
            loaded,
            options,
            saved,
            last: None,
            listing: None,
        });
        Ok(summary)
    }
}

impl Bench {
    fn answer(&mut self, job: Job, files: Vec<InputFile>, watch: Watch) -> Result<Answer, Failure> {
        let reply = match job {
            Job::Inspect(request) => Reply::Inspected(Box::new(self.overview(&request))),
            Job::Plan(request) => {
                // The page shows the stages, so they run even for the last request.
                self.last = None;
                Reply::Planned(self.run(request, watch).map(|run| Box::new(run.review())))
            }
            Job::Rows(request, query, range) => Reply::Rows(self.rows(request, query, range)),
            Job::Link(request, share) => Reply::Link(self.project(request, files).to_link(share)),
            Job::Download(request, what) => return self.download(request, what, files),
            Job::Audit(request) => {
                Reply::Audited(audit::audit(&self.loaded, &request, &files).map(Box::new))
            }
            Job::Progress(request) => {
                Reply::Compared(self.follow(request, files).map(|(progress, rest)| {
                    let rest = rest.map(|run| run.review());
                    Box::new(Outlook { progress, rest })
                }))
            }
            Job::Open(_) | Job::Example | Job::Load(_) => unreachable!("these need no cluster"),
        };
        Ok((reply, Vec::new()))
    }

    /// Edits that don't suit the cluster are left out here. The plan says what is wrong with them.
    fn overview(&self, request: &Request) -> Overview {
        let edits = Request {
            broker_edits: request.broker_edits.clone(),
            ..Request::default()
        };
        let cluster = &*self.loaded.cluster;
        let cluster = request::amend(cluster, &edits).unwrap_or(Cow::Borrowed(cluster));
        let mut findings = health::inspect(&cluster, request.disk_threshold);
        findings
            .iter_mut()
            .for_each(|finding| finding.partitions.clear());
        let factors = cluster.partitions.iter().map(|own| own.replicas.len());
        Overview {
            layout: Layout::of(&cluster, request.disk_threshold),
            replicas: cluster.replica_count(),
            factors: Span::of(factors).unwrap_or_default(),
            findings,
        }
    }

    /// The run for a request. Language changes only its words, so that alone plans nothing again.
    fn run(&mut self, request: Request, watch: Watch) -> Option<&Run> {
        let lang = request.lang;
        let is_same = |other: &Request| {
            request
                == Request {
                    lang,
                    ..other.clone()
                }
        };
        if !self.last.as_ref().is_some_and(|(last, _)| is_same(last)) {
            (self.last, self.listing) = (None, None);
            let saved = self.saved.as_ref().filter(|saved| is_same(&saved.request));
            let restored = saved.and_then(|saved| saved.restore(&self.loaded, watch));
            let run = restored.or_else(|| self.plan(request.clone(), watch));
            self.last = Some((request, run));
        }
        let run = self.last.as_mut()?.1.as_mut()?;
        run.request.lang = lang;
        Some(run)
    }

    /// The command takes a request for nothing as a raise to 2. The page waits for a choice.
    fn plan(&self, mut request: Request, watch: Watch) -> Option<Run> {
        if !self.loaded.definitions.is_empty() {
            request.definitions = self.loaded.definitions.clone();
        }
        request
            .asks_for_change()
            .then(|| pipeline::run(&self.loaded, &request, watch))
    }

    fn rows(&mut self, request: Option<Request>, query: Query, range: Range<usize>) -> Window {
        let planned = request.is_some_and(|own| self.run(own, &mut |_| {}).is_some());
        let run = self
            .last
            .as_ref()
            .and_then(|(_, run)| run.as_ref().filter(|_| planned));
        let cluster = run.map_or(&self.loaded.cluster, |run| &run.cluster);
        let plan = run.and_then(Run::planned);
        let kept = self
            .listing
            .take()
            .filter(|own| own.is_for(&query, plan.is_some()));
        let listing = kept.unwrap_or_else(|| Listing::new(cluster, plan, query));
        self.listing.insert(listing).window(cluster, range)
    }

    fn project(&mut self, request: Request, files: Vec<InputFile>) -> Project {
        let options = self.options.clone();
        Project::new(
            files,
            options,
            request.clone(),
            self.run(request, &mut |_| {}),
        )
    }

    fn download(
        &mut self,
        request: Request,
        what: Download,
        files: Vec<InputFile>,
    ) -> Result<Answer, Failure> {
        let file = match what {
            Download::Templates => unreachable!("they need no cluster"),
            Download::Workbooks => {
                return Ok(zipped(
                    "reseat-cluster.zip",
                    &output::export_tables(&self.loaded.cluster),
                ));
            }
            Download::Project => Some((PROJECT, self.project(request, files).to_file())),
            Download::Rest => {
                let (_, rest) = self.follow(request, files)?;
                Some("reseat-rest.zip").zip(rest.and_then(|run| run.zip()))
            }
            Download::Zip => {
                Some("reseat-plan.zip").zip(self.run(request, &mut |_| {}).and_then(Run::zip))
            }
            Download::Report => self
                .run(request, &mut |_| {})
                .map(|run| (REPORT, run.report().into())),
            Download::Definitions => {
                Some(DEFINITIONS).zip(self.run(request, &mut |_| {}).and_then(definitions))
            }
        };
        let (name, bytes) = file.ok_or_else(|| Failure::bad_param(msg!("web-no-plan")))?;
        Ok((Reply::File, vec![InputFile::new(name, bytes)]))
    }

    /// Compares a newer snapshot with the `plan.json` beside it, or else with the request's plan.
    fn follow(
        &mut self,
        request: Request,
        files: Vec<InputFile>,
    ) -> Result<(progress::Progress, Option<Run>), Failure> {
        let (manifests, snapshot): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|file| file.name == MANIFEST);
        let lang = request.lang;
        let manifest = match manifests.first() {
            Some(file) => Manifest::parse(&file.bytes)?,
            None => (self.run(request, &mut |_| {}).and_then(Run::manifest))
                .ok_or_else(|| Failure::bad_param(msg!("web-progress-needs-plan")))?,
        };
        let mut newer = pipeline::load(&snapshot, &self.options)?;
        newer.plannable.clone()?;
        let progress = progress::compare(&manifest, &newer.cluster);
        let rest = progress.rest.clone().map(|rest| {
            newer.cluster = Arc::new(progress::settled(&manifest, &newer.cluster));
            pipeline::run(
                &newer,
                &Request {
                    lang,
                    auto: None,
                    ..rest
                },
                &mut |_| {},
            )
        });
        Ok((progress, rest))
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

fn opened(project: Project) -> Answer {
    let whole = project
        .plan
        .is_some()
        .then(|| InputFile::new(PROJECT, project.to_file()));
    let reply = Reply::Opened {
        notice: project.notice(),
        options: project.options,
        request: Box::new(project.request),
        has_plan: whole.is_some(),
    };
    (reply, project.files.into_iter().chain(whole).collect())
}

fn zipped(name: &str, files: &[OutputFile]) -> Answer {
    let mut zip = Zip::default();
    let added = files
        .iter()
        .try_for_each(|file| zip.add(&file.path, &file.bytes));
    let bytes = added
        .and_then(|()| zip.finish())
        .expect("distinct names, written to memory");
    (Reply::File, vec![InputFile::new(name, bytes)])
}

fn definitions(run: &Run) -> Option<Vec<u8>> {
    let mut yaml = None;
    let mut keep = |_: &str, bytes: &[u8]| {
        yaml = Some(bytes.to_vec());
        Ok(())
    };
    run.write(Part::Definitions, &mut keep).ok().and(yaml)
}
