//! `report.html`, and its sections one by one for the page.
//!
//! The report is one file with no script, under a policy that forbids every request.

mod brokers;
mod evidence;
mod files;
mod parts;
mod summary;

pub(crate) use evidence::status;
pub use parts::prose;
pub(crate) use parts::{Tone, banner, card, notes};

use super::{Review, charts};
use crate::{
    message::{Lang, Message},
    msg,
};
use maud::{DOCTYPE, Markup, PreEscaped, html};

const STYLE: &str = concat!(
    include_str!("../../../style/theme.css"),
    include_str!("../../../style/report.css"),
    include_str!("../../../style/charts.css"),
);
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    /// With the blockers, and the notices of a hypothetical or irreversible plan.
    Verdict,
    Advice,
    Figures,
    /// Warnings, guessed log dirs, and what was not checked.
    Warnings,
    Disks,
    Brokers,
    Bounds,
    Curve,
    Timeline,
    Files,
    Topics,
    Checks,
    Parameters,
}

impl Section {
    pub const ALL: [Self; 13] = [
        Self::Verdict,
        Self::Advice,
        Self::Figures,
        Self::Warnings,
        Self::Disks,
        Self::Brokers,
        Self::Bounds,
        Self::Curve,
        Self::Topics,
        Self::Checks,
        Self::Parameters,
        Self::Timeline,
        Self::Files,
    ];

    /// `None` for those that need no heading.
    pub fn title(self) -> Option<Message> {
        Some(match self {
            Self::Verdict | Self::Figures => return None,
            Self::Advice => msg!("report-advice"),
            Self::Warnings => msg!("report-warnings"),
            Self::Disks => msg!("report-disks"),
            Self::Brokers => msg!("report-brokers"),
            Self::Bounds => msg!("report-bounds"),
            Self::Curve => msg!("report-curve"),
            Self::Timeline => msg!("report-timeline"),
            Self::Files => msg!("report-files"),
            Self::Topics => msg!("report-topics"),
            Self::Checks => msg!("report-checks"),
            Self::Parameters => msg!("report-parameters"),
        })
    }

    /// The section without its heading; empty where it has nothing to say.
    pub fn html(self, review: &Review, lang: Lang) -> String {
        let markup = match self {
            Self::Verdict => Some(summary::verdict(review, lang)),
            Self::Advice => summary::advice(review, lang),
            Self::Figures => summary::figures(review, lang),
            Self::Warnings => evidence::warnings(review, lang),
            Self::Disks => brokers::disks(&review.layout, lang),
            Self::Brokers => brokers::brokers(&review.layout, lang),
            Self::Bounds => summary::bounds(review, lang),
            Self::Curve => return charts::curve(review, lang),
            Self::Timeline => return charts::timeline(&review.layout, None, lang),
            Self::Files => files::files(review, lang),
            Self::Topics => files::topics(review, lang),
            Self::Checks => evidence::checks(&review.evidence.checks, lang),
            Self::Parameters => Some(evidence::parameters(review, lang)),
        };
        markup.map(Markup::into_string).unwrap_or_default()
    }
}

/// The whole of `report.html`.
pub fn report(review: &Review, lang: Lang) -> String {
    let sections = Section::ALL.map(|section| (section.title(), section.html(review, lang)));
    let body = html! {
        @for (title, content) in sections.into_iter().filter(|(_, content)| !content.is_empty()) {
            @if let Some(title) = title {
                (card(title, PreEscaped(content), lang))
            } @else {
                (PreEscaped(content))
            }
        }
    };
    let fingerprint = review.work().map(|work| work.fingerprint.as_str());
    document(msg!("report-title"), fingerprint, body, lang)
}

pub(crate) fn document(
    title: Message,
    fingerprint: Option<&str>,
    body: Markup,
    lang: Lang,
) -> String {
    let title = title.text(lang);
    let tag = match lang {
        Lang::En => "en",
        Lang::Zh => "zh-Hans",
    };
    let markup = html! {
        (DOCTYPE)
        html lang=(tag) {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · Reseat" }
                style { (PreEscaped(STYLE)) }
            }
            body {
                main.r-document {
                    header.r-header {
                        div { p.r-brand { "Reseat" } h1 { (title) } }
                        @if let Some(fingerprint) = fingerprint {
                            p.r-fingerprint { (msg!("report-fingerprint").text(lang)) " " code { (fingerprint) } }
                        }
                    }
                    (body)
                }
            }
        }
    };
    markup.into_string()
}
