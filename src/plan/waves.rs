//! Orders moves so that the space freed by one wave is there for the next.

use super::Move;
use crate::{
    cluster::{Cluster, DiskIx},
    units::Percent,
};

#[derive(Default)]
pub struct Waves {
    pub waves: Vec<Vec<Move>>,
    /// The moves for which no wave makes room.
    pub stuck: Vec<Move>,
}

/// Each wave takes every move whose copies fit under the ceiling, counting none of the wave's own
/// deletions. Moves that free space on a disk that is short of it get the first pick.
pub fn order(cluster: &Cluster, ceiling: Percent, mut pending: Vec<Move>) -> Waves {
    let limit = |disk: usize| {
        cluster.disks[disk]
            .capacity
            .map_or(u64::MAX, |capacity| ceiling.of(capacity))
    };
    let limits: Vec<_> = (0..cluster.disks.len()).map(limit).collect();
    let mut used: Vec<_> = cluster.disks.iter().map(|disk| disk.used).collect();
    let mut waves = Vec::new();
    pending.sort_by_key(|own| own.partition);
    while !pending.is_empty() {
        let is_short = short_disks(cluster, &pending, &used, &limits);
        if !is_short.contains(&true) {
            waves.push(std::mem::take(&mut pending));
            break;
        }
        pending.sort_by_cached_key(|own| {
            let helps = own
                .dropped(cluster)
                .any(|replica| is_short[replica.disk.index()]);
            let competes = own.copies(cluster).any(|disk| is_short[disk.index()]);
            (!helps, competes, own.partition)
        });
        let mut claim = |own: &mut Move| {
            let size = cluster[own.partition].size;
            let fits =
                |disk: DiskIx| used[disk.index()].saturating_add(size) <= limits[disk.index()];
            let all_fit = own.copies(cluster).all(fits);
            own.copies(cluster)
                .filter(|_| all_fit)
                .for_each(|disk| used[disk.index()] += size);
            all_fit
        };
        let mut wave: Vec<_> = pending.extract_if(.., &mut claim).collect();
        if wave.is_empty() {
            break;
        }
        for replica in wave.iter().flat_map(|own| own.dropped(cluster)) {
            used[replica.disk.index()] = used[replica.disk.index()].saturating_sub(replica.size);
        }
        wave.sort_by_key(|own| own.partition);
        waves.push(wave);
    }
    Waves {
        waves,
        stuck: pending,
    }
}

/// The disks that can't take all their pending copies at once.
fn short_disks(cluster: &Cluster, pending: &[Move], used: &[u64], limits: &[u64]) -> Vec<bool> {
    let (mut wanted, mut is_short) = (used.to_vec(), vec![false; used.len()]);
    for own in pending {
        for disk in own.copies(cluster).map(DiskIx::index) {
            wanted[disk] = wanted[disk].saturating_add(cluster[own.partition].size);
            is_short[disk] = wanted[disk] > limits[disk];
        }
    }
    is_short
}
