//! The first screen, before there is any input.

use super::{
    icon,
    parts::{button, drop_zone, paste_button, plain_card},
    sources,
};
use crate::{
    browser,
    state::{Purpose, app, label},
};
use leptos::prelude::*;
use reseat::web::{Download, Job};

const PROMISES: [(&str, &str); 3] = [
    ("web-promise-disks", "web-promise-disks-how"),
    ("web-promise-checks", "web-promise-checks-how"),
    ("web-promise-undo", "web-promise-undo-how"),
];

pub fn screen() -> AnyView {
    let promise = |(title, how)| {
        view! { <li>{icon::draw(icon::CHECK)}<p><b>{label(title)}</b>" "{label(how)}</p></li> }
    };
    view! {
        <div class="welcome">
            <div class="pitch">
                <h1 id="title" tabindex="-1">{t!("web-pitch")}</h1>
                <p>{t!("web-pitch-more")}</p>
                <ul>{PROMISES.map(promise)}</ul>
            </div>
            {start()}
            {plain_card(t!("web-collect"), sources::collect())}
            <div class="stack">
                {way(t!("web-tables"), t!("web-tables-how"), templates())}
                {way(t!("web-project"), t!("web-project-how"), open_project())}
                {browser::hosted_address().map(offline_copy)}
            </div>
        </div>
    }
    .into_any()
}

fn start() -> AnyView {
    let content = view! {
        <span class="drop-icon">{icon::draw(icon::UPLOAD)}</span>
        <h2>{t!("web-drop")}</h2>
        <p>{t!("web-drop-what")}</p>
        <div class="tools">
            {button(t!("web-choose")).class("primary").picks_files("files", Purpose::Screen)}
            {paste_button("")}
            {button(t!("web-example")).on_click(|| app().open(Job::Example, &[]))}
        </div>
        <small>{icon::draw(icon::LOCK)}{t!("web-private")}</small>
    };
    drop_zone(Purpose::Screen, content.into_any())
}

fn way(title: String, how: String, action: AnyView) -> AnyView {
    plain_card(
        title,
        view! { <p class="r-lead">{how}</p>{action} }.into_any(),
    )
}

fn templates() -> AnyView {
    button(t!("web-templates")).downloads(Download::Templates)
}

pub fn open_project() -> AnyView {
    let open = button(t!("web-open")).icon(icon::FOLDER);
    open.picks_files("project", Purpose::Screen)
}

/// The policy forbids fetching, but a link may still save the file that it points to.
pub fn offline_copy(address: String) -> AnyView {
    let link = view! {
        <a class="button" href=address download="reseat.html">
            {icon::draw(icon::DOWNLOAD)}<span>{t!("web-offline-download")}</span>
        </a>
    };
    way(t!("web-offline"), t!("web-offline-how"), link.into_any())
}
