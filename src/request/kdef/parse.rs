//! Reads definitions from YAML or JSON.

use super::{Definition, limits, validate};
use crate::{failure::Failure, msg};
use regex_lite::Regex;
use serde::Deserialize;
use serde_norway::{Deserializer, Value};

/// Whether this text is meant as kdef definitions, valid or not. Kubernetes has the same keys, but
/// its kinds start with a capital.
pub fn is_definition(text: &str) -> bool {
    let head = &text[..text.floor_char_boundary(1 << 16)];
    let kind =
        || Regex::new(r#"kind["']? *: *["']?(topic|brokers?|acl)\b"#).expect("a fixed pattern");
    head.contains("apiVersion") && kind().is_match(head)
}

/// Reads every topic definition in a file: YAML documents, or a JSON object or array.
///
/// Definitions of other kinds, such as `broker` or `acl`, are passed over.
pub fn parse_definitions(file: &str, text: &str) -> Result<Vec<Definition>, Failure> {
    let unreadable = |error: serde_norway::Error| {
        Failure::bad_input(msg!(
            "kdef-unreadable",
            file = file,
            cause = error.to_string()
        ))
    };
    limits::check(file, text).map_err(Failure::bad_input)?;
    let mut definitions = Vec::new();
    for document in Deserializer::from_str(text) {
        let items = match Value::deserialize(document).map_err(unreadable)? {
            Value::Null => Vec::new(),
            Value::Sequence(items) => items,
            item => vec![item],
        };
        for mut item in items.into_iter().filter(|item| !is_other_kind(item)) {
            item.apply_merge().map_err(unreadable)?;
            if let Some(key) = unclear_key(&item) {
                let message = msg!("kdef-unclear-value", file = file, key = key);
                return Err(Failure::bad_input(message));
            }
            definitions.push(definition(item).map_err(unreadable)?);
        }
    }
    if definitions.is_empty() {
        return Err(Failure::bad_input(msg!("kdef-no-topics", file = file)));
    }
    validate(&definitions)?;
    Ok(definitions)
}

fn is_other_kind(item: &Value) -> bool {
    matches!(item["kind"].as_str(), Some("acl" | "broker" | "brokers"))
}

/// As text, a blank would become `null`, and the name `1.10` would become `1.1`.
fn unclear_key(item: &Value) -> Option<&str> {
    let name = item["metadata"].get("name");
    if name.is_some_and(|name| name.is_null() || name.is_f64()) {
        return Some("name");
    }
    let mut configs = item["spec"]["configs"].as_mapping()?.iter();
    configs.find(|(_, value)| value.is_null())?.0.as_str()
}

fn definition(mut item: Value) -> Result<Definition, serde_norway::Error> {
    if let Some(fields) = item.as_mapping_mut() {
        // kdef writes `state` for its own use.
        fields.remove("state");
    }
    // Read from text, a plain `86400000` or `true` is taken where a string belongs, as kdef does.
    serde_norway::from_str(&serde_norway::to_string(&item)?)
}
