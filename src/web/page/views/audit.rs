//! The audit of reassignment JSON from any tool.

use super::{
    icon,
    parts::{button, drop_zone, keyed, markup, paste_button, problem},
};
use crate::state::{Purpose, Tab, app, lang};
use leptos::prelude::*;

pub fn tab() -> AnyView {
    let zone = view! {
        <span class="drop-icon">{icon::draw(icon::UPLOAD)}</span>
        <h2>{t!("web-audit")}</h2>
        <p>{t!("web-audit-how")}</p>
        <div class="tools">{button(t!("web-audit-choose")).picks_files("audit-files", Purpose::Screen)}{paste_button("")}</div>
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
    view! { <div class="stack" id="audit">{drop_zone(Purpose::Screen, zone.into_any())}{result}</div> }.into_any()
}
