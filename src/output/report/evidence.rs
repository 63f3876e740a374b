//! Warnings, checks, parameters and inputs.

use super::parts::{Tone, folded, notes, prose};
use crate::{
    check::{Check, Rule, Status},
    message::{Field, Lang, Message},
    msg,
    output::{Layout, Review, charts::clip},
};
use maud::{Markup, html};

/// The run's warnings, the checks that warn, and what the plan itself shows.
pub fn all_warnings(review: &Review) -> Vec<Message> {
    let irreversible = review.work().map_or(0, |work| work.tally.irreversible);
    let undoes_less = irreversible > 0;
    let irreversible = undoes_less.then(|| msg!("report-irreversible-why", count = irreversible));
    let own = irreversible
        .into_iter()
        .chain(guessed_log_dirs(&review.layout));
    let warnings = &review.evidence.warnings;
    let checks = review.evidence.checks.iter();
    // The rollback's check would only repeat which moves are irreversible.
    let checks = checks.filter(|check| !undoes_less || check.id != Rule::Rollback.id());
    let checks =
        checks.filter(|check| check.status == Status::Warn && !warnings.contains(&check.detail));
    let checks = checks.map(|check| check.detail.clone());
    own.chain(checks).chain(warnings.iter().cloned()).collect()
}

fn guessed_log_dirs(layout: &Layout) -> Option<Message> {
    let guesses = layout.brokers.iter().flat_map(|broker| {
        let receiving = layout.disks_of(broker).iter().filter(|d| d.peak.is_some());
        let guesses = receiving.filter_map(|disk| disk.guessed_log_dir.as_deref());
        guesses.map(|path| format!("{}:{}", broker.id, clip(path)))
    });
    let mut guesses = guesses.peekable();
    guesses.peek()?;
    Some(msg!("report-guessed-why", paths = Field::list(guesses)))
}

pub fn warnings(review: &Review, lang: Lang) -> Option<Markup> {
    let (warnings, unchecked) = (all_warnings(review), &review.evidence.unchecked);
    (warnings.len() + unchecked.len() > 0).then(|| html! {
        @if !warnings.is_empty() {
            (folded(&warnings, warnings.len(), lang, |some, _| notes(Tone::Warning, some, lang)))
        }
        @if !unchecked.is_empty() {
            p.r-subtitle { (msg!("report-not-checked").text(lang)) }
            (notes(Tone::Unknown, unchecked, lang))
        }
    })
}

pub fn status(status: Status) -> (Tone, Message) {
    match status {
        Status::Pass => (Tone::Good, msg!("report-pass")),
        Status::NotChecked => (Tone::Unknown, msg!("report-not-checked")),
        Status::Warn => (Tone::Warning, msg!("report-warn")),
        Status::Fail => (Tone::Bad, msg!("report-fail")),
    }
}

fn stage(check: &Check) -> Message {
    match check.id.split('.').next() {
        Some("1") => msg!("report-stage-allocate"),
        Some("2") => msg!("report-stage-merge"),
        _ => msg!("report-stage-emit"),
    }
}

pub fn checks(checks: &[Check], lang: Lang) -> Option<Markup> {
    (!checks.is_empty()).then(|| html! {
        @for checks in checks.chunk_by(|a, b| stage(a) == stage(b)) {
            @let worst = checks.iter().map(|check| check.status).max().unwrap_or(Status::Pass);
            @let passed = checks.iter().filter(|check| check.status == Status::Pass).count();
            details.r-fold.r-stage open[worst != Status::Pass] {
                summary {
                    (status(worst).0.icon())
                    b { (stage(&checks[0]).text(lang)) }
                    " " span { (msg!("report-stage-passed", passed = passed, count = checks.len()).text(lang)) }
                }
                ul.r-checks {
                    @for check in checks {
                        @let (tone, name) = status(check.status);
                        li {
                            span.r-number { (check.id) }
                            b { (check.title.text(lang)) }
                            span.r-detail { (prose(&check.detail, lang)) }
                            (tone.tag(name, lang))
                        }
                    }
                }
            }
        }
    })
}

pub fn parameters(review: &Review, lang: Lang) -> Markup {
    let layout = &review.layout;
    let size = msg!(
        "report-cluster-size",
        brokers = layout.brokers.len(),
        disks = layout.disks.len(),
        topics = layout.topics,
        partitions = layout.partitions
    );
    html! {
        dl.r-parameters {
            @for (name, value) in &review.parameters {
                dt { (name.text(lang)) }
                dd { (value.text(lang)) }
            }
            @if !layout.brokers.is_empty() {
                dt { (msg!("report-cluster").text(lang)) }
                dd { (size.text(lang)) }
            }
            @if !review.evidence.sources.is_empty() {
                dt { (msg!("report-sources").text(lang)) }
                @for source in &review.evidence.sources { dd { (prose(source, lang)) } }
            }
        }
    }
}
