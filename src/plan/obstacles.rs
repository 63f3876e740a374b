//! Says what stands in the way where a rebalance ends outside its tolerance.

use super::{
    imbalance::short_of_racks,
    layout::Layout,
    targets::{POINT, Targets},
};
use crate::{
    cluster::DiskIx,
    message::{Field, Message},
    msg,
    request::{DiskRole, Freedom},
    units::{Percent, format_decimal},
};

pub fn obstacles(layout: &Layout, targets: &Targets) -> Vec<Message> {
    let (cluster, parts) = (layout.site.cluster, &layout.demand.parts);
    let Some(tolerance) = layout.site.goal.rebalance else {
        return Vec::new();
    };
    let mut short: Vec<_> = short_of_racks(layout)
        .map(|part| parts[part].partition)
        .collect();
    short.sort_unstable();
    let racks = (!short.is_empty()).then(|| {
        msg!(
            "plan-racks-unrepaired",
            count = short.len(),
            partitions = Field::list(cluster.partition_names(&short))
        )
    });
    [
        uneven_disks(layout, targets, tolerance),
        uneven_counts(layout, targets),
        racks,
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn uneven_disks(layout: &Layout, targets: &Targets, tolerance: Percent) -> Option<Message> {
    let (site, cluster) = (layout.site, layout.site.cluster);
    let capacity = |disk: DiskIx| site.disks[disk.index()].capacity;
    let counted = cluster
        .disk_ixs()
        .filter(|&disk| cluster.has_sizes && capacity(disk) > 0.0);
    let used: f64 = counted
        .clone()
        .map(|disk| layout.disks[disk.index()].used)
        .sum();
    let mean = used / counted.clone().map(capacity).sum::<f64>();
    let distance = |disk: DiskIx| (layout.level(disk) - mean).abs() / POINT;
    let mut off: Vec<_> = counted
        .filter(|&disk| distance(disk) > f64::from(tolerance) + 1e-3)
        .collect();
    off.sort_by(|&a, &b| distance(b).total_cmp(&distance(a)));
    let worst = *off.first()?;
    Some(msg!(
        "plan-uneven-disks",
        count = off.len(),
        disks = Field::list(off.iter().map(|&disk| cluster.disk_name(disk))),
        points = format_decimal(distance(worst), 2),
        cause = cause(layout, targets, worst, mean * capacity(worst)),
    ))
}

fn cause(layout: &Layout, targets: &Targets, disk: DiskIx, fair_share: f64) -> Message {
    let (site, cluster) = (layout.site, layout.site.cluster);
    let (load, range) = (layout.disks[disk.index()], targets.used[disk.index()]);
    let is_low = load.used < fair_share;
    let largest = layout.demand.parts.first().map_or(0.0, |part| part.size);
    let is_held = |freedom: Freedom| freedom < Freedom::Movable;
    let is_over_ceiling = fair_share > site.disks[disk.index()].limit;
    if let Some(budget) = site
        .goal
        .max_move
        .filter(|&budget| layout.copied > 0.8 * budget as f64 || largest > budget as f64)
    {
        msg!("plan-cause-budget", budget = Field::Bytes(budget))
    } else if is_low && site.role(disk) != DiskRole::Open {
        msg!("plan-cause-closed")
    } else if is_over_ceiling
        || is_low && load.peak + range.miss(load.used).abs() > site.disks[disk.index()].limit
    {
        msg!("plan-cause-ceiling", ceiling = site.goal.ceiling)
    } else if targets.fixed[disk.index()] > range.high
        && site.goal.partitions.iter().any(|own| is_held(own.freedom))
    {
        msg!("plan-cause-fixed")
    } else if range.miss(fair_share) != 0.0 || range.miss(load.used) == 0.0 {
        if cluster.racks.is_empty() {
            msg!("plan-cause-brokers")
        } else {
            msg!("plan-cause-racks")
        }
    } else if site
        .goal
        .max_replicas
        .is_some_and(|most| layout.brokers.iter().any(|broker| broker.replicas >= most))
    {
        msg!("plan-cause-max-replicas")
    } else {
        msg!("plan-cause-large", size = Field::Bytes(largest as u64))
    }
}

fn uneven_counts(layout: &Layout, targets: &Targets) -> Option<Message> {
    let brokers = layout
        .site
        .cluster
        .broker_ixs()
        .filter(|broker| layout.site.brokers[broker.index()].remains);
    let counts = brokers
        .clone()
        .map(|broker| layout.brokers[broker.index()].replicas as usize);
    let (fewest, most) = (counts.clone().min()?, counts.max()?);
    let is_as_aimed = brokers.clone().all(|broker| {
        targets.replicas[broker.index()].miss(layout.brokers[broker.index()].replicas.into()) == 0.0
    });
    (most - fewest > 1 + most / 50).then(|| match is_as_aimed {
        true => msg!("plan-uneven-counts-by-rule", fewest = fewest, most = most),
        false => msg!("plan-uneven-counts-by-size", fewest = fewest, most = most),
    })
}
