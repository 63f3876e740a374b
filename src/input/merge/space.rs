//! How large and how full each disk is, once every replica has its place.

use super::{Cases, disks::Held};
use crate::{
    cluster::{Cluster, Disk, DiskIx, DiskState},
    failure::Failure,
    input::{DiskSize, Options, limits::MAX_TOTAL_SIZE},
    message::{Field, Message},
    msg,
    units::GB,
};

pub fn settle(
    cluster: &mut Cluster,
    held: &[Held],
    options: &Options,
    warnings: &mut Vec<Message>,
) -> Result<(), Failure> {
    let mut too_low = Cases::default();
    for (ix, held) in cluster.disk_ixs().zip(held) {
        let used = cluster[ix].used;
        if cluster[ix].capacity.is_some() && held.bytes > used + GB.max(used / 10) {
            let (used, sum) = (Field::Bytes(used), Field::Bytes(held.bytes));
            let disk = cluster.disk_name(ix);
            too_low.add(|| msg!("input-used-too-low", disk = disk, used = used, sum = sum));
        }
        cluster[ix].used = used.max(held.bytes);
    }
    warnings.extend(too_low.message());
    remove_idle_stand_ins(cluster, held);
    add_typed_sizes(cluster, &options.disk_sizes, warnings)?;
    check_totals(cluster)
}

fn remove_idle_stand_ins(cluster: &mut Cluster, held: &[Held]) {
    let mut renumbered = Vec::with_capacity(held.len());
    for (disk, held) in std::mem::take(&mut cluster.disks).into_iter().zip(held) {
        renumbered.push(DiskIx::from(cluster.disks.len()));
        if held.any || !disk.path.is_empty() || disk.state == DiskState::Online {
            cluster.disks.push(disk);
        }
    }
    for replica in cluster.partitions.iter_mut().flat_map(|p| &mut p.replicas) {
        replica.disk = renumbered[replica.disk.index()];
    }
}

fn add_typed_sizes(
    cluster: &mut Cluster,
    sizes: &[DiskSize],
    warnings: &mut Vec<Message>,
) -> Result<(), Failure> {
    let unsized_disks: Vec<_> = cluster.disks.iter().map(|d| d.capacity.is_none()).collect();
    let mut sizes: Vec<_> = sizes.iter().collect();
    sizes.sort_by_key(|size| (size.broker.is_some(), size.path.is_some()));
    for size in sizes {
        let is_for_all = size.broker.is_none() && size.path.is_none();
        let is_meant = |&ix: &DiskIx| {
            let (disk, broker) = (&cluster[ix], cluster.broker_of(ix));
            let fits = match &size.path {
                Some(path) => disk.is_at(path),
                None => disk.state == DiskState::Online,
            };
            let is_open = unsized_disks[ix.index()] && !broker.dead;
            fits && size.broker.is_none_or(|id| id == broker.id) && (is_open || !is_for_all)
        };
        let meant: Vec<_> = cluster.disk_ixs().filter(is_meant).collect();
        match (meant.is_empty(), is_for_all) {
            (true, true) => warnings.push(msg!("input-disk-size-unused", size = size.to_string())),
            (true, false) => {
                let disks = Field::list(cluster.disk_ixs().map(|ix| cluster.disk_name(ix)));
                let message = msg!(
                    "input-disk-size-unknown",
                    size = size.to_string(),
                    disks = disks
                );
                return Err(Failure::bad_param(message));
            }
            (false, _) => meant
                .into_iter()
                .for_each(|ix| set_capacity(&mut cluster[ix], size.bytes)),
        }
    }
    Ok(())
}

fn set_capacity(disk: &mut Disk, bytes: u64) {
    disk.capacity = Some(bytes);
    if disk.state == DiskState::Unlisted {
        disk.state = DiskState::Online;
    }
}

/// So that no sum over the cluster can overflow.
fn check_totals(cluster: &Cluster) -> Result<(), Failure> {
    let disks = cluster
        .disks
        .iter()
        .map(|d| d.used.max(d.capacity.unwrap_or(0)));
    let traffic = cluster.partitions.iter().filter_map(|p| p.traffic);
    let figures = disks.chain(traffic.map(|t| t.bytes_in + t.bytes_out));
    if figures.map(u128::from).sum::<u128>() > MAX_TOTAL_SIZE {
        let most = Field::Bytes(MAX_TOTAL_SIZE as u64);
        return Err(Failure::bad_input(msg!("input-limit-total", most = most)));
    }
    Ok(())
}
