//! The one modal dialog, and what it can hold.

use super::{
    brokers, frame, icon,
    parts::{button, keyed},
    seats, share, sources,
};
use crate::state::{Dialog, app};
use leptos::{html, prelude::*};

/// The browser traps the focus, closes on Escape and gives the focus back.
pub fn host() -> AnyView {
    let element = NodeRef::<html::Dialog>::new();
    Effect::new(move || {
        let open = app().dialog.read().is_some();
        // The content must be there first, to take the focus.
        request_animation_frame(move || match element.try_get_untracked().flatten() {
            Some(dialog) if open => drop(dialog.show_modal()),
            Some(dialog) => dialog.close(),
            None => {}
        });
    });
    view! {
        <dialog aria-labelledby="dialog-title" node_ref=element on:cancel=|_: web_sys::Event| close()>
            {keyed(|| app().dialog.get(), |dialog| dialog.map(content).into_any())}
        </dialog>
    }
    .into_any()
}

fn close() {
    app().dialog.set(None);
}

fn content(dialog: Dialog) -> AnyView {
    let (title, body) = match dialog {
        Dialog::Paste => (t!("web-paste"), sources::paste_dialog()),
        Dialog::Share => (t!("web-share"), share::dialog()),
        Dialog::Brokers(first) => (t!("web-edit-brokers"), brokers::dialog(first)),
        Dialog::Partition(row) => (
            format!("{}-{}", row.topic, row.partition),
            seats::dialog(row),
        ),
    };
    view! {
        <header>
            <h2 id="dialog-title">{title}</h2>
            {button(t!("web-close")).icon(icon::CLOSE).class("quiet bare").on_click(close)}
        </header>
        <div class="stack">{body}</div>
    }
    .into_any()
}

/// The foot of an editor: how the plan took the last edit, and the way back from it.
pub fn editor_footer() -> AnyView {
    view! {
        <footer>
            {frame::status()}
            {frame::undo_and_redo()}
            {button(t!("web-done")).class("primary").on_click(close)}
        </footer>
    }
    .into_any()
}
