//! All that the views show.

use crate::browser;
use leptos::prelude::*;
use reseat::{
    audit::Audit,
    failure::Failure,
    input::Options,
    message::{Lang, Message},
    output::Review,
    pipeline::Progress,
    request::Request,
    web::{
        History, Kind, Outlook, Overview, Summary,
        table::{Query, Row, Window},
    },
};
use std::sync::{Arc, LazyLock};
use web_sys::File;

pub const LANG_KEY: &str = "reseat-lang";
pub const THEME_KEY: &str = "reseat-theme";

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Step {
    #[default]
    Cluster,
    Change,
    Review,
    Run,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Report,
    Partitions,
    Audit,
}

#[derive(Clone, PartialEq)]
pub enum Dialog {
    Paste,
    Share,
    /// With the id of the broker to show first.
    Brokers(Option<u32>),
    Partition(Row),
}

#[derive(Clone, PartialEq)]
pub enum Notice {
    Info(Vec<Message>),
    Problem(Message),
    /// The work was cancelled or it crashed, and can be tried again.
    Stopped(Message),
}

/// What a project file holds, apart from the request.
#[derive(Clone, Default, PartialEq)]
pub struct Inputs {
    pub files: Vec<File>,
    /// The earlier snapshot, for a request with `auto`.
    pub earlier: Vec<File>,
    pub options: Options,
    /// The project that they came from, while they are unchanged and it has a plan.
    pub project: Option<File>,
}

impl Inputs {
    /// The answers about its `df` output go with it, or the next file of that name would get them.
    pub fn remove(&mut self, name: &str) {
        self.files.retain(|file| file.name() != name);
        let is_about =
            |key: &str| key == name || key.rsplit_once(':').is_some_and(|(file, _)| file == name);
        self.options.df_owners.retain(|key, _| !is_about(key));
    }

    /// In the order in which the worker takes them.
    pub fn all_files(&self) -> Vec<File> {
        [&self.files[..], &self.earlier].concat()
    }
}

/// What picked or dropped files are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Whatever the screen takes: input, JSON to audit, or a newer snapshot.
    Screen,
    Earlier,
    Placements,
}

type Answer<T> = RwSignal<Option<Result<T, Failure>>>;

#[derive(Default)]
pub struct App {
    pub lang: RwSignal<Lang>,
    pub step: RwSignal<Step>,
    pub tab: RwSignal<Tab>,
    pub dialog: RwSignal<Option<Dialog>>,
    pub notice: RwSignal<Option<Notice>>,

    pub inputs: RwSignal<Inputs, LocalStorage>,
    pub history: RwSignal<History<Request>>,
    /// The state that was last opened or saved.
    pub saved: RwSignal<(Inputs, Request), LocalStorage>,
    /// The state that the worker is writing to a project file.
    pub saving: RwSignal<(Inputs, Request), LocalStorage>,

    /// The jobs under way and waiting.
    pub jobs: RwSignal<Vec<Kind>>,
    pub stages: RwSignal<Vec<Progress>>,
    pub summary: Answer<Summary>,
    pub overview: RwSignal<Option<Arc<Overview>>>,
    /// The last run. While a new one is under way it is out of date.
    pub review: RwSignal<Option<Arc<Review>>>,
    pub pinned: RwSignal<Option<Arc<Review>>>,
    pub query: RwSignal<Query>,
    pub rows: RwSignal<Window>,
    pub link: Answer<String>,
    pub audit: Answer<Box<Audit>>,
    /// The snapshot that `outlook` is for.
    pub newer: RwSignal<Vec<File>, LocalStorage>,
    pub outlook: Answer<Box<Outlook>>,
}

pub fn app() -> &'static App {
    static APP: LazyLock<App> = LazyLock::new(|| {
        let tag = browser::preference(LANG_KEY).or_else(|| window().navigator().language());
        let chinese = tag.is_some_and(|tag| tag.starts_with("zh"));
        App {
            lang: RwSignal::new(if chinese { Lang::Zh } else { Lang::En }),
            ..App::default()
        }
    });
    &APP
}

pub fn lang() -> Lang {
    app().lang.get_untracked()
}

pub fn text(message: &Message) -> String {
    message.text(lang())
}

/// The words for an id that is known only at run time.
pub fn label(id: &'static str) -> String {
    text(&Message {
        id: id.into(),
        fields: Vec::new(),
    })
}

impl App {
    /// Reads the request, and follows it.
    pub fn request<T>(&self, read: impl FnOnce(&Request) -> T) -> T {
        self.history.with(|history| read(history.present()))
    }

    /// The request as the worker gets it.
    pub fn current_request(&self) -> Request {
        let request = self.history.read_untracked().present().clone();
        Request {
            lang: lang(),
            ..request
        }
    }

    /// Reads the cluster before any plan, if there is one.
    pub fn overview<T: Default>(&self, read: impl FnOnce(&Overview) -> T) -> T {
        self.overview
            .read()
            .as_deref()
            .map(read)
            .unwrap_or_default()
    }

    /// Reads what the input gave, if it could be read.
    pub fn summary<T: Default>(&self, read: impl FnOnce(&Summary) -> T) -> T {
        let summary = self.summary.read();
        summary
            .iter()
            .flatten()
            .next()
            .map(read)
            .unwrap_or_default()
    }

    pub fn is_doing(&self, kind: Kind) -> bool {
        self.jobs.read().contains(&kind)
    }

    pub fn is_busy(&self) -> bool {
        !self.jobs.read_untracked().is_empty()
    }

    pub fn has_cluster(&self) -> bool {
        self.overview.read().is_some()
    }

    pub fn has_run(&self) -> bool {
        self.review.read().is_some()
    }

    pub fn has_passed(&self) -> bool {
        (self.review.read().as_ref()).is_some_and(|review| review.work().is_some())
    }

    /// Whether the review is a passed plan for the present request.
    pub fn has_plan(&self) -> bool {
        !self.is_doing(Kind::Plan) && self.has_passed()
    }

    pub fn snapshot(&self) -> (Inputs, Request) {
        let request = self.history.read_untracked().present().clone();
        (self.inputs.get_untracked(), request)
    }

    pub fn is_unsaved(&self) -> bool {
        let now = self.snapshot();
        !now.0.files.is_empty() && now != *self.saved.read_untracked()
    }
}
