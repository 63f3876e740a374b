//! A project in a URL fragment, which no server sees: `reseat`, the version, a dot and the body in base64url.

use super::{Project, body, open};
use crate::{failure::Failure, input::Options, msg, request::Request};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};

/// Half of what Firefox takes in a URL.
pub const MAX_LINK_LENGTH: usize = 500_000;
const PREFIX: &str = "reseat";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Share {
    /// Only settings that say nothing about the cluster: no name, path, rack or broker id.
    #[default]
    Settings,
    /// The input files, the whole request and the plan.
    Everything,
}

/// Whether a URL fragment is meant as a link, however damaged or new.
pub fn is_link(fragment: &str) -> bool {
    let rest = fragment.trim_start_matches('#').strip_prefix(PREFIX);
    rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

impl Project {
    /// The fragment, without `#`. Fails if it would be too long.
    pub fn to_link(&self, share: Share) -> Result<String, Failure> {
        let shared = match share {
            Share::Settings => &self.settings(),
            Share::Everything => self,
        };
        let body = URL_SAFE_NO_PAD.encode(body::pack(shared));
        let link = format!("{PREFIX}{}.{body}", shared.version());
        match link.len() <= MAX_LINK_LENGTH {
            true => Ok(link),
            false => Err(too_long(&link)),
        }
    }

    /// Takes a fragment or a whole URL, also one that mail has wrapped or punctuated.
    pub fn from_link(link: &str) -> Result<Self, Failure> {
        let fragment = link.rsplit('#').next().unwrap_or_default();
        let mut fragment: String = fragment.replace("%20", "").split_whitespace().collect();
        fragment.truncate(fragment.trim_end_matches(['.', ',', ')', '>']).len());
        if fragment.len() > MAX_LINK_LENGTH {
            return Err(too_long(&fragment));
        }
        let parts = fragment
            .strip_prefix(PREFIX)
            .and_then(|rest| rest.split_once('.'));
        let (version, text) = parts.unwrap_or_default();
        // The version is judged first, since a later one may use another alphabet.
        let body = URL_SAFE_NO_PAD.decode(text).unwrap_or_default();
        open(version, &body, msg!("project-link"))
    }

    /// Lists what is kept, so that a field added to the request stays private until it is named here.
    fn settings(&self) -> Self {
        let own = &self.request;
        let request = Request {
            replica_count: own.replica_count,
            allow_lower: own.allow_lower,
            disk_threshold: own.disk_threshold,
            rebalance: own.rebalance,
            tolerance: own.tolerance,
            max_move: own.max_move,
            heal: own.heal,
            balance_leaders: own.balance_leaders,
            auto: own.auto,
            grace_seconds: own.grace_seconds,
            overrides: own.overrides,
            max_replicas: own.max_replicas,
            relax_racks: own.relax_racks,
            strategy: own.strategy,
            max_partitions: own.max_partitions,
            max_broker_moves: own.max_broker_moves,
            throttle: own.throttle,
            lang: own.lang,
            ..Request::default()
        };
        Self {
            files: Vec::new(),
            earlier: Vec::new(),
            options: Options::default(),
            withheld: self.withheld || request != *own,
            request,
            plan: None,
        }
    }
}

fn too_long(link: &str) -> Failure {
    let message = msg!(
        "project-link-too-long",
        length = link.len(),
        most = MAX_LINK_LENGTH
    );
    Failure::bad_input(message)
}
