//! The top of the report: the verdict, the main figures, and how close to the best they are.

use super::parts::{Tone, banner, notes, prose, table};
use crate::{
    check::Status,
    message::{Field, Lang, Message},
    msg,
    output::{
        charts::{arrow, level},
        review::{Balance, Review, Span, Verdict, Work},
    },
    plan::Blocked,
    units::{Percent, format_count, format_decimal},
};
use maud::{Markup, html};

pub fn verdict(review: &Review, lang: Lang) -> Markup {
    match &review.verdict {
        Verdict::Passed(work) => passed(review, work, lang),
        Verdict::Blocked(blocked) => self::blocked(blocked, lang),
        Verdict::Failed(failure) => {
            let cause = html! { p { (prose(&failure.message, lang)) } };
            banner(Tone::Bad, msg!("report-failed"), cause, lang)
        }
    }
}

fn passed(review: &Review, work: &Work, lang: Lang) -> Markup {
    let hypothetical = review.layout.is_hypothetical();
    let idle = work.file_count + work.created + work.reconfigured + work.elections == 0;
    let (tone, title) = match (hypothetical, idle) {
        (true, _) => (Tone::Warning, msg!("report-hypothetical")),
        (false, true) => (Tone::Good, msg!("report-nothing-to-do")),
        (false, false) => (Tone::Good, msg!("report-ready")),
    };
    let sentences = [
        hypothetical.then(|| msg!("report-hypothetical-why")),
        idle.then(|| msg!("report-no-moves")),
        (work.file_count > 0).then(|| {
            let partitions = msg!("report-partition-count", count = work.tally.partitions);
            msg!(
                "report-moves",
                partitions = partitions,
                files = work.file_count
            )
        }),
        (work.created > 0).then(|| msg!("report-creates", count = work.created)),
        (work.reconfigured > 0).then(|| msg!("report-reconfigures", count = work.reconfigured)),
        (work.elections > 0).then(|| msg!("report-elects", count = work.elections)),
    ];
    let content = html! {
        p { @for sentence in sentences.iter().flatten() { (sentence.text(lang)) " " } }
        p.r-tags { (tags(review, work, lang)) }
    };
    banner(tone, title, content, lang)
}

fn tags(review: &Review, work: &Work, lang: Lang) -> Markup {
    let checks = &review.evidence.checks;
    let with = |status| checks.iter().filter(|check| check.status == status).count();
    let tag = |tone: Tone, count: usize, text: fn(usize) -> Message| {
        html! {
            @if count > 0 { (tone.tag(text(count), lang)) " " }
        }
    };
    let warnings = super::evidence::all_warnings(review).len();
    html! {
        (tag(Tone::Good, with(Status::Pass), |n| msg!("report-checks-passed", count = n)))
        (tag(Tone::Unknown, with(Status::NotChecked), |n| msg!("report-checks-skipped", count = n)))
        (tag(Tone::Warning, warnings, |n| msg!("report-warning-count", count = n)))
        (tag(Tone::Bad, work.tally.irreversible, |n| msg!("report-irreversible-count", count = n)))
    }
}

fn blocked(blocked: &Blocked, lang: Lang) -> Markup {
    let title = match blocked.proven {
        true => msg!("report-impossible"),
        false => msg!("report-not-found"),
    };
    let content = html! {
        p { (prose(&blocked.message, lang)) }
        @if !blocked.blockers.is_empty() { (notes(Tone::Bad, &blocked.blockers, lang)) }
    };
    banner(Tone::Bad, title, content, lang)
}

pub fn advice(review: &Review, lang: Lang) -> Option<Markup> {
    let Verdict::Blocked(Blocked { advice, .. }) = &review.verdict else {
        return None;
    };
    let messages = advice.iter().map(|advice| &advice.message);
    (!advice.is_empty()).then(|| notes(Tone::Good, messages, lang))
}

pub fn figures(review: &Review, lang: Lang) -> Option<Markup> {
    let work = review.work().filter(|work| work.file_count > 0)?;
    let (layout, tally) = (&review.layout, work.tally);
    let copied = layout
        .has_sizes
        .then(|| Field::Bytes(tally.bytes).text(lang));
    let copies = msg!(
        "report-copies",
        copies = tally.copies,
        deletions = tally.deletions
    );
    let pace = match work.throttle {
        _ if !layout.has_sizes => msg!("report-needs-sizes"),
        Some(rate) => msg!("report-throttled", rate = Field::BytesPerSecond(rate)),
        None => msg!("report-unthrottled"),
    };
    let ceiling = match layout.peak() {
        Some(_) => msg!("report-peak-note", level = layout.ceiling),
        None if tally.copies == 0 => msg!("report-no-copies"),
        None => msg!("report-needs-capacities"),
    };
    let leaders = msg!(
        "report-of-partitions",
        total = layout.partitions,
        leaders = tally.new_leaders
    );
    let tiles = [
        (msg!("report-copied"), copied, copies),
        (
            msg!("report-time"),
            work.seconds.map(|s| Field::Seconds(s).text(lang)),
            pace,
        ),
        (msg!("report-peak"), layout.peak().map(level), ceiling),
        (
            msg!("report-changed"),
            Some(format_count(tally.partitions as u64)),
            leaders,
        ),
    ];
    Some(html! {
        dl.r-figures {
            @for (name, value, note) in tiles {
                div {
                    dt { (name.text(lang)) }
                    dd { b { (value.as_deref().unwrap_or("–")) } " " span { (note.text(lang)) } }
                }
            }
        }
    })
}

pub fn bounds(review: &Review, lang: Lang) -> Option<Markup> {
    let work = review.work().filter(|work| work.file_count > 0)?;
    let rows = [
        review.layout.has_sizes.then(|| bytes_gap(work, lang)),
        level_gap(work, lang),
    ];
    let columns = [
        msg!("report-measure"),
        msg!("report-this-plan"),
        msg!("report-lower-bound"),
        msg!("report-gap"),
    ];
    let body = html! {
        @for (name, cells) in rows.iter().flatten() {
            tr { th scope="row" { (name.text(lang)) } @for cell in cells { td { (cell) } } }
        }
    };
    Some(html! {
        div.r-pair {
            @if rows.iter().any(Option::is_some) {
                div { (table(&columns, body, lang)) p.r-aside { (msg!("report-bounds-why").text(lang)) } }
            }
            div { (balance(review.layout.balance_before(), review.layout.balance_after(), lang)) }
        }
    })
}

fn bytes_gap(work: &Work, lang: Lang) -> (Message, [String; 3]) {
    let (bytes, bound) = (work.tally.bytes, work.bounds.copied_bytes);
    let size = |bytes| Field::Bytes(bytes).text(lang);
    let gap = match (bytes.saturating_sub(bound), bound) {
        (0, _) => msg!("report-at-bound").text(lang),
        (excess, 0) => format!("+{}", size(excess)),
        (excess, _) => format!("+{}", Field::from(Percent::ratio(excess, bound)).text(lang)),
    };
    (msg!("report-copied"), [size(bytes), size(bound), gap])
}

fn level_gap(work: &Work, lang: Lang) -> Option<(Message, [String; 3])> {
    let (reached, bound) = (work.bounded_level?, work.bounds.peak?);
    let gap = match reached.millionths().saturating_sub(bound.millionths()) {
        0 => msg!("report-at-bound"),
        excess => {
            let points = format_decimal(Percent::from_millionths(excess).into(), 2);
            msg!("report-points", value = format!("+{points}"))
        }
    };
    let exact = |level| Field::Percent(level).text(lang);
    Some((
        msg!("report-final-level"),
        [exact(reached), exact(bound), gap.text(lang)],
    ))
}

/// `3 – 7`, or one number where both ends are the same.
pub fn span<T>(Span(least, most): Span<T>, text: fn(T) -> String) -> String {
    arrow(text(least), text(most)).replace('→', "–")
}

fn balance(before: Balance, after: Balance, lang: Lang) -> Markup {
    let cells = |balance: Balance| {
        [
            balance.levels.map(|levels| span(levels, level)),
            Some(span(balance.replicas, format_count)),
            Some(span(balance.leaders, format_count)),
        ]
    };
    let names = [
        msg!("report-disk-levels"),
        msg!("report-broker-replicas"),
        msg!("report-broker-leaders"),
    ];
    let rows = html! {
        @for (name, (before, after)) in names.iter().zip(cells(before).into_iter().zip(cells(after))) {
            @if let Some((before, after)) = before.zip(after) {
                tr { th scope="row" { (name.text(lang)) } td { (before) } td { (after) } }
            }
        }
    };
    table(
        &[
            msg!("report-range"),
            msg!("report-before"),
            msg!("report-after"),
        ],
        rows,
        lang,
    )
}
