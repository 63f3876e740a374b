//! Small changes that would unblock a request. Each is confirmed by planning with it.

use super::{Advice, Plan, shortage::Shortage, solve::solve};
use crate::{
    cluster::{Cluster, DiskIx, RackIx},
    message::{Field, Message},
    msg,
    request::{BrokerEdit, Goal, Request, amend},
    units::{MB, Percent, format_bytes},
};
use std::{collections::BTreeMap, ops::RangeInclusive};

/// Ceilings are advised in tenths of a point, here in millionths.
const TENTH: u32 = 1000;
/// Among more partitions, the search for an exact fit is long and in vain.
const MOST_FOR_EXACT_FIT: usize = 2000;
const MOST_NEW_BROKERS: u32 = 64;

/// By how much the nearest miss passes the ceiling on a disk.
pub struct Overflow {
    pub disk: DiskIx,
    pub bytes: u64,
}

pub fn advise(
    cluster: &Cluster,
    request: &Request,
    shortages: &[Shortage],
    overflows: &[Overflow],
    least_peak: Option<f64>,
) -> Vec<Advice> {
    let adviser = Adviser { cluster, request };
    let advice = match shortages.first() {
        Some(&Shortage::Budget { needed }) => vec![adviser.larger_budget(needed)],
        Some(Shortage::Brokers(_)) => vec![adviser.more_brokers(shortages), adviser.lower_factor()],
        _ => vec![
            adviser.more_replicas(),
            adviser.higher_ceiling(least_peak),
            adviser.freed_space(overflows),
            adviser.relaxed_racks(),
            adviser.more_brokers(shortages),
        ],
    };
    advice.into_iter().flatten().collect()
}

fn try_plan(cluster: &Cluster, request: &Request) -> Option<Plan> {
    let amended = amend(cluster, request).ok()?;
    Some(
        solve(&amended, &Goal::new(&amended, request).ok()?)
            .ok()?
            .plan,
    )
}

fn works(cluster: &Cluster, request: &Request) -> bool {
    try_plan(cluster, request).is_some()
}

/// The least number in `range` that is enough. A try can be slow, so the search starts at `guess`
/// and takes growing steps from there. Only a number that was tried is returned.
fn least(range: RangeInclusive<u32>, guess: u32, is_enough: impl Fn(u32) -> bool) -> Option<u32> {
    let (mut low, mut high) = range.into_inner();
    let (mut next, mut step, mut enough) = (guess, 1u32, None);
    let mut has_failed = false;
    while low <= high {
        next = if has_failed && enough.is_some() {
            u32::midpoint(low, high)
        } else {
            next.clamp(low, high)
        };
        if is_enough(next) {
            (enough, high, next) = (Some(next), next - 1, next.saturating_sub(step));
        } else {
            (has_failed, low, next) = (true, next + 1, next.saturating_add(step));
        }
        step = step.saturating_mul(4);
    }
    enough
}

/// The level of the fullest disk that receives a copy, if all copies are made at once.
fn peak(cluster: &Cluster, plan: &Plan) -> Option<Percent> {
    let mut received = BTreeMap::new();
    for own in plan.moves() {
        for disk in own.copies(cluster) {
            *received.entry(disk).or_insert(cluster[disk].used) += cluster[own.partition].size;
        }
    }
    received
        .into_iter()
        .filter_map(|(disk, used)| cluster[disk].level(used))
        .max()
}

struct Adviser<'a> {
    cluster: &'a Cluster,
    request: &'a Request,
}

impl Adviser<'_> {
    fn confirmed(&self, message: Message, request: Request) -> Option<Advice> {
        works(self.cluster, &request).then_some(Advice {
            message,
            request: Some(request),
        })
    }

    /// The least number with which the changed request works.
    fn least_change(
        &self,
        range: RangeInclusive<u32>,
        guess: u32,
        change: impl Fn(u32) -> Request,
        say: impl Fn(u32) -> Message,
    ) -> Option<Advice> {
        let number = least(range, guess, |number| works(self.cluster, &change(number)))?;
        Some(Advice {
            message: say(number),
            request: Some(change(number)),
        })
    }

    fn higher_ceiling(&self, least_peak: Option<f64>) -> Option<Advice> {
        let ceiling = |tenths| Percent::from_millionths(tenths * TENTH);
        let bound = least_peak
            .filter(|_| self.cluster.has_levels() && !self.request.rebalance)
            .map_or(0, |level| (level * 1000.0 - 1e-6).ceil() as u32);
        let change = |tenths| Request {
            disk_threshold: ceiling(tenths),
            ..self.request.clone()
        };
        let full = Percent::whole(100).millionths() / TENTH;
        let guess = peak(self.cluster, &try_plan(self.cluster, &change(full))?)?;
        self.least_change(
            bound.max(self.request.disk_threshold.millionths() / TENTH + 1)..=full,
            guess.millionths().div_ceil(TENTH),
            change,
            |tenths| msg!("advice-ceiling", ceiling = ceiling(tenths)),
        )
    }

    fn more_replicas(&self) -> Option<Advice> {
        self.least_change(
            self.request.max_replicas?.checked_add(1)?..=self.cluster.partitions.len() as u32,
            0,
            |most| Request {
                max_replicas: Some(most),
                ..self.request.clone()
            },
            |most| msg!("advice-max-replicas", most = most as usize),
        )
    }

    fn larger_budget(&self, needed: u64) -> Option<Advice> {
        let budget = needed.next_multiple_of(MB);
        self.confirmed(
            msg!("advice-budget", budget = Field::Bytes(budget)),
            Request {
                max_move: Some(budget),
                ..self.request.clone()
            },
        )
    }

    fn relaxed_racks(&self) -> Option<Advice> {
        (!self.request.relax_racks && !self.cluster.racks.is_empty()).then_some(())?;
        self.confirmed(
            msg!("advice-relax-racks"),
            Request {
                relax_racks: true,
                ..self.request.clone()
            },
        )
    }

    fn lower_factor(&self) -> Option<Advice> {
        let brokers = self.cluster.brokers.len().try_into().unwrap_or(u16::MAX);
        let factor = brokers.min(self.request.replica_count?.saturating_sub(1));
        let is_raise = self
            .cluster
            .partitions
            .iter()
            .any(|partition| partition.replicas.len() < factor.into());
        is_raise.then(|| {
            self.confirmed(
                msg!("advice-factor", factor = factor),
                Request {
                    replica_count: Some(factor),
                    ..self.request.clone()
                },
            )
        })?
    }

    fn freed_space(&self, overflows: &[Overflow]) -> Option<Advice> {
        overflows.first()?;
        // The nearest miss fits exactly, which a search may not find again; then ask for a little more.
        let tries_exact_fit = self.cluster.partitions.len() <= MOST_FOR_EXACT_FIT;
        let paddings = tries_exact_fit.then_some(0).into_iter().chain([5, 50]);
        paddings.into_iter().find_map(|percent| {
            let padded = |overflow: &Overflow| overflow.bytes + overflow.bytes / 100 * percent;
            let mut freed = self.cluster.clone();
            for overflow in overflows {
                freed[overflow.disk].used =
                    freed[overflow.disk].used.checked_sub(padded(overflow))?;
            }
            let name = |overflow: &Overflow| {
                format!(
                    "{} ({})",
                    freed.disk_name(overflow.disk),
                    format_bytes(padded(overflow))
                )
            };
            let message = msg!(
                "advice-free",
                size = Field::Bytes(overflows.iter().map(padded).sum()),
                disks = Field::list(overflows.iter().map(name))
            );
            works(&freed, self.request).then_some(Advice {
                message,
                request: None,
            })
        })
    }

    /// Brokers like the largest one, in the racks that are short, or else in each rack in turn.
    fn more_brokers(&self, shortages: &[Shortage]) -> Option<Advice> {
        let cluster = self.cluster;
        let mut racks: Vec<RackIx> = shortages.iter().filter_map(Shortage::rack).collect();
        if racks.is_empty() {
            racks.extend(cluster.rack_ixs());
            racks.sort_by_key(|&rack| {
                cluster
                    .brokers
                    .iter()
                    .filter(|broker| broker.rack == Some(rack))
                    .count()
            });
        }
        let first_id = cluster.brokers.last()?.id.checked_add(1)?;
        let rack = |number: u32| {
            racks
                .iter()
                .cycle()
                .nth(number as usize)
                .map(|&rack| cluster[rack].clone())
        };
        let change = |count: u32| {
            let mut request = self.request.clone();
            for number in 0..count {
                request.broker_edits.push(BrokerEdit {
                    broker: first_id + number,
                    rack: rack(number),
                    ..BrokerEdit::default()
                });
                request
                    .brokers
                    .extend((!self.request.brokers.is_empty()).then_some(first_id + number));
            }
            request
        };
        let say = |count: u32| match racks.len().min(count as usize) {
            0 => msg!("advice-brokers", count = count as usize),
            used => msg!(
                "advice-brokers-in",
                count = count as usize,
                racks = Field::list((0..used as u32).filter_map(rack))
            ),
        };
        self.least_change(1..=MOST_NEW_BROKERS, 1, change, say)
    }
}
