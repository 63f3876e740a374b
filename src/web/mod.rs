//! What the page does apart from drawing, so that it is tested without a browser.
//!
//! The views (`page/`, a binary of its own) keep the input files and a [`History`] of requests. They
//! put [`Job`]s in a [`Queue`] for a worker, where a [`Session`] answers each with a [`Reply`].
//! The cluster and the plan stay in the worker: only summaries and a window of rows come out.

mod bench;
pub mod edit;
mod history;
mod protocol;
mod queue;
mod session;
pub mod settings;
pub mod table;

pub use history::History;
pub use protocol::{Download, Job, Kind, Note, Outlook, Overview, Reply, Summary};
pub use queue::Queue;
pub use session::Session;
