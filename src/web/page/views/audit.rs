//! The audit of reassignment JSON from any tool.

use super::{
    icon,
    parts::{button, drop_zone, keyed, markup, problem},
};
use crate::{
    browser, client,
    state::{Tab, app, lang},
};
use leptos::prelude::*;
use reseat::web::Job;
use web_sys::File;

/// In the order of their names, with `2` before `10`.
fn audit(picked: Vec<File>) {
    app().take_in(picked, |mut files| {
        files.sort_by(|a, b| browser::natural_order(&a.name(), &b.name()));
        client::ask(&Job::Audit(app().current_request()), &files);
    });
}

pub fn tab() -> AnyView {
    let zone = view! {
        <span class="drop-icon">{icon::draw(icon::UPLOAD)}</span>
        <h2>{t!("web-audit")}</h2>
        <p>{t!("web-audit-how")}</p>
        {button(t!("web-audit-choose")).picks_files("audit-files", audit)}
    };
    let result = keyed(
        || app().audit.get(),
        |audit| match audit {
            None => ().into_any(),
            Some(Ok(audit)) => {
                let has_own = audit.own.is_ok();
                let adopt = audit
                    .own_request
                    .clone()
                    .filter(|_| has_own)
                    .map(|request| {
                        button(t!("web-audit-adopt")).on_click(move || {
                            app().edit(|own| *own = request.clone());
                            app().tab.set(Tab::Report);
                        })
                    });
                view! { {markup(move || audit.html(lang()))}<div>{adopt}</div> }.into_any()
            }
            Some(Err(failure)) => problem(&failure.message),
        },
    );
    view! { <div class="stack" id="audit">{drop_zone(audit, zone.into_any())}{result}</div> }
        .into_any()
}
