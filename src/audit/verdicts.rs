//! The audit's six checks.

use super::{Counts, Replayed};
use crate::{
    check::{Check, Findings, Rule, Status},
    cluster::{Cluster, DiskIx},
    message::{Field, Message},
    msg,
    output::{
        Layout,
        review::{DiskView, Span, Tally},
    },
    plan::Move,
};
use std::{cmp::Reverse, collections::BTreeSet};

const MOST_EXAMPLES: usize = 20;

/// A status, its reason, and the first few faults.
struct Verdict(Status, Message, Vec<Message>);

impl Verdict {
    fn pass(detail: Message) -> Self {
        Self(Status::Pass, detail, Vec::new())
    }

    fn with(status: Status, detail: Message, faults: impl Iterator<Item = Message>) -> Self {
        Self(status, detail, faults.take(MOST_EXAMPLES).collect())
    }
}

pub fn all(cluster: &Cluster, replayed: &Replayed) -> (Counts, Vec<(Check, Vec<Message>)>) {
    let mut counts = Counts {
        entries: replayed.entries,
        new_leaders: Tally::of(cluster, &replayed.moves).new_leaders,
        ..Counts::default()
    };
    let verdicts = [
        (
            msg!("audit-title-kafka"),
            kafka(&replayed.findings, &mut counts),
        ),
        (
            msg!("audit-title-disks"),
            disks(cluster, replayed, &mut counts),
        ),
        (
            msg!("audit-title-racks"),
            racks(cluster, &replayed.moves, &mut counts),
        ),
        (
            msg!("audit-title-leaders"),
            leaders(&replayed.layout, counts.new_leaders),
        ),
        (
            msg!("audit-title-factors"),
            factors(cluster, &replayed.moves),
        ),
        (msg!("audit-title-holds"), holds(cluster, &replayed.moves)),
    ];
    let checks = (1..)
        .zip(verdicts)
        .map(|(number, (title, Verdict(status, detail, faults)))| {
            let id = format!("A.{number}");
            (
                Check {
                    id,
                    title,
                    status,
                    detail,
                },
                faults,
            )
        });
    (counts, checks.collect())
}

/// Kafka takes a full disk and an entry that changes nothing. It refuses whatever else a replay finds.
fn kafka(findings: &Findings, counts: &mut Counts) -> Verdict {
    let refusals = || {
        let failed = findings
            .tallies()
            .filter(|(_, tally)| tally.status == Status::Fail);
        failed.filter(|(rule, _)| !matches!(rule, Rule::Peak | Rule::NoOp))
    };
    counts.refused = refusals().map(|(_, tally)| tally.count).sum();
    if counts.refused > 0 {
        let examples = refusals().flat_map(|(_, tally)| tally.examples.iter().take(10).cloned());
        Verdict::with(
            Status::Fail,
            msg!("audit-refused", count = counts.refused),
            examples,
        )
    } else if findings.status(Rule::LogDirs) == Status::NotChecked {
        Verdict(
            Status::NotChecked,
            findings.check(Rule::LogDirs).detail,
            Vec::new(),
        )
    } else {
        let idle = findings.failures(Rule::NoOp);
        Verdict::pass(msg!("audit-accepted", count = counts.entries, idle = idle))
    }
}

fn disks(cluster: &Cluster, replayed: &Replayed, counts: &mut Counts) -> Verdict {
    let (layout, ceiling) = (&replayed.layout, replayed.layout.ceiling);
    let peaks = cluster.disk_ixs().zip(&layout.disks);
    let peaks = peaks.filter_map(|(ix, disk)| Some((disk.level(disk.peak?)?, ix)));
    let mut over: Vec<_> = peaks.filter(|&(level, _)| level > ceiling).collect();
    over.sort_by_key(|&(level, ix)| (Reverse(level), ix));
    counts.disks_over_ceiling = over.len();
    if over.is_empty() {
        let check = replayed.findings.check(Rule::Peak);
        return Verdict(check.status, check.detail, Vec::new());
    }
    let names = Field::list(over.iter().map(|&(_, disk)| cluster.disk_name(disk)));
    let faults = over.iter().map(|&(level, ix)| {
        let (disk, before) = (cluster.disk_name(ix), cluster[ix].level(cluster[ix].used));
        msg!(
            "audit-disk-over",
            disk = disk,
            before = before.unwrap_or_default(),
            level = level
        )
    });
    Verdict::with(
        Status::Fail,
        msg!("audit-disks-over", ceiling = ceiling, disks = names),
        faults,
    )
}

fn racks(cluster: &Cluster, moves: &[Move], counts: &mut Counts) -> Verdict {
    let live = cluster.brokers.iter().filter(|broker| !broker.dead);
    let available = live
        .filter_map(|broker| broker.rack)
        .collect::<BTreeSet<_>>()
        .len();
    if available == 0 {
        return Verdict(Status::NotChecked, msg!("check-no-racks"), Vec::new());
    }
    // A broker whose rack is unknown counts as being in one of its own.
    let spread = |seats: &[DiskIx]| {
        let brokers = seats.iter().map(|&disk| cluster.broker_of(disk));
        brokers
            .map(|b| b.rack.ok_or(b.id))
            .collect::<BTreeSet<_>>()
            .len()
    };
    let lacking = |seats: &[DiskIx]| seats.len().min(available).saturating_sub(spread(seats));
    let worse = moves
        .iter()
        .filter(|m| lacking(&m.to) > lacking(&cluster[m.partition].seats()));
    let worse: Vec<_> = worse.collect();
    counts.worse_racks = worse.len();
    if worse.is_empty() {
        let mut brokers = moves
            .iter()
            .flat_map(|m| &m.to)
            .map(|&disk| cluster.broker_of(disk));
        return match brokers.find(|broker| broker.rack.is_none()) {
            Some(broker) => Verdict(
                Status::NotChecked,
                msg!("check-no-rack-of", broker = broker.id),
                Vec::new(),
            ),
            None => Verdict::pass(msg!("check-holds")),
        };
    }
    let faults = worse.iter().map(|change| {
        msg!(
            "audit-rack-shared",
            partition = cluster.partition_name(change.partition),
            replicas = change.to.len(),
            racks = spread(&change.to),
            possible = change.to.len().min(available)
        )
    });
    Verdict::with(
        Status::Warn,
        msg!("audit-racks-worse", count = worse.len()),
        faults,
    )
}

fn leaders(layout: &Layout, changed: usize) -> Verdict {
    let (before, after) = (
        layout.balance_before().leaders,
        layout.balance_after().leaders,
    );
    let range = |Span(least, most): Span<u64>| format!("{least}–{most}");
    let detail = msg!(
        "audit-leaders",
        changed = changed,
        before = range(before),
        after = range(after)
    );
    if after.1 - after.0 <= (before.1 - before.0).max(1) {
        return Verdict::pass(detail);
    }
    let outliers = layout.brokers.iter().filter_map(|broker| {
        let disks = layout.disks_of(broker);
        let total = |leaders: fn(&DiskView) -> u64| disks.iter().map(leaders).sum::<u64>();
        let (from, to) = (total(|d| d.before.leaders), total(|d| d.after.leaders));
        let outside =
            disks.iter().any(DiskView::in_service) && !(before.0..=before.1).contains(&to);
        let (from, to) = (Field::Count(from), Field::Count(to));
        outside.then(|| {
            msg!(
                "audit-broker-leads",
                broker = broker.id,
                before = from,
                after = to
            )
        })
    });
    Verdict::with(Status::Warn, detail, outliers)
}

fn factors(cluster: &Cluster, moves: &[Move]) -> Verdict {
    let lowered = || {
        moves
            .iter()
            .filter(|m| m.to.len() < cluster[m.partition].replicas.len())
    };
    let least = |change: &Move| cluster[cluster[change.partition].topic].min_insync_replicas();
    let starves =
        |change: &&Move| least(change).is_some_and(|least| change.to.len() < least.into());
    let (starved, rest): (Vec<_>, Vec<_>) = lowered().partition(starves);
    let faults = starved.iter().chain(&rest).map(|change| {
        let (partition, count) = (cluster.partition_name(change.partition), change.to.len());
        match least(change).filter(|_| starves(change)) {
            Some(least) => msg!(
                "check-below-min-isr",
                partition = partition,
                count = count,
                least = least
            ),
            None => msg!("audit-lowered", partition = partition, count = count),
        }
    });
    match (starved.len(), rest.len()) {
        (0, 0) => Verdict::pass(msg!("check-holds")),
        (0, count) => Verdict::with(
            Status::Warn,
            msg!("audit-factors-lower", count = count),
            faults,
        ),
        (count, _) => Verdict::with(
            Status::Fail,
            msg!("audit-factors-starve", count = count),
            faults,
        ),
    }
}

fn holds(cluster: &Cluster, moves: &[Move]) -> Verdict {
    let changed = moves.iter().map(|change| change.partition);
    let held: Vec<_> = changed.filter(|&ix| cluster[ix].hold.is_some()).collect();
    if held.is_empty() {
        return Verdict::pass(msg!("check-holds"));
    }
    let partitions = Field::list(cluster.partition_names(&held));
    Verdict(
        Status::Warn,
        msg!("audit-held", partitions = partitions),
        Vec::new(),
    )
}
