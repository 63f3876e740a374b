//! The worker's state: the cluster, the last run, and the table's order.

use super::{
    Download, Job, Outlook, Overview, Reply, Summary,
    table::{Listing, Query, Window},
};
use crate::{
    audit,
    failure::Failure,
    health,
    input::InputFile,
    message::{Lang, Message},
    msg,
    output::{self, Layout, MANIFEST, Manifest, OutputFile, Zip, review::Span},
    pipeline::{self, DEFINITIONS, Loaded, Part, Progress, REPORT, Run},
    progress,
    project::{Project, Share},
    request::{self, Request},
};
use std::{borrow::Cow, mem, ops::Range, sync::Arc};

pub const PROJECT: &str = "plan.reseat";

pub type Answer = (Reply, Vec<InputFile>);
pub type Watch<'a> = &'a mut dyn FnMut(Progress);

/// A cluster, and what has been made of it.
pub struct Bench {
    loaded: Loaded,
    /// What was loaded, without its files. With a saved plan, its request gives that plan.
    source: Project,
    earlier_files: usize,
    /// An earlier snapshot that can't be read stops only a request with `auto`.
    earlier_failure: Option<Failure>,
    /// The [`choices`] of the last request, and its run if it asks for anything.
    last: Option<(Request, Option<Run>)>,
    /// For the last request.
    listing: Option<Listing>,
}

/// What decides the plan for given files. They hold the definitions, and language changes only words.
fn choices(request: Request) -> Request {
    Request {
        definitions: Vec::new(),
        lang: Lang::default(),
        ..request
    }
}

impl Bench {
    pub fn new(mut source: Project) -> Result<Self, Failure> {
        let mut loaded = pipeline::load(mem::take(&mut source.files), &source.options)?;
        let earlier_files = source.earlier.len();
        let earlier = pipeline::load_earlier(&mem::take(&mut source.earlier), &source.options);
        loaded.earlier = earlier.clone().unwrap_or_default();
        Ok(Self {
            loaded,
            source,
            earlier_files,
            earlier_failure: earlier.err(),
            last: None,
            listing: None,
        })
    }

    pub fn summary(&self) -> Summary {
        let loaded = &self.loaded;
        Summary {
            sources: loaded.sources.clone(),
            warnings: loaded.warnings.clone(),
            unchecked: loaded.unchecked.clone(),
            questions: loaded.questions.clone(),
            definitions: loaded.definitions.len(),
            earlier: self.age_of_earlier(),
            export_warnings: output::export_warnings(&loaded.cluster),
        }
    }

    fn age_of_earlier(&self) -> Option<Result<u64, Message>> {
        if let Some(failure) = &self.earlier_failure {
            return Some(Err(failure.message.clone()));
        }
        let then = self.loaded.earlier.as_ref()?.taken_at;
        Some(match then.zip(self.loaded.cluster.taken_at) {
            Some((then, now)) if then < now => Ok(now - then),
            Some(_) => Err(msg!("web-earlier-not-older")),
            None => Err(msg!("web-earlier-no-time")),
        })
    }

    pub fn answer(
        &mut self,
        job: Job,
        files: Vec<InputFile>,
        watch: Watch,
    ) -> Result<Answer, Failure> {
        let reply = match job {
            Job::Inspect(request) => Reply::Inspected(Box::new(self.overview(&request))),
            Job::Plan(request) => {
                // The page shows the stages, so they run even for the last request.
                self.last = None;
                Reply::Planned(self.run(request, watch).map(|run| Box::new(run.review())))
            }
            Job::Rows(request, query, range) => Reply::Rows(self.rows(request, query, range)),
            Job::Link(request, share) => {
                let project = match share {
                    Share::Settings => {
                        let request = self.loaded.define(request);
                        Project::new(Vec::new(), Default::default(), request, None)
                    }
                    Share::Everything => self.project(request, files),
                };
                Reply::Link(project.to_link(share))
            }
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
            Job::Open(_) | Job::Example | Job::Place | Job::Load { .. } => {
                unreachable!("these need no cluster")
            }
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

    /// The run for a request, which is kept until another is asked for.
    fn run(&mut self, request: Request, watch: Watch) -> Option<&Run> {
        let lang = request.lang;
        let chosen = choices(request);
        if self.last.as_ref().is_none_or(|(last, _)| *last != chosen) {
            (self.last, self.listing) = (None, None);
            self.source.request.lang = lang;
            let is_saved = chosen == choices(self.source.request.clone());
            let restored = is_saved.then(|| self.source.restore(&self.loaded, watch));
            let run = (restored.flatten()).or_else(|| self.plan(chosen.clone(), watch));
            self.last = Some((chosen, run));
        }
        let run = self.last.as_mut()?.1.as_mut()?;
        run.request.lang = lang;
        Some(run)
    }

    /// The command takes a request for nothing as a raise to 2. The page waits for a choice.
    fn plan(&self, request: Request, watch: Watch) -> Option<Run> {
        let request = self.loaded.define(request);
        match request.auto.and(self.earlier_failure.clone()) {
            Some(failure) => Some(Run::failed(&self.loaded, &request, failure)),
            None => {
                (request.asks_for_change()).then(|| pipeline::run(&self.loaded, &request, watch))
            }
        }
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

    fn project(&mut self, request: Request, mut files: Vec<InputFile>) -> Project {
        let earlier = files.split_off(files.len() - self.earlier_files);
        let (options, request) = (self.source.options.clone(), self.loaded.define(request));
        let run = self.run(request.clone(), &mut |_| {});
        let mut project = Project::new(files, options, request, run);
        project.earlier = earlier;
        project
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
        let (manifests, snapshot): (Vec<_>, Vec<_>) = files.into_iter().partition(is_manifest);
        let lang = request.lang;
        let manifest = match manifests.first() {
            Some(file) => Manifest::parse(&file.bytes)?,
            None => (self.run(request, &mut |_| {}).and_then(Run::manifest))
                .ok_or_else(|| Failure::bad_param(msg!("web-progress-needs-plan")))?,
        };
        let mut newer = pipeline::load(&snapshot, &self.source.options)?;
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

/// A `plan.json` may be pasted, or renamed by a download.
fn is_manifest(file: &InputFile) -> bool {
    let head = &file.bytes[..file.bytes.len().min(200)];
    file.name == MANIFEST || memchr::memmem::find(head, b"\"fingerprint\":").is_some()
}

pub fn zipped(name: &str, files: &[OutputFile]) -> Answer {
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
