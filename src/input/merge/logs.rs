//! One place and size for each replica.

use super::{Cases, layouts::METADATA_LOG};
use crate::{
    cluster::Hold,
    failure::Failure,
    input::{
        facts::{Facts, Ids, Layout, Log},
        limits,
        path::is_under,
    },
    message::{Field, Message},
    msg,
    units::GB,
};

/// `logs` are sorted by partition and broker, with a future copy after the present one.
pub fn settle(mut logs: Vec<Log>, facts: &Facts, warnings: &mut Vec<Message>) -> Vec<Log> {
    let replica = |log: &Log| (log.broker, log.future);

    let (mut places, mut sizes) = (Cases::default(), Cases::default());
    logs.dedup_by(|next, kept| {
        let is_same = next.key == kept.key && replica(next) == replica(kept);
        if is_same {
            let (best, other) = rank(*kept, *next, facts);
            compare(best, other, facts, &mut places, &mut sizes);
            *kept = Log {
                path: best.path.or(other.path),
                size: best.size.or(other.size),
                ..best
            };
        }
        is_same
    });
    warnings.extend([places, sizes].into_iter().filter_map(Cases::message));
    logs
}

/// The better kind of source; then the later in a file, or the larger, which is the safer.
fn rank(earlier: Log, later: Log, facts: &Facts) -> (Log, Log) {
    let is_later_better = match facts.kind(later.origin).cmp(&facts.kind(earlier.origin)) {
        std::cmp::Ordering::Equal => {
            facts.same_file(earlier.origin, later.origin) || later.size > earlier.size
        }
        order => order.is_gt(),
    };
    match is_later_better {
        true => (later, earlier),
        false => (earlier, later),
    }
}

fn compare(best: Log, other: Log, facts: &Facts, places: &mut Cases, sizes: &mut Cases) {
    let differ = |first: Field, second: Field| {
        msg!(
            "input-logs-differ",
            partition = facts.name(best.key),
            broker = best.broker,
            first = first,
            first_at = facts.place(best.origin),
            second = second,
            second_at = facts.place(other.origin)
        )
    };
    if let Some((first, second)) = best.path.zip(other.path) {
        let (first, second) = (&facts.paths[first], &facts.paths[second]);
        if !is_under(first, second) && !is_under(second, first) {
            places.add(|| differ(first.into(), second.into()));
        }
    }
    if let Some((first, second)) = best.size.zip(other.size)
        && first.abs_diff(second) > GB.max(first.min(second) / 2)
    {
        sizes.add(|| differ(Field::Bytes(first), Field::Bytes(second)));
    }
}

/// The partitions that log dirs show, for input that lists them nowhere else.
///
/// The order of several replicas is unknown, and so is their number if brokers were left out.
pub fn as_layouts(logs: &[Log], facts: &Facts) -> Result<Vec<Layout>, Failure> {
    let is_whole = !facts.some_brokers_only && facts.log_dirs.iter().all(|dir| !dir.offline);
    let mut layouts = Vec::new();
    for same in logs.chunk_by(|a, b| a.key == b.key) {
        let mut replicas: Ids = same.iter().map(|log| log.broker).collect();
        replicas.dedup();
        let layout = Layout {
            hold: (replicas.len() > 1 || !is_whole).then_some(Hold::OrderUnknown),
            ..Layout::new(same[0].key, replicas, same[0].origin)
        };
        facts.check_replicas(&layout)?;
        if &facts.topic_names[layout.key.topic] != METADATA_LOG {
            layouts.push(layout);
        }
    }
    limits::PARTITIONS.check(layouts.len())?;
    Ok(layouts)
}
