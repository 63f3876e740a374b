//! The cluster and the request for a fresh plan of what is left.

use super::state::{Sighting, State};
use crate::{
    cluster::{Cluster, Leader, Replica},
    output::Manifest,
    request::Request,
};
use smallvec::SmallVec;

/// The snapshot as it will be once the plan's running moves have finished.
///
/// The planner leaves a moving partition alone, and would refuse to drain a broker that has one.
pub fn settled(manifest: &Manifest, cluster: &Cluster) -> Cluster {
    let mut settled = cluster.clone();
    for planned in manifest.batches.iter().flat_map(|batch| &batch.partitions) {
        let seen = Sighting::new(cluster, planned);
        if let (State::Running, Some(found)) = (seen.state, seen.found) {
            let replicas = final_replicas(cluster, &seen, cluster[found].size);
            for old in &cluster[found].replicas {
                let used = &mut settled[old.disk].used;
                *used = used.saturating_sub(old.size);
            }
            for new in &replicas {
                settled[new.disk].used += new.size;
            }
            let partition = &mut settled[found];
            let first = replicas.first();
            partition.leader = first.map_or(Leader::None, |first| Leader::Broker(first.broker));
            partition.replicas = replicas;
            partition.hold = None;
        }
    }
    settled
}

fn final_replicas(cluster: &Cluster, seen: &Sighting, size: u64) -> SmallVec<[Replica; 3]> {
    let replica = |(id, dir): (u32, Option<&str>)| {
        let mut replica = *seen.replica_on(id)?;
        if seen.planned.adding_replicas.contains(&id) {
            replica.size = size;
            replica.in_sync = replica.in_sync.map(|_| true);
        }
        for disk in cluster.disks_of(replica.broker) {
            let mut dirs = cluster[disk].log_dirs.iter();
            if let Some(position) = dirs.position(|own| Some(own.path.as_str()) == dir) {
                (replica.disk, replica.log_dir) = (disk, position as u8);
            }
        }
        Some(replica)
    };
    seen.seats().filter_map(replica).collect()
}

/// The plan's request, less what is gone from the cluster and the budget that is spent.
pub fn request(planned: &Request, cluster: &Cluster, sightings: &[Sighting]) -> Option<Request> {
    let mut rest = planned.clone();
    let exists = |id| cluster.broker_by_id(id).is_some();
    rest.drain.retain(|place| exists(place.broker));
    rest.replace.retain(|&(old, _)| exists(old));
    rest.cordon.retain(|place| exists(place.broker));
    let is_defined = |topic: &str| planned.definitions.iter().any(|d| d.metadata.name == topic);
    let has_topic = |topic: &str| cluster.topic_by_name(topic).is_some() || is_defined(topic);
    rest.assignments.retain(|own| has_topic(&own.topic));
    rest.topic_replica_counts.retain(|name, _| has_topic(name));
    let started = sightings
        .iter()
        .filter(|seen| matches!(seen.state, State::Done | State::Running));
    let copies = started.flat_map(Sighting::copies);
    rest.max_move = rest
        .max_move
        .map(|budget| copies.fold(budget, |left, copy| left.saturating_sub(copy.whole)));
    // A request with nothing left in it would mean a raise to 2.
    (rest.factor() == planned.factor()).then_some(rest)
}
