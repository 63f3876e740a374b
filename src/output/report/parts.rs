//! Pieces that several sections use.

use crate::{
    message::{Lang, Message},
    msg,
};
use maud::{Markup, html};

/// Rows of a table that are in view before the rest is unfolded.
const OPEN_ROWS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Good,
    Unknown,
    Warning,
    Bad,
}

impl Tone {
    pub fn class(self) -> &'static str {
        match self {
            Self::Good => "r-good",
            Self::Unknown => "r-unknown",
            Self::Warning => "r-warning",
            Self::Bad => "r-bad",
        }
    }

    /// A different shape for each tone. `style/report.css` draws it.
    pub fn icon(self) -> Markup {
        html! { i.r-icon.(self.class()) aria-hidden="true" {} }
    }

    pub fn tag(self, text: Message, lang: Lang) -> Markup {
        html! { span.r-tag.(self.class()) { (text.text(lang)) } }
    }
}

pub fn card(title: Message, content: Markup, lang: Lang) -> Markup {
    html! { section.r-card { h2 { (title.text(lang)) } (content) } }
}

pub fn banner(tone: Tone, title: Message, content: Markup, lang: Lang) -> Markup {
    html! {
        div.r-banner.(tone.class()) {
            (tone.icon())
            div { p.r-banner-title { (title.text(lang)) } (content) }
        }
    }
}

/// A message with its `commands` set as code, and cut where a user's text makes it endless.
pub fn prose(message: &Message, lang: Lang) -> Markup {
    const MOST_CHARACTERS: usize = 1500;
    let mut text = message.text(lang);
    if let Some((end, _)) = text.char_indices().nth(MOST_CHARACTERS) {
        text.replace_range(end.., "…");
    }
    if text.matches('`').count() % 2 == 1 {
        return html! { (text) };
    }
    html! {
        @for (index, piece) in text.split('`').enumerate() {
            @if index % 2 == 1 { code { (piece) } } @else { (piece) }
        }
    }
}

pub fn notes<'a>(tone: Tone, notes: impl IntoIterator<Item = &'a Message>, lang: Lang) -> Markup {
    html! {
        ul.r-notes {
            @for note in notes { li { (tone.icon()) span { (prose(note, lang)) } } }
        }
    }
}

/// Folded on screen. In print it is open, unless it holds a long table.
pub fn fold(summary: Message, content: Markup, lang: Lang) -> Markup {
    html! { details.r-fold { summary { (summary.text(lang)) } (content) } }
}

/// Lays out the first few items, and folds the rest. `total` includes those that were cut.
pub fn folded<T>(
    items: &[T],
    total: usize,
    lang: Lang,
    draw: impl Fn(&[T], usize) -> Markup,
) -> Markup {
    let (open, rest) = items.split_at(items.len().min(OPEN_ROWS));
    html! {
        (draw(open, 0))
        @if !rest.is_empty() {
            (fold(msg!("report-show-more", count = rest.len()), draw(rest, open.len()), lang))
        }
        @if total > items.len() {
            p.r-aside { (prose(&msg!("report-rest-in-plan", count = total - items.len()), lang)) }
        }
    }
}

/// The first column is text, and the rest are figures. It scrolls where the screen is narrow.
pub fn table(columns: &[Message], rows: Markup, lang: Lang) -> Markup {
    html! {
        div.r-scroll tabindex="0" {
            table.r-table {
                thead { tr { @for column in columns { th scope="col" { (column.text(lang)) } } } }
                tbody { (rows) }
            }
        }
    }
}
