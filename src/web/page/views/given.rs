//! The changes that are not switched on but given: kdef definitions, placements and broker edits.

use super::{
    field::{allow_lower, choice, flag},
    parts::{button, keyed, when},
};
use crate::state::{Purpose, app};
use leptos::prelude::*;
use reseat::request::{Balance, Request};

const BALANCES: [(&str, Option<Balance>); 3] = [
    ("web-as-defined", None),
    ("web-balance-new", Some(Balance::New)),
    ("web-balance-all", Some(Balance::All)),
];

const LEADERS: [(&str, Option<bool>); 3] = [
    ("web-as-defined", None),
    ("web-maintain-yes", Some(true)),
    ("web-maintain-no", Some(false)),
];

fn defined() -> usize {
    app().summary(|summary| summary.definitions)
}

fn placed() -> usize {
    app().request(|request| request.assignments.len())
}

fn edited() -> usize {
    app().request(|request| request.broker_edits.len())
}

pub fn rows() -> AnyView {
    let brokers = || {
        let line = || t!("web-edited", count = edited());
        row(true, line, clear(|r| r.broker_edits.clear()), ().into_any())
    };
    // A change of factor has this switch among its own fields.
    let may_lower = || defined() + placed() > 0 && !app().request(Request::asks_for_factor);
    view! {
        {when(|| defined() > 0, definitions)}
        {keyed(|| placed() > 0, |any| if any { placements() } else { no_placements() })}
        {when(|| edited() > 0, brokers)}
        {when(may_lower, || view! { <div class="change">{allow_lower()}</div> }.into_any())}
    }
    .into_any()
}

fn row(on: bool, line: fn() -> String, tool: AnyView, fields: AnyView) -> AnyView {
    view! { <div class="change" class:on=on><p class="by-hand"><span>{line}</span>{tool}</p>{fields}</div> }
        .into_any()
}

fn clear(edit: fn(&mut Request)) -> AnyView {
    let clear = button(t!("web-clear")).class("quiet small");
    clear.on_click(move || app().edit(edit))
}

fn definitions() -> AnyView {
    let overrides = view! {
        <div class="stack">
            {choice("web-override-balance", &BALANCES, |r| r.overrides.balance, |r, own| r.overrides.balance = own)}
            {choice(
                "web-override-leaders",
                &LEADERS,
                |r| r.overrides.maintain_leaders,
                |r, own| r.overrides.maintain_leaders = own,
            )}
        </div>
    };
    let line = || t!("web-defined", count = defined());
    row(true, line, ().into_any(), overrides.into_any())
}

fn no_placements() -> AnyView {
    let pick = button(t!("web-choose-placements")).class("small");
    let pick = pick.picks_files("placement-files", Purpose::Placements);
    row(false, || t!("web-placements"), pick, ().into_any())
}

fn placements() -> AnyView {
    let mixed = flag(
        "web-allow-mixed",
        None,
        |r| r.allow_mixed_factors,
        |r, on| r.allow_mixed_factors = on,
    );
    let mixed = view! { <div class="stack">{mixed}</div> };
    let line = || t!("web-placed", count = placed());
    row(
        true,
        line,
        clear(|r| r.assignments.clear()),
        mixed.into_any(),
    )
}
