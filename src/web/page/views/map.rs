//! The cluster map, with its controls and the timeline.

use super::{
    icon,
    parts::{button, card, keyed, markup, segments, when},
};
use crate::state::{Dialog, app, lang, text};
use leptos::prelude::*;
use reseat::output::{
    Layout,
    charts::{self, Metric, Moment},
};
use std::str::FromStr;
use web_sys::{Element, MouseEvent};

/// Reads a layout, and follows it.
type Source = fn(&mut dyn FnMut(&Layout));

fn with_present(read: &mut dyn FnMut(&Layout)) {
    app().overview(|own| read(&own.layout));
}

/// A run that failed on its input has no layout of its own.
fn with_planned(read: &mut dyn FnMut(&Layout)) {
    match app().review.read().as_ref() {
        Some(review) if review.work().is_some() => read(&review.layout),
        _ => with_present(read),
    }
}

fn from<T: Default>(source: Source, read: impl Fn(&Layout) -> T) -> T {
    let mut value = T::default();
    source(&mut |layout| value = read(layout));
    value
}

/// The value of an attribute of the chart's element that was clicked.
fn clicked<T: FromStr>(event: &MouseEvent, attribute: &str) -> Option<T> {
    let element = event_target::<Element>(event).closest(&format!("[{attribute}]"));
    element.ok()??.get_attribute(attribute)?.parse().ok()
}

/// The cluster as it is.
pub fn present() -> AnyView {
    map(
        with_present,
        Moment::Before.into(),
        ().into_any(),
        ().into_any(),
    )
}

/// The cluster before and after the plan, and at each of its files.
pub fn planned() -> AnyView {
    let steps = Memo::new(|_| from(with_planned, |layout| layout.steps.len()));
    // 0 is the whole change, 1 is before, then come the files, and the last is after.
    let slid = RwSignal::new(0);
    let position = Memo::new(move |_| slid.get().min(steps.get() + 2));
    let moment = Memo::new(move |_| match (position.get(), steps.get()) {
        (0, 0) | (1, _) => Moment::Before,
        (0, _) => Moment::Change,
        (position, steps) if position <= steps + 1 => Moment::Step(position - 2),
        _ => Moment::After,
    });
    let has_steps = move || steps.get() > 0;
    let slider = when(has_steps, move || slider(slid, position, steps, moment));
    map(
        with_planned,
        moment.into(),
        slider,
        when(has_steps, move || timeline(slid, moment)),
    )
}

fn map(source: Source, moment: Signal<Moment>, above: AnyView, below: AnyView) -> AnyView {
    let known = Memo::new(move |_| from(source, Metric::known));
    let picked = RwSignal::new(None);
    let metric = Signal::derive(move || {
        let picked = picked.get().filter(|metric| known.read().contains(metric));
        picked
            .or(known.read().first().copied())
            .unwrap_or(Metric::Replicas)
    });
    let metrics = keyed(
        move || known.get(),
        move |known| {
            let choices = known
                .into_iter()
                .map(|own| (own, text(&own.name())))
                .collect();
            segments(t!("web-metric"), choices, metric, move |own| {
                picked.set(Some(own))
            })
        },
    );
    let edit = |broker| app().dialog.set(Some(Dialog::Brokers(broker)));
    let tools = view! {
        {metrics}
        {button(t!("web-edit-brokers")).icon(icon::EDIT).class("small").on_click(move || edit(None))}
    };
    let chart = move || {
        from(source, |own| {
            charts::map(own, metric.get(), moment.get(), lang())
        })
    };
    let edit_clicked = move |event| clicked(&event, "data-broker").map_or((), |id| edit(Some(id)));
    let content = view! { {above}<div id="map" on:click=edit_clicked>{markup(chart)}</div>{below} };
    card(t!("web-map"), tools.into_any(), content.into_any())
}

fn slider(
    slid: RwSignal<usize>,
    position: Memo<usize>,
    steps: Memo<usize>,
    moment: Memo<Moment>,
) -> AnyView {
    let caption = Memo::new(move |_| match moment.get() {
        Moment::Change => t!("web-moment-change"),
        Moment::Before => t!("web-moment-before"),
        Moment::After => t!("web-moment-after"),
        Moment::Step(at) => from(with_planned, |layout| {
            let title = layout.steps.get(at).map(charts::step_title);
            title
                .map(|title| t!("web-moment-step", file = title))
                .unwrap_or_default()
        }),
    });
    view! {
        <div class="slider">
            <label for="moment">{t!("web-moment")}</label>
            <input
                type="range"
                id="moment"
                min="0"
                max=move || steps.get() + 2
                prop:value=position
                aria-valuetext=caption
                on:input=move |event| slid.set(event_target_value(&event).parse().unwrap_or(0))
            />
            <b aria-hidden="true">{caption}</b>
        </div>
    }
    .into_any()
}

fn timeline(slid: RwSignal<usize>, moment: Memo<Moment>) -> AnyView {
    let chart = move || {
        let current = match moment.get() {
            Moment::Step(at) => Some(at),
            _ => None,
        };
        from(with_planned, |layout| {
            charts::timeline(layout, current, lang())
        })
    };
    let jump = move |event| clicked(&event, "data-step").map_or((), |at: usize| slid.set(at + 2));
    view! {
        <h3 class="r-subtitle">{t!("report-timeline")}</h3>
        <div id="timeline" on:click=jump>{markup(chart)}</div>
    }
    .into_any()
}
