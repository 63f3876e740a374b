//! The page. One WebAssembly module runs twice: as these views, and as the worker behind them.
//!
//! [`state`] holds all that the views show, and [`actions`] all that they can do. A view is a plain
//! function. A change of language draws everything again, so text need not be reactive.

/// The words for a message, in the page's language.
macro_rules! t {
    ($($message:tt)*) => {
        $crate::state::text(&reseat::msg!($($message)*))
    };
}

mod actions;
mod browser;
mod client;
mod copies;
mod state;
mod views;
mod wire;
mod worker;

use leptos::{ev, prelude::*};
use state::{Purpose, app};

fn main() {
    if web_sys::window().is_none() {
        return worker::start();
    }
    std::panic::set_hook(Box::new(|panic| leptos::logging::error!("{panic}")));
    client::start();
    if let Some(placeholder) = document().get_element_by_id("starting") {
        placeholder.remove();
    }
    leptos::mount::mount_to_body(views::page);
    listen();
    app().open_link();
}

fn listen() {
    window_event_listener(ev::hashchange, |_| app().open_link());
    window_event_listener(ev::beforeunload, |event| {
        if app().is_unsaved() {
            event.prevent_default();
        }
    });
    window_event_listener(ev::keydown, |event| {
        // A text field has its own undo.
        let target = event_target::<web_sys::Element>(&event);
        let typing = target.matches("textarea, input[type=text], input[type=search]");
        if (event.ctrl_key() || event.meta_key()) && typing != Ok(true) {
            match (event.key().to_lowercase().as_str(), event.shift_key()) {
                ("z", false) => app().undo(),
                ("z", true) | ("y", _) => app().redo(),
                _ => return,
            }
            event.prevent_default();
        }
    });
    // Without this, the browser would leave the page for a dropped file.
    window_event_listener(ev::dragover, |event| event.prevent_default());
    window_event_listener(ev::drop, |event| app().take_drop(&event, Purpose::Screen));
}
