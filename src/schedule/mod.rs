//! Cuts each wave of a plan into files, and says how long each takes.
//!
//! A strategy sorts a wave's moves into named groups. A group that is too much for one file is cut
//! into parts. A wave is safe in any order, so no cut can take a disk over the ceiling.
//!
//! ```
//! use reseat::{plan::Plan, request::Request, sample::Sample, schedule::schedule};
//!
//! let nothing = schedule(&Sample::default().cluster(), &Request::default(), &Plan::default());
//! assert!(nothing.unwrap().batches.is_empty());
//! ```

mod groups;
mod limits;
mod names;
mod paced;
mod throttle;
mod work;
mod writable;

pub use throttle::{RELEASE_SECONDS, Workload};
pub(crate) use work::Way;
pub use writable::stalled_topics;

use crate::{
    cluster::{BrokerIx, Cluster},
    failure::Failure,
    message::{Field, Message},
    msg,
    plan::{Move, Plan},
    request::{Request, Strategy},
};
use limits::Limits;
use work::Work;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Schedule {
    /// In running order.
    pub batches: Vec<Batch>,
    /// Bytes a second for each broker and direction; `None` if the user turned it off.
    pub throttle: Option<u64>,
    /// `None` without sizes or without a throttle.
    pub seconds: Option<u64>,
    pub warnings: Vec<Message>,
}

/// One reassignment file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Batch {
    /// The file name, such as `1common.json`.
    pub name: String,
    pub moves: Vec<Move>,
    /// Bytes copied, between brokers and between one broker's disks.
    pub bytes: u64,
    pub seconds: Option<u64>,
    /// The broker that takes longest.
    pub bottleneck: Option<BrokerIx>,
    /// It needs the space that earlier files free.
    pub waits_for_space: bool,
}

/// Fails if the throttle could never finish the move, or no throttle meets the deadline.
pub fn schedule(cluster: &Cluster, request: &Request, plan: &Plan) -> Result<Schedule, Failure> {
    time(cluster, request, plan, cut(cluster, request, plan))
}

/// Completes batches that have only their name, moves and `waits_for_space`.
pub fn time(
    cluster: &Cluster,
    request: &Request,
    plan: &Plan,
    mut batches: Vec<Batch>,
) -> Result<Schedule, Failure> {
    let workloads: Vec<_> = batches
        .iter()
        .map(|batch| Workload::new(cluster, &batch.moves, batch.waits_for_space))
        .collect();
    let throttle = throttle::choose(cluster, request.throttle, &workloads)?;
    let timed = throttle.filter(|_| cluster.has_sizes);
    for (batch, workload) in batches.iter_mut().zip(&workloads) {
        batch.bytes = workload.bytes();
        batch.seconds = timed.and_then(|rate| workload.seconds(rate));
        batch.bottleneck = workload.bottleneck(throttle);
    }
    let warnings = [
        throttle::warning(throttle, &workloads),
        oversize_warning(request.strategy, &batches),
        writable::warning(cluster, plan),
    ];
    Ok(Schedule {
        seconds: timed.and_then(|rate| throttle::total_seconds(&workloads, rate)),
        warnings: warnings.into_iter().flatten().collect(),
        throttle,
        batches,
    })
}

fn cut(cluster: &Cluster, request: &Request, plan: &Plan) -> Vec<Batch> {
    let limits = Limits::new(request);
    let mut batches = Vec::new();
    for (number, wave) in plan.waves.iter().enumerate() {
        let first = batches.len();
        let wave = wave.iter().map(|step| Work::new(cluster, step)).collect();
        for (stem, group) in groups::split(cluster, request.strategy, wave) {
            for mut part in limits.cut(group) {
                part.sort_by_key(|work| work.step.partition);
                batches.push(Batch {
                    name: stem.clone(),
                    moves: part.iter().map(|work| work.step.clone()).collect(),
                    waits_for_space: number > 0 && batches.len() == first,
                    ..Batch::default()
                });
            }
        }
    }
    names::finish(&mut batches, request.strategy);
    batches
}

/// A partition can't be split, so one that copies more than a file may has a file to itself.
fn oversize_warning(strategy: Strategy, batches: &[Batch]) -> Option<Message> {
    let Strategy::Paced { bytes } = strategy else {
        return None;
    };
    let mut oversize = batches.iter().filter(|b| b.bytes > bytes).peekable();
    oversize.peek()?;
    Some(msg!(
        "schedule-oversize",
        limit = Field::Bytes(bytes),
        files = Field::list(oversize.map(|batch| &batch.name))
    ))
}
