//! Step 4: take the plan away, and follow it while it runs.

use super::{
    outcome,
    parts::{button, copyable, heading, plain_card, when, words},
    progress, review,
};
use crate::state::app;
use leptos::prelude::*;
use reseat::{message::Message, msg, output::report::Section, pipeline, web::Download};
use web_sys::File;

pub fn screen() -> AnyView {
    view! {
        {heading(t!("web-run"), t!("web-run-lead"), review::fingerprint())}
        <div class="halves">
            {review::with_run(|| outcome::live(plan()))}
            <div class="stack">{progress::card()}{when(|| app().has_run(), command)}</div>
        </div>
    }
    .into_any()
}

fn plan() -> AnyView {
    view! {
        {outcome::section(Section::Verdict)}
        {outcome::advice()}
        {when(|| app().has_passed(), steps)}
        {outcome::section(Section::Warnings)}
    }
    .into_any()
}

fn steps() -> AnyView {
    let zip = button(t!("web-download-zip"))
        .class("primary large")
        .enabled(|| app().has_plan());
    let step = |title: Message, line: &str| {
        view! { <li>{words(&title)}{copyable(None, line.to_owned().into())}</li> }
    };
    let content = view! {
        <ol class="commands numbered">
            <li>{words(&msg!("web-run-download"))}<div>{zip.downloads(Download::Zip)}</div></li>
            {step(msg!("web-run-try"), "./run.sh --bootstrap-server HOST:9092 --dry-run")}
            {step(msg!("web-run-start"), "./run.sh --bootstrap-server HOST:9092")}
            {step(msg!("web-run-back"), "./run.sh --bootstrap-server HOST:9092 rollback")}
        </ol>
        <p class="r-aside">{words(&msg!("web-run-by-hand"))}</p>
    };
    plain_card(t!("web-run-steps"), content.into_any())
}

fn command() -> AnyView {
    let line = Signal::derive(|| {
        app().history.track();
        let inputs = app().inputs.read();
        let names = |files: &[File]| files.iter().map(File::name).collect::<Vec<_>>();
        let mut request = app().current_request();
        // The command refuses overrides that have nothing to act on.
        if app().summary(|summary| summary.definitions) == 0 {
            request.overrides = Default::default();
        }
        let (files, earlier) = (names(&inputs.files), names(&inputs.earlier));
        pipeline::command_line(&request, &inputs.options, &files, &earlier)
    });
    let export = button(t!("web-export-definitions"))
        .class("small")
        .enabled(|| app().has_plan());
    let content = view! {
        <div class="stack">
            <p class="r-lead">{t!("web-command-how")}</p>
            {copyable(Some("command"), line)}
            <div>{export.downloads(Download::Definitions)}</div>
        </div>
    };
    plain_card(t!("web-command"), content.into_any())
}
