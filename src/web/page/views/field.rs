//! Form controls.

use super::parts::{aria, keyed};
use crate::state::{app, label};
use leptos::prelude::*;
use reseat::{
    input::Options,
    request::Request,
    web::settings::{Choice, Setting},
};
use std::mem::discriminant;

pub struct TextField {
    pub id: String,
    pub label: String,
    pub hint: Option<String>,
    pub example: &'static str,
    pub value: Signal<String>,
    /// Takes the text, and says whether it could be read.
    pub take: Box<dyn Fn(&str) -> bool>,
    /// Whether each keystroke counts, or only the finished text.
    pub live: bool,
}

/// What the user typed. It is shown until something else changes the value.
#[derive(Clone)]
struct Draft {
    typed: String,
    value: String,
    readable: bool,
}

impl TextField {
    pub fn draw(self) -> AnyView {
        let Self {
            id,
            label,
            hint,
            example,
            value,
            take,
            live,
        } = self;
        let value = Memo::new(move |_| value.get());
        let typed = RwSignal::new(None::<Draft>);
        let draft = move || typed.get().filter(|draft| draft.value == *value.read());
        let unreadable = move || draft().is_some_and(|draft| !draft.readable);
        let take = StoredValue::new_local(take);
        let commit = move |text: String| {
            let readable = take.with_value(|take| take(&text));
            let value = value.get_untracked();
            typed.set(Some(Draft {
                typed: text,
                value,
                readable,
            }));
        };
        let note = move || match unreadable() {
            true => Some(t!("web-unreadable-setting", example = example)),
            false => hint.clone(),
        };
        let note_id = format!("{id}-note");
        view! {
            <div class="field">
                <label for=id.clone()>{label}</label>
                <input
                    type="text"
                    id=id
                    placeholder=(!example.is_empty()).then(|| t!("web-such-as", example = example))
                    autocomplete="off"
                    spellcheck="false"
                    aria-describedby=note_id.clone()
                    aria-invalid=move || aria(unreadable())
                    prop:value=move || draft().map_or_else(|| value.get(), |draft| draft.typed)
                    on:input=move |event| if live { commit(event_target_value(&event)) }
                    on:change=move |event| if !live { commit(event_target_value(&event)) }
                />
                <small id=note_id>{note}</small>
            </div>
        }
        .into_any()
    }

    /// A field that takes any text.
    pub fn plain(
        id: &str,
        label: String,
        example: &'static str,
        text: RwSignal<String>,
    ) -> AnyView {
        let take = Box::new(move |typed: &str| {
            text.set(typed.into());
            true
        });
        let (id, value) = (id.into(), text.into());
        Self {
            id,
            label,
            hint: None,
            example,
            value,
            take,
            live: true,
        }
        .draw()
    }

    fn of<T>(setting: &Setting<T>, value: Signal<String>, take: Box<dyn Fn(&str) -> bool>) -> Self {
        Self {
            id: setting.id.into(),
            label: label(setting.id),
            hint: setting.hint.map(label),
            example: setting.example,
            value,
            take,
            live: true,
        }
    }
}

pub fn setting(setting: &'static Setting) -> AnyView {
    let value = Signal::derive(move || app().request(setting.get));
    let take = move |text: &str| {
        let mut read = None;
        app().edit_field(Some(setting.id), |request| {
            read = (setting.set)(request, text)
        });
        read.is_some()
    };
    TextField::of(setting, value, Box::new(take)).draw()
}

pub fn settings(all: &'static [Setting]) -> AnyView {
    all.iter().map(setting).collect_view().into_any()
}

/// A change of these reads all input again, so it waits for the finished text.
pub fn input_option(setting: &'static Setting<Options>) -> AnyView {
    let value = Signal::derive(move || (setting.get)(&app().inputs.read().options));
    let take = move |text: &str| {
        let mut options = app().inputs.read_untracked().options.clone();
        let read = (setting.set)(&mut options, text);
        read.inspect(|()| app().edit_inputs(|inputs| inputs.options = options))
            .is_some()
    };
    let field = TextField::of(setting, value, Box::new(take));
    TextField {
        live: false,
        ..field
    }
    .draw()
}

pub fn switch(
    id: &'static str,
    hint: Option<&'static str>,
    on: Signal<bool>,
    turn: impl Fn(bool) + 'static,
) -> AnyView {
    let turn: Box<dyn Fn(bool)> = Box::new(turn);
    view! {
        <label class="switch">
            <span><b>{label(id)}</b>{hint.map(|hint| view! { <small>{label(hint)}</small> })}</span>
            <input
                type="checkbox"
                role="switch"
                id=id
                prop:checked=on
                on:change=move |event| turn(event_target_checked(&event))
            />
        </label>
    }
    .into_any()
}

/// A switch for one flag of the request.
pub fn flag(
    id: &'static str,
    hint: Option<&'static str>,
    get: fn(&Request) -> bool,
    set: fn(&mut Request, bool),
) -> AnyView {
    let on = Signal::derive(move || app().request(get));
    switch(id, hint, on, move |on| {
        app().edit(|request| set(request, on))
    })
}

pub fn allow_lower() -> AnyView {
    flag(
        "web-allow-lower",
        None,
        |r| r.allow_lower,
        |r, on| r.allow_lower = on,
    )
}

/// A list to pick from, by position.
pub fn select(
    id: &str,
    name: String,
    options: Vec<String>,
    chosen: Signal<Option<usize>>,
    choose: impl Fn(usize) + 'static,
) -> AnyView {
    let choose: Box<dyn Fn(usize)> = Box::new(choose);
    let chosen = Memo::new(move |_| chosen.get());
    let option = |(at, text): (usize, String)| {
        view! { <option value=at prop:selected=move || chosen.get() == Some(at)>{text}</option> }
    };
    let picked = move |event| {
        event_target_value(&event)
            .parse()
            .into_iter()
            .for_each(&choose)
    };
    view! {
        <div class="field">
            <label for=id.to_owned()>{name}</label>
            <select id=id.to_owned() on:change=picked>
                {options.into_iter().enumerate().map(option).collect_view()}
            </select>
        </div>
    }
    .into_any()
}

/// A list of the values that one part of the request can have, each with its label's id.
pub fn choice<T: Copy + PartialEq + Send + Sync>(
    id: &'static str,
    values: &'static [(&'static str, T)],
    get: fn(&Request) -> T,
    set: fn(&mut Request, T),
) -> AnyView {
    let chosen = move || values.iter().position(|own| own.1 == app().request(get));
    let names = values.iter().map(|own| label(own.0)).collect();
    let choose = move |at: usize| app().edit(|request| set(request, values[at].1));
    select(id, label(id), names, Signal::derive(chosen), choose)
}

/// A list of the variants of one part of the request, and below it the chosen one's fields.
pub fn variants<T: Copy + Send + Sync>(
    id: &'static str,
    choices: &'static [Choice<T>],
    get: fn(&Request) -> T,
    set: fn(&mut Request, T),
) -> AnyView {
    let chosen = move || {
        let variant = discriminant(&app().request(get));
        choices
            .iter()
            .position(|choice| discriminant(&choice.1) == variant)
    };
    let names = choices.iter().map(|choice| label(choice.0)).collect();
    let choose = move |at: usize| app().edit(|request| set(request, choices[at].1));
    view! {
        {select(id, label(id), names, Signal::derive(chosen), choose)}
        {keyed(chosen, |at| at.map(|at| settings(choices[at].2)).into_any())}
    }
    .into_any()
}
