//! Step 3: the report, the partitions, and the audit of another tool's plan.

use super::{
    audit, map, outcome, partitions,
    parts::{button, empty_state, heading, keyed, segments},
};
use crate::state::{Step, Tab, app};
use leptos::prelude::*;
use reseat::{
    msg,
    output::report::Section,
    web::{Download, Kind},
};

/// What follows the map, in the report's order.
const DETAILS: [Section; 7] = [
    Section::Bounds,
    Section::Curve,
    Section::Checks,
    Section::Brokers,
    Section::Topics,
    Section::Files,
    Section::Parameters,
];

pub fn screen() -> AnyView {
    let tabs = vec![
        (Tab::Report, t!("web-tab-report")),
        (Tab::Partitions, t!("web-partitions")),
        (Tab::Audit, t!("web-tab-audit")),
    ];
    let tabs = segments(t!("web-tabs"), tabs, app().tab.into(), |tab| {
        app().tab.set(tab)
    });
    let has_report = || app().has_run() && !app().is_doing(Kind::Plan);
    let save = button(t!("web-download-report")).enabled(has_report);
    let tools = view! { {outcome::pin_button()}{save.downloads(Download::Report)} };
    view! {
        {heading(t!("web-review"), t!("web-review-lead"), tools.into_any())}
        <div class="tabs">{tabs}{fingerprint()}</div>
        {keyed(|| app().tab.get(), |tab| match tab {
            Tab::Report => with_run(report),
            Tab::Partitions => partitions::table(),
            Tab::Audit => audit::tab(),
        })}
    }
    .into_any()
}

/// `content`, or the way back to the request where nothing has been planned.
pub fn with_run(content: fn() -> AnyView) -> AnyView {
    let state = || (!app().has_run()).then(|| app().is_doing(Kind::Plan));
    keyed(state, move |planning| match planning {
        None => content(),
        Some(true) => outcome::stages(),
        Some(false) => {
            let back = button(t!("web-next-change")).on_click(|| app().go_to(Step::Change));
            empty_state(msg!("web-no-plan"), back)
        }
    })
}

pub fn fingerprint() -> AnyView {
    let fingerprint = || Some(app().review.read().as_ref()?.work()?.fingerprint.clone());
    let line = |own| {
        view! { <p class="r-fingerprint">{t!("report-fingerprint")}" "<code id="fingerprint">{own}</code></p> }
    };
    (move || fingerprint().map(line)).into_any()
}

fn report() -> AnyView {
    let sections = view! {
        {outcome::verdict()}
        {outcome::section(Section::Warnings)}
        {map::planned()}
        <div class="stack details">{DETAILS.map(outcome::later_section)}</div>
    };
    outcome::live(sections.into_any())
}
