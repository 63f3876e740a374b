//! Planning only when needed: the trigger, and the earlier snapshot that lets it heal.

use super::{
    field::{choice, setting},
    icon,
    parts::{button, drop_zone, keyed, mark, when, words},
};
use crate::{
    browser,
    state::{Purpose, app},
};
use leptos::prelude::*;
use reseat::{
    message::Field,
    msg,
    request::Trigger,
    web::settings::{GRACE, TOLERANCE},
};

const TRIGGERS: [(&str, Option<Trigger>); 3] = [
    ("web-auto-always", None),
    ("web-auto-empty", Some(Trigger::EmptyBroker)),
    ("web-auto-uneven", Some(Trigger::UnevenLoad)),
];

pub fn fields() -> AnyView {
    let details = || {
        // A rebalance has this field among its own.
        let tolerance = when(|| app().request(|r| !r.rebalance), || setting(&TOLERANCE));
        view! { {tolerance}{setting(&GRACE)}{earlier()} }.into_any()
    };
    view! {
        {choice("web-auto", &TRIGGERS, |r| r.auto, |r, own| r.auto = own)}
        {when(|| app().request(|r| r.auto.is_some()), details)}
    }
    .into_any()
}

fn earlier() -> AnyView {
    let names = || {
        let inputs = app().inputs.read();
        let names: Vec<_> = inputs.earlier.iter().map(|file| file.name()).collect();
        names.join(", ")
    };
    let given = keyed(names, |names| {
        let remove = button(t!("web-remove-earlier")).icon(icon::CLOSE);
        let remove = remove.class("quiet bare").on_click(|| {
            app().edit_inputs(|inputs| inputs.earlier.clear());
            browser::focus("web-auto");
        });
        let line = |names| view! { <ul class="files"><li>{icon::draw(icon::FILE)}<p><b>{names}</b></p>{remove}</li></ul> };
        (!names.is_empty()).then(|| line(names)).into_any()
    });
    let age = keyed(
        || app().summary(|summary| summary.earlier.clone()),
        |age| {
            let (tone, message) = match age {
                None => return ().into_any(),
                Some(Ok(age)) => ("r-good", msg!("web-earlier-age", age = Field::Seconds(age))),
                Some(Err(problem)) => ("r-warning", problem),
            };
            view! { <ul class="r-notes gaps"><li>{mark(tone)}{words(&message)}</li></ul> }
                .into_any()
        },
    );
    let pick = button(t!("web-choose-earlier")).class("small");
    view! {
        <div class="stack" id="earlier">
            <p class="r-lead">{words(&msg!("web-earlier-how"))}</p>
            {given}
            <div role="status">{age}</div>
            {drop_zone(Purpose::Earlier, pick.picks_files("earlier-files", Purpose::Earlier))}
        </div>
    }
    .into_any()
}
