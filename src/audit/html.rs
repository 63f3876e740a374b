//! An audit for people.

use super::Audit;
use crate::{
    check::Status,
    message::{Lang, Message},
    msg,
    output::{
        charts::{Metric, Moment, map, side_by_side},
        report::{Tone, banner, card, document, notes, prose, status},
    },
    request::Request,
};
use maud::{Markup, PreEscaped, html};

const MOST_OPEN: usize = 5;

impl Audit {
    /// The verdict in a few words.
    pub fn headline(&self) -> Message {
        match self.worst() {
            _ if self.counts.refused > 0 => msg!("audit-headline-refused"),
            Status::Fail => msg!("audit-headline-unsafe"),
            Status::Warn => msg!("audit-headline-worse"),
            Status::NotChecked => msg!("audit-headline-partly"),
            Status::Pass => msg!("audit-headline-sound"),
        }
    }

    fn worst(&self) -> Status {
        let statuses = self.checks.iter().map(|check| check.status);
        statuses.max().unwrap_or(Status::Pass)
    }

    /// A section for the page.
    pub fn html(&self, lang: Lang) -> String {
        let scope = msg!(
            "audit-scope",
            files = self.counts.files,
            entries = self.counts.entries
        );
        let scope = html! { p { (scope.text(lang)) } };
        let metrics = Metric::known(&self.layout).into_iter();
        let markup = html! {
            div.r-stack {
                (banner(status(self.worst()).0, self.headline(), scope, lang))
                (card(msg!("report-checks"), self.findings(lang), lang))
                (card(msg!("audit-beside"), self.comparison(lang), lang))
                @for metric in metrics.filter(|_| self.own_request.is_some()) {
                    (card(metric.name(), PreEscaped(map(&self.layout, metric, Moment::Change, lang)), lang))
                }
            }
        };
        markup.into_string()
    }

    /// A whole document, like `report.html`.
    pub fn report(&self, lang: Lang) -> String {
        document(msg!("audit-title"), None, PreEscaped(self.html(lang)), lang)
    }

    fn findings(&self, lang: Lang) -> Markup {
        html! {
            @for (check, examples) in self.checks.iter().zip(&self.examples) {
                @let (tone, name) = status(check.status);
                div.r-finding {
                    p { (tone.tag(name, lang)) " " b { (check.title.text(lang)) } }
                    p.r-detail { (prose(&check.detail, lang)) }
                    @if !examples.is_empty() {
                        details.r-fold open[examples.len() <= MOST_OPEN] {
                            summary { (msg!("audit-examples", count = examples.len()).text(lang)) }
                            (notes(tone, examples, lang))
                        }
                    }
                }
            }
            @if !self.unchecked.is_empty() {
                p.r-subtitle { (msg!("report-not-checked").text(lang)) }
                (notes(Tone::Unknown, &self.unchecked, lang))
            }
        }
    }

    fn comparison(&self, lang: Lang) -> Markup {
        let sides = [
            (msg!("audit-their-plan"), self.figures),
            (msg!("audit-own-plan"), self.own.clone().unwrap_or_default()),
        ];
        html! {
            @if let Some(request) = &self.own_request {
                p.r-lead { (msg!("audit-purpose", purpose = purpose(request)).text(lang)) }
                (PreEscaped(side_by_side(sides, lang)))
            }
            @if let Err(why) = &self.own { (notes(Tone::Unknown, [why], lang)) }
        }
    }
}

fn purpose(request: &Request) -> Message {
    match (request.rebalance, request.balance_leaders) {
        (true, _) => msg!("audit-purpose-rebalance"),
        (_, true) => msg!("audit-purpose-leaders"),
        _ => msg!("audit-purpose-forced"),
    }
}
