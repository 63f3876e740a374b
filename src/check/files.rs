//! The gate of stage 3: the written files, parsed back and replayed in running order.

use super::{
    Change, Entry, Findings, Replay, Rule,
    change::{View, by_partition, disk_names, final_counts},
    limits, parse, racks, rollback,
};
use crate::{
    cluster::{ANY, Cluster, DiskIx, PartitionIx},
    msg,
    request::{Goal, Request},
};

/// A reassignment file and its rollback.
#[derive(Clone, Copy)]
pub struct Written<'a> {
    pub name: &'a str,
    pub json: &'a [u8],
    pub rollback: Option<&'a [u8]>,
    /// The partitions that the rollback says it can't restore.
    pub irreversible: &'a [PartitionIx],
    /// Only a file that waits for it may count on the space that earlier ones free.
    pub waits_for_space: bool,
}

/// `changes` is the allocation that the files must carry out.
pub fn files(
    cluster: &Cluster,
    request: &Request,
    goal: &Goal,
    changes: &[Change],
    files: &[Written],
) -> Findings {
    let mut findings = Findings::default();
    let ends = by_partition(cluster, changes.iter().copied());
    let mut replay = Replay::new(cluster, goal.ceiling);
    let mut seen = vec![false; cluster.partitions.len()];
    let mut contents = Vec::new();
    let mut total = 0;
    for file in files {
        let entries = parse(file.name, file.json, &mut findings);
        if file.waits_for_space {
            replay.release();
        }
        let effect = replay.copy(file.name, &entries, &mut findings);
        for &(position, partition) in &effect.accepted {
            if std::mem::replace(&mut seen[partition.index()], true) {
                findings.fail(Rule::Unique, || {
                    msg!(
                        "check-listed-twice",
                        partition = cluster.partition_name(partition)
                    )
                });
            }
            let planned = (partition, ends[partition.index()].unwrap_or_default());
            follows(cluster, &entries[position], planned, &replay, &mut findings);
        }
        let partitions: Vec<_> = effect.accepted.iter().map(|own| own.1).collect();
        limits::file_size(
            cluster,
            request,
            file.name,
            &partitions,
            &replay,
            &mut findings,
        );
        contents.push(partitions);
        total += entries.len();
    }
    replay.conclude(&mut findings);
    all_written(cluster, changes, &seen, total, &mut findings);
    limits::file_names(files, &mut findings);
    final_racks(cluster, goal, &contents, &replay, &mut findings);
    rollback::check(cluster, files, &contents, replay, &mut findings);
    findings
}

/// The entry does what the allocation says, and names no log dir for a replica that stays.
fn follows(
    cluster: &Cluster,
    entry: &Entry,
    (partition, planned): Change,
    replay: &Replay,
    findings: &mut Findings,
) {
    let real = replay.seats(partition);
    if !planned.is_empty() && real.len() != planned.len() {
        findings.fail(Rule::ReplicasLength, || {
            msg!(
                "check-wrong-count",
                partition = entry.name(),
                count = real.len(),
                wanted = planned.len()
            )
        });
    }
    for (position, disk) in real.iter().enumerate() {
        let stays = cluster[partition].replicas.iter().any(|r| r.disk == *disk);
        if stays && entry.log_dir(position) != ANY {
            findings.fail(Rule::LogDirs, || {
                msg!(
                    "check-named-but-stays",
                    partition = entry.name(),
                    disk = cluster.disk_name(*disk)
                )
            });
        }
    }
    if real[..] == *planned {
        return;
    }
    let broker = |disk: &DiskIx| cluster[*disk].broker;
    let same_brokers = real.iter().map(broker).eq(planned.iter().map(broker));
    if same_brokers && !cluster.can_name_log_dir(partition) {
        findings.warn(Rule::LogDirs, || {
            msg!("check-broker-picks", partition = entry.name())
        });
    } else {
        findings.fail(Rule::Faithful, || {
            let real = disk_names(cluster, real);
            msg!(
                "check-ends-elsewhere",
                partition = entry.name(),
                disks = real
            )
        });
    }
}

fn all_written(
    cluster: &Cluster,
    changes: &[Change],
    seen: &[bool],
    total: usize,
    findings: &mut Findings,
) {
    let entries = msg!("check-entries", count = total, expected = changes.len());
    if total == changes.len() {
        findings.figures(Rule::Total, entries);
    } else {
        findings.fail(Rule::Total, || entries);
    }
    for (partition, _) in changes.iter().filter(|change| !seen[change.0.index()]) {
        findings.fail(Rule::Faithful, || {
            msg!(
                "check-not-written",
                partition = cluster.partition_name(*partition)
            )
        });
    }
}

fn final_racks(
    cluster: &Cluster,
    goal: &Goal,
    contents: &[Vec<PartitionIx>],
    replay: &Replay,
    findings: &mut Findings,
) {
    let partitions = contents.iter().flatten();
    let ends: Vec<_> = partitions.map(|&own| (own, replay.seats(own))).collect();
    let views = ends
        .iter()
        .map(|(own, to)| View::new(cluster, goal, (*own, to)));
    let counts = final_counts(cluster, views.clone());
    racks::check(Rule::FinalRacks, cluster, goal, views, &counts, findings);
}
