//! The small pieces that the views are made of.

use super::icon;
use crate::{
    browser,
    state::{Dialog, Purpose, app, lang, text},
};
use leptos::{html::Input, prelude::*, task::spawn_local};
use reseat::{
    message::Message,
    output::report::prose,
    web::{Download, Kind},
};
use std::time::Duration;

/// Draws `content` anew only when `key` changes, so that focus and scrolling survive other changes.
pub fn keyed<K: Clone + PartialEq + Send + Sync + 'static>(
    key: impl Fn() -> K + Send + Sync + 'static,
    content: impl Fn(K) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let key = Memo::new(move |_| key());
    let content = StoredValue::new(content);
    // Unlike a plain closure, this never patches the old elements into the new content.
    let each = move || [key.get()];
    let turn = StoredValue::new(0u32);
    let fresh = move |_: &K| {
        turn.try_update_value(|turn| {
            *turn += 1;
            *turn
        })
    };
    view! { <For each=each key=fresh children=move |key| untrack(|| content.with_value(|draw| draw(key))) /> }
        .into_any()
}

pub fn when(
    shown: impl Fn() -> bool + Send + Sync + 'static,
    content: impl Fn() -> AnyView + Send + Sync + 'static,
) -> AnyView {
    keyed(shown, move |shown| shown.then(&content).into_any())
}

/// ARIA wants the words, not an attribute that is there or not.
pub fn aria(state: bool) -> &'static str {
    if state { "true" } else { "false" }
}

pub struct Button {
    label: String,
    class: &'static str,
    icon: Option<&'static str>,
    disabled: Signal<bool>,
    busy: Signal<bool>,
}

pub fn button(label: String) -> Button {
    Button {
        label,
        class: "",
        icon: None,
        disabled: false.into(),
        busy: false.into(),
    }
}

impl Button {
    /// `primary`, `quiet` or `small`; `bare` shows only the icon, and `folding` does so on a phone.
    pub fn class(self, class: &'static str) -> Self {
        Self { class, ..self }
    }

    pub fn icon(self, path: &'static str) -> Self {
        let icon = Some(path);
        Self { icon, ..self }
    }

    pub fn enabled(self, enabled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        let disabled = Signal::derive(move || !enabled());
        Self { disabled, ..self }
    }

    /// A disabled button keeps the focus, so that a keyboard user doesn't lose their place.
    pub fn on_click(self, act: impl Fn() + 'static) -> AnyView {
        let Self {
            label,
            class,
            icon,
            disabled,
            busy,
        } = self;
        let title = (class.contains("bare") || class.contains("folding")).then(|| label.clone());
        let act: Box<dyn Fn()> = Box::new(act);
        view! {
            <button
                type="button"
                class=format!("button {class}")
                title=title
                aria-disabled=move || aria(disabled.get())
                aria-busy=move || aria(busy.get())
                on:click=move |_| if !disabled.get_untracked() { act() }
            >
                {icon.map(icon::draw)}
                <span>{label}</span>
            </button>
        }
        .into_any()
    }

    pub fn downloads(self, what: Download) -> AnyView {
        let busy = Signal::derive(move || app().is_doing(Kind::Download(what)));
        let icon = self.icon.or(Some(icon::DOWNLOAD));
        Self { busy, icon, ..self }.on_click(move || app().download(what))
    }

    pub fn picks_files(self, id: &'static str, purpose: Purpose) -> AnyView {
        let input = NodeRef::<Input>::new();
        let picked = move |event| {
            let input = event_target::<web_sys::HtmlInputElement>(&event);
            app().add_files(browser::files(input.files()), purpose);
            // Otherwise the same file could not be picked again.
            input.set_value("");
        };
        let open = move || input.get_untracked().iter().for_each(|input| input.click());
        view! {
            {self.on_click(open)}
            <input type="file" id=id multiple hidden node_ref=input on:change=picked />
        }
        .into_any()
    }
}

pub fn card(title: String, tools: AnyView, content: AnyView) -> AnyView {
    view! {
        <section class="r-card card">
            <header><h2>{title}</h2><div class="tools">{tools}</div></header>
            {content}
        </section>
    }
    .into_any()
}

pub fn plain_card(title: String, content: AnyView) -> AnyView {
    card(title, ().into_any(), content)
}

pub fn fold(title: String, open: bool, content: AnyView) -> AnyView {
    view! {
        <details class="fold" open=open><summary>{title}</summary><div class="stack">{content}</div></details>
    }
    .into_any()
}

pub fn heading(title: String, lead: String, tools: AnyView) -> AnyView {
    view! {
        <header class="heading">
            <div><h1 id="title" tabindex="-1">{title}</h1><p>{lead}</p></div>
            <div class="tools">{tools}</div>
        </header>
    }
    .into_any()
}

/// HTML from the library, which has escaped all that users wrote.
pub fn markup(html: impl Fn() -> String + Send + Sync + 'static) -> AnyView {
    view! { <div class="markup" inner_html=html></div> }.into_any()
}

/// A message with its `code` set as such.
pub fn words(message: &Message) -> AnyView {
    view! { <span class="words" inner_html=prose(message, lang()).into_string()></span> }.into_any()
}

/// `tone` is one of the report's: `r-good`, `r-unknown`, `r-warning` or `r-bad`.
pub fn mark(tone: &'static str) -> AnyView {
    view! { <i class=format!("r-icon {tone}") aria-hidden="true"></i> }.into_any()
}

pub fn problem(message: &Message) -> AnyView {
    view! { <p class="notice r-bad" role="alert">{mark("r-bad")}{words(message)}</p> }.into_any()
}

pub fn empty_state(title: Message, action: AnyView) -> AnyView {
    view! { <div class="empty"><p>{text(&title)}</p>{action}</div> }.into_any()
}

/// Text to copy, with a button that does.
pub fn copyable(id: Option<&'static str>, content: Signal<String>) -> AnyView {
    let outcome = RwSignal::new(None);
    let copy = move || {
        spawn_local(async move {
            outcome.try_set(Some(browser::copy(&content.get_untracked()).await));
            set_timeout(
                move || {
                    outcome.try_set(None);
                },
                Duration::from_secs(3),
            );
        });
    };
    // A line would otherwise break after the first hyphen of a flag.
    let unbroken = move || {
        let word = |word: &str| view! { <span>{word.to_owned()}</span> };
        content.read().split_inclusive(' ').map(word).collect_view()
    };
    let said = move || match outcome.get()? {
        true => Some(t!("web-copied")),
        false => Some(t!("web-copy-by-hand")),
    };
    view! {
        <div class="copyable">
            <pre id=id tabindex="0">{unbroken}</pre>
            <span role="status">{said}</span>
            {button(t!("web-copy")).icon(icon::COPY).class("quiet bare").on_click(copy)}
        </div>
    }
    .into_any()
}

/// A few choices side by side, of which one is on.
pub fn segments<T: Copy + PartialEq + Send + Sync + 'static>(
    name: String,
    choices: Vec<(T, String)>,
    chosen: Signal<T>,
    choose: impl Fn(T) + Copy + 'static,
) -> AnyView {
    let segment = |(value, label)| {
        let pressed = move || aria(chosen.get() == value);
        view! { <button type="button" aria-pressed=pressed on:click=move |_| choose(value)>{label}</button> }
    };
    let segments = choices.into_iter().map(segment).collect_view();
    view! { <div class="segments" role="group" aria-label=name>{segments}</div> }.into_any()
}

pub fn paste_button(class: &'static str) -> AnyView {
    let paste = button(t!("web-paste")).class(class);
    paste.on_click(|| app().dialog.set(Some(Dialog::Paste)))
}

/// Shows where to drop files. Anywhere else, the window takes them for the screen.
pub fn drop_zone(purpose: Purpose, content: AnyView) -> AnyView {
    let over = RwSignal::new(false);
    view! {
        <div
            class="drop"
            class:over=over
            on:dragover=move |_| over.set(true)
            on:dragleave=move |_| over.set(false)
            on:drop=move |event| {
                over.set(false);
                app().take_drop(&event, purpose);
            }
        >
            {content}
        </div>
    }
    .into_any()
}
