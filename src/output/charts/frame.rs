//! What the map shows: one metric at one moment, as bars.

use super::{arrow, bar::Bar, level, share};
use crate::{
    message::{Field, Lang, Message},
    msg,
    output::review::{BrokerView, Change, DiskView, Layout, Load, Mark},
    units::format_decimal,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    /// For each disk. The others are for each broker.
    Bytes,
    Replicas,
    Leaders,
    Traffic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    /// From before the plan to after it.
    Change,
    Before,
    After,
    /// From the start of one of the layout's steps to its end.
    Step(usize),
}

impl Metric {
    /// The metrics that the input has data for.
    pub fn known(layout: &Layout) -> Vec<Self> {
        let bytes = layout.has_sizes.then_some(Self::Bytes);
        let traffic = layout.has_traffic.then_some(Self::Traffic);
        let all = [bytes, Some(Self::Replicas), Some(Self::Leaders), traffic];
        all.into_iter().flatten().collect()
    }

    pub fn name(self) -> Message {
        match self {
            Self::Bytes => msg!("report-bytes"),
            Self::Replicas => msg!("report-replicas"),
            Self::Leaders => msg!("report-leaders"),
            Self::Traffic => msg!("report-traffic"),
        }
    }

    fn of(self, load: Load) -> u64 {
        match self {
            Self::Bytes => load.bytes,
            Self::Replicas => load.replicas,
            Self::Leaders => load.leaders,
            Self::Traffic => load.traffic,
        }
    }

    fn field(self, value: u64) -> Field {
        match self {
            Self::Bytes => Field::Bytes(value),
            Self::Replicas | Self::Leaders => Field::Count(value),
            Self::Traffic => Field::BytesPerSecond(value),
        }
    }
}

pub fn mark_name(mark: Mark) -> Message {
    match mark {
        Mark::Dead => msg!("report-mark-dead"),
        Mark::Offline => msg!("report-mark-offline"),
        Mark::Unlisted => msg!("report-mark-unlisted"),
        Mark::Drained => msg!("report-mark-drained"),
        Mark::Unused => msg!("report-mark-unused"),
        Mark::Closed => msg!("report-mark-closed"),
        Mark::Hypothetical => msg!("report-mark-hypothetical"),
    }
}

pub struct Frame<'a> {
    pub layout: &'a Layout,
    pub metric: Metric,
    pub lang: Lang,
    /// By disk.
    from: Vec<Load>,
    to: Vec<Load>,
    peaks: Vec<Option<u64>>,
    /// The length of a whole bar, where that is not a disk's capacity.
    full: u64,
}

impl<'a> Frame<'a> {
    pub fn new(layout: &'a Layout, metric: Metric, moment: Moment, lang: Lang) -> Self {
        let before = || layout.loads_after(0);
        let after = || layout.disks.iter().map(|disk| disk.after).collect();
        let mut peaks = vec![None; layout.disks.len()];
        let (from, to) = match moment {
            Moment::Before => (before(), before()),
            Moment::After => (after(), after()),
            Moment::Change => {
                peaks = layout.disks.iter().map(|disk| disk.peak).collect();
                (before(), after())
            }
            Moment::Step(step) => {
                let changes = layout.steps.get(step).into_iter().flat_map(|s| &s.changes);
                changes.for_each(|&Change(disk, peak, _)| peaks[disk] = peak);
                (layout.loads_after(step), layout.loads_after(step + 1))
            }
        };
        Self {
            layout,
            metric,
            lang,
            from,
            to,
            peaks,
            full: largest(layout, metric).saturating_mul(11) / 10,
        }
    }

    /// A bar for each of the broker's disks, or one for all of it.
    pub fn bars(&self, broker: &BrokerView) -> Vec<Bar> {
        if self.metric == Metric::Bytes {
            return broker.disks.clone().map(|ix| self.disk_bar(ix)).collect();
        }
        let total = |loads: &[Load]| {
            let own = loads[broker.disks.clone()].iter();
            self.metric.of(own.copied().sum())
        };
        let (from, to) = (total(&self.from), total(&self.to));
        let text = |value| self.metric.field(value).text(self.lang);
        vec![Bar {
            from,
            to,
            peak: None,
            full: Some(self.full),
            over_ceiling: false,
            text: arrow(text(from), text(to)),
        }]
    }

    fn disk_bar(&self, ix: usize) -> Bar {
        let disk = &self.layout.disks[ix];
        let (from, to) = (self.from[ix].bytes, self.to[ix].bytes);
        let above = |bytes| disk.level(bytes) > Some(self.layout.ceiling);
        Bar {
            from,
            to,
            peak: self.peaks[ix].filter(|&peak| peak > from.max(to)),
            full: match self.layout.has_levels() {
                true => disk.capacity,
                false => Some(self.full),
            },
            over_ceiling: above(to) || self.peaks[ix].is_some_and(above),
            text: arrow(self.amount(disk, from), self.amount(disk, to)),
        }
    }

    /// A level or, where the capacity is unknown, a size.
    pub fn amount(&self, disk: &DiskView, bytes: u64) -> String {
        let size = || Field::Bytes(bytes).text(self.lang);
        disk.level(bytes).map_or_else(size, level)
    }

    /// Where the line across the bars is, and what it stands for.
    pub fn line(&self) -> Option<(String, Message)> {
        let layout = self.layout;
        if self.metric == Metric::Bytes {
            let name = msg!("report-legend-ceiling", level = layout.ceiling);
            let line = (format!("{}%", layout.ceiling), name);
            return layout.has_levels().then_some(line);
        }
        let serves = |b: &&BrokerView| layout.disks_of(b).iter().any(DiskView::in_service);
        let serving = layout.brokers.iter().filter(serves).count() as u64;
        let total = self.metric.of(self.to.iter().copied().sum());
        let mean = total.checked_div(serving)?;
        let mean = match self.metric {
            Metric::Traffic => Field::BytesPerSecond(mean),
            _ => format_decimal(total as f64 / serving as f64, 1).into(),
        };
        let at = share(total, self.full.saturating_mul(serving));
        Some((at, msg!("report-legend-mean", mean = mean)))
    }
}

/// The same for every moment, so that the scale holds still under the slider.
fn largest(layout: &Layout, metric: Metric) -> u64 {
    let most = |disks: &[DiskView]| {
        let total = |load: fn(&DiskView) -> Load| metric.of(disks.iter().map(load).sum());
        total(|disk| disk.before).max(total(|disk| disk.after))
    };
    let largest = match metric {
        Metric::Bytes => {
            let disks = layout.disks.iter();
            disks.map(|d| d.before.bytes.max(d.peak.unwrap_or(0))).max()
        }
        _ => layout
            .brokers
            .iter()
            .map(|b| most(layout.disks_of(b)))
            .max(),
    };
    largest.unwrap_or(0)
}
