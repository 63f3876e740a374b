//! A running plan against a newer snapshot, and a fresh plan for the rest.

use super::parts::{
    button, drop_zone, fold, keyed, mark, markup, paste_button, plain_card, problem, words,
};
use crate::state::{Purpose, app, lang, text};
use leptos::prelude::*;
use reseat::{
    msg,
    output::{Review, report::Section},
    progress::Standing,
    web::{Download, Outlook},
};

/// A plan may have thousands of files. Those that are not finished come first.
const MOST_FILES: usize = 100;

pub fn card() -> AnyView {
    let pick = button(t!("web-choose"))
        .class("small")
        .picks_files("newer-files", Purpose::Screen);
    let result = keyed(
        || app().outlook.get(),
        |outlook| match outlook {
            None => ().into_any(),
            Some(Ok(outlook)) => show(*outlook),
            Some(Err(failure)) => problem(&failure.message),
        },
    );
    let content = view! {
        <div class="stack" id="progress">
            <p class="r-lead">{words(&msg!("web-progress-how"))}</p>
            {drop_zone(Purpose::Screen, view! { {pick}{paste_button("small")} }.into_any())}
            {result}
        </div>
    };
    plain_card(t!("web-progress"), content.into_any())
}

fn show(Outlook { mut progress, rest }: Outlook) -> AnyView {
    progress
        .files
        .sort_by_key(|(_, standing)| standing.is_finished());
    let file = |(path, standing): &(String, Standing)| {
        view! { <div><b>{path.clone()}</b>{meter(standing)}</div> }
    };
    let files = progress
        .files
        .iter()
        .take(MOST_FILES)
        .map(file)
        .collect_view();
    let notes = progress.drifts.iter().chain(&progress.warnings);
    let notes = notes.map(|note| view! { <li>{mark("r-warning")}{words(note)}</li> });
    view! {
        {meter(&progress.total)}
        <ul class="r-notes gaps">{notes.collect_view()}</ul>
        <div>
            {fold(t!("web-progress-files"), false, files.into_any())}
            {rest.map(|rest| fold(t!("web-rest"), false, fresh_plan(rest)))}
        </div>
    }
    .into_any()
}

fn meter(standing: &Standing) -> AnyView {
    let shares = [
        ("r-good", standing.done),
        ("r-warning", standing.running),
        ("r-unknown", standing.pending),
        ("r-bad", standing.drifted),
    ];
    let share = |(tone, count): (&'static str, usize)| {
        (count > 0).then(|| view! { <i class=tone style=format!("flex:{count}")></i> })
    };
    view! {
        <div class="standing">
            <div class="meter" aria-hidden="true">{shares.map(share)}</div>
            <p>{text(&standing.summary())}</p>
        </div>
    }
    .into_any()
}

fn fresh_plan(rest: Review) -> AnyView {
    let save = rest
        .work()
        .map(|_| button(t!("web-download-rest")).downloads(Download::Rest));
    let sections = [Section::Verdict, Section::Advice, Section::Warnings];
    view! {
        {markup(move || sections.map(|section| section.html(&rest, lang())).concat())}
        <div>{save}</div>
    }
    .into_any()
}
