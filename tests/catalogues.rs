//! The two languages say the same things, and the source uses all of them and nothing else.

use regex_lite::Regex;
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

fn read_all(folder: &Path, extension: &str) -> String {
    let paths = fs::read_dir(folder).unwrap().map(|e| e.unwrap().path());
    paths
        .map(|path| match path.extension() {
            _ if path.is_dir() => read_all(&path, extension),
            Some(own) if own == extension => fs::read_to_string(&path).unwrap() + "\n",
            _ => String::new(),
        })
        .collect()
}

/// Each message id with the variables in its text. A variable that only selects is left out.
fn catalogue(lang: &str) -> BTreeMap<String, BTreeSet<String>> {
    let start = Regex::new(r"^([a-z][\w-]*) *=").unwrap();
    let variable = Regex::new(r"\$([a-z_0-9]+) *\}").unwrap();
    let mut messages = BTreeMap::<_, BTreeSet<_>>::new();
    let mut id = String::new();
    for line in read_all(&Path::new("src/message").join(lang), "ftl").lines() {
        if let Some(found) = start.captures(line) {
            id = found[1].to_owned();
            assert!(!messages.contains_key(&id), "{id} is there twice in {lang}");
        }
        if !id.is_empty() && !line.starts_with('#') {
            let names = variable.captures_iter(line).map(|c| c[1].to_owned());
            messages.entry(id.clone()).or_default().extend(names);
        }
    }
    messages
}

#[test]
fn chinese_has_every_message_with_the_same_figures() {
    let (english, chinese) = (catalogue("en"), catalogue("zh"));
    let ids = english.keys().chain(chinese.keys());
    let differing: BTreeSet<_> = ids
        .filter(|id| english.get(*id) != chinese.get(*id))
        .collect();
    assert!(differing.is_empty(), "{differing:?}");
}

#[test]
fn the_source_and_the_catalogues_agree() {
    let source = read_all(Path::new("src"), "rs");
    let english = catalogue("en");
    let call = Regex::new(r#"\b(?:msg|t)!\(\s*"([^"]+)""#).unwrap();
    let used = call.captures_iter(&source).map(|c| c[1].to_owned());
    let missing: Vec<_> = used.filter(|id| !english.contains_key(id)).collect();
    assert!(missing.is_empty(), "not in a catalogue: {missing:?}");
    let quoted: BTreeSet<_> = source.split('"').collect();
    let unused: Vec<_> = english
        .keys()
        .filter(|id| !quoted.contains(id.as_str()))
        .collect();
    assert!(unused.is_empty(), "never used: {unused:?}");
}
