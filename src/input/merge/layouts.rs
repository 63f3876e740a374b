//! One replica list for each partition.

use super::Cases;
use crate::{
    failure::Failure,
    input::{
        SourceKind,
        facts::{Facts, Layout},
        limits,
    },
    message::Message,
    msg,
};

/// The Raft log. It shows in log dirs, but Kafka refuses a file that names it.
pub const METADATA_LOG: &str = "__cluster_metadata";

#[derive(Default)]
struct Differences {
    superseded: Cases,
    wishes: Cases,
    order: Cases,
    state: Cases,
    conflicts: Cases,
}

pub fn settle(
    layouts: Vec<Layout>,
    facts: &Facts,
    warnings: &mut Vec<Message>,
) -> Result<Vec<Layout>, Failure> {
    let mut found = Differences::default();
    let mut settled = Vec::with_capacity(layouts.chunk_by(|a, b| a.key == b.key).count());
    for same in layouts.chunk_by(|a, b| a.key == b.key) {
        let mut best = None;
        for in_file in same.chunk_by(|a, b| {
            facts.same_file(a.origin, b.origin)
                && is_from_table(a, facts) == is_from_table(b, facts)
        }) {
            let next = found.within_file(in_file, facts)?;
            best = Some(match best {
                Some(earlier) => found.between_files(earlier, next, facts),
                None => next,
            });
        }
        settled.extend(best.filter(|best| &facts.topic_names[best.key.topic] != METADATA_LOG));
    }
    limits::PARTITIONS.check(settled.len())?;
    found.conflicts.refuse()?;
    let cases = [found.superseded, found.wishes, found.order, found.state];
    warnings.extend(cases.into_iter().filter_map(Cases::message));
    warnings.extend(sorted_by_broker(&settled, facts));
    Ok(settled)
}

impl Differences {
    fn within_file(&mut self, layouts: &[Layout], facts: &Facts) -> Result<Layout, Failure> {
        let mut kept = layouts[0].clone();
        for next in &layouts[1..] {
            let is_wish = |layout: &Layout| facts.kind(layout.origin) == SourceKind::Assignment;
            let differs = kept.replicas != next.replicas;
            if is_from_table(next, facts) {
                kept.replicas.extend_from_slice(&next.replicas);
                facts.check_replicas(&Layout::new(kept.key, kept.replicas.clone(), next.origin))?;
            } else if is_wish(next) && !is_wish(&kept) {
                if differs {
                    let case = || msg!("input-wish-ignored", both = both(&kept, next, facts));
                    self.wishes.add(case);
                }
            } else if differs || facts.kind(next.origin) >= facts.kind(kept.origin) {
                if differs || kept.state.is_some() && kept.state != next.state {
                    let case = || msg!("input-later-counts", both = both(&kept, next, facts));
                    self.superseded.add(case);
                }
                kept = next.clone();
            }
        }
        check_factor(&kept, facts)?;
        Ok(kept)
    }

    fn between_files(&mut self, a: Layout, b: Layout, facts: &Facts) -> Layout {
        let (mut best, other) = match facts.kind(b.origin) > facts.kind(a.origin) {
            true => (b, a),
            false => (a, b),
        };
        let both = || both(&best, &other, facts);
        let is_reordered_table = is_from_table(&other, facts)
            && facts.kind(best.origin).is_observed()
            && best.replicas.len() == other.replicas.len()
            && best.replicas.iter().all(|id| other.replicas.contains(id));
        if best.replicas == other.replicas {
            if other.state.is_some() && best.state != other.state {
                self.state
                    .add(|| msg!("input-states-differ", both = both()));
            }
        } else if is_reordered_table {
            self.order
                .add(|| msg!("input-orders-differ", both = both()));
        } else {
            self.conflicts
                .add(|| msg!("input-layouts-differ", both = both()));
        }
        best.hold = best.hold.or(other.hold);
        best
    }
}

fn is_from_table(layout: &Layout, facts: &Facts) -> bool {
    facts.kind(layout.origin) == SourceKind::TopicTable
}

/// A table that names only leaders would make a plan drop the other replicas.
fn check_factor(layout: &Layout, facts: &Facts) -> Result<(), Failure> {
    let (factor, listed) = (usize::from(layout.stated_factor), layout.replicas.len());
    if factor > listed {
        let partition = facts.name(layout.key);
        let problem = msg!(
            "input-replicas-missing",
            partition = partition,
            factor = factor,
            listed = listed
        );
        return Err(facts.fault(layout.origin, problem));
    }
    Ok(())
}

fn both(first: &Layout, second: &Layout, facts: &Facts) -> Message {
    msg!(
        "input-two-layouts",
        partition = facts.name(first.key),
        first = describe(first),
        first_at = facts.place(first.origin),
        second = describe(second),
        second_at = facts.place(second.origin)
    )
}

pub fn id_list(ids: &[u32]) -> String {
    ids.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
}

fn describe(layout: &Layout) -> Message {
    let replicas = id_list(&layout.replicas);
    let Some(state) = &layout.state else {
        return msg!("input-layout", replicas = replicas);
    };
    msg!(
        "input-layout-and-state",
        replicas = replicas,
        leader = state.leader.map_or("none".to_owned(), |id| id.to_string()),
        isr = id_list(state.isr.as_deref().unwrap_or_default())
    )
}

/// Kafka spreads preferred leaders, so lists that all ascend were sorted afterwards.
fn sorted_by_broker(layouts: &[Layout], facts: &Facts) -> Option<Message> {
    const TOO_MANY_FOR_CHANCE: usize = 3;

    let lists = layouts.iter().filter(|layout| layout.replicas.len() > 1);
    let lists = lists.filter(|layout| is_from_table(layout, facts));
    let sample = lists.clone().nth(TOO_MANY_FOR_CHANCE - 1)?;
    let is_sorted = lists.into_iter().all(|layout| layout.replicas.is_sorted());
    is_sorted.then(|| {
        msg!(
            "input-looks-sorted",
            file = &facts.source(sample.origin).file
        )
    })
}
