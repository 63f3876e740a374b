//! How many replicas each partition ends with.

use crate::{
    cluster::{Cluster, Topic},
    failure::Failure,
    message::Field,
    msg,
    request::{Freedom, Goal, Request},
};

/// Sets each partition's factor, and returns the factor asked for each topic, by `TopicIx`.
pub fn set(
    goal: &mut Goal,
    cluster: &Cluster,
    request: &Request,
    floors: Option<&[u16]>,
) -> Result<Vec<Option<u16>>, Failure> {
    let named = named_factors(cluster, request)?;
    let (mut not_allowed, mut internal, mut stopped) = (Vec::new(), Vec::new(), Vec::new());
    let mut asked = vec![None; cluster.topics.len()];
    for topic in cluster.topic_ixs() {
        let Some(wanted) = named[topic.index()].or(request.factor()) else {
            continue;
        };
        asked[topic.index()] = Some(wanted);
        let name = &cluster[topic].name;
        let is_named = named[topic.index()].is_some()
            || request
                .topics
                .as_ref()
                .is_some_and(|pattern| pattern.contains(name));
        let (floor, refused) = match floors {
            None => (u16::MAX, &mut not_allowed),
            Some(_) if cluster[topic].is_internal() && !is_named => (u16::MAX, &mut internal),
            Some(floors) => (floors[topic.index()], &mut stopped),
        };
        let mut is_above = false;
        for partition in cluster.partitions_of(topic) {
            let own = &mut goal.partitions[partition.index()];
            if own.freedom != Freedom::Frozen || cluster[partition].replicas.is_empty() {
                own.factor = wanted.max(own.factor.min(floor));
                is_above |= own.factor > wanted;
            }
        }
        if is_above && (is_named || request.replica_count.is_some()) {
            refused.push(name);
        }
    }
    let topics = |names: Vec<&String>| (!names.is_empty()).then(|| Field::list(names));
    let warnings = [
        topics(not_allowed).map(|topics| msg!("request-not-lowered", topics = topics)),
        topics(internal).map(|topics| msg!("request-internal-not-lowered", topics = topics)),
        topics(stopped).map(|topics| msg!("request-stopped-at-min-isr", topics = topics)),
    ];
    goal.warnings.extend(warnings.into_iter().flatten());
    Ok(asked)
}

/// How far each topic may be lowered, by `TopicIx`: to its `min.insync.replicas`, or the one that
/// its definition sets if that is higher. `None` if the request allows no lowering.
pub fn floors(cluster: &Cluster, request: &Request) -> Option<Vec<u16>> {
    if !request.allow_lower {
        return None;
    }
    let mut floors: Vec<_> = cluster
        .topics
        .iter()
        .map(Topic::min_insync_replicas)
        .collect();
    for definition in &request.definitions {
        let defined = definition.spec.configs.get("min.insync.replicas");
        if let Some(topic) = cluster.topic_by_name(&definition.metadata.name) {
            let floor = &mut floors[topic.index()];
            *floor = defined.and_then(|text| text.parse().ok()).max(*floor);
        }
    }
    Some(floors.iter().map(|floor| floor.unwrap_or(1)).collect())
}

fn named_factors(cluster: &Cluster, request: &Request) -> Result<Vec<Option<u16>>, Failure> {
    let counts = request
        .topic_replica_counts
        .iter()
        .map(|(name, &factor)| (name, factor));
    let defined = request
        .definitions
        .iter()
        .map(|d| (&d.metadata.name, d.spec.replication_factor));
    let mut named = vec![None; cluster.topics.len()];
    for (name, factor) in counts.chain(defined) {
        let Some(topic) = cluster.topic_by_name(name) else {
            return Err(Failure::bad_param(msg!(
                "request-unknown-topic",
                topic = name
            )));
        };
        if named[topic.index()]
            .replace(factor)
            .is_some_and(|other| other != factor)
        {
            return Err(Failure::bad_param(msg!(
                "request-two-factors",
                topic = name
            )));
        }
    }
    Ok(named)
}
