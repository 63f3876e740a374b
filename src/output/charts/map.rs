//! The cluster map: racks, brokers and disks.
//!
//! A small cluster gets a labelled row for each bar. A large one gets a skyline of thin columns,
//! with the figures in each broker's tooltip.

use super::{
    bar::{Bar, legend},
    clip,
    frame::{Frame, Metric, Moment, mark_name},
};
use crate::{
    message::{Field, Lang},
    msg,
    output::review::{BrokerView, DiskView, Layout, Mark},
};
use maud::{Markup, html};
use std::collections::BTreeMap;

const MOST_ROWS: usize = 48;
/// Up to this many, columns are tall.
const MOST_TALL: usize = 200;
/// These keep the map under a megabyte or so. Larger clusters are drawn in part.
const MOST_BROKERS: usize = 1200;
const MOST_BARS: usize = 7200;

struct Tile<'a> {
    broker: &'a BrokerView,
    disks: &'a [DiskView],
    bars: Vec<Bar>,
}

/// Each broker's element has `data-broker` with its id.
pub fn map(layout: &Layout, metric: Metric, moment: Moment, lang: Lang) -> String {
    let frame = Frame::new(layout, metric, moment, lang);
    let tiles = tiles(&frame);
    let bars = tiles.iter().flat_map(|tile| &tile.bars);
    let count = bars.clone().count();
    let dense = count > MOST_ROWS;
    let widest = tiles.iter().map(|tile| tile.bars.len()).max().unwrap_or(1);
    let (line_at, line_name) = frame.line().unzip();
    let mut racks = BTreeMap::<_, Vec<_>>::new();
    for tile in &tiles {
        let rack = tile.broker.rack.as_deref();
        racks.entry((rack.is_none(), rack)).or_default().push(tile);
    }
    let has_racks = racks.keys().any(|(_, rack)| rack.is_some());
    let markup = html! {
        div.c-map.c-dense[dense].c-rows[!dense].c-tall[count <= MOST_TALL].c-lined[line_at.is_some()]
            style={ "--bars:" (widest) @if let Some(at) = &line_at { ";--line:" (at) } }
        {
            (legend(bars, line_name, lang))
            div.c-racks {
                @for ((_, rack), tiles) in &racks {
                    div.c-rack style={ "--brokers:" (tiles.len()) } {
                        @if has_racks { (rack_title(*rack, tiles.len(), lang)) }
                        div.c-brokers {
                            @for tile in tiles {
                                @if dense { (tile.columns(&frame)) } @else { (tile.rows(&frame)) }
                            }
                        }
                    }
                }
            }
            @if dense { (dense_notes(&tiles, layout, lang)) }
        }
    };
    markup.into_string()
}

fn tiles<'a>(frame: &Frame<'a>) -> Vec<Tile<'a>> {
    let brokers = frame.layout.brokers.iter().take(MOST_BROKERS);
    let fits =
        |broker: &&BrokerView| frame.metric != Metric::Bytes || broker.disks.end <= MOST_BARS;
    let tiles = brokers.take_while(fits).map(|broker| Tile {
        broker,
        disks: frame.layout.disks_of(broker),
        bars: frame.bars(broker),
    });
    tiles.collect()
}

fn rack_title(rack: Option<&str>, brokers: usize, lang: Lang) -> Markup {
    html! {
        p.c-rack-name {
            b { (rack.map_or_else(|| msg!("report-no-rack").text(lang).into(), clip)) }
            " " (msg!("report-broker-count", count = brokers).text(lang))
        }
    }
}

/// The columns have no room for tags, so marked brokers and disks are named below them.
fn dense_notes(tiles: &[Tile], layout: &Layout, lang: Lang) -> Markup {
    let mut marked = BTreeMap::<String, Vec<String>>::new();
    for tile in tiles {
        let mut note = |mark, name| {
            marked
                .entry(mark_name(mark).text(lang))
                .or_default()
                .push(name)
        };
        let id = tile.broker.id;
        match tile.mark() {
            Some(mark) => note(mark, id.to_string()),
            None => (tile.disks.iter())
                .filter_map(|disk| Some((disk.mark?, format!("{id}:{}", clip(&disk.path)))))
                .for_each(|(mark, name)| note(mark, name)),
        }
    }
    let undrawn = layout.brokers.len() - tiles.len();
    html! {
        @for (mark, names) in marked {
            p.c-note { span.c-tag { (mark) } " " (Field::list(names).text(lang)) }
        }
        @if undrawn > 0 {
            p.c-note { (msg!("report-undrawn", count = undrawn).text(lang)) }
        }
    }
}

impl Tile<'_> {
    /// The mark that all of its disks share.
    fn mark(&self) -> Option<Mark> {
        let first = self.disks.first()?.mark;
        first.filter(|_| self.disks.iter().all(|disk| disk.mark == first))
    }

    fn name(&self, lang: Lang) -> String {
        msg!("report-broker-id", id = self.broker.id).text(lang)
    }

    fn peak(frame: &Frame, disk: &DiskView, bar: &Bar) -> Option<String> {
        let peak = frame.amount(disk, bar.peak?);
        Some(msg!("report-peak-of", level = peak).text(frame.lang))
    }

    fn rows(&self, frame: &Frame) -> Markup {
        let lang = frame.lang;
        let tag = |mark: Option<Mark>| {
            html! {
                @if let Some(mark) = mark { " " span.c-tag { (mark_name(mark).text(lang)) } }
            }
        };
        let name = html! { b { (self.name(lang)) } (tag(self.mark())) };
        html! {
            div.c-broker data-broker=(self.broker.id) {
                @if frame.metric == Metric::Bytes {
                    p.c-broker-name {
                        (name)
                        @if let Some(host) = &self.broker.host { " " span.c-host { (clip(host)) } }
                    }
                    @for (disk, bar) in self.disks.iter().zip(&self.bars) {
                        (row(bar, Self::peak(frame, disk, bar), html! {
                            span.c-path { (clip(&disk.path)) }
                            @if let Some(capacity) = disk.capacity {
                                " " span.c-size { (Field::Bytes(capacity).text(lang)) }
                            }
                            (tag(disk.mark.filter(|_| self.mark().is_none())))
                        }))
                    }
                } @else {
                    (row(&self.bars[0], None, name))
                }
            }
        }
    }

    fn columns(&self, frame: &Frame) -> Markup {
        let mut lines = vec![self.name(frame.lang)];
        for (disk, bar) in self.disks.iter().zip(&self.bars) {
            let path = (frame.metric == Metric::Bytes).then(|| clip(&disk.path).into_owned());
            let words = [path, Some(bar.text.clone()), Self::peak(frame, disk, bar)];
            lines.push(words.into_iter().flatten().collect::<Vec<_>>().join("  "));
        }
        let marked = self.disks.iter().any(|disk| disk.mark.is_some());
        html! {
            div.c-broker.c-marked[marked] data-broker=(self.broker.id) role="img" title=(lines.join("\n")) {
                span.c-track { @for bar in &self.bars { (bar.draw()) } }
                span.c-id { (self.broker.id) }
            }
        }
    }
}

fn row(bar: &Bar, peak: Option<String>, label: Markup) -> Markup {
    html! {
        div.c-row {
            span.c-label { (label) }
            span.c-value.c-above[bar.over_ceiling] {
                @if let Some(peak) = peak { small { (peak) } " " }
                (bar.text)
            }
            span.c-track { (bar.draw()) }
        }
    }
}
