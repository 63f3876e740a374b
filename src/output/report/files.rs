//! The files in running order, and the topics that they change.

use super::{
    parts::{Tone, folded, prose, table},
    summary::span,
};
use crate::{
    message::{Field, Lang},
    msg,
    output::{
        charts::arrow,
        review::{FileSummary, Review, TopicSummary},
    },
    units::{format_bytes, format_count},
};
use maud::{Markup, html};

pub fn files(review: &Review, lang: Lang) -> Option<Markup> {
    let work = review.work().filter(|work| work.file_count > 0)?;
    let list = |files: &[FileSummary], skipped: usize| {
        html! {
            ol.r-files start=(skipped + 1) {
                @for file in files { (self::file(file, review.layout.has_sizes, lang)) }
            }
        }
    };
    Some(html! {
        p.r-lead { (prose(&msg!("report-files-how"), lang)) }
        (folded(&work.files, work.file_count, lang, list))
    })
}

fn file(file: &FileSummary, has_sizes: bool, lang: Lang) -> Markup {
    let facts = [
        Some(msg!("report-partition-count", count = file.tally.partitions).into()),
        has_sizes.then_some(Field::Bytes(file.tally.bytes)),
        file.seconds.map(Field::Seconds),
        file.bottleneck
            .map(|id| msg!("report-limited-by", id = id).into()),
    ];
    let facts: Vec<_> = facts.iter().flatten().map(|fact| fact.text(lang)).collect();
    let irreversible = file.tally.irreversible;
    html! {
        li {
            p {
                b { (file.name) } " " span.r-detail { (facts.join(" · ")) }
                @if file.waits_for_space { " " (Tone::Unknown.tag(msg!("report-waits"), lang)) }
                @if irreversible > 0 {
                    " " (Tone::Bad.tag(msg!("report-irreversible-count", count = irreversible), lang))
                }
            }
            @match &file.command {
                Some(command) => pre { (command) },
                None => p.r-aside { (prose(&msg!("report-see-runbook"), lang)) },
            }
        }
    }
}

pub fn topics(review: &Review, lang: Lang) -> Option<Markup> {
    let work = review.work().filter(|work| work.topic_count > 0)?;
    let columns = [
        msg!("report-topic"),
        msg!("report-changed"),
        msg!("report-factor"),
        msg!("report-new-replicas"),
        msg!("report-deleted-replicas"),
        msg!("report-new-leaders"),
        msg!("report-copied"),
    ];
    let draw = |topics: &[TopicSummary], _| {
        let rows = html! { @for topic in topics { (self::topic(topic, review.layout.has_sizes)) } };
        table(&columns, rows, lang)
    };
    Some(folded(&work.topics, work.topic_count, lang, draw))
}

fn topic(topic: &TopicSummary, has_sizes: bool) -> Markup {
    let count = |count: usize| format_count(count as u64);
    let tally = topic.tally;
    html! {
        tr {
            th scope="row" { (topic.name) }
            td { (count(tally.partitions)) span.r-detail { " / " (count(topic.partitions)) } }
            td { (arrow(span(topic.factor_before, format_count), span(topic.factor_after, format_count))) }
            td { (count(tally.copies)) }
            td { (count(tally.deletions)) }
            td { (count(tally.new_leaders)) }
            td { @if has_sizes { (format_bytes(tally.bytes)) } @else { "–" } }
        }
    }
}
