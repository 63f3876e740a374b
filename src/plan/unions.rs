//! What several groups must take together, beyond what each must take alone.
//!
//! With five racks, a partition that is in two has a choice of three, so no one rack must take its
//! copy. But many partitions may have the same three to choose from, however full those are.

use std::collections::BTreeMap;

/// Every union is tried. With more groups, each copy has so wide a choice that unions seldom bind.
const MOST_GROUPS: usize = 10;

pub struct Unions {
    /// By the groups that a part lacks, as bits, and how many of them it must enter.
    amounts: Option<BTreeMap<(u16, usize), f64>>,
}

impl Unions {
    pub fn new(groups: usize) -> Self {
        Self {
            amounts: (groups <= MOST_GROUPS).then(BTreeMap::new),
        }
    }

    /// `amount` goes to each of `copies` different groups among `lacking`.
    pub fn add(&mut self, lacking: impl Iterator<Item = usize>, copies: usize, amount: f64) {
        if let Some(amounts) = &mut self.amounts {
            *amounts.entry((bits(lacking), copies)).or_default() += amount;
        }
    }

    /// The union of some of `groups` whose `shares` fall shortest of what it must take, and that
    /// amount. The groups in `settled` take no more than they must.
    pub fn shortest(
        &self,
        groups: &[usize],
        settled: &[usize],
        shares: &[f64],
    ) -> Option<(Vec<usize>, f64)> {
        let amounts = self.amounts.as_ref()?;
        let least = |union: u16| -> f64 {
            let forced = |(&(lacking, copies), amount): (&(u16, usize), &f64)| {
                amount * copies.saturating_sub((lacking & !union).count_ones() as usize) as f64
            };
            amounts.iter().map(forced).sum()
        };
        let (all, settled) = (bits(groups.iter().copied()), bits(settled.iter().copied()));
        let members = |union: u16| groups.iter().copied().filter(move |g| union >> g & 1 == 1);
        let taken = least(settled);
        let unions = (1..all).filter(|union| union & !all == 0).map(|union| {
            let needed = least(union | settled) - taken;
            let given: f64 = members(union).map(|group| shares[group]).sum();
            (union, needed, needed - given)
        });
        let (union, needed, short) = unions.max_by(|a, b| a.2.total_cmp(&b.2))?;
        // Anything less is rounding.
        (short > 1e-9 * least(all | settled)).then(|| (members(union).collect(), needed))
    }
}

fn bits(groups: impl Iterator<Item = usize>) -> u16 {
    groups.fold(0, |bits, group| bits | 1 << group)
}
