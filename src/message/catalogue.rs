//! Loads the Fluent catalogues and formats messages from them.

use super::{Field, Lang, Message};
use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use std::sync::LazyLock;

type Bundle = FluentBundle<FluentResource>;

macro_rules! catalogues {
    ($($area:literal),*) => {
        static EN: &[&LazyLock<Bundle>] = &[$(catalogues!("en" / $area)),*];
        static ZH: &[&LazyLock<Bundle>] = &[$(catalogues!("zh" / $area)),*];
    };
    ($tag:literal / $area:literal) => {{
        static BUNDLE: LazyLock<Bundle> =
            LazyLock::new(|| load($tag, include_str!(concat!($tag, "/", $area, ".ftl"))));
        &BUNDLE
    }};
}

// A search parses each that it reaches, so what every command needs comes first.
catalogues!(
    "cli", "common", "check", "input", "plan", "schedule", "pipeline", "report", "runbook",
    "request", "health", "web"
);

fn load(tag: &str, source: &str) -> Bundle {
    let mut bundle = Bundle::new_concurrent(vec![tag.parse().expect("a language tag")]);
    // Isolation marks are invisible, and would end up in terminals and copied commands.
    bundle.set_use_isolating(false);
    let resource = FluentResource::try_new(source.to_owned())
        .unwrap_or_else(|(_, errors)| panic!("a {tag} catalogue does not parse: {errors:?}"));
    bundle.add_resource(resource).expect("distinct message ids");
    bundle
}

pub fn format(message: &Message, lang: Lang) -> String {
    let bundles = match lang {
        Lang::En => EN,
        Lang::Zh => ZH,
    };
    let mut bundles = bundles.iter();
    let found = bundles.find_map(|own| Some((own, own.get_message(&message.id)?.value()?)));
    debug_assert!(found.is_some(), "no message {}", message.id);
    let Some((bundle, pattern)) = found else {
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
