//! Which brokers there are, their racks, and which of them are dead.
//!
//! A broker is dead if it is fenced, or if nothing shows it alive and a list that should name it
//! does not. Being out of sync is not enough.

use crate::{
    cluster::{Broker, Cluster, RackIx},
    failure::Failure,
    input::{
        SourceKind,
        facts::{BrokerFact, Facts, Layout, Log, Origin, excerpt},
        limits,
    },
    message::{Field, Message},
    msg,
};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
struct Evidence<'a> {
    host: Option<&'a BrokerFact>,
    rack: Option<(&'a str, Origin)>,
    /// Where it leads, is in sync, or answers.
    alive: Option<Origin>,
    fenced: Option<Origin>,
    /// Whether an ISR leaves it out.
    is_behind: bool,
}

type Roll<'a> = BTreeMap<u32, Evidence<'a>>;

pub fn add(
    cluster: &mut Cluster,
    facts: &Facts,
    layouts: &[Layout],
    logs: &[Log],
    warnings: &mut Vec<Message>,
) -> Result<(), Failure> {
    let mut roll = from_partitions(layouts, logs)?;
    for fact in &facts.brokers {
        roll.entry(fact.id).or_default().add(fact, facts)?;
    }
    limits::BROKERS.check(roll.len())?;
    let dead = dead_brokers(&roll, facts, warnings);
    cluster.racks = racks(&roll, facts)?;
    let broker = |(&id, evidence): (&u32, &Evidence)| Broker {
        id,
        host: evidence.host.and_then(|fact| fact.host.clone()),
        rack: evidence.rack.map(|(rack, _)| {
            RackIx::from(cluster.racks.partition_point(|own| own.as_str() < rack))
        }),
        dead: dead.contains(&id),
    };
    cluster.brokers = roll.iter().map(broker).collect();
    Ok(())
}

fn from_partitions<'a>(layouts: &[Layout], logs: &[Log]) -> Result<Roll<'a>, Failure> {
    let mut roll = FxHashMap::<u32, Evidence>::default();
    for layout in layouts {
        for &id in &layout.replicas {
            let evidence = roll.entry(id).or_default();
            let Some(state) = &layout.state else { continue };
            let in_sync = state.isr.as_ref().map(|isr| isr.contains(&id));
            // The last ISR of a partition without a leader is kept, dead or not.
            if state.leader == Some(id) || state.leader.is_some() && in_sync == Some(true) {
                evidence.alive.get_or_insert(layout.origin);
            } else {
                evidence.is_behind |= in_sync.is_some();
            }
        }
        limits::BROKERS.check(roll.len())?;
    }
    for log in logs.iter().filter(|log| log.size.is_some()) {
        roll.entry(log.broker).or_default();
    }
    Ok(roll.into_iter().collect())
}

impl<'a> Evidence<'a> {
    fn add(&mut self, fact: &'a BrokerFact, facts: &Facts) -> Result<(), Failure> {
        let kind = facts.kind(fact.origin);
        if fact.fenced {
            self.fenced = Some(fact.origin);
        } else if kind.is_observed() {
            self.alive.get_or_insert(fact.origin);
        }
        if fact.host.is_some() && self.host.is_none_or(|own| facts.kind(own.origin) < kind) {
            self.host = Some(fact);
        }
        match (self.rack, fact.rack.as_deref()) {
            (Some((first, first_at)), Some(second)) if first != second => {
                return Err(Failure::bad_input(msg!(
                    "input-racks-differ",
                    broker = fact.id,
                    first = excerpt(first),
                    first_at = facts.place(first_at),
                    second = excerpt(second),
                    second_at = facts.place(fact.origin)
                )));
            }
            (None, Some(rack)) => self.rack = Some((rack, fact.origin)),
            _ => {}
        }
        Ok(())
    }
}

/// Typed names that differ only in case are one rack, or two: a plan can't guess.
fn racks(roll: &Roll, facts: &Facts) -> Result<Vec<String>, Failure> {
    let racks: BTreeMap<_, _> = roll.values().filter_map(|e| e.rack).collect();
    let mut typed = BTreeMap::new();
    for (&rack, &origin) in &racks {
        if let Some(other) = typed.insert(rack.to_lowercase(), rack)
            && !facts.kind(origin).is_observed()
        {
            let problem = msg!(
                "input-rack-case",
                first = excerpt(other),
                second = excerpt(rack)
            );
            return Err(facts.fault(origin, problem));
        }
    }
    Ok(racks.into_keys().map(str::to_owned).collect())
}

fn dead_brokers(roll: &Roll, facts: &Facts, warnings: &mut Vec<Message>) -> BTreeSet<u32> {
    let mut dead = BTreeSet::new();
    for (&id, evidence) in roll {
        if let Some((fenced, alive)) = evidence.fenced.zip(evidence.alive) {
            let (fenced, alive) = (facts.place(fenced), facts.place(alive));
            warnings.push(msg!(
                "input-fenced-but-alive",
                broker = id,
                fenced = fenced,
                alive = alive
            ));
        }
        let is_offline = evidence.alive.is_none() && facts.offline_brokers.contains(&id);
        if evidence.fenced.is_some() || is_offline {
            dead.insert(id);
        }
    }
    let lists: BTreeSet<_> = facts.broker_lists.iter().collect();
    for &list in lists {
        let absent = absent_from(roll, facts, |origin| origin.source == list);
        let file = &facts.sources[list as usize].file;
        match absent.iter().find_map(|(id, e)| Some((*id, e.alive?))) {
            Some((id, alive)) => {
                let alive = facts.place(alive);
                warnings.push(msg!(
                    "input-list-partial",
                    file = file,
                    broker = id,
                    alive = alive
                ));
            }
            // A list of one or two lines is more often cut than a cluster mostly dead.
            None if absent.iter().filter(|(_, e)| !e.is_behind).count() * 2 > roll.len() => {
                let brokers = Field::list(absent.iter().map(|(id, _)| id));
                warnings.push(msg!("input-list-short", file = file, brokers = brokers));
            }
            None => declare_dead(&absent, file, &mut dead, warnings),
        }
    }
    // Log dirs may have been asked of some brokers only, so they need an ISR to agree.
    let is_log_dirs = |kind| kind == SourceKind::LogDirs;
    if let Some(source) = facts.sources.iter().find(|source| is_log_dirs(source.kind)) {
        let mut absent = absent_from(roll, facts, |origin| is_log_dirs(facts.kind(origin)));
        if !facts.some_brokers_only && absent.iter().all(|(_, e)| e.alive.is_none()) {
            absent.retain(|(_, evidence)| evidence.is_behind);
            declare_dead(&absent, &source.file, &mut dead, warnings);
        }
    }
    dead
}

fn absent_from<'a>(
    roll: &'a Roll,
    facts: &Facts,
    is_in_list: impl Fn(Origin) -> bool,
) -> Vec<(u32, &'a Evidence<'a>)> {
    let listed = facts.brokers.iter().filter(|fact| is_in_list(fact.origin));
    let listed: BTreeSet<_> = listed.map(|fact| fact.id).collect();
    let absent = roll.iter().filter(|(id, _)| !listed.contains(id));
    absent.map(|(&id, evidence)| (id, evidence)).collect()
}

fn declare_dead(
    absent: &[(u32, &Evidence)],
    file: &str,
    dead: &mut BTreeSet<u32>,
    warnings: &mut Vec<Message>,
) {
    let ids = absent.iter().map(|&(id, _)| id);
    let new: Vec<_> = ids.filter(|&id| dead.insert(id)).collect();
    if !new.is_empty() {
        warnings.push(msg!(
            "input-taken-for-dead",
            brokers = Field::list(new),
            file = file
        ));
    }
}
