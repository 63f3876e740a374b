//! Gives a broker that is short of leaders the copies that it could lead.
//!
//! Only a partition that loses its leader may get a new one, so a broker's other copies are of no use
//! here. Two copies of about the same size trade disks, if nothing else gets worse by it.

use crate::{
    cluster::{DiskIx, Seats},
    plan::{
        layout::{Layout, Space},
        targets::Targets,
        vacancy::Vacancy,
    },
};

/// How many copies, the nearest in size, are tried as partners on each side.
const REACH: usize = 32;

/// `seats` has the leaders as chosen for `layout`. Says whether any copies traded places.
pub(super) fn trade(layout: &mut Layout, targets: &Targets, seats: &[Seats]) -> bool {
    let (site, demand) = (layout.site, layout.demand);
    // Waves rest on an order that a trade could break.
    if site.goal.rebalance.is_some() || layout.space == Space::Reused {
        return false;
    }
    let has_no_definition =
        |&slot: &usize| !site.goal.spreads.contains_key(&demand.part_of(slot).topic);
    let loses_leader = |&slot: &usize| {
        let old = demand.homes(demand.part_of(slot)).first();
        old.is_some_and(|old| !old.may_keep_broker())
    };
    let copies = demand.forced_slots().filter(has_no_definition);
    let offers: Vec<_> = copies.clone().filter(loses_leader).collect();
    if offers.is_empty() {
        return false;
    }
    let mut led = vec![0u32; site.brokers.len()];
    for own in seats {
        led[site.broker_of(own[0]).index()] += 1;
    }
    let leader = |slot: usize| site.broker_of(seats[demand.part_of(slot).partition.index()][0]);
    let mut is_traded = vec![false; demand.parts.len()];
    let part = |slot: usize| demand.slots[slot].part as usize;
    let most = offers.iter().map(|&slot| led[leader(slot).index()]).max();
    // The smallest first, as they disturb levels least.
    for slot in copies.rev() {
        let Some(needy) = layout.at[slot].map(|disk| site.broker_of(disk)) else {
            continue;
        };
        if is_traded[part(slot)] || leader(slot) == needy || Some(led[needy.index()] + 1) >= most {
            continue;
        }
        let middle = offers.partition_point(|&other| other < slot);
        let near = (0..REACH).flat_map(|step| [middle + step, middle.wrapping_sub(step + 1)]);
        let partner = near.filter_map(|at| offers.get(at)).find(|&&other| {
            !is_traded[part(other)]
                && led[leader(other).index()] > led[needy.index()] + 1
                && swap_at_no_cost(layout, targets, [slot, other])
        });
        if let Some(&other) = partner {
            led[leader(other).index()] -= 1;
            led[needy.index()] += 1;
            (is_traded[part(slot)], is_traded[part(other)]) = (true, true);
        }
    }
    is_traded.contains(&true)
}

fn swap_at_no_cost(layout: &mut Layout, targets: &Targets, slots: [usize; 2]) -> bool {
    let [Some(here), Some(there)] = slots.map(|slot| layout.at[slot]) else {
        return false;
    };
    let may_change_broker = |slot: usize, from: DiskIx, to: DiskIx| {
        let vacancy = Vacancy::new(layout, slot);
        let arrives = |disk| {
            vacancy
                .allows(disk)
                .is_some_and(|(_, seat)| seat.is_arrival)
        };
        arrives(from) && arrives(to)
    };
    let parts = slots.map(|slot| layout.demand.slots[slot].part);
    if parts[0] == parts[1]
        || !may_change_broker(slots[0], here, there)
        || !may_change_broker(slots[1], there, here)
    {
        return false;
    }
    let seat = |layout: &mut Layout, disks: [DiskIx; 2]| {
        for (slot, disk) in slots.into_iter().zip(disks) {
            layout.lift(slot);
            layout.put(slot, disk);
        }
    };
    let faults = |layout: &Layout| [here, there].map(|disk| faults(layout, targets, disk));
    let before = faults(layout);
    seat(layout, [there, here]);
    let after = faults(layout);
    let mut pairs = after.as_flattened().iter().zip(before.as_flattened());
    let is_free = pairs.all(|(after, before)| after <= before);
    if !is_free {
        seat(layout, [here, there]);
    }
    is_free
}

fn faults(layout: &Layout, targets: &Targets, disk: DiskIx) -> [f64; 4] {
    let broker = layout.site.broker_of(disk);
    let (used, writes) = (
        layout.disks[disk.index()].used,
        layout.brokers[broker.index()].writes,
    );
    [
        layout.excess(disk),
        targets.used[disk.index()].miss(used),
        targets.writes[broker.index()].miss(writes).abs(),
        layout.topics.crowded.into(),
    ]
}
