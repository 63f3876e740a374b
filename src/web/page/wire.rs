//! A message between the page and the worker: JSON, then any files, which the browser does not copy.

use js_sys::Array;
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::File;

pub fn pack(body: &impl Serialize, files: &[File]) -> JsValue {
    let json = serde_json::to_string(body).expect("a message as JSON");
    let parts = Array::of1(&json.into());
    for file in files {
        parts.push(file);
    }
    parts.into()
}

pub fn unpack<T: DeserializeOwned>(message: JsValue) -> (T, Vec<File>) {
    let parts: Array = message.unchecked_into();
    let json = parts.get(0).as_string().unwrap_or_default();
    let body = serde_json::from_str(&json).expect("a well-formed message");
    (
        body,
        parts.iter().skip(1).map(JsCast::unchecked_into).collect(),
    )
}
