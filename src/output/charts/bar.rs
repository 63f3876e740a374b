//! One bar of the map, and the legend that explains it.

use super::share;
use crate::{
    message::{Lang, Message},
    msg,
};
use maud::{Markup, html};

/// A quantity that goes from one value to another, out of `full`.
#[derive(Clone, Debug)]
pub struct Bar {
    pub from: u64,
    pub to: u64,
    /// Only where it is above both.
    pub peak: Option<u64>,
    /// `None` where there is no scale to draw it on.
    pub full: Option<u64>,
    pub over_ceiling: bool,
    /// The values in words.
    pub text: String,
}

impl Bar {
    pub fn draw(&self) -> Markup {
        let Some(full) = self.full else {
            return html! { i.c-bar.c-unknown {} };
        };
        let (low, high) = (self.from.min(self.to), self.from.max(self.to));
        let style = format!("--low:{};--high:{}", share(low, full), share(high, full));
        html! {
            i.c-bar.c-up[self.to > self.from].c-down[self.to < self.from].c-over[self.over_ceiling] style=(style) {
                @if let Some(peak) = self.peak {
                    i.c-peak style={ "--at:" (share(peak, full)) } {}
                }
            }
        }
    }
}

/// Explains only what these bars use.
pub fn legend<'a>(
    bars: impl Iterator<Item = &'a Bar> + Clone,
    line: Option<Message>,
    lang: Lang,
) -> Markup {
    let any = |test: fn(&Bar) -> bool| bars.clone().any(test);
    let held = match any(|bar| bar.to != bar.from) {
        true => msg!("report-legend-kept"),
        false => msg!("report-legend-held"),
    };
    let keys = [
        ("c-key-kept", Some(held)),
        (
            "c-key-up",
            any(|bar| bar.to > bar.from).then(|| msg!("report-legend-added")),
        ),
        (
            "c-key-down",
            any(|bar| bar.to < bar.from).then(|| msg!("report-legend-removed")),
        ),
        (
            "c-key-peak",
            any(|bar| bar.peak.is_some()).then(|| msg!("report-legend-peak")),
        ),
        (
            "c-key-over",
            any(|bar| bar.over_ceiling).then(|| msg!("report-legend-over")),
        ),
        ("c-key-line", line),
    ];
    html! {
        ul.c-legend {
            @for (class, name) in keys {
                @if let Some(name) = name {
                    li { i.c-key.(class) {} (name.text(lang)) }
                }
            }
        }
    }
}
