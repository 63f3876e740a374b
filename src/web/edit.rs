//! Edits by hand, as changes to a request. The planner checks them and plans the rest around them.

use super::table::Row;
use crate::{
    input::trim_slashes,
    output::{
        Layout,
        review::{BrokerView, Mark},
    },
    request::{Assignment, BrokerEdit, Place, Request},
};
use std::collections::BTreeMap;

/// An edit of one partition. A number is a position in its replica list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SeatEdit {
    Add(Place),
    Set(usize, Place),
    Remove(usize),
    Lead(usize),
    /// Keep it as it is in the cluster now.
    Lock,
    /// Leave it to the planner again.
    Release,
}

fn position(request: &Request, row: &Row) -> Option<usize> {
    let mut assignments = request.assignments.iter();
    assignments.position(|own| own.partition == row.partition && own.topic == row.topic)
}

/// The replicas that the user has chosen for a partition, if any.
pub fn assigned<'a>(request: &'a Request, row: &Row) -> Option<&'a [Place]> {
    Some(&request.assignments[position(request, row)?].replicas)
}

/// The first edit of a partition starts from what the plan has for it.
pub fn edit_seats(request: &mut Request, row: &Row, edit: SeatEdit) {
    let earlier = position(request, row).map(|at| request.assignments.remove(at));
    let mut replicas = earlier.map_or_else(|| row.after.clone(), |own| own.replicas);
    let resizes = matches!(edit, SeatEdit::Add(_) | SeatEdit::Remove(_));
    match edit {
        SeatEdit::Add(place) => replicas.push(place),
        SeatEdit::Set(at, place) => replicas[at] = place,
        SeatEdit::Remove(at) => drop(replicas.remove(at)),
        SeatEdit::Lead(at) => replicas[..=at].rotate_right(1),
        SeatEdit::Lock => replicas = row.before.clone(),
        SeatEdit::Release => return,
    }
    // Adding or deleting a replica by hand is the explicit choice that this flag stands for.
    request.allow_mixed_factors |= resizes;
    request.assignments.push(Assignment {
        topic: row.topic.clone(),
        partition: row.partition,
        replicas,
    });
}

/// What a request does with a broker or a disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    InUse,
    Cordoned,
    Drained,
}

pub fn role(request: &Request, place: &Place) -> Role {
    if request.drain.contains(place) {
        Role::Drained
    } else if request.cordon.contains(place) {
        Role::Cordoned
    } else {
        Role::InUse
    }
}

pub fn set_role(request: &mut Request, place: &Place, role: Role) {
    request.drain.retain(|own| own != place);
    request.cordon.retain(|own| own != place);
    match role {
        Role::InUse => {}
        Role::Cordoned => request.cordon.push(place.clone()),
        Role::Drained => request.drain.push(place.clone()),
    }
}

/// The request's edit of a broker, made if there is none.
pub fn broker_edit(request: &mut Request, broker: u32) -> &mut BrokerEdit {
    let edits = &mut request.broker_edits;
    let at = edits.iter().position(|edit| edit.broker == broker);
    let at = at.unwrap_or_else(|| {
        edits.push(BrokerEdit {
            broker,
            ..BrokerEdit::default()
        });
        edits.len() - 1
    });
    &mut edits[at]
}

/// Kafka refuses a log dir that ends in a slash.
pub fn disk_path(typed: &str) -> String {
    trim_slashes(typed.trim()).to_owned()
}

/// Takes back all that the request says about a broker's hardware and role.
pub fn reset_broker(request: &mut Request, broker: u32) {
    request.broker_edits.retain(|edit| edit.broker != broker);
    request.drain.retain(|place| place.broker != broker);
    request.cordon.retain(|place| place.broker != broker);
}

/// The rack with the fewest brokers, where a new broker helps most.
pub fn smallest_rack(layout: &Layout) -> Option<String> {
    let mut sizes = BTreeMap::<_, usize>::new();
    for rack in layout
        .brokers
        .iter()
        .filter_map(|broker| broker.rack.as_ref())
    {
        *sizes.entry(rack).or_default() += 1;
    }
    let (rack, _) = sizes.into_iter().min_by_key(|&(_, size)| size)?;
    Some(rack.clone())
}

/// The paths and capacities of a broker's disks that don't exist yet.
pub fn imagined_disks(layout: &Layout, broker: &BrokerView) -> Vec<(String, u64)> {
    let disks = layout.disks_of(broker).iter();
    let imagined = disks.filter(|disk| disk.mark == Some(Mark::Hypothetical));
    imagined
        .filter_map(|disk| Some((disk.path.clone(), disk.capacity?)))
        .collect()
}
