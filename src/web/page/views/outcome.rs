//! What became of the request: the stages, the verdict, advice, and the report's sections.

use super::{
    icon,
    parts::{aria, button, card, keyed, mark, markup, plain_card, when, words},
};
use crate::{
    browser,
    state::{app, label, lang, text},
};
use leptos::prelude::*;
use reseat::{
    output::{charts, report::Section, review::Verdict},
    pipeline::{Stage, StageState},
    plan::Advice,
    web::Kind,
};
use std::time::Duration;

const STAGES: [(Stage, &str); 3] = [
    (Stage::Allocate, "web-stage-allocate"),
    (Stage::Merge, "web-stage-merge"),
    (Stage::Emit, "web-stage-emit"),
];

/// Fades its content while a newer plan is on its way.
pub fn live(content: AnyView) -> AnyView {
    let stale = || aria(app().is_doing(Kind::Plan));
    view! { <div class="stack live" id="outcome" aria-busy=stale>{content}</div> }.into_any()
}

pub fn stages() -> AnyView {
    let stage = |(stage, name)| {
        let look = Memo::new(move |_| {
            let stages = app().stages.read();
            match stages
                .iter()
                .find(|own| own.stage == stage)
                .map(|own| own.state)
            {
                None => ("r-unknown", "web-stage-waiting"),
                Some(StageState::Running) => ("spinner", "web-stage-running"),
                Some(StageState::Passed) => ("r-good", "web-stage-passed"),
                Some(StageState::Blocked) => ("r-bad", "web-stage-blocked"),
                Some(StageState::Failed) => ("r-bad", "web-stage-failed"),
            }
        });
        view! {
            <li>{move || mark(look.get().0)}<b>{label(name)}</b>" "<small>{move || label(look.get().1)}</small></li>
        }
    };
    view! { <ol class="stages" aria-label=t!("web-stages")>{STAGES.map(stage)}</ol> }.into_any()
}

/// A section of the report, where it has something to say.
pub fn section(section: Section) -> AnyView {
    shown(section, Memo::new(move |_| html(section)).into())
}

/// The same, drawn in a task of its own. All of a large report at once would freeze the page.
pub fn later_section(section: Section) -> AnyView {
    let drawn = RwSignal::new(String::new());
    Effect::new(move || {
        app().review.track();
        set_timeout(
            move || drop(drawn.try_set(untrack(|| html(section)))),
            Duration::ZERO,
        );
    });
    shown(section, drawn.into())
}

fn html(section: Section) -> String {
    let review = app().review.read();
    review
        .as_ref()
        .map(|own| section.html(own, lang()))
        .unwrap_or_default()
}

fn shown(section: Section, html: Signal<String>) -> AnyView {
    when(
        move || !html.read().is_empty(),
        move || {
            let content = markup(move || html.get());
            match section.title() {
                Some(title) => plain_card(text(&title), content),
                None => content,
            }
        },
    )
}

/// The verdict with all that belongs right below it.
pub fn verdict() -> AnyView {
    view! { {section(Section::Verdict)}{advice()}{section(Section::Figures)}{comparison()} }
        .into_any()
}

pub fn advice() -> AnyView {
    let advice = || match app().review.read().as_ref().map(|review| &review.verdict) {
        Some(Verdict::Blocked(blocked)) => blocked.advice.clone(),
        _ => Vec::new(),
    };
    let item = |Advice { message, request }| {
        let apply = request.map(|request| {
            // Until the new plan is there, the advice is for an earlier request.
            let apply = button(t!("web-apply")).enabled(|| !app().is_doing(Kind::Plan));
            apply.class("primary small").on_click(move || {
                app().edit(|own| *own = request.clone());
                browser::focus("title");
            })
        });
        view! { <li>{mark("r-good")}<p>{words(&message)}</p>{apply}</li> }
    };
    keyed(advice, move |advice| {
        if advice.is_empty() {
            return ().into_any();
        }
        let items = advice.into_iter().map(item).collect_view();
        plain_card(
            t!("report-advice"),
            view! { <ul class="findings" id="advice">{items}</ul> }.into_any(),
        )
    })
}

pub fn pin_button() -> AnyView {
    let pin = button(t!("web-pin"))
        .icon(icon::PIN)
        .enabled(|| app().has_plan());
    pin.on_click(|| app().pinned.set(app().review.get_untracked()))
}

fn comparison() -> AnyView {
    let table = || match (&*app().pinned.read(), &*app().review.read()) {
        (Some(pinned), Some(review)) => charts::compare(pinned, review, lang()),
        _ => String::new(),
    };
    when(
        || app().pinned.read().is_some(),
        move || {
            let unpin = button(t!("web-unpin"))
                .class("quiet small")
                .on_click(|| app().pinned.set(None));
            let content = view! { <p class="r-lead">{t!("web-compare-how")}</p>{markup(table)} };
            card(t!("web-compare"), unpin, content.into_any())
        },
    )
}
