//! Step 2: the request, with the plan beside it.

use super::{
    field::{allow_lower, flag, setting, settings, switch, variants},
    given, map, outcome,
    parts::{empty_state, fold, heading, keyed, plain_card, when},
    trigger,
};
use crate::state::{app, label};
use leptos::prelude::*;
use reseat::{
    msg,
    output::report::Section,
    request::Request,
    units::Percent,
    web::settings::{
        CEILING, DRAIN, FACTOR, FILE_LIMITS, LIMITS, MAX_MOVE, REPLACE, STRATEGIES, THROTTLES,
        TOLERANCE, TOPIC_FACTORS,
    },
};

/// A kind of change: a switch, and the fields that show while it is on.
#[derive(Clone, Copy)]
struct Change {
    id: &'static str,
    hint: &'static str,
    is_asked: fn(&Request) -> bool,
    turn: fn(&mut Request, bool),
    fields: Option<fn() -> AnyView>,
}

const CHANGES: [Change; 6] = [
    Change {
        id: "web-factor",
        hint: "web-factor-why",
        is_asked: Request::asks_for_factor,
        turn: |r, on| {
            r.replica_count = on.then(usual_factor);
            r.topic_replica_counts.clear();
            r.allow_lower = false;
        },
        fields: Some(|| {
            view! { <div class="row">{settings(&[FACTOR, TOPIC_FACTORS])}</div>{allow_lower()} }
                .into_any()
        }),
    },
    Change {
        id: "web-rebalance",
        hint: "web-rebalance-why",
        is_asked: |r| r.rebalance,
        turn: |r, on| (r.rebalance, r.max_move) = (on, r.max_move.filter(|_| on)),
        fields: Some(|| {
            view! { <div class="row">{settings(&[TOLERANCE, MAX_MOVE])}</div> }.into_any()
        }),
    },
    Change {
        id: "web-drain",
        hint: "web-drain-why",
        is_asked: |r| !r.drain.is_empty(),
        turn: |r, _| r.drain.clear(),
        fields: Some(|| setting(&DRAIN)),
    },
    Change {
        id: "web-replace",
        hint: "web-replace-why",
        is_asked: |r| !r.replace.is_empty(),
        turn: |r, _| r.replace.clear(),
        fields: Some(|| setting(&REPLACE)),
    },
    Change {
        id: "web-heal",
        hint: "web-heal-why",
        is_asked: |r| r.heal,
        turn: |r, on| r.heal = on,
        fields: None,
    },
    Change {
        id: "web-leaders",
        hint: "web-leaders-why",
        is_asked: |r| r.balance_leaders,
        turn: |r, on| r.balance_leaders = on,
        fields: None,
    },
];

/// Three, where there are that many brokers.
fn usual_factor() -> u16 {
    let overview = app().overview.get_untracked();
    overview.map_or(3, |own| own.layout.brokers.len().clamp(2, 3) as u16)
}

pub fn screen() -> AnyView {
    let unplanned = || empty_state(msg!("web-choose-change"), ().into_any());
    let outcome = view! {
        {outcome::verdict()}
        {map::planned()}
        {outcome::section(Section::Curve)}
        {outcome::section(Section::Warnings)}
    };
    let show_stages = || app().has_run() || !app().stages.read().is_empty();
    view! {
        {heading(t!("web-change"), t!("web-change-lead"), outcome::pin_button())}
        <div class="split">
            <div class="stack">
                <section class="r-card changes" aria-label=t!("web-changes")>
                    {CHANGES.map(change)}{given::rows()}
                </section>
                {plain_card(t!("web-safety"), limits())}
            </div>
            <div class="stack">
                {keyed(show_stages, move |shown| if shown { outcome::stages() } else { unplanned() })}
                {outcome::live(outcome.into_any())}
            </div>
        </div>
    }
    .into_any()
}

fn change(change: Change) -> AnyView {
    // It stays on while its fields are being filled in, though it asks for nothing yet.
    let filling_in = RwSignal::new(false);
    let asked = Memo::new(move |_| app().request(change.is_asked));
    let on = Signal::derive(move || filling_in.get() || asked.get());
    let turn = move |on| {
        app().edit(|request| (change.turn)(request, on));
        filling_in.set(on && !asked.get_untracked());
    };
    let fields = change.fields.map(|fields| {
        when(
            move || on.get(),
            move || {
                let keep_open = move |_| filling_in.set(!asked.get_untracked());
                view! { <div class="stack" on:input=keep_open>{fields()}</div> }.into_any()
            },
        )
    });
    view! { <div class="change" class:on=on>{switch(change.id, Some(change.hint), on, turn)}{fields}</div> }
        .into_any()
}

fn limits() -> AnyView {
    let request = app().current_request();
    let limited = LIMITS.iter().any(|limit| !(limit.get)(&request).is_empty());
    let limited =
        limited || request.relax_racks || request.max_move.is_some() && !request.rebalance;
    // A rebalance has this field among its own.
    let budget = when(|| app().request(|r| !r.rebalance), || setting(&MAX_MOVE));
    let relax = flag(
        "web-relax-racks",
        Some("web-relax-racks-why"),
        |r| r.relax_racks,
        |r, on| r.relax_racks = on,
    );
    let scope = view! { {settings(&LIMITS)}{budget}{relax} };
    let pace = view! {
        {variants("web-throttle", &THROTTLES, |r| r.throttle, |r, own| r.throttle = own)}
        {variants("web-split", &STRATEGIES, |r| r.strategy, |r, own| r.strategy = own)}
        {settings(&FILE_LIMITS)}
    };
    view! {
        <div class="stack">
            {ceiling()}
            <div>
                {fold(t!("web-scope"), limited, scope.into_any())}
                {fold(t!("web-when-needed"), request.auto.is_some(), trigger::fields())}
                {fold(t!("web-pace"), false, pace.into_any())}
            </div>
        </div>
    }
    .into_any()
}

fn ceiling() -> AnyView {
    let slide = |event| {
        if let Ok(percent) = event_target_value(&event).parse() {
            let set = |request: &mut Request| request.disk_threshold = Percent::whole(percent);
            app().edit_field(Some(CEILING.id), set);
        }
    };
    view! {
        <div class="ceiling">
            {setting(&CEILING)}
            <input
                type="range"
                min="10"
                max="100"
                aria-label=label(CEILING.id)
                prop:value=|| app().request(CEILING.get)
                on:input=slide
            />
        </div>
    }
    .into_any()
}
