//! The few browser services that the page uses.

use js_sys::{Array, Uint8Array};
use leptos::{
    prelude::{document, request_animation_frame, set_timeout, window},
    wasm_bindgen::{JsCast, JsValue},
};
use std::time::Duration;
use web_sys::{Blob, File, FileList, HtmlAnchorElement, HtmlElement, Url};

pub fn file_of(name: &str, part: &JsValue) -> File {
    File::new_with_blob_sequence(&Array::of1(part), name).expect("a file from bytes")
}

pub fn file(name: &str, bytes: &[u8]) -> File {
    file_of(name, &Uint8Array::from(bytes))
}

pub fn files(list: Option<FileList>) -> Vec<File> {
    let all = |list: FileList| (0..list.length()).filter_map(move |at| list.get(at));
    list.into_iter().flat_map(all).collect()
}

pub async fn bytes(blob: &Blob) -> Result<Vec<u8>, JsValue> {
    Ok(Uint8Array::new(&blob.array_buffer().await?).to_vec())
}

pub fn download(file: &File) {
    let url = Url::create_object_url_with_blob(file).expect("a URL for a file");
    let link = document().create_element("a").expect("a link");
    let link: HtmlAnchorElement = link.unchecked_into();
    link.set_href(&url);
    link.set_download(&file.name());
    link.click();
    // The browser reads it only after it has asked where to save.
    set_timeout(
        move || drop(Url::revoke_object_url(&url)),
        Duration::from_secs(600),
    );
}

/// Fails where the browser withholds the clipboard, as it does on plain HTTP.
pub async fn copy(text: &str) -> bool {
    let clipboard = window().navigator().clipboard();
    !clipboard.is_undefined() && clipboard.write_text(text).await.is_ok()
}

pub fn confirm(question: &str) -> bool {
    window().confirm_with_message(question).unwrap_or(false)
}

/// Focuses an element once the views have caught up.
pub fn focus(id: impl Into<String>) {
    let id = id.into();
    request_animation_frame(move || {
        if let Some(element) = document().get_element_by_id(&id) {
            let _ = element.unchecked_into::<HtmlElement>().focus();
        }
    });
}

pub fn set_root_attribute(name: &str, value: &str) {
    if let Some(root) = document().document_element() {
        let _ = root.set_attribute(name, value);
    }
}

/// The page's address without its fragment, unless it was opened from a disk.
pub fn hosted_address() -> Option<String> {
    let address = window().location().href().ok()?;
    let address = address.split('#').next()?;
    address.starts_with("http").then(|| address.to_owned())
}

/// Takes the fragment out of the address, so that it is not mistaken for the present state.
pub fn take_fragment() -> Option<String> {
    let location = window().location();
    let fragment = location.hash().ok()?.strip_prefix('#')?.to_owned();
    let address = location.href().ok()?;
    let history = window().history().ok()?;
    let _ = history.replace_state_with_url(&JsValue::NULL, "", address.split('#').next());
    Some(fragment)
}

/// Language and theme are all that the page ever stores. A browser may refuse even that.
pub fn preference(name: &str) -> Option<String> {
    window().local_storage().ok()??.get_item(name).ok()?
}

pub fn set_preference(name: &str, value: &str) {
    if let Ok(Some(storage)) = window().local_storage() {
        let _ = storage.set_item(name, value);
    }
}

/// By the user's choice, or else the system's.
pub fn is_dark() -> bool {
    let root = document().document_element();
    match root.and_then(|root| root.get_attribute("data-theme")) {
        Some(theme) => theme == "dark",
        None => (window().match_media("(prefers-color-scheme: dark)"))
            .is_ok_and(|query| query.is_some_and(|query| query.matches())),
    }
}

/// Puts `batch_2` before `batch_10`.
pub fn natural_order(a: &str, b: &str) -> std::cmp::Ordering {
    let options = js_sys::Object::new();
    let _ = js_sys::Reflect::set(&options, &"numeric".into(), &true.into());
    let locales = Array::of1(&"en".into());
    js_sys::JsString::from(a)
        .locale_compare(b, &locales, &options)
        .cmp(&0)
}
