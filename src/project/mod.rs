//! The project file and the link: inputs, options, request and plan, to keep or to send.
//!
//! Both hold the same compressed body, and both are untrusted. A saved plan is not planned again:
//! its moves are looked up by name and put through the gates, so it keeps its fingerprint in a
//! release whose planner differs.
//!
//! ```
//! use reseat::{project::{Project, Share}, request::Request};
//!
//! let request = Request { rebalance: true, topics: Some("secret.*".into()), ..Request::default() };
//! let project = Project::new(Vec::new(), Default::default(), request, None);
//! let opened = Project::from_link(&project.to_link(Share::Settings)?)?;
//! assert!(opened.request.rebalance && opened.request.topics.is_none());
//! # Ok::<(), reseat::failure::Failure>(())
//! ```

mod body;
mod link;
mod saved;
mod upgrade;

pub use link::{MAX_LINK_LENGTH, Share, is_link};
pub use saved::SavedPlan;

use crate::{
    failure::Failure,
    input::{InputFile, Options},
    message::Message,
    msg,
    pipeline::{self, Loaded, Progress, Run},
    request::Request,
};

/// Raise it with any change to what is stored, and keep reading every earlier version.
const VERSION: u32 = 2;
const MAGIC: &str = "reseat project ";

#[derive(Clone, Debug, PartialEq)]
pub struct Project {
    pub files: Vec<InputFile>,
    /// The earlier snapshot, for a request with `auto`.
    pub earlier: Vec<InputFile>,
    pub options: Options,
    pub request: Request,
    pub plan: Option<SavedPlan>,
    /// The sender had further settings, which name parts of the cluster.
    withheld: bool,
}

/// Whether a file is meant as a project, however damaged or new.
pub fn is_project(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC.as_bytes())
}

impl Project {
    /// The plan is kept if `run` passed, and then so is the request that it ran with. One with
    /// `auto` is kept as given, since it is triggered again when the plan is checked.
    pub fn new(
        files: Vec<InputFile>,
        options: Options,
        request: Request,
        run: Option<&Run>,
    ) -> Self {
        let passed = run.and_then(|run| run.planned().zip(run.fingerprint()));
        let ran_with = passed.filter(|_| request.auto.is_none());
        Self {
            files,
            earlier: Vec::new(),
            options,
            request: ran_with.map_or(request, |(planned, _)| planned.request.clone()),
            plan: passed.map(|(planned, fingerprint)| SavedPlan::new(planned, fingerprint)),
            withheld: false,
        }
    }

    /// The oldest version that can hold it, so that an older copy of the page opens all that it can.
    fn version(&self) -> u32 {
        let Request {
            auto, overrides, ..
        } = self.request;
        match self.earlier.is_empty() && auto.is_none() && overrides.is_empty() {
            true => 1,
            false => VERSION,
        }
    }

    /// A line with the version, then the body.
    pub fn to_file(&self) -> Vec<u8> {
        let line = format!("{MAGIC}{}\n", self.version());
        [line.into_bytes(), body::pack(self)].concat()
    }

    pub fn from_file(bytes: &[u8]) -> Result<Self, Failure> {
        let rest = bytes.strip_prefix(MAGIC.as_bytes());
        let rest = rest.ok_or_else(|| Failure::bad_input(msg!("project-not-a-project")))?;
        let mut parts = rest.splitn(2, |&byte| byte == b'\n');
        let version = String::from_utf8_lossy(parts.next().unwrap_or_default());
        open(
            &version,
            parts.next().unwrap_or_default(),
            msg!("project-file"),
        )
    }

    /// What whoever opens it must be told.
    pub fn notice(&self) -> Option<Message> {
        self.withheld.then(|| msg!("project-withheld"))
    }

    /// Checks the saved plan, if there is one, against `loaded`, which is read from its files.
    pub fn restore(&self, loaded: &Loaded, progress: &mut dyn FnMut(Progress)) -> Option<Run> {
        let saved = self.plan.as_ref()?;
        let failed = |failure| Run::failed(loaded, &self.request, failure);
        let run = match saved.resolve(&loaded.cluster, &self.request) {
            Ok((plan, schedule)) => {
                pipeline::restore(loaded, &self.request, plan, schedule, progress)
            }
            Err(failure) => failed(failure),
        };
        // Release 0.1.0 gave one fingerprint to all plans that move nothing.
        let moves_nothing = run
            .planned()
            .is_some_and(|own| own.schedule.batches.is_empty());
        let is_early = moves_nothing && saved.fingerprint == crate::output::fingerprint(&[]);
        Some(match run.fingerprint() {
            Some(own) if own != saved.fingerprint && !is_early => {
                failed(Failure::bad_input(msg!("project-other-fingerprint")))
            }
            _ => run,
        })
    }
}

/// `what` names the file or the link in a message.
fn open(version: &str, body: &[u8], what: Message) -> Result<Project, Failure> {
    let project = match version.parse::<u32>() {
        Ok(1) => body::unpack(body, what).map(upgrade::from_version_1),
        Ok(VERSION) => body::unpack(body, what),
        Ok(newer) if newer > VERSION => Err(msg!(
            "project-newer",
            what = what,
            version = newer,
            known = VERSION
        )),
        _ => Err(msg!("project-damaged", what = what)),
    };
    project.map_err(Failure::bad_input)
}
