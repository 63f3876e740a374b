//! Writes a cluster's topics as definitions.

use super::{Definition, Metadata, Spec};
use crate::cluster::{Cluster, TopicIx};

/// YAML definitions for the topics of `cluster`, usually the one that a plan leads to.
///
/// Labels, configs and flags come from the `given` definitions, and if there are any, only their
/// topics are written. Assignments are explicit, so that kdef keeps the placement. A definition
/// can't describe mixed factors or missing partitions, so such a topic is named in a comment.
pub fn export_definitions(cluster: &Cluster, given: &[Definition]) -> String {
    let topics: Vec<_> = if given.is_empty() {
        let own = cluster
            .topic_ixs()
            .filter(|&topic| !cluster[topic].is_internal());
        own.map(|topic| (topic, None)).collect()
    } else {
        let find = |given| Some((cluster.topic_by_name(name_of(given))?, Some(given)));
        given.iter().filter_map(find).collect()
    };
    let documents =
        topics
            .into_iter()
            .map(|(topic, given)| match describe(cluster, topic, given) {
                Some(definition) => {
                    let yaml = serde_norway::to_string(&definition).expect("plain data");
                    format!("---\n{yaml}")
                }
                None => format!(
                    "# {}: mixed factors or missing partitions\n",
                    cluster[topic].name
                ),
            });
    documents.collect()
}

fn name_of(definition: &Definition) -> &str {
    &definition.metadata.name
}

fn describe(cluster: &Cluster, topic: TopicIx, given: Option<&Definition>) -> Option<Definition> {
    let mut assignments: Vec<Vec<u32>> = Vec::new();
    for (partition, number) in cluster.partitions_of(topic).zip(0..) {
        let replicas = cluster[partition].replicas.iter();
        (cluster[partition].number == number).then_some(())?;
        assignments.push(replicas.map(|replica| cluster[replica.broker].id).collect());
    }
    let factor = assignments.first()?.len();
    let partitions = assignments.len() as u32;
    let is_whole = cluster[topic]
        .declared_partitions
        .is_none_or(|count| count <= partitions);
    if !is_whole || assignments.iter().any(|row| row.len() != factor) {
        return None;
    }
    let mut definition = given.cloned().unwrap_or_else(|| Definition {
        api_version: "v1".into(),
        kind: "topic".into(),
        metadata: Metadata {
            name: cluster[topic].name.clone(),
            labels: Default::default(),
        },
        spec: Spec {
            configs: cluster[topic].configs.clone().unwrap_or_default(),
            ..Spec::default()
        },
    });
    definition.spec = Spec {
        partitions,
        replication_factor: factor as u16,
        assignments,
        managed_assignments: None,
        ..definition.spec
    };
    Some(definition)
}
