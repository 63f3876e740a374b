//! The charts of the page and the report, as HTML strings.
//!
//! They hold no script and no ids, and follow the width of their container. `style/charts.css`
//! draws them. Texture and text repeat whatever a colour says.

mod bar;
mod compare;
mod curve;
mod frame;
mod map;
mod timeline;

pub use compare::{Figures, compare, side_by_side};
pub use curve::curve;
pub use frame::{Metric, Moment};
pub use map::map;
pub use timeline::{step_title, timeline};

pub(super) use frame::mark_name;

use crate::units::{Percent, format_decimal};
use std::borrow::Cow;

/// `part` as a CSS percentage of `whole`, at most 100%.
pub(crate) fn share(part: u64, whole: u64) -> String {
    let percent = Percent::ratio(part, whole).min(Percent::whole(100));
    format!("{}%", format_decimal(percent.into(), 2))
}

/// A level to a tenth of a point.
pub(crate) fn level(level: Percent) -> String {
    format!("{:.1}%", f64::from(level))
}

/// `a → b`, or one of them where they are the same.
pub(crate) fn arrow(before: String, after: String) -> String {
    match before == after {
        true => after,
        false => format!("{before} → {after}"),
    }
}

/// The end of a path, host or rack, which have no limit on their length.
pub(crate) fn clip(name: &str) -> Cow<'_, str> {
    const MOST_CHARACTERS: usize = 60;
    match name.char_indices().nth_back(MOST_CHARACTERS) {
        Some((start, _)) => format!("…{}", &name[start..]).into(),
        None => name.into(),
    }
}
