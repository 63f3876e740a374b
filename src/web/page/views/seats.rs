//! The editor of one partition's replicas.

use super::{
    dialog::editor_footer,
    field::{allow_lower, select},
    icon, partitions,
    parts::{button, keyed, when},
};
use crate::{browser, state::app};
use leptos::prelude::*;
use reseat::{
    output::{Layout, review::BrokerView},
    request::Place,
    web::{
        edit::{self, SeatEdit},
        table::Row,
    },
};

pub fn broker_name(broker: &BrokerView) -> String {
    let parts = [
        Some(t!("report-broker-id", id = broker.id)),
        broker.rack.clone(),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

pub fn dialog(opened: Row) -> AnyView {
    let Some(overview) = app().overview.get_untracked() else {
        return ().into_any();
    };
    let before = partitions::seats(&opened.before, &opened.before, "");
    // It follows the plan for as long as the table's window holds the partition.
    let row = Memo::new(move |last: Option<&Row>| {
        let window = app().rows.read();
        let same = |own: &&Row| own.partition == opened.partition && own.topic == opened.topic;
        window
            .rows
            .iter()
            .find(same)
            .or(last)
            .unwrap_or(&opened)
            .clone()
    });
    let assigned = move || app().request(|r| edit::assigned(r, &row.read()).map(<[_]>::to_vec));
    let places = Memo::new(move |_| assigned().unwrap_or_else(|| row.get().after));
    let apply = Callback::new(move |change| {
        app().edit(|request| edit::edit_seats(request, &row.read_untracked(), change));
    });
    let layout = StoredValue::new(overview.layout.clone());
    let list = keyed(
        move || places.read().len(),
        move |count| {
            (0..count)
                .map(|at| seat(at, places, layout, apply))
                .collect_view()
                .into_any()
        },
    );
    let spare = move || {
        let free = |own: &&BrokerView| places.read().iter().all(|place| place.broker != own.id);
        let layout = layout.read_value();
        let mut serving = layout.brokers.iter().filter(free);
        let found = serving.find(|own| layout.disks_of(own).iter().any(|disk| disk.in_service()));
        found.map(|own| Place {
            broker: own.id,
            path: None,
        })
    };
    let add = button(t!("web-add-replica"))
        .icon(icon::PLUS)
        .enabled(move || spare().is_some());
    let release = button(t!("web-release")).enabled(move || assigned().is_some());
    view! {
        <p class="r-lead">{t!("web-seats-how")}</p>
        <p class="now"><span>{t!("web-seats-now")}</span>{before}</p>
        <ol class="seat-list">{list}</ol>
        {when(move || places.read().len() < row.read().before.len(), allow_lower)}
        <div class="tools">
            {add.on_click(move || untrack(spare).into_iter().for_each(|own| apply.run(SeatEdit::Add(own))))}
            {button(t!("web-lock")).icon(icon::LOCK).on_click(move || apply.run(SeatEdit::Lock))}
            {release.on_click(move || apply.run(SeatEdit::Release))}
        </div>
        {editor_footer()}
    }
    .into_any()
}

fn seat(
    at: usize,
    places: Memo<Vec<Place>>,
    layout: StoredValue<Layout>,
    apply: Callback<SeatEdit>,
) -> AnyView {
    let place = move || places.read().get(at).cloned();
    let position = move || {
        let broker = place()?.broker;
        layout
            .read_value()
            .brokers
            .iter()
            .position(|own| own.id == broker)
    };
    let names = layout
        .read_value()
        .brokers
        .iter()
        .map(broker_name)
        .collect();
    let name = match at {
        0 => t!("web-seat-leader"),
        _ => t!("web-seat", number = at + 1),
    };
    let broker = select(
        &format!("seat-{at}"),
        name,
        names,
        Signal::derive(position),
        move |picked| {
            let broker = layout.read_value().brokers[picked].id;
            apply.run(SeatEdit::Set(at, Place { broker, path: None }));
        },
    );
    let disk = keyed(position, move |position| {
        let layout = layout.read_value();
        let broker = position.map(|position| &layout.brokers[position]);
        broker
            .map(|own| disk(at, &layout, own, Signal::derive(place), apply))
            .into_any()
    });
    let lead = button(t!("web-make-leader"))
        .icon(icon::STAR)
        .class("quiet bare");
    let remove = button(t!("web-remove-replica"))
        .icon(icon::CLOSE)
        .class("quiet bare");
    let remove = remove
        .enabled(move || places.read().len() > 1)
        .on_click(move || {
            apply.run(SeatEdit::Remove(at));
            browser::focus("seat-0");
        });
    view! {
        <li class="row">
            {broker}{disk}{lead.enabled(move || at > 0).on_click(move || apply.run(SeatEdit::Lead(at)))}{remove}
        </li>
    }
    .into_any()
}

fn disk(
    at: usize,
    layout: &Layout,
    broker: &BrokerView,
    place: Signal<Option<Place>>,
    apply: Callback<SeatEdit>,
) -> AnyView {
    let known = layout
        .disks_of(broker)
        .iter()
        .filter(|disk| !disk.path.is_empty());
    let paths = [None]
        .into_iter()
        .chain(known.map(|disk| Some(disk.path.clone())));
    let options: Vec<_> = paths
        .map(|path| Place {
            broker: broker.id,
            path,
        })
        .collect();
    let name = |own: &Place| own.path.clone().unwrap_or_else(|| t!("web-any-disk"));
    let names = options.iter().map(name).collect();
    let options = StoredValue::new(options);
    let chosen = move || {
        options
            .read_value()
            .iter()
            .position(|own| Some(own) == place.read().as_ref())
    };
    let choose =
        move |picked: usize| apply.run(SeatEdit::Set(at, options.read_value()[picked].clone()));
    select(
        &format!("seat-disk-{at}"),
        t!("web-disk"),
        names,
        Signal::derive(chosen),
        choose,
    )
}
