//! Line icons on a grid of 24.

use leptos::prelude::*;

pub const ARROW: &str = "M5 12h14M13 6l6 6-6 6";
pub const CHECK: &str = "M5 13l4 4L19 7";
pub const CLOSE: &str = "M6 6l12 12M18 6L6 18";
pub const COPY: &str = "M9 9h11v11H9zM5 15H4V4h11v1";
pub const DOWNLOAD: &str = "M12 4v11M7 11l5 5 5-5M5 20h14";
pub const EDIT: &str = "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4";
pub const FILE: &str = "M6 3h8l5 5v13H6zM14 3v5h5";
pub const FOLDER: &str = "M3 6h6l2 2h10v11H3z";
pub const LINK: &str = "M10 14l4-4M11 7l2-2a4 4 0 016 6l-2 2M13 17l-2 2a4 4 0 01-6-6l2-2";
pub const LOCK: &str = "M6 11h12v9H6zM8 11V8a4 4 0 018 0v3";
pub const LOGO: &str = "M6 19v-6M12 19V5M18 19v-9";
pub const PIN: &str = "M9 4h6l-1 6 3 4H7l3-4zM12 14v7";
pub const PLUS: &str = "M12 5v14M5 12h14";
pub const REDO: &str = "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h2";
pub const SAVE: &str = "M4 4h13l3 3v13H4zM8 4v5h7V4M8 20v-6h8v6";
pub const STAR: &str = "M12 4l2.5 5.2 5.5.8-4 4 1 5.7-5-2.7-5 2.7 1-5.7-4-4 5.5-.8z";
pub const THEME: &str = "M20 14a8 8 0 11-10-10 6.5 6.5 0 0010 10z";
pub const UNDO: &str = "M9 5l-5 5 5 5M4 10h10a5 5 0 010 10h-2";
pub const UPLOAD: &str = "M12 16V5M7 9l5-5 5 5M4 16v4h16v-4";

pub fn draw(path: &'static str) -> AnyView {
    view! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=path /></svg> }
        .into_any()
}
