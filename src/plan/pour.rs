//! The level that freely divisible data would reach: the base of every target and lower bound.
//!
//! The rules tie amounts to groups of brokers. With three racks and a factor of 3, each rack takes
//! one copy of everything, however small it is. Without racks, each broker is a group.

use super::{
    demand::{Part, Scope},
    layout::Layout,
    site::Site,
    unions::Unions,
};
use crate::cluster::BrokerIx;
use smallvec::SmallVec;

/// A disk for bytes, or a broker for counts and traffic.
#[derive(Clone, Copy)]
pub struct Vessel {
    pub broker: BrokerIx,
    pub capacity: f64,
    pub held: f64,
    /// The most that can be added.
    pub room: f64,
}

/// How much of the layout's empty slots a group must take, and may.
#[derive(Clone, Copy, Default)]
pub struct Quota {
    pub least: f64,
    pub most: f64,
}

pub struct Quotas {
    pub total: f64,
    /// By group.
    pub each: Vec<Quota>,
    unions: Unions,
}

pub struct Groups<'a>(pub &'a Site<'a>);

impl Groups<'_> {
    fn has_racks(&self) -> bool {
        !self.0.open_racks.is_empty()
    }

    /// Brokers without a rack, among others that have one, are the last group.
    pub fn of(&self, broker: BrokerIx) -> usize {
        match self.0.rack_of(broker) {
            _ if !self.has_racks() => broker.index(),
            Some(rack) => rack.index(),
            None => self.0.open_in_rack.len(),
        }
    }

    /// How many open brokers each group has.
    fn sizes(&self) -> Vec<usize> {
        let count = if self.has_racks() {
            self.0.open_in_rack.len() + 1
        } else {
            self.0.brokers.len()
        };
        let mut sizes = vec![0; count];
        for &broker in &self.0.open_brokers {
            sizes[self.of(broker)] += 1;
        }
        sizes
    }

    /// Whether the rules send replicas to this group before they repeat another.
    fn is_wanted(&self, group: usize, sizes: &[usize]) -> bool {
        sizes[group] > 0 && !(self.has_racks() && group == sizes.len() - 1)
    }
}

/// The total `amount` of the empty slots that `is_poured`, and each group's quota of it.
pub fn quotas(
    layout: &Layout,
    is_poured: impl Fn(usize) -> bool,
    amount: impl Fn(&Part) -> f64,
) -> Quotas {
    let (site, groups) = (layout.site, Groups(layout.site));
    let sizes = groups.sizes();
    let wanted: Vec<_> = (0..sizes.len())
        .filter(|&group| groups.is_wanted(group, &sizes))
        .collect();
    let mut unions = Unions::new(sizes.len());
    let mut quotas = vec![Quota::default(); sizes.len()];
    // What every group must take, and what each may by the number of copies that it could hold.
    let (mut total, mut by_all, mut by_copies) = (0.0, 0.0, Vec::<f64>::new());
    for part in &layout.demand.parts {
        let (amount, mut free, mut is_whole) = (amount(part), 0, true);
        let mut held = SmallVec::<[usize; 4]>::new();
        for slot in part.slots() {
            let group = match (layout.at[slot], layout.demand.slots[slot].scope) {
                (Some(disk), _) => groups.of(site.broker_of(disk)),
                _ if !is_poured(slot) => {
                    is_whole = false;
                    continue;
                }
                (_, scope) if let Some(broker) = scope.only_broker(site) => groups.of(broker),
                (_, Scope::Rack(rack)) if groups.has_racks() => rack.index(),
                _ => {
                    free += 1;
                    continue;
                }
            };
            if layout.at[slot].is_none() {
                total += amount;
                quotas[group].least += amount;
                quotas[group].most += amount;
                unions.add([group].into_iter(), 1, amount);
            }
            if groups.is_wanted(group, &sizes) && !held.contains(&group) {
                held.push(group);
            }
        }
        if free == 0 {
            continue;
        }
        total += amount * free as f64;
        let (missing, is_ruled) = (
            wanted.len() - held.len(),
            is_whole && (part.obeys_racks || !groups.has_racks()),
        );
        if is_ruled {
            let lacking = wanted.iter().copied().filter(|own| !held.contains(own));
            unions.add(lacking, free.min(missing), amount);
        }
        let is_everywhere = is_ruled && free >= missing;
        let copies = if is_ruled {
            1 + free.saturating_sub(missing)
        } else {
            free
        };
        by_copies.resize(by_copies.len().max(copies + 1), 0.0);
        by_copies[copies] += amount;
        by_all += if is_everywhere { amount } else { 0.0 };
        for group in held.into_iter().filter(|_| is_ruled) {
            quotas[group].least -= if is_everywhere { amount } else { 0.0 };
            quotas[group].most -= if copies == 1 || !groups.has_racks() {
                amount
            } else {
                0.0
            };
        }
    }
    for (group, quota) in quotas.iter_mut().enumerate() {
        quota.least += if groups.is_wanted(group, &sizes) {
            by_all
        } else {
            0.0
        };
        let each = by_copies.iter().enumerate();
        quota.most += each
            .map(|(copies, amount)| amount * copies.min(sizes[group].max(1)) as f64)
            .sum::<f64>();
    }
    Quotas {
        total,
        each: quotas,
        unions,
    }
}

/// The level that each group reaches when the total is poured within the quotas; `None` if it gets
/// nothing.
pub fn levels(site: &Site, vessels: &[Vessel], quotas: &Quotas) -> Vec<Option<f64>> {
    let mut members = vec![Vec::new(); quotas.each.len()];
    for vessel in vessels.iter().filter(|vessel| vessel.capacity > 0.0) {
        members[Groups(site).of(vessel.broker)].push(*vessel);
    }
    let top = level_of_all_in_one(vessels, quotas.total);
    let share = |group: usize, level| {
        let Quota { least, most } = quotas.each[group];
        taken(&members[group], level).min(most).max(least)
    };
    let mut shares = vec![0.0; members.len()];
    // A union that gets less than it must take is poured on its own, and then the others.
    let mut pours = vec![(Vec::from_iter(0..members.len()), quotas.total)];
    let mut settled = Vec::new();
    while let Some((mut groups, amount)) = pours.pop() {
        let poured = |level| groups.iter().map(|&own| share(own, level)).sum::<f64>();
        let common = lowest(top, |level| poured(level) >= amount);
        for &group in &groups {
            shares[group] = share(group, common);
        }
        match quotas.unions.shortest(&groups, &settled, &shares) {
            Some((union, needed)) => {
                groups.retain(|group| !union.contains(group));
                pours.extend([(groups, amount - needed), (union, needed)]);
            }
            None => settled.extend(groups),
        }
    }
    let level_of = |(own, share): (&Vec<Vessel>, f64)| {
        let share = share.min(taken(own, top));
        (share > 0.0).then(|| lowest(top, |level| taken(own, level) >= share))
    };
    members.iter().zip(shares).map(level_of).collect()
}

/// The level that `amount` reaches in these vessels alone.
pub fn level_in(vessels: &[Vessel], amount: f64) -> f64 {
    let top = level_of_all_in_one(vessels, amount);
    let amount = amount.min(taken(vessels, top));
    lowest(top, |level| taken(vessels, level) >= amount)
}

/// No pour of `amount` ends higher than this.
fn level_of_all_in_one(vessels: &[Vessel], amount: f64) -> f64 {
    let counted = vessels.iter().filter(|vessel| vessel.capacity > 0.0);
    counted
        .map(|vessel| (vessel.held + amount) / vessel.capacity)
        .fold(0.0, f64::max)
}

fn taken(vessels: &[Vessel], level: f64) -> f64 {
    vessels
        .iter()
        .map(|vessel| {
            (level * vessel.capacity - vessel.held)
                .min(vessel.room)
                .max(0.0)
        })
        .sum()
}

/// The lowest value from 0 to `top` that is enough.
pub fn lowest(top: f64, is_enough: impl Fn(f64) -> bool) -> f64 {
    let (mut low, mut high) = (0.0, top);
    for _ in 0..48 {
        let middle = f64::midpoint(low, high);
        (low, high) = if is_enough(middle) {
            (low, middle)
        } else {
            (middle, high)
        };
    }
    high
}
