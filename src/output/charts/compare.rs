//! Two plans side by side.

use super::{level, share};
use crate::{
    message::{Field, Lang, Message},
    msg,
    output::review::{Layout, Review, Span},
    units::{Percent, format_decimal},
};
use maud::{Markup, html};
use serde::{Deserialize, Serialize};

/// What plans are compared by. Less is better in each; `None` is unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figures {
    pub bytes: Option<u64>,
    pub seconds: Option<u64>,
    pub partitions: Option<u64>,
    /// The highest level of a disk that receives data.
    pub peak: Option<Percent>,
    /// Between the fullest and the emptiest disk afterwards.
    pub level_spread: Option<Percent>,
    pub replica_spread: Option<u64>,
    pub leader_spread: Option<u64>,
}

impl Figures {
    /// Of the files that were played on this layout.
    pub fn of(layout: &Layout) -> Self {
        let steps = || layout.steps.iter();
        let balance = layout.balance_after();
        let width = |Span(least, most): Span<u64>| Some(most - least);
        Self {
            bytes: layout.has_sizes.then(|| steps().map(|s| s.bytes).sum()),
            seconds: steps().map(|step| step.seconds).sum(),
            partitions: Some(steps().map(|step| step.partitions as u64).sum()),
            peak: layout.peak(),
            level_spread: balance.levels.map(|Span(least, most)| {
                Percent::from_millionths(most.millionths() - least.millionths())
            }),
            replica_spread: width(balance.replicas),
            leader_spread: width(balance.leaders),
        }
    }

    /// Each figure's name, and its value as a number and in words.
    fn rows(&self, lang: Lang) -> [(Message, Option<(u64, String)>); 7] {
        let shown =
            |value: Option<u64>, field: fn(u64) -> Field| value.map(|v| (v, field(v).text(lang)));
        let points =
            |p: Percent| msg!("report-points", value = format_decimal(p.into(), 1)).text(lang);
        [
            (msg!("report-copied"), shown(self.bytes, Field::Bytes)),
            (msg!("report-time"), shown(self.seconds, Field::Seconds)),
            (msg!("report-changed"), shown(self.partitions, Field::Count)),
            (
                msg!("report-peak"),
                self.peak.map(|p| (p.millionths().into(), level(p))),
            ),
            (
                msg!("report-level-spread"),
                self.level_spread
                    .map(|p| (p.millionths().into(), points(p))),
            ),
            (
                msg!("report-replica-spread"),
                shown(self.replica_spread, Field::Count),
            ),
            (
                msg!("report-leader-spread"),
                shown(self.leader_spread, Field::Count),
            ),
        ]
    }
}

/// A run without a plan has no figures.
pub fn compare(pinned: &Review, current: &Review, lang: Lang) -> String {
    let figures = |review: &Review| {
        let figures = review.work().map(|_| Figures::of(&review.layout));
        figures.unwrap_or_default()
    };
    let sides = [
        (msg!("report-pinned"), figures(pinned)),
        (msg!("report-current"), figures(current)),
    ];
    side_by_side(sides, lang)
}

pub fn side_by_side([left, right]: [(Message, Figures); 2], lang: Lang) -> String {
    let rows = left.1.rows(lang).into_iter().zip(right.1.rows(lang));
    let markup = html! {
        table.c-compare {
            thead { tr { td {} th scope="col" { (left.0.text(lang)) } th scope="col" { (right.0.text(lang)) } } }
            tbody {
                @for ((name, left), (_, right)) in rows {
                    @if left.is_some() || right.is_some() {
                        tr {
                            th scope="row" { (name.text(lang)) }
                            (cell(&left, &right, lang))
                            (cell(&right, &left, lang))
                        }
                    }
                }
            }
        }
    };
    markup.into_string()
}

fn cell(own: &Option<(u64, String)>, other: &Option<(u64, String)>, lang: Lang) -> Markup {
    let Some((value, text)) = own else {
        return html! { td { "–" } };
    };
    let rival = other.as_ref().filter(|(_, shown)| shown != text);
    let rival = rival.map_or(*value, |&(value, _)| value);
    html! {
        td.c-better[*value < rival] {
            (text)
            @if *value < rival { " " span.c-tag { (msg!("report-better").text(lang)) } }
            span.c-span { i style={ "--from:0%;--width:" (share(*value, rival.max(*value))) } {} }
        }
    }
}
