//! The input files: what each gave, what is missing, and how to get more.

use super::{
    field::{TextField, input_option},
    icon,
    parts::{
        button, card, copyable, drop_zone, fold, keyed, mark, paste_button, plain_card, words,
    },
};
use crate::{
    browser,
    state::{Purpose, app, lang, text},
};
use leptos::{html::Textarea, prelude::*};
use reseat::{
    input::{self, Question, Unchecked},
    message::Field,
    web::settings::{DISK_SIZES, LOG_DIR_SUFFIX},
};

pub fn files() -> AnyView {
    let names = || {
        let inputs = app().inputs.read();
        inputs
            .files
            .iter()
            .map(|file| (file.name(), file.size() as u64))
            .collect::<Vec<_>>()
    };
    let list = |names: Vec<_>| names.into_iter().map(file).collect_view().into_any();

    let more = view! {
        {button(t!("web-add-files")).icon(icon::PLUS).class("small").picks_files("files", Purpose::Screen)}
        {paste_button("small")}
    };
    let content = view! {
        <div class="stack">
            <ul class="files">{keyed(names, list)}</ul>
            {drop_zone(Purpose::Screen, more.into_any())}
            {input_option(&DISK_SIZES)}
            <div>
                {fold(t!("web-collect"), false, collect())}
                {fold(t!("web-log-dirs"), false, input_option(&LOG_DIR_SUFFIX))}
            </div>
        </div>
    };
    let start_over = button(t!("web-start-over")).class("quiet small");
    card(
        t!("web-input"),
        start_over.on_click(|| app().start_over()),
        content.into_any(),
    )
}

fn file((name, size): (String, u64)) -> AnyView {
    let remove = button(t!("web-remove-file", file = &name)).icon(icon::CLOSE);
    let own = name.clone();
    let remove = remove.class("quiet bare").on_click(move || {
        app().edit_inputs(|inputs| inputs.remove(&own));
        browser::focus("title");
    });
    let own = name.clone();
    let gave = move || {
        let mut lines: Vec<_> = app().summary(|summary| {
            let sources = summary.sources.iter().filter(|source| source.file == own);
            sources.map(|source| text(&source.describe())).collect()
        });
        if lines.is_empty() {
            lines.push(Field::Bytes(size).text(lang()));
        }
        lines
            .into_iter()
            .map(|line| view! { <small>{line}</small> })
            .collect_view()
    };
    view! { <li>{icon::draw(icon::FILE)}<p><b>{name}</b>{gave}</p>{remove}</li> }.into_any()
}

/// The commands that print all that a plan needs.
pub fn collect() -> AnyView {
    let server = RwSignal::new(String::new());
    let bootstrap = move || match server.read().trim() {
        "" => "localhost:9092".to_owned(),
        typed => typed.to_owned(),
    };
    let commands = move || {
        let commands = input::collect_commands(&bootstrap()).into_iter();
        let command = |command: input::Command| {
            view! { <li>{words(&command.purpose)}{copyable(None, command.line.into())}</li> }
        };
        commands.map(command).collect_view()
    };
    let script = button(t!("web-collect-script"))
        .icon(icon::DOWNLOAD)
        .on_click(move || {
            let script = input::collect_script(&untrack(bootstrap));
            browser::download(&browser::file("collect.sh", script.as_bytes()));
        });
    view! {
        <div class="stack">
            <p class="r-lead">{t!("web-collect-how")}</p>
            {TextField::plain("bootstrap", t!("web-bootstrap"), "kafka-1:9092", server)}
            <ol class="commands">{commands}</ol>
            <div>{script}</div>
        </div>
    }
    .into_any()
}

pub fn paste_dialog() -> AnyView {
    let area = NodeRef::<Textarea>::new();
    let add = move || {
        let pasted = area
            .get_untracked()
            .map(|area| area.value())
            .unwrap_or_default();
        let taken: Vec<_> = app()
            .inputs
            .read_untracked()
            .files
            .iter()
            .map(|f| f.name())
            .collect();
        let mut names = (1..).map(|number| format!("paste-{number}.txt"));
        if let Some(name) = names.find(|name| !taken.contains(name))
            && !pasted.trim().is_empty()
        {
            app().add_files(
                vec![browser::file(&name, pasted.as_bytes())],
                Purpose::Screen,
            );
        }
        app().dialog.set(None);
    };
    view! {
        <div class="field">
            <label for="paste">{t!("web-paste-how")}</label>
            <textarea id="paste" rows="12" wrap="off" spellcheck="false" autofocus node_ref=area></textarea>
        </div>
        <footer>{button(t!("web-paste-read")).class("primary").on_click(add)}</footer>
    }
    .into_any()
}

/// Asks which broker each piece of `df` output is from.
pub fn questions() -> AnyView {
    keyed(
        || app().summary(|summary| summary.questions.clone()),
        |questions| {
            if questions.is_empty() {
                return ().into_any();
            }
            let forms = questions
                .into_iter()
                .enumerate()
                .map(question)
                .collect_view();
            plain_card(
                t!("web-questions"),
                view! { <div class="stack">{forms}</div> }.into_any(),
            )
        },
    )
}

fn question((at, question): (usize, Question)) -> AnyView {
    let key = StoredValue::new(question.key);
    let answer = move |broker| {
        app().edit_inputs(|inputs| {
            inputs.options.df_owners.insert(key.get_value(), broker);
        });
    };
    let typed = RwSignal::new(question.suggestion);
    let field = TextField {
        id: format!("owner-{at}"),
        label: t!("web-broker-id"),
        hint: None,
        example: "1",
        value: Signal::derive(move || typed.get().map(|id| id.to_string()).unwrap_or_default()),
        take: Box::new(move |text| {
            typed.set(text.trim().parse().ok());
            typed.get_untracked().is_some()
        }),
        live: true,
    };
    let confirm = button(t!("web-answer"))
        .class("primary")
        .enabled(move || typed.get().is_some());
    view! {
        <div class="question">
            <p>{words(&question.message)}</p>
            <pre>{question.excerpt}</pre>
            <div class="row">
                {field.draw()}
                {confirm.on_click(move || answer(typed.get_untracked()))}
                {button(t!("web-ignore")).on_click(move || answer(None))}
            </div>
        </div>
    }
    .into_any()
}

/// What the readers noticed, and what can't be checked without more input.
pub fn gaps() -> AnyView {
    let notes = || app().summary(|summary| (summary.warnings.clone(), summary.unchecked.clone()));
    keyed(notes, |(warnings, unchecked)| {
        if warnings.is_empty() && unchecked.is_empty() {
            return ().into_any();
        }
        let warning = |message| view! { <li>{mark("r-warning")}{words(&message)}</li> };
        let gap = |Unchecked { message, command }| {
            let command = command.map(|command| copyable(None, command.into()));
            view! { <li>{mark("r-unknown")}<div>{words(&message)}{command}</div></li> }
        };
        let list = view! {
            <ul class="r-notes gaps">
                {warnings.into_iter().map(warning).collect_view()}
                {unchecked.into_iter().map(gap).collect_view()}
            </ul>
        };
        plain_card(t!("web-gaps"), list.into_any())
    })
}
