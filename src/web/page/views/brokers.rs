//! The editor of brokers: rack, capacity, drain, and brokers and disks that don't exist yet.

use super::{
    dialog::editor_footer,
    field::{TextField, select},
    icon,
    parts::{button, keyed},
    seats::broker_name,
};
use crate::state::{app, label};
use leptos::prelude::*;
use reseat::{
    output::{Layout, review::BrokerView},
    request::{BrokerEdit, Place},
    units::format_bytes,
    web::{
        edit::{self, Role},
        settings,
    },
};

const ROLES: [(Role, &str); 3] = [
    (Role::InUse, "web-role-in-use"),
    (Role::Cordoned, "web-role-cordoned"),
    (Role::Drained, "web-role-drained"),
];

fn layout<T: Default>(read: impl FnOnce(&Layout) -> T) -> T {
    app().overview(|own| read(&own.layout))
}

fn broker<T>(id: u32, read: impl FnOnce(&Layout, &BrokerView) -> Option<T>) -> Option<T> {
    layout(|layout| read(layout, layout.brokers.iter().find(|own| own.id == id)?))
}

/// The request knows of an edit before the worker does.
fn edited<T>(id: u32, read: impl FnOnce(&BrokerEdit) -> Option<T>) -> Option<T> {
    app().request(|request| read(request.broker_edits.iter().find(|own| own.broker == id)?))
}

pub fn dialog(first: Option<u32>) -> AnyView {
    let picked = RwSignal::new(first);
    let ids = Memo::new(|_| layout(|own| own.brokers.iter().map(|own| own.id).collect::<Vec<_>>()));
    let position = move || {
        ids.read()
            .iter()
            .position(|&id| Some(id) == picked.get())
            .unwrap_or(0)
    };
    let names = || layout(|own| own.brokers.iter().map(broker_name).collect::<Vec<_>>());
    let list = keyed(names, move |names| {
        let choose = move |at: usize| picked.set(Some(ids.read_untracked()[at]));
        select(
            "broker",
            t!("web-broker"),
            names,
            Signal::derive(move || Some(position())),
            choose,
        )
    });
    view! {
        <p class="r-lead">{t!("web-brokers-how")}</p>
        <div class="row">{new_broker(ids, picked)}</div>
        {list}
        {keyed(move || ids.read().get(position()).copied(), |id| id.map(form).into_any())}
        {editor_footer()}
    }
    .into_any()
}

/// It takes the id after the highest, unless another is typed.
fn new_broker(ids: Memo<Vec<u32>>, picked: RwSignal<Option<u32>>) -> AnyView {
    let typed = RwSignal::new(String::new());
    let id = move || {
        let mut taken = ids.get();
        app().request(|request| taken.extend(request.broker_edits.iter().map(|own| own.broker)));
        match typed.read().trim() {
            "" => taken
                .iter()
                .max()
                .map_or(Some(1), |last| last.checked_add(1)),
            text => text.parse().ok().filter(|id| !taken.contains(id)),
        }
    };
    let add = button(t!("web-add-broker")).icon(icon::PLUS);
    let add = add.enabled(move || id().is_some()).on_click(move || {
        let Some(id) = untrack(id) else { return };
        // Where racks are known, a broker without one would spoil the spread.
        let rack = untrack(|| layout(edit::smallest_rack));
        app().edit(|request| edit::broker_edit(request, id).rack = rack);
        picked.set(Some(id));
        typed.set(String::new());
    });
    view! { {TextField::plain("new-broker", t!("web-new-broker"), "", typed)}{add} }.into_any()
}

fn form(id: u32) -> AnyView {
    let rack = move || {
        edited(id, |own| own.rack.clone()).or_else(|| broker(id, |_, own| own.rack.clone()))
    };
    let rack = TextField {
        id: "rack".into(),
        label: t!("web-rack"),
        hint: None,
        example: "zone-a",
        value: Signal::derive(move || rack().unwrap_or_default()),
        take: Box::new(move |text| {
            let rack = Some(text.trim().to_owned()).filter(|rack| !rack.is_empty());
            app().edit(|request| edit::broker_edit(request, id).rack = rack);
            true
        }),
        live: false,
    };
    let paths = move || {
        let paths = |layout: &Layout, own: &BrokerView| {
            Some(
                layout
                    .disks_of(own)
                    .iter()
                    .map(|disk| disk.path.clone())
                    .collect::<Vec<_>>(),
            )
        };
        broker(id, paths).unwrap_or_default()
    };
    let disks = keyed(paths, move |paths| {
        let disks = paths.into_iter().enumerate();
        disks
            .map(|(at, path)| disk(id, at, path))
            .collect_view()
            .into_any()
    });
    let whole = Place {
        broker: id,
        path: None,
    };
    let reset = move || app().edit(|request| edit::reset_broker(request, id));
    view! {
        <div class="stack panel">
            <div class="row">{rack.draw()}{role("role", t!("web-role-broker"), whole)}</div>
            {disks}
            {new_disk(id)}
            <div>{button(t!("web-reset-broker")).icon(icon::UNDO).class("small").on_click(reset)}</div>
        </div>
    }
    .into_any()
}

fn role(id: &str, name: String, place: Place) -> AnyView {
    let place = StoredValue::new(place);
    let chosen = move || {
        let role = app().request(|request| edit::role(request, &place.read_value()));
        ROLES.iter().position(|(own, _)| *own == role)
    };
    let choose =
        move |at: usize| app().edit(|r| edit::set_role(r, &place.read_value(), ROLES[at].0));
    select(
        id,
        name,
        ROLES.map(|(_, name)| label(name)).into(),
        Signal::derive(chosen),
        choose,
    )
}

fn capacity(id: u32, at: usize) -> Option<u64> {
    broker(id, |layout, own| layout.disks_of(own).get(at)?.capacity)
}

/// Once the request names one disk of a new broker, it must name them all.
fn set_capacity(id: u32, path: String, bytes: u64) {
    let imagined = untrack(|| broker(id, |layout, own| Some(edit::imagined_disks(layout, own))));
    app().edit(|request| {
        let disks = &mut edit::broker_edit(request, id).disks;
        for (path, bytes) in imagined.into_iter().flatten() {
            disks.entry(path).or_insert(bytes);
        }
        disks.insert(path, bytes);
    });
}

fn disk(id: u32, at: usize, path: String) -> AnyView {
    let place = Place {
        broker: id,
        path: Some(path.clone()),
    };
    let role = (!path.is_empty()).then(|| {
        role(
            &format!("role-{at}"),
            t!("web-role-disk", path = &path),
            place,
        )
    });
    let label = t!("web-capacity-of", path = &path);
    let path = StoredValue::new(path);
    let bytes = move || {
        edited(id, |own| own.disks.get(&*path.read_value()).copied()).or_else(|| capacity(id, at))
    };
    let field = TextField {
        id: format!("capacity-{at}"),
        label,
        hint: None,
        example: "2 TB",
        value: Signal::derive(move || bytes().map(format_bytes).unwrap_or_default()),
        take: Box::new(move |text| {
            settings::size(text)
                .map(|bytes| set_capacity(id, path.get_value(), bytes))
                .is_some()
        }),
        live: false,
    };
    view! { <div class="row">{field.draw()}{role}</div> }.into_any()
}

/// A new disk starts as large as the broker's first.
fn new_disk(id: u32) -> AnyView {
    let path = RwSignal::new(String::new());
    let field = TextField::plain("new-disk", t!("web-new-disk"), "/data3", path);
    let ready = move || !path.read().trim().is_empty() && capacity(id, 0).is_some();
    let add = button(t!("web-add-disk"))
        .icon(icon::PLUS)
        .enabled(ready)
        .on_click(move || {
            if let Some(bytes) = untrack(|| capacity(id, 0)) {
                set_capacity(id, edit::disk_path(&path.read_untracked()), bytes);
                path.set(String::new());
            }
        });
    view! { <div class="row">{field}{add}</div> }.into_any()
}
