//! What needs attention in the cluster, each with a button that sets up its fix.

use super::parts::{button, keyed, mark, plain_card, words};
use crate::state::{Step, app, text};
use leptos::prelude::*;
use reseat::health::{Finding, Severity};

pub fn findings() -> AnyView {
    let findings = || app().overview(|own| own.findings.clone());
    let list = keyed(findings, |findings| {
        let healthy = findings.is_empty();
        let healthy =
            healthy.then(|| view! { <li>{mark("r-good")}<p>{t!("web-healthy")}</p></li> });
        view! { {healthy}{findings.into_iter().map(finding).collect_view()} }.into_any()
    });
    plain_card(
        t!("web-health"),
        view! { <ul class="findings" id="health">{list}</ul> }.into_any(),
    )
}

fn finding(finding: Finding) -> AnyView {
    let tone = match finding.severity {
        Severity::Critical => "r-bad",
        Severity::Warning => "r-warning",
        Severity::Info => "r-unknown",
    };
    let fix = finding.fix.map(|fix| {
        button(text(&fix.label())).class("small").on_click(move || {
            app().edit(|request| fix.apply(request));
            app().go_to(Step::Change);
        })
    });
    view! {
        <li>
            {mark(tone)}
            <p>
                <span class="sr-only">{text(&finding.severity.label())}": "</span>
                {words(&finding.message)}
            </p>
            {fix}
        </li>
    }
    .into_any()
}
