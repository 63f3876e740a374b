//! One set of file systems for each broker.

use super::Cases;
use crate::{
    cluster::{BrokerIx, Cluster},
    failure::Failure,
    input::{
        facts::{Facts, Mount, Space},
        limits,
    },
    message::{Field, Message},
    msg,
    units::Percent,
};
use std::collections::{BTreeMap, btree_map::Entry};

/// By broker, then path. Of two accounts of one disk, the one with less room is believed.
pub fn settle(
    cluster: &Cluster,
    facts: &Facts,
    from_df: Vec<(BrokerIx, Mount)>,
    warnings: &mut Vec<Message>,
) -> Result<Vec<Vec<Mount>>, Failure> {
    limits::DISKS.check(facts.mounts.len() + from_df.len())?;
    let from_tables = facts.mounts.iter();
    let from_tables =
        from_tables.filter_map(|(id, m)| Some((cluster.broker_by_id(*id)?, m.clone())));
    let mut settled = BTreeMap::<_, Mount>::new();
    let mut differences = Cases::default();
    for (broker, mount) in from_tables.chain(from_df) {
        match settled.entry((broker, mount.path.clone())) {
            Entry::Vacant(slot) => drop(slot.insert(mount)),
            Entry::Occupied(mut slot) => {
                let kept = slot.get_mut();
                if let Some((first, second)) = kept.space.zip(mount.space)
                    && differ(first, second)
                {
                    differences.add(|| {
                        msg!(
                            "input-disks-differ",
                            broker = cluster[broker].id,
                            path = &mount.path,
                            first = describe(first),
                            first_at = facts.place(kept.origin),
                            second = describe(second),
                            second_at = facts.place(mount.origin)
                        )
                    });
                }
                kept.space = [kept.space, mount.space]
                    .into_iter()
                    .flatten()
                    .min_by_key(room);
            }
        }
    }
    warnings.extend(differences.message());
    let mut by_broker = vec![Vec::new(); cluster.brokers.len()];
    for ((broker, _), mount) in settled {
        by_broker[broker.index()].push(mount);
    }
    Ok(by_broker)
}

fn room(space: &Space) -> (u64, u64) {
    (space.capacity - space.used, space.capacity)
}

/// By more than the blocks reserved for root explain.
fn differ(a: Space, b: Space) -> bool {
    let slack = Percent::whole(6).of(a.capacity.max(b.capacity));
    a.capacity.abs_diff(b.capacity) > slack || a.used.abs_diff(b.used) > slack
}

fn describe(space: Space) -> Message {
    let (used, total) = (Field::Bytes(space.used), Field::Bytes(space.capacity));
    msg!("input-space", used = used, total = total)
}
