//! The partition table. Its rows stay in the worker; scrolling only moves a window over them.

use super::{
    field::switch,
    icon, outcome,
    parts::{button, when},
};
use crate::{
    client,
    state::{Dialog, app, label},
};
use leptos::{html::Div, prelude::*};
use reseat::{
    cluster::Hold,
    plan::Cause,
    request::Place,
    units::format_bytes,
    web::{
        Job, Kind, edit,
        table::{Column, Query, Row},
    },
};

const SHOWN: usize = 12;
const ROW_PIXELS: usize = 44;
/// Browsers limit the height of an element. Past this, a row takes less scrolling.
const MOST_PIXELS: usize = 8_000_000;

const COLUMNS: [(Column, &str); 6] = [
    (Column::Name, "web-partition"),
    (Column::Size, "web-size"),
    (Column::Before, "report-before"),
    (Column::After, "report-after"),
    (Column::Reason, "web-reason"),
    (Column::File, "web-file"),
];

pub fn table() -> AnyView {
    let first = RwSignal::new(0);
    let scroller = NodeRef::<Div>::new();
    let total = Memo::new(|_| app().rows.read().total);
    let hidden = move || total.get().saturating_sub(SHOWN);
    let height = move || (hidden() * ROW_PIXELS).min(MOST_PIXELS);
    let scrolled = move |event| {
        let top = f64::from(event_target::<web_sys::Element>(&event).scroll_top());
        first.set((top / untrack(height).max(1) as f64 * untrack(hidden) as f64).round() as usize);
    };
    let planning = Memo::new(|_| app().is_doing(Kind::Plan));
    Effect::new(move || {
        let request = app().has_run().then(|| app().current_request());
        let job = Job::Rows(request, app().query.get(), first.get()..first.get() + SHOWN);
        if !planning.get() {
            client::ask(job, &[]);
        }
    });
    let refine = Callback::new(move |query| {
        app().query.set(query);
        first.set(0);
        scroller
            .get_untracked()
            .iter()
            .for_each(|own| own.set_scroll_top(0));
    });
    let rows: [_; SHOWN] = std::array::from_fn(row);
    let table = view! {
        {outcome::advice()}
        <section class="r-card partitions">
            {filters(refine, total)}
            <div
                class="scroller"
                tabindex="0"
                role="region"
                aria-label=t!("web-partitions")
                node_ref=scroller
                on:scroll=scrolled
            >
                <div class="window"><table aria-rowcount=move || total.get() + 1>
                    <thead>
                        <tr aria-rowindex="1">
                            {COLUMNS.map(|column| header(column, refine))}
                            <th scope="col"><span class="sr-only">{t!("web-edit")}</span></th>
                        </tr>
                    </thead>
                    <tbody>{rows}</tbody>
                </table>
                {when(move || total.get() == 0, || view! { <p class="none">{t!("web-no-rows")}</p> }.into_any())}</div>
                <div style:height=move || format!("{}px", height())></div>
            </div>
            <p class="r-aside">{t!("web-rows-key")}</p>
        </section>
    };
    outcome::live(table.into_any())
}

fn filters(refine: Callback<Query>, total: Memo<usize>) -> AnyView {
    let query = || app().query.get_untracked();
    let search = move |event| {
        refine.run(Query {
            search: event_target_value(&event),
            ..query()
        })
    };
    let only = move |changed_only| {
        refine.run(Query {
            changed_only,
            ..query()
        })
    };
    let changed_only = Signal::derive(|| app().query.read().changed_only);
    view! {
        <div class="filters">
            <input
                type="search"
                id="search"
                aria-label=t!("web-search")
                placeholder=t!("web-search")
                autocomplete="off"
                spellcheck="false"
                prop:value=query().search
                on:input=search
            />
            {switch("web-changed-only", None, changed_only, only)}
            <p id="matches" role="status">{move || t!("report-partition-count", count = total.get())}</p>
        </div>
    }
    .into_any()
}

fn header((sort, name): (Column, &'static str), refine: Callback<Query>) -> AnyView {
    let order = move || {
        let query = app().query.read();
        (query.sort == sort).then_some(if query.descending {
            "descending"
        } else {
            "ascending"
        })
    };
    let sort_by = move |_| {
        let query = app().query.get_untracked();
        let descending = if query.sort == sort {
            !query.descending
        } else {
            sort == Column::Size
        };
        refine.run(Query {
            sort,
            descending,
            ..query
        });
    };
    view! {
        <th scope="col" aria-sort=order><button type="button" on:click=sort_by>{label(name)}</button></th>
    }
    .into_any()
}

/// The row at one place of the window. Its button outlives its content, and so keeps the focus.
fn row(at: usize) -> AnyView {
    let row = Memo::new(move |_| app().rows.read().rows.get(at).cloned());
    let open = move || app().dialog.set(row.get_untracked().map(Dialog::Partition));
    view! {
        <tr hidden=move || row.read().is_none() aria-rowindex=move || app().rows.read().first + at + 2>
            {move || row.get().map(|row| cells(&row))}
            <td>{button(t!("web-edit")).icon(icon::EDIT).class("quiet bare").on_click(open)}</td>
        </tr>
    }
    .into_any()
}

fn cells(row: &Row) -> AnyView {
    let name = format!("{}-{}", row.topic, row.partition);
    let by_hand = app().request(|request| edit::assigned(request, row).is_some());
    let reason = match (row.cause, row.hold) {
        (Some(cause), _) => label(cause_name(cause)),
        (None, Some(hold)) => label(hold_name(hold)),
        (None, None) if by_hand => t!("web-locked"),
        (None, None) => String::new(),
    };
    let after = match row.cause {
        Some(_) => seats(&row.after, &row.before, "added"),
        None => view! { <span class="same">{t!("web-unchanged")}</span> }.into_any(),
    };
    view! {
        <th scope="row" title=name.clone()>{name.clone()}</th>
        <td>{row.size.map(format_bytes)}</td>
        <td>{seats(&row.before, &row.after, "removed")}</td>
        <td>{after}</td>
        <td title=reason.clone()>{by_hand.then(|| icon::draw(icon::LOCK))}{reason.clone()}</td>
        <td>{row.file}</td>
    }
    .into_any()
}

/// One chip a replica. Those that `other` lacks get the class `odd`.
pub fn seats(own: &[Place], other: &[Place], odd: &'static str) -> AnyView {
    let chip = |place: &Place| {
        let class = if other.contains(place) { "" } else { odd };
        view! {
            <span class=format!("seat {class}") title=place.to_string()>
                <b>{place.broker}</b>{place.path.clone().map(|path| view! { <small>{path}</small> })}
            </span>
        }
    };
    view! { <span class="seats">{own.iter().map(chip).collect_view()}</span> }.into_any()
}

fn cause_name(cause: Cause) -> &'static str {
    match cause {
        Cause::Heal => "web-cause-heal",
        Cause::Relieve => "web-cause-relieve",
        Cause::Drain => "web-cause-drain",
        Cause::Replace => "web-cause-replace",
        Cause::Raise => "web-cause-raise",
        Cause::Racks => "web-cause-racks",
        Cause::Manual => "web-cause-manual",
        Cause::Lower => "web-cause-lower",
        Cause::Balance => "web-cause-balance",
        Cause::Leader => "web-cause-leader",
        Cause::Create => "web-cause-create",
    }
}

fn hold_name(hold: Hold) -> &'static str {
    match hold {
        Hold::Moving => "web-hold-moving",
        Hold::NoLeader => "web-hold-no-leader",
        Hold::MarkedForDeletion => "web-hold-deleted",
        Hold::Observers => "web-hold-observers",
        Hold::OrderUnknown => "web-hold-order",
        Hold::SizeUnknown => "web-hold-size",
    }
}
