//! A link to this work, or else the project file.

use super::{
    field::switch,
    icon,
    parts::{button, copyable, keyed, mark, words},
    welcome,
};
use crate::{browser, client, state::app};
use leptos::prelude::*;
use reseat::{
    project::Share,
    web::{Download, Job},
};

pub fn dialog() -> AnyView {
    let hosted = browser::hosted_address();
    let link = match hosted.clone() {
        Some(address) => link(address),
        None => view! { <p class="notice r-unknown">{mark("r-unknown")}<span>{t!("web-link-needs-host")}</span></p> }.into_any(),
    };
    view! {
        {link}
        <div class="panel">
            <p class="r-lead">{t!("web-share-file")}</p>
            {button(t!("web-save-project")).icon(icon::SAVE).downloads(Download::Project)}
        </div>
        {hosted.map(welcome::offline_copy)}
    }
    .into_any()
}

fn link(address: String) -> AnyView {
    let everything = RwSignal::new(false);
    let ask = move |on: bool| {
        everything.set(on);
        // The other link must not be there to copy while this one is made.
        app().link.set(None);
        let (share, files) = match on {
            true => (Share::Everything, app().inputs.read_untracked().all_files()),
            false => (Share::Settings, Vec::new()),
        };
        client::ask(Job::Link(app().current_request(), share), &files);
    };
    ask(false);
    let shown = keyed(
        || app().link.get(),
        move |link| {
            match link {
        None => view! { <p class="status">{mark("spinner")}{t!("web-writing")}</p> }.into_any(),
        Some(Ok(fragment)) => copyable(Some("link"), format!("{address}#{fragment}").into()),
        Some(Err(failure)) => {
            view! { <p class="notice r-warning" role="alert">{mark("r-warning")}{words(&failure.message)}</p> }.into_any()
        }
    }
        },
    );
    let holds = move || match everything.get() {
        true => t!("web-link-everything"),
        false => t!("web-link-settings"),
    };
    view! {
        {switch("web-link-cluster", None, everything.into(), ask)}
        {shown}
        <p class="r-lead">{holds}</p>
    }
    .into_any()
}
