//! What is on every screen: the bar at the top, the steps, notices, and the status at the bottom.

use super::{
    change, cluster, dialog, icon,
    parts::{aria, button, keyed, mark, when, words},
    review, run, welcome,
};
use crate::{
    browser,
    state::{Dialog, LANG_KEY, Notice, Step, THEME_KEY, app, label, lang, text},
};
use leptos::prelude::*;
use reseat::{
    message::{Field, Lang},
    output::{Review, review::Verdict},
    web::{Download, Kind},
};

const STEPS: [(Step, &str); 4] = [
    (Step::Cluster, "web-step-cluster"),
    (Step::Change, "web-step-change"),
    (Step::Review, "web-step-review"),
    (Step::Run, "web-step-run"),
];

pub fn page() -> AnyView {
    if let Some(theme) = browser::preference(THEME_KEY) {
        browser::set_root_attribute("data-theme", &theme);
    }
    let has_files = || !app().inputs.read().files.is_empty();
    let screen = move || has_files().then(|| app().step.get());
    keyed(
        || app().lang.get(),
        move |lang| {
            browser::set_root_attribute("lang", if lang == Lang::Zh { "zh-Hans" } else { "en" });
            view! {
            <header class="bar">
                <p class="brand">{icon::draw(icon::LOGO)}"Reseat"</p>
                {when(has_files, steps)}
                <div class="tools">{when(has_files, project_tools)}{preferences()}</div>
            </header>
            <main>
                <div class="notices" aria-live="assertive">{keyed(|| app().notice.get(), notice)}</div>
                {keyed(screen, |screen| match screen {
                    None => welcome::screen(),
                    Some(Step::Cluster) => cluster::screen(),
                    Some(Step::Change) => change::screen(),
                    Some(Step::Review) => review::screen(),
                    Some(Step::Run) => run::screen(),
                })}
            </main>
            {when(has_files, status_bar)}
            {dialog::host()}
        }
        .into_any()
        },
    )
}

fn steps() -> AnyView {
    let item = |((step, name), number): ((Step, &'static str), u8)| {
        let open = move || step == Step::Cluster || app().has_cluster();
        view! {
            <li>
                <button
                    type="button"
                    aria-current=move || (app().step.get() == step).then_some("step")
                    aria-disabled=move || aria(!open())
                    on:click=move |_| if untrack(open) { app().go_to(step) }
                >
                    <i aria-hidden="true">{number}</i>{label(name)}
                </button>
            </li>
        }
    };
    let items = STEPS.into_iter().zip(1..).map(item).collect_view();
    view! { <nav class="steps" aria-label=t!("web-steps")><ol>{items}</ol></nav> }.into_any()
}

pub fn undo_and_redo() -> AnyView {
    let undo = button(t!("web-undo")).icon(icon::UNDO).class("quiet bare");
    let redo = button(t!("web-redo")).icon(icon::REDO).class("quiet bare");
    view! {
        {undo.enabled(|| app().history.read().can_undo()).on_click(|| app().undo())}
        {redo.enabled(|| app().history.read().can_redo()).on_click(|| app().redo())}
    }
    .into_any()
}

fn project_tools() -> AnyView {
    let tool = |name, path| button(name).icon(path).class("quiet folding");
    view! {
        {undo_and_redo()}
        {tool(t!("web-save"), icon::SAVE).enabled(|| app().has_cluster()).downloads(Download::Project)}
        {tool(t!("web-share"), icon::LINK)
            .enabled(|| app().has_cluster())
            .on_click(|| app().dialog.set(Some(Dialog::Share)))}
    }
    .into_any()
}

fn preferences() -> AnyView {
    // A language is named in itself, for those who can't read the other.
    let (other, tag, name) = match lang() {
        Lang::En => (Lang::Zh, "zh-Hans", "中文"),
        Lang::Zh => (Lang::En, "en", "English"),
    };
    let translate = move |_| {
        browser::set_preference(LANG_KEY, tag);
        app().lang.set(other);
        browser::focus("language");
    };
    view! {
        <button type="button" id="language" class="button quiet" lang=tag on:click=translate>{name}</button>
        {button(t!("web-theme")).icon(icon::THEME).class("quiet bare").on_click(switch_theme)}
    }
    .into_any()
}

fn switch_theme() {
    let theme = if browser::is_dark() { "light" } else { "dark" };
    browser::set_root_attribute("data-theme", theme);
    browser::set_preference(THEME_KEY, theme);
}

fn notice(notice: Option<Notice>) -> AnyView {
    let dismiss = button(t!("web-dismiss"))
        .icon(icon::CLOSE)
        .class("quiet bare");
    let dismiss = dismiss.on_click(|| app().notice.set(None));
    let (tone, messages, action) = match notice {
        None => return ().into_any(),
        Some(Notice::Info(messages)) => ("r-unknown", messages, dismiss),
        Some(Notice::Problem(message)) => ("r-bad", vec![message], dismiss),
        Some(Notice::Stopped(message)) => {
            let again = button(t!("web-try-again")).on_click(|| app().load());
            ("r-warning", vec![message], again)
        }
    };
    let lines = messages.iter().map(words).collect_view();
    view! { <p class=format!("notice {tone}")>{mark(tone)}<span>{lines}</span>{action}</p> }
        .into_any()
}

/// The work that takes long enough to be worth a word and a Cancel button.
fn activity() -> Option<&'static str> {
    app().jobs.read().iter().find_map(|kind| match kind {
        Kind::Open | Kind::Place | Kind::Load => Some("web-reading"),
        Kind::Plan => Some("web-planning"),
        Kind::Download(_) => Some("web-writing"),
        Kind::Audit | Kind::Progress => Some("web-checking"),
        Kind::Inspect | Kind::Rows | Kind::Link => None,
    })
}

fn verdict(review: &Review) -> (&'static str, &'static str, String) {
    match &review.verdict {
        Verdict::Passed(work) if work.file_count == 0 => ("passed", "r-good", t!("web-status-met")),
        Verdict::Passed(work) => {
            let parts = [
                Some(t!("web-status-ready", count = work.tally.partitions)),
                (review.layout.has_sizes).then(|| Field::Bytes(work.tally.bytes).text(lang())),
                work.seconds
                    .map(|seconds| Field::Seconds(seconds).text(lang())),
            ];
            let parts: Vec<_> = parts.into_iter().flatten().collect();
            ("passed", "r-good", parts.join(" · "))
        }
        Verdict::Blocked(blocked) => ("blocked", "r-bad", text(&blocked.message)),
        Verdict::Failed(failure) => ("failed", "r-bad", text(&failure.message)),
    }
}

/// The state of the plan in one line, read out whenever it changes.
pub fn status() -> AnyView {
    let state = Memo::new(|_| match (activity(), app().review.read().as_deref()) {
        (Some(doing), _) => ("busy", "spinner", label(doing)),
        (None, Some(review)) => verdict(review),
        (None, None) => ("idle", "r-unknown", t!("web-status-idle")),
    });
    view! {
        <p class="status" role="status" data-state=move || state.read().0>
            {move || mark(state.read().1)}
            <span>{move || state.read().2.clone()}</span>
        </p>
    }
    .into_any()
}

fn status_bar() -> AnyView {
    let next = |step| {
        let (next, name) = match step {
            Step::Cluster => (Step::Change, t!("web-next-change")),
            Step::Change => (Step::Review, t!("web-next-review")),
            Step::Review => (Step::Run, t!("web-next-run")),
            Step::Run => return ().into_any(),
        };
        let ready = move || match next {
            Step::Run => app().has_plan(),
            Step::Review => app().has_run(),
            _ => app().has_cluster(),
        };
        let next_button = button(name).icon(icon::ARROW).class("primary next");
        next_button
            .enabled(ready)
            .on_click(move || app().go_to(next))
    };
    let cancel = || {
        button(t!("web-cancel"))
            .class("late")
            .on_click(|| app().cancel())
    };
    view! {
        <footer class="status-bar">
            {status()}
            {when(|| activity().is_some(), cancel)}
            {keyed(|| app().step.get(), next)}
        </footer>
    }
    .into_any()
}
