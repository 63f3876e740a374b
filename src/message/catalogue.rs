//! Loads the Fluent catalogues and formats messages from them.

use super::{Field, Lang, Message};
use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use std::sync::LazyLock;

macro_rules! catalogues {
    ($($area:literal),*) => {
        const ENGLISH: &[&str] = &[$(include_str!(concat!("en/", $area, ".ftl"))),*];
        const CHINESE: &[&str] = &[$(include_str!(concat!("zh/", $area, ".ftl"))),*];
    };
}

catalogues!(
    "common", "input", "health", "request", "plan", "schedule", "check", "pipeline", "report",
    "runbook", "cli", "web"
);

type Bundle = FluentBundle<FluentResource>;

static EN: LazyLock<Bundle> = LazyLock::new(|| load("en", ENGLISH));
static ZH: LazyLock<Bundle> = LazyLock::new(|| load("zh", CHINESE));

fn load(tag: &str, sources: &[&str]) -> Bundle {
    let mut bundle = Bundle::new_concurrent(vec![tag.parse().expect("a language tag")]);
    // Isolation marks are invisible, and would end up in terminals and copied commands.
    bundle.set_use_isolating(false);
    let resource = FluentResource::try_new(sources.join("\n"))
        .unwrap_or_else(|(_, errors)| panic!("the {tag} catalogues do not parse: {errors:?}"));
    bundle.add_resource(resource).expect("distinct message ids");
    bundle
}

pub fn format(message: &Message, lang: Lang) -> String {
    let bundle: &Bundle = match lang {
        Lang::En => &EN,
        Lang::Zh => &ZH,
    };
    let pattern = bundle.get_message(&message.id).and_then(|m| m.value());
    debug_assert!(pattern.is_some(), "no message {}", message.id);
    let Some(pattern) = pattern else {
        return message.id.to_string();
    };
    let fields = message.fields.iter();
    let arguments: FluentArgs = fields
        .map(|(name, field)| (name.as_ref(), argument(field, lang)))
        .collect();
    let mut errors = Vec::new();
    let text = bundle.format_pattern(pattern, Some(&arguments), &mut errors);
    debug_assert!(errors.is_empty(), "{}: {errors:?}", message.id);
    text.into_owned()
}

/// Small counts stay numbers, so that a catalogue can select on them.
fn argument(field: &Field, lang: Lang) -> FluentValue<'static> {
    match field {
        Field::Count(count @ 0..1000) => count.into(),
        _ => field.text(lang).into(),
    }
}
