//! Step 1: what the input says about the cluster.

use super::{
    health, map,
    parts::{button, heading, keyed, problem, when},
    sources, welcome,
};
use crate::state::app;
use leptos::prelude::*;
use reseat::{
    output::review::Span,
    units::{Percent, format_bytes, format_count},
    web::{Download, Overview},
};

pub fn screen() -> AnyView {
    let export = button(t!("web-export-workbooks")).enabled(|| app().has_cluster());
    let tools = view! { {welcome::open_project()}{export.downloads(Download::Workbooks)} };
    let failure = || app().summary.get().and_then(Result::err);
    let found = || {
        view! {
            {move || app().overview.get().map(|overview| figures(&overview))}
            {sources::questions()}
            {health::findings()}
            {map::present()}
            {sources::gaps()}
        }
        .into_any()
    };
    view! {
        {heading(t!("web-cluster"), t!("web-cluster-lead"), tools.into_any())}
        <div class="split">
            <div class="stack">{sources::files()}</div>
            <div class="stack lead">
                {keyed(failure, |failure| failure.map(|own| problem(&own.message)).into_any())}
                {when(|| app().has_cluster(), found)}
            </div>
        </div>
    }
    .into_any()
}

fn figures(overview: &Overview) -> AnyView {
    let layout = &overview.layout;
    let count = |count: usize| format_count(count as u64);
    let disks = || layout.disks.iter();
    let used: u64 = disks().map(|disk| disk.before.bytes).sum();
    let measured = || disks().filter_map(|disk| Some((disk.before.bytes, disk.capacity?)));
    let capacity: u64 = measured().map(|(_, capacity)| capacity).sum();
    let room = match (layout.has_sizes, capacity) {
        (false, _) => t!("web-no-sizes"),
        (true, 0) => t!("web-no-capacity"),
        _ => {
            let level = Percent::ratio(measured().map(|(used, _)| used).sum(), capacity);
            let level = format!("{:.0}%", f64::from(level));
            t!(
                "web-of-capacity",
                level = level,
                capacity = format_bytes(capacity)
            )
        }
    };
    let factors = match overview.factors {
        Span(least, most) if least == most => least.to_string(),
        Span(least, most) => format!("{least}–{most}"),
    };
    let known_disks = disks().filter(|disk| !disk.path.is_empty()).count();
    let stored = if layout.has_sizes {
        format_bytes(used)
    } else {
        "–".into()
    };
    let tiles = [
        (
            t!("web-brokers"),
            count(layout.brokers.len()),
            t!("web-disk-count", count = known_disks),
        ),
        (
            t!("web-partitions"),
            count(layout.partitions),
            t!("web-topic-count", count = layout.topics),
        ),
        (
            t!("web-replicas"),
            count(overview.replicas),
            t!("web-at-factor", factor = factors),
        ),
        (t!("web-stored"), stored, room),
    ];
    let tile = |(name, value, note)| {
        view! { <div><dt>{name}</dt><dd><b>{value}</b>" "{note}</dd></div> }
    };
    view! { <dl class="r-figures" id="counts">{tiles.map(tile)}</dl> }.into_any()
}
