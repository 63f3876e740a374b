//! What kdef definitions ask for, besides a factor.

use super::pins::pin;
use crate::{
    cluster::{Cluster, Hold, Leader, PartitionIx, RackIx, TopicIx},
    failure::Failure,
    message::{Field, Message},
    msg,
    request::{
        Definition, Freedom, Goal, Place, Request, Spread, TopicChange,
        kdef::{Balance, Selection},
    },
};

pub fn add_definitions(
    goal: &mut Goal,
    cluster: &Cluster,
    request: &Request,
    floors: Option<&[u16]>,
) -> Result<(), Failure> {
    for definition in &request.definitions {
        let name = &definition.metadata.name;
        let unknown = || Failure::bad_param(msg!("request-unknown-topic", topic = name));
        let topic = cluster.topic_by_name(name).ok_or_else(unknown)?;
        if let Some(cause) = cluster_fault(goal, cluster, topic, definition, request) {
            return Err(Failure::bad_param(msg!(
                "kdef-fault",
                topic = name,
                cause = cause
            )));
        }
        for (partition, ids) in cluster
            .partitions_of(topic)
            .zip(&definition.spec.assignments)
        {
            let places: Vec<_> = ids
                .iter()
                .map(|&broker| Place { broker, path: None })
                .collect();
            pin(goal, cluster, floors, partition, &places)?;
        }
        if definition.spec.assignments.is_empty() {
            manage(goal, cluster, topic, definition)?;
        }
        let change = topic_change(goal, cluster, topic, definition);
        if change
            != (TopicChange {
                topic,
                ..TopicChange::default()
            })
        {
            goal.topic_changes.push(change);
        }
    }
    goal.topic_changes.sort_by_key(|change| change.topic);
    Ok(())
}

fn cluster_fault(
    goal: &Goal,
    cluster: &Cluster,
    topic: TopicIx,
    definition: &Definition,
    request: &Request,
) -> Option<Message> {
    let factor = definition.spec.replication_factor;
    let brokers = cluster.brokers.iter().filter(|broker| !broker.dead).count();
    let partitions = || {
        cluster
            .partitions_of(topic)
            .map(|partition| &cluster[partition])
    };
    let present = partitions()
        .map(|partition| partition.replicas.len())
        .max()?;
    let is_frozen = |p: PartitionIx| goal.partitions[p.index()].freedom == Freedom::Frozen;
    if usize::from(factor) > brokers {
        Some(msg!(
            "request-above-broker-count",
            factor = factor,
            brokers = brokers
        ))
    } else if partitions().any(|partition| partition.hold == Some(Hold::Moving)) {
        Some(msg!("kdef-moving"))
    } else if cluster.partitions_of(topic).any(is_frozen) {
        Some(msg!("kdef-excluded"))
    } else if present > factor.into() && !request.allow_lower {
        Some(msg!(
            "request-needs-allow-lower",
            present = present,
            factor = factor
        ))
    } else if definition.spec.delete_undefined_configs && cluster[topic].configs.is_none() {
        Some(msg!("kdef-configs-unknown"))
    } else if cluster[topic].is_internal() && partitions().any(|p| p.replicas.is_empty()) {
        Some(msg!("kdef-internal-partitions"))
    } else {
        None
    }
}

fn manage(
    goal: &mut Goal,
    cluster: &Cluster,
    topic: TopicIx,
    definition: &Definition,
) -> Result<(), Failure> {
    let managed = definition
        .spec
        .managed_assignments
        .clone()
        .unwrap_or_default();
    let spread = match managed.selection {
        Selection::TopicUse => Spread::TopicOnly,
        Selection::TopicClusterUse => Spread::TopicThenCluster,
    };
    goal.spreads.insert(topic, spread);
    for (row, partition) in cluster.partitions_of(topic).enumerate() {
        if goal.pins.contains_key(&partition) {
            continue;
        }
        let own = &mut goal.partitions[partition.index()];
        if managed.balance == Balance::All {
            own.freedom = Freedom::Movable;
        }
        if let Some(names) = managed.rack_constraints.get(row) {
            let factor = own.factor;
            let racks = racks(cluster, names, factor).map_err(|cause| {
                let partition = cluster.partition_name(partition);
                Failure::bad_param(msg!("pin-fault", partition = partition, cause = cause))
            })?;
            goal.rack_pins.insert(partition, racks);
        }
    }
    Ok(())
}

fn racks(cluster: &Cluster, names: &[String], factor: u16) -> Result<Vec<RackIx>, Message> {
    if names.len() < factor.into() {
        return Err(msg!(
            "pin-below-min-isr",
            length = names.len(),
            least = factor
        ));
    }
    let find = |name: &String| {
        let Ok(rack) = cluster.racks.binary_search(name).map(RackIx::from) else {
            return Err(msg!(
                "kdef-unknown-rack",
                rack = name,
                known = Field::list(&cluster.racks)
            ));
        };
        let uses = names.iter().filter(|other| *other == name).count();
        let brokers = cluster
            .brokers
            .iter()
            .filter(|b| b.rack == Some(rack) && !b.dead)
            .count();
        if uses > brokers {
            return Err(msg!(
                "kdef-rack-overused",
                rack = name,
                uses = uses,
                brokers = brokers
            ));
        }
        Ok(rack)
    };
    names.iter().map(find).collect()
}

fn topic_change(
    goal: &mut Goal,
    cluster: &Cluster,
    topic: TopicIx,
    definition: &Definition,
) -> TopicChange {
    let spec = &definition.spec;
    let present = cluster[topic].configs.clone().unwrap_or_default();
    let mut change = TopicChange {
        topic,
        set_configs: spec.configs.clone(),
        ..TopicChange::default()
    };
    change
        .set_configs
        .retain(|key, value| present.get(key) != Some(value));
    if spec.delete_undefined_configs {
        change.delete_configs.extend(
            present
                .into_keys()
                .filter(|key| !spec.configs.contains_key(key)),
        );
    }
    let mut lagging = Vec::new();
    for partition in cluster
        .partitions_of(topic)
        .filter(|_| spec.maintain_leaders)
    {
        match cluster[partition].replicas.first() {
            Some(first) if cluster[partition].leader == Leader::Broker(first.broker) => {}
            Some(first) if first.in_sync == Some(false) => lagging.push(partition),
            Some(_) => change.elect.push(partition),
            None => {}
        }
    }
    if !lagging.is_empty() {
        let partitions = Field::list(cluster.partition_names(&lagging));
        goal.warnings
            .push(msg!("kdef-leader-lags", partitions = partitions));
    }
    change
}
