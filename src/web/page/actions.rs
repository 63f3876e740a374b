//! All that the views can do, and what becomes of the worker's replies.

use crate::{
    browser, client, copies,
    state::{App, Inputs, Notice, Purpose, Step, Tab},
};
use leptos::{prelude::*, task::spawn_local};
use reseat::{
    input::MAX_INPUT_BYTES,
    message::{Field, Message},
    msg,
    pipeline::Progress,
    project,
    request::Request,
    web::{Download, History, Job, Kind, Reply},
};
use std::slice;
use web_sys::{DragEvent, File};

/// Enough of a file to tell a project from an input.
const HEAD_BYTES: i32 = 1024;

/// Checks that the files can be read, and gives the first project among them.
async fn find_project(picked: &[File]) -> Result<Option<&File>, Message> {
    if picked.iter().map(|file| file.size()).sum::<f64>() > MAX_INPUT_BYTES as f64 {
        let most = Field::Bytes(MAX_INPUT_BYTES as u64);
        return Err(msg!("web-too-large", most = most));
    }
    for file in picked {
        let head = file.slice_with_i32_and_i32(0, HEAD_BYTES).expect("a slice");
        match browser::bytes(&head).await {
            Ok(head) if project::is_project(&head) => return Ok(Some(file)),
            Ok(_) => {}
            Err(_) => return Err(msg!("web-unreadable", file = file.name())),
        }
    }
    Ok(None)
}

impl App {
    pub fn go_to(&self, step: Step) {
        self.step.set(step);
        window().scroll_to_with_x_and_y(0.0, 0.0);
        browser::focus("title");
    }

    fn inform(&self, notes: Vec<Message>) {
        if !notes.is_empty() {
            self.notice.set(Some(Notice::Info(notes)));
        }
    }

    fn complain(&self, problem: Message) {
        self.notice.set(Some(Notice::Problem(problem)));
    }

    /// Takes picked, dropped or pasted files. A project opens anywhere.
    pub fn add_files(&'static self, picked: Vec<File>, purpose: Purpose) {
        spawn_local(async move {
            match find_project(&picked).await {
                Ok(_) if picked.is_empty() => {}
                Ok(Some(project)) => self.open(Job::Open(None), slice::from_ref(project)),
                Ok(None) => self.route(picked, purpose),
                Err(problem) => self.complain(problem),
            }
        });
    }

    pub fn take_drop(&'static self, event: &DragEvent, purpose: Purpose) {
        let files = browser::files(event.data_transfer().and_then(|data| data.files()));
        if !files.is_empty() {
            event.prevent_default();
            event.stop_propagation();
            self.add_files(files, purpose);
        }
    }

    fn route(&self, mut files: Vec<File>, purpose: Purpose) {
        copies::want(&files);
        match (purpose, self.step.get_untracked(), self.tab.get_untracked()) {
            (Purpose::Earlier, ..) => self.edit_inputs(|inputs| inputs.earlier = files),
            (Purpose::Placements, ..) => self.open(Job::Place, &files),
            (_, Step::Review, Tab::Audit) => {
                files.sort_by(|a, b| browser::natural_order(&a.name(), &b.name()));
                client::ask(Job::Audit(self.current_request()), &files);
            }
            (_, Step::Run, _) => {
                client::ask(Job::Progress(self.current_request()), &files);
                self.outlook.set(None);
                self.newer.set(files);
            }
            _ => {
                self.step.set(Step::Cluster);
                self.edit_inputs(|inputs| {
                    files.iter().for_each(|file| inputs.remove(&file.name()));
                    inputs.files.extend(files);
                });
            }
        }
    }

    pub fn edit_inputs(&self, edit: impl FnOnce(&mut Inputs)) {
        self.inputs.update(|inputs| {
            inputs.project = None;
            edit(inputs);
        });
        self.load();
    }

    /// Reads the inputs afresh, and plans.
    pub fn load(&self) {
        let inputs = self.inputs.get_untracked();
        self.notice.set(None);
        self.review.set(None);
        self.audit.set(None);
        let (files, earlier) = match inputs.project {
            Some(project) => (vec![project], 0),
            None => (inputs.all_files(), inputs.earlier.len()),
        };
        let options = inputs.options;
        client::ask(Job::Load { options, earlier }, &files);
        client::ask(Job::Inspect(self.current_request()), &[]);
        self.plan();
    }

    fn plan(&self) {
        self.stages.set(Vec::new());
        self.outlook.set(None);
        client::ask(Job::Plan(self.current_request()), &[]);
    }

    pub fn edit(&self, edit: impl FnOnce(&mut Request)) {
        self.edit_field(None, edit);
    }

    pub fn edit_field(&self, field: Option<&'static str>, edit: impl FnOnce(&mut Request)) {
        let mut request = self.history.read_untracked().present().clone();
        edit(&mut request);
        self.revise(|history| history.record(request, field));
    }

    pub fn undo(&self) {
        self.revise(History::undo);
    }

    pub fn redo(&self) {
        self.revise(History::redo);
    }

    fn revise(&self, change: impl FnOnce(&mut History<Request>)) {
        let before = self.current_request();
        self.history.update(change);
        let after = self.current_request();
        if after == before {
            return;
        }
        if matches!(*self.notice.read_untracked(), Some(Notice::Stopped(_))) {
            return self.load();
        }
        if (before.disk_threshold, &before.broker_edits)
            != (after.disk_threshold, &after.broker_edits)
        {
            client::ask(Job::Inspect(after), &[]);
        }
        self.plan();
    }

    fn may_discard(&self) -> bool {
        !self.is_unsaved() || browser::confirm(&t!("web-discard"))
    }

    pub fn open(&self, job: Job, files: &[File]) {
        self.notice.set(None);
        client::ask(job, files);
    }

    pub fn open_link(&self) {
        if let Some(link) = browser::take_fragment().filter(|own| project::is_link(own)) {
            self.open(Job::Open(Some(link)), &[]);
        }
    }

    pub fn start_over(&self) {
        if self.may_discard() {
            self.replace(Inputs::default(), Request::default());
            self.go_to(Step::Cluster);
        }
    }

    fn replace(&self, inputs: Inputs, request: Request) {
        self.inputs.set(inputs);
        self.history.set(History::new(request));
        self.saved.set(self.snapshot());
        self.overview.set(None);
        self.pinned.set(None);
        self.tab.set(Tab::Report);
        self.dialog.set(None);
        self.load();
    }

    /// Settings alone apply to the present cluster. Anything more takes its place.
    fn opened(&self, inputs: Inputs, request: Request, notice: Option<Message>) {
        if inputs.files.is_empty() {
            self.edit(|own| *own = request);
            let notes = [msg!("web-settings-opened")].into_iter().chain(notice);
            self.inform(notes.collect());
        } else if self.may_discard() {
            let step = match inputs.project {
                Some(_) => Step::Review,
                None => Step::Cluster,
            };
            self.replace(inputs, request);
            self.go_to(step);
        }
    }

    pub fn download(&self, what: Download) {
        let files = match what {
            Download::Project => {
                self.saving.set(self.snapshot());
                self.inputs.read_untracked().all_files()
            }
            Download::Rest => self.newer.get_untracked(),
            _ => Vec::new(),
        };
        client::ask(Job::Download(self.current_request(), what), &files);
    }

    pub fn cancel(&self) {
        self.stop(msg!("web-cancelled"));
    }

    /// The inputs and the request stay. The plan goes, as it may be for an earlier request.
    pub fn stop(&self, why: Message) {
        client::stop();
        self.review.set(None);
        self.stages.set(Vec::new());
        self.notice.set(Some(Notice::Stopped(why)));
    }

    pub fn show_progress(&self, progress: Progress) {
        self.stages.update(|stages| {
            stages.retain(|earlier| earlier.stage < progress.stage);
            stages.push(progress);
        });
    }

    pub fn receive(&self, kind: Kind, reply: Reply, mut files: Vec<File>) {
        match reply {
            Reply::Opened {
                options,
                earlier,
                request,
                has_plan,
                notice,
            } => {
                let inputs = Inputs {
                    project: has_plan.then(|| files.pop()).flatten(),
                    earlier: files.split_off(files.len() - earlier),
                    files,
                    options,
                };
                self.opened(inputs, *request, notice);
            }
            Reply::Placed(assignments) => self.edit(|own| own.assignments = assignments),
            Reply::Loaded(summary) => {
                if summary.is_err() {
                    self.step.set(Step::Cluster);
                }
                self.summary.set(Some(summary));
            }
            Reply::Inspected(overview) => self.overview.set(Some(overview.into())),
            Reply::Planned(review) => self.review.set(review.map(Into::into)),
            Reply::Rows(rows) => self.rows.set(rows),
            Reply::Link(link) => self.link.set(Some(link)),
            Reply::File => {
                files.iter().for_each(browser::download);
                match kind {
                    Kind::Download(Download::Project) => {
                        self.saved.set(self.saving.get_untracked())
                    }
                    Kind::Download(Download::Workbooks) => {
                        self.inform(self.summary(|own| own.export_warnings.clone()))
                    }
                    _ => {}
                }
            }
            Reply::Audited(audit) => self.audit.set(Some(audit)),
            Reply::Compared(outlook) => self.outlook.set(Some(outlook)),
            Reply::Refused(failure) => self.complain(failure.message),
            Reply::NoCluster => self.overview.set(None),
        }
    }
}
