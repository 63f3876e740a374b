//! Copies of picked files, which stay readable when the originals change on disk.
//!
//! Copying takes a third as long as reading, so it waits until the cluster has been read.

use crate::browser;
use js_sys::WeakMap;
use leptos::task::spawn_local;
use std::cell::RefCell;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{File, Response};

thread_local! {
    static WANTED: RefCell<Vec<File>> = const { RefCell::new(Vec::new()) };
    /// By their originals.
    static MADE: WeakMap = WeakMap::new();
}

pub fn want(files: &[File]) {
    WANTED.with_borrow_mut(|wanted| wanted.extend_from_slice(files));
}

/// A file that can't be copied can't be read either, and the worker says so when it needs it.
pub fn make() {
    for file in WANTED.take() {
        spawn_local(async move {
            if let Ok(copy) = copy(&file).await {
                MADE.with(|made| made.set(&file, &copy));
            }
        });
    }
}

/// The bytes never enter this thread's memory.
async fn copy(file: &File) -> Result<File, JsValue> {
    let response = Response::new_with_opt_readable_stream(Some(&file.stream()))?;
    Ok(browser::file_of(&file.name(), &response.blob()?.await?))
}

/// The file's copy or, until that is made, the file itself.
pub fn of(file: &File) -> File {
    let copy = MADE.with(|made| made.get(file));
    copy.dyn_into().unwrap_or_else(|_| file.clone())
}
