//! Which disks may receive replicas, and which must lose theirs.

use crate::{
    cluster::{BrokerIx, Cluster, DiskIx, DiskState},
    failure::Failure,
    message::Field,
    msg,
    request::{DiskRole, Goal, Place, Request},
};

pub fn assign_roles(goal: &mut Goal, cluster: &Cluster, request: &Request) -> Result<(), Failure> {
    let has_levels = cluster.has_levels();
    let mut unmeasured = Vec::new();
    for disk in cluster.disk_ixs() {
        let role = if cluster.is_lost(disk) && request.heal {
            DiskRole::Vacate
        } else if cluster.is_lost(disk) || cluster[disk].state == DiskState::Unlisted {
            DiskRole::Closed
        } else if has_levels && cluster[disk].capacity.is_none() {
            unmeasured.push(cluster.disk_name(disk));
            DiskRole::Closed
        } else {
            DiskRole::Open
        };
        goal.disks.push(role);
    }
    if !unmeasured.is_empty() {
        goal.warnings.push(msg!(
            "request-unmeasured-disks",
            disks = Field::list(unmeasured)
        ));
    }
    close_lagging(goal, cluster);
    close_unwanted(goal, cluster, request)?;
    for disk in retired_disks(cluster, request)? {
        goal.disks[disk.index()] = DiskRole::Vacate;
    }
    add_successors(goal, cluster, request)?;
    warn_of_missing_racks(goal, cluster);
    Ok(())
}

/// The disks that `--drain` and `--replace` empty.
pub fn retired_disks(cluster: &Cluster, request: &Request) -> Result<Vec<DiskIx>, Failure> {
    let mut disks = Vec::new();
    for place in &request.drain {
        disks.extend(disks_at(cluster, place)?);
    }
    for &(old, _) in &request.replace {
        disks.extend(cluster.disks_of(broker(cluster, old)?));
    }
    Ok(disks)
}

/// A broker that is in none of its ISRs is probably down, even if no list of brokers proves it.
fn close_lagging(goal: &mut Goal, cluster: &Cluster) {
    let mut lags = vec![None; cluster.brokers.len()];
    for replica in cluster
        .partitions
        .iter()
        .flat_map(|partition| &partition.replicas)
    {
        *lags[replica.broker.index()].get_or_insert(true) &= replica.in_sync == Some(false);
    }
    let is_suspect =
        |&broker: &BrokerIx| lags[broker.index()] == Some(true) && goal.is_open(cluster, broker);
    let suspects: Vec<_> = cluster.broker_ixs().filter(is_suspect).collect();
    close(
        goal,
        suspects.iter().flat_map(|&broker| cluster.disks_of(broker)),
    );
    if !suspects.is_empty() {
        let brokers = Field::list(suspects.iter().map(|&broker| cluster[broker].id));
        goal.warnings
            .push(msg!("request-lagging-brokers", brokers = brokers));
    }
}

fn close(goal: &mut Goal, disks: impl IntoIterator<Item = DiskIx>) {
    for disk in disks {
        if goal.disks[disk.index()] == DiskRole::Open {
            goal.disks[disk.index()] = DiskRole::Closed;
        }
    }
}

fn close_unwanted(goal: &mut Goal, cluster: &Cluster, request: &Request) -> Result<(), Failure> {
    let mut unwanted = Vec::new();
    for place in &request.cordon {
        unwanted.extend(disks_at(cluster, place)?);
    }
    let targets = request.brokers.iter().map(|&id| broker(cluster, id));
    let targets = targets.collect::<Result<Vec<_>, _>>()?;
    if !targets.is_empty() {
        unwanted.extend(
            cluster
                .disk_ixs()
                .filter(|&d| !targets.contains(&cluster[d].broker)),
        );
    }
    close(goal, unwanted);
    Ok(())
}

fn add_successors(goal: &mut Goal, cluster: &Cluster, request: &Request) -> Result<(), Failure> {
    for &(old, new) in &request.replace {
        let (from, to) = (broker(cluster, old)?, broker(cluster, new)?);
        if !goal.is_open(cluster, to) {
            return Err(Failure::bad_param(msg!(
                "request-successor-closed",
                old = old,
                new = new
            )));
        }
        if goal
            .successors
            .insert(from, to)
            .is_some_and(|other| other != to)
        {
            return Err(Failure::bad_param(msg!(
                "request-replaced-twice",
                broker = old
            )));
        }
    }
    Ok(())
}

fn warn_of_missing_racks(goal: &mut Goal, cluster: &Cluster) {
    let open = cluster
        .broker_ixs()
        .filter(|&broker| goal.is_open(cluster, broker));
    let (racked, rackless): (Vec<_>, Vec<_>) = open.partition(|&b| cluster[b].rack.is_some());
    if !racked.is_empty() && !rackless.is_empty() {
        let brokers = Field::list(rackless.iter().map(|&broker| cluster[broker].id));
        goal.warnings
            .push(msg!("request-rackless-brokers", brokers = brokers));
    }
}

fn broker(cluster: &Cluster, id: u32) -> Result<BrokerIx, Failure> {
    cluster.broker_by_id(id).ok_or_else(|| {
        let known = Field::list(cluster.brokers.iter().map(|broker| broker.id));
        Failure::bad_param(msg!("request-unknown-broker", broker = id, known = known))
    })
}

pub fn disks_at(cluster: &Cluster, place: &Place) -> Result<Vec<DiskIx>, Failure> {
    let broker = broker(cluster, place.broker)?;
    let is_meant = |&disk: &DiskIx| {
        place
            .path
            .as_ref()
            .is_none_or(|path| cluster[disk].is_at(path))
    };
    let disks: Vec<_> = cluster.disks_of(broker).filter(is_meant).collect();
    if disks.is_empty() {
        let known = Field::list(cluster.disks_of(broker).map(|disk| cluster.disk_name(disk)));
        return Err(Failure::bad_param(msg!(
            "request-unknown-disk",
            disk = place.to_string(),
            known = known
        )));
    }
    Ok(disks)
}
