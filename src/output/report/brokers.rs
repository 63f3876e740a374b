//! Every disk and broker, before and after.

use super::parts::{Tone, fold, table};
use crate::{
    message::{Lang, Message},
    msg,
    output::{
        charts::{Metric, Moment, arrow, clip, level, map, mark_name},
        review::{BrokerView, DiskView, Layout, Load},
    },
    units::{format_bytes, format_count},
};
use maud::{Markup, PreEscaped, html};

const MOST_ROWS: usize = 1200;

pub fn disks(layout: &Layout, lang: Lang) -> Option<Markup> {
    layout.has_sizes.then(|| {
        html! {
            (PreEscaped(map(layout, Metric::Bytes, Moment::Change, lang)))
            (fold(msg!("report-disk-table"), disk_table(layout, lang), lang))
        }
    })
}

pub fn brokers(layout: &Layout, lang: Lang) -> Option<Markup> {
    let metrics = Metric::known(layout).into_iter();
    (!layout.brokers.is_empty()).then(|| {
        html! {
            @for metric in metrics.filter(|&metric| metric != Metric::Bytes) {
                p.r-subtitle { (metric.name().text(lang)) }
                (PreEscaped(map(layout, metric, Moment::Change, lang)))
        }
        (fold(msg!("report-broker-table"), broker_table(layout, lang), lang))
        }
    })
}

fn disk_table(layout: &Layout, lang: Lang) -> Markup {
    let columns = [
        msg!("report-disk"),
        msg!("report-capacity"),
        msg!("report-used"),
        msg!("report-level"),
        msg!("report-peak"),
        msg!("report-replicas"),
        msg!("report-leaders"),
    ];
    let brokers = layout.brokers.iter();
    let disks = brokers.flat_map(|broker| layout.disks_of(broker).iter().map(move |d| (broker, d)));
    let rows = disks.map(|(broker, disk)| disk_row(broker, disk, lang));
    long_table(&columns, rows, layout.disks.len(), lang)
}

fn broker_table(layout: &Layout, lang: Lang) -> Markup {
    let columns = [
        msg!("report-broker"),
        msg!("report-replicas"),
        msg!("report-leaders"),
    ];
    let rows = layout.brokers.iter().map(|broker| {
        let disks = layout.disks_of(broker);
        let (before, after) = (
            disks.iter().map(|d| d.before),
            disks.iter().map(|d| d.after),
        );
        html! { tr { th scope="row" { (broker.id) } (counts(before.sum(), after.sum())) } }
    });
    long_table(&columns, rows, layout.brokers.len(), lang)
}

fn long_table(
    columns: &[Message],
    rows: impl Iterator<Item = Markup>,
    total: usize,
    lang: Lang,
) -> Markup {
    html! {
        (table(columns, html! { @for row in rows.take(MOST_ROWS) { (row) } }, lang))
        @if total > MOST_ROWS {
            p.r-aside { (msg!("report-more", count = total - MOST_ROWS).text(lang)) }
        }
    }
}

fn counts(before: Load, after: Load) -> Markup {
    html! {
        td { (arrow(format_count(before.replicas), format_count(after.replicas))) }
        td { (arrow(format_count(before.leaders), format_count(after.leaders))) }
    }
}

fn disk_row(broker: &BrokerView, disk: &DiskView, lang: Lang) -> Markup {
    let (before, after) = (disk.before, disk.after);
    let level = |bytes: Option<u64>| bytes.and_then(|b| disk.level(b)).map_or("–".into(), level);
    html! {
        tr {
            th scope="row" {
                (broker.id) " " code { (clip(&disk.path)) }
                @if let Some(mark) = disk.mark { " " (Tone::Unknown.tag(mark_name(mark), lang)) }
                @if disk.guessed_log_dir.is_some() && disk.peak.is_some() {
                    " " (Tone::Warning.tag(msg!("report-guessed"), lang))
                }
            }
            td { (disk.capacity.map_or("–".into(), format_bytes)) }
            td { (arrow(format_bytes(before.bytes), format_bytes(after.bytes))) }
            td { (arrow(level(Some(before.bytes)), level(Some(after.bytes)))) }
            td { (level(disk.peak)) }
            (counts(before, after))
        }
    }
}
