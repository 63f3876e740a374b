//! The figures that scripts read, by the names that the table workflow gave them.

use crate::{
    check::{Findings, Rule, Status, over_ceiling},
    cluster::Cluster,
    output::Changes,
    plan::Plan,
    schedule::Schedule,
    units::Percent,
};
use serde::Serialize;
use serde_json::{Map, Value, json};

const MOST_DISKS: usize = 100;

/// Each stage adds its own, so a run that stops early has fewer.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Stats(Map<String, Value>);

impl Stats {
    fn add(&mut self, figures: Value) {
        if let Value::Object(figures) = figures {
            self.0.extend(figures);
        }
    }

    pub(super) fn cluster(&mut self, cluster: &Cluster, ceiling: Percent) {
        let over = over_ceiling(cluster, ceiling).take(MOST_DISKS).map(|ix| {
            let (broker, disk) = (cluster.broker_of(ix).id, &cluster[ix]);
            json!({"broker": broker, "path": disk.path, "usage": disk.level(disk.used)})
        });
        self.add(json!({
            "topics_processed": cluster.topics.len(),
            "partitions_total": cluster.partitions.len(),
            "pre_existing_over_threshold": over.collect::<Vec<_>>(),
            "new_replicas_assigned": 0,
            "blocked_replicas": 0,
        }));
    }

    pub(super) fn blocked(&mut self, replicas: usize) {
        self.add(json!({"blocked_replicas": replicas}));
    }

    pub(super) fn allocation(&mut self, cluster: &Cluster, plan: &Plan, used: &[u64]) {
        let disks = cluster.disks.iter().zip(used);
        self.add(json!({
            "new_replicas_assigned": plan.moves().flat_map(|own| own.copies(cluster)).count(),
            "partitions_changed": plan.moves().count(),
            "partitions_created": plan.created.len(),
            "max_disk_usage": disks.filter_map(|(disk, &used)| disk.level(used)).max(),
        }));
    }

    pub(super) fn merged(&mut self, changes: &Changes, rows: usize, findings: &Findings) {
        let cluster = changes.cluster();
        let existing = cluster.partitions.iter().filter(|p| !p.replicas.is_empty());
        let existing = existing.count();
        self.add(json!({
            "main_rows": existing,
            "new_rows": changes.new_replica_count(),
            "merged_rows": rows,
            "expected_rows": existing,
            "missing_partitions": findings.failures(Rule::NoneMissing),
            "duplicate_rows": findings.failures(Rule::NoneTwice),
            "topic_count": cluster.topics.len(),
        }));
    }

    pub(super) fn emitted(&mut self, schedule: &Schedule, findings: &Findings) {
        let batches = schedule.batches.iter();
        let failed = findings
            .tallies()
            .filter(|(_, own)| own.status == Status::Fail);
        self.add(json!({
            "total_entries": batches.clone().map(|batch| batch.moves.len()).sum::<usize>(),
            "files_generated": batches.len(),
            "validation_fail": failed.count(),
            "copied_bytes": batches.map(|batch| batch.bytes).sum::<u64>(),
            "throttle": schedule.throttle,
            "seconds": schedule.seconds,
        }));
    }
}
