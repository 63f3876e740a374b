//! `run/plan.tsv`: the plan as tagged rows, for `facts.awk` and `run.sh`.
//!
//! | Tag | Fields |
//! |---|---|
//! | `needs` | path and hash of a file that the script runs on; cut short, it would skip checks |
//! | `throttle`, `floor` | bytes a second: the rate, if any, and what writes alone take |
//! | `ceiling` | percent |
//! | `rack` | broker, name |
//! | `disk` | number, broker, capacity or 0, bytes used, bytes not of known replicas, mount point |
//! | `dir` | number, disk, path |
//! | `whole` | 1 if the plan knew the bytes of every topic |
//! | `counted` | otherwise, a topic whose bytes it knew |
//! | `min-isr` | topic, value |
//! | `file` | number, path, hash, rollback path, hash; `-` for none |
//! | `move` | topic, partition, seats before and after (`broker:disk:dir,…`), a mark |
//! | `grow` | topic, partitions before and after, options of kafka-topics |
//! | `set-before`, `set-after` | topic, lines of a properties file |
//! | `delete-before`, `delete-after` | topic, key |
//! | `prefer` | topic, partition whose preferred leader is to be elected |
//! | `empty-broker`, `empty-disk` | what must be empty at the end |
//!
//! Paths and racks have JSON's escapes, as kafka-log-dirs prints them, so none holds a tab.

use crate::{
    cluster::{ANY, Cluster, DiskIx},
    output::{
        Document, JsonFile, OutputFile, Planned, json,
        topic_work::{self, Emptied, Phase},
    },
    plan::Move,
    schedule::Workload,
};
use std::fmt::Write;

/// Appends a row.
macro_rules! row {
    ($table:expr, $tag:expr $(, $field:expr)*) => {{
        $table.text.push_str($tag);
        $(_ = write!($table.text, "\t{}", $field);)*
        $table.text.push('\n');
    }};
}

pub fn plan_tsv(
    planned: Planned,
    documents: &[Document],
    created: Option<&JsonFile>,
    needed: &[OutputFile],
) -> String {
    let mut table = Table {
        planned,
        cluster: planned.cluster,
        text: String::new(),
        first_dirs: Vec::new(),
    };
    for file in needed {
        row!(table, "needs", file.path, json::sha256(&file.bytes));
    }
    table.limits();
    table.racks();
    table.disks();
    table.topics();
    let batches = planned.schedule.batches.iter().zip(documents);
    let files = batches.map(|(batch, own)| (&batch.moves, &own.forward, own.rollback.as_ref()));
    let files = files.chain(created.map(|file| (&planned.plan.created, file, None)));
    for ((moves, forward, rollback), number) in files.zip(1..) {
        let (path, hash) = rollback.map_or(("-", "-"), |file| (&file.path, &file.sha256));
        row!(
            table,
            "file",
            number,
            forward.path,
            forward.sha256,
            path,
            hash
        );
        moves.iter().for_each(|step| table.step(step));
    }
    table.topic_work();
    table.text
}

struct Table<'a> {
    planned: Planned<'a>,
    cluster: &'a Cluster,
    text: String,
    /// The number of each disk's first log dir.
    first_dirs: Vec<usize>,
}

impl Table<'_> {
    fn limits(&mut self) {
        let schedule = self.planned.schedule;
        if let Some(rate) = schedule.throttle {
            row!(self, "throttle", rate);
        }
        let has_traffic = self.cluster.partitions.iter().any(|p| p.traffic.is_some());
        let batches = schedule.batches.iter().filter(|_| has_traffic);
        let floors = batches.filter_map(|b| Workload::new(self.cluster, &b.moves, false).floor());
        row!(self, "floor", floors.max().map_or(0, |(rate, _)| rate));
        row!(self, "ceiling", self.planned.goal.ceiling);
    }

    /// Leaves out a rack that the user corrected, which is meant to differ from the broker's own.
    fn racks(&mut self) {
        let cluster = self.cluster;
        let edits = &self.planned.request.broker_edits;
        for ix in cluster.broker_ixs().filter(|_| cluster.racks.len() > 1) {
            let id = cluster[ix].id;
            let is_edited = edits.iter().any(|e| e.broker == id && e.rack.is_some());
            let is_real = cluster.disks_of(ix).any(|disk| !cluster[disk].hypothetical);
            if let Some(rack) = cluster[ix].rack.filter(|_| !(is_edited && is_real)) {
                row!(self, "rack", id, escaped(&cluster[rack]));
            }
        }
    }

    fn disks(&mut self) {
        let cluster = self.cluster;
        let mut other: Vec<_> = cluster.disks.iter().map(|disk| disk.used).collect();
        for replica in cluster.partitions.iter().flat_map(|p| &p.replicas) {
            let bytes = &mut other[replica.disk.index()];
            *bytes = bytes.saturating_sub(replica.size);
        }
        let mut dirs = 0;
        for (ix, (disk, other)) in cluster.disks.iter().zip(other).enumerate() {
            let (id, capacity) = (cluster[disk.broker].id, disk.capacity.unwrap_or(0));
            row!(
                self,
                "disk",
                ix,
                id,
                capacity,
                disk.used,
                other,
                escaped(&disk.path)
            );
            self.first_dirs.push(dirs);
            for dir in &disk.log_dirs {
                row!(self, "dir", dirs, ix, escaped(&dir.path));
                dirs += 1;
            }
        }
    }

    fn topics(&mut self) {
        let cluster = self.cluster;
        let is_described = cluster.topics.iter().all(|topic| topic.configs.is_some());
        let is_whole = is_described && cluster.has_sizes && cluster.unlisted_partitions.is_empty();
        row!(self, "whole", u8::from(is_whole));
        for topic in &cluster.topics {
            if cluster.has_sizes && !is_whole {
                row!(self, "counted", topic.name);
            }
            if let Some(least @ 2..) = topic.min_insync_replicas() {
                row!(self, "min-isr", topic.name, least);
            }
        }
    }

    fn step(&mut self, step: &Move) {
        let cluster = self.cluster;
        let partition = &cluster[step.partition];
        let forward = json::forward(cluster, step);
        _ = write!(self.text, "move\t{}\t{}", forward.topic, forward.partition);
        let mark = if partition.replicas.is_empty() {
            let brokers = forward.replicas.iter().map(|id| format!("{id}::"));
            _ = write!(self.text, "\t{}", brokers.collect::<Vec<_>>().join(","));
            "new"
        } else if let Some(backward) = json::backward(cluster, step) {
            self.seats(&partition.seats(), &backward.log_dirs);
            "-"
        } else {
            self.seats(&partition.seats(), &[]);
            "irreversible"
        };
        self.seats(&step.to, &forward.log_dirs);
        row!(self, "", mark);
    }

    fn seats(&mut self, disks: &[DiskIx], log_dirs: &[&str]) {
        for (position, &disk) in disks.iter().enumerate() {
            let separator = if position == 0 { '\t' } else { ',' };
            let id = self.cluster.broker_of(disk).id;
            // There are millions of these, and `write!` is slow.
            let mut digits = itoa::Buffer::new();
            self.text.push(separator);
            for number in [id, disk.0] {
                self.text.push_str(digits.format(number));
                self.text.push(':');
            }
            let named = log_dirs.get(position).copied().unwrap_or(ANY);
            let mut own = self.cluster[disk].log_dirs.iter();
            if let Some(dir) = own.position(|dir| dir.path == named) {
                self.text
                    .push_str(digits.format(self.first_dirs[disk.index()] + dir));
            }
        }
    }

    fn topic_work(&mut self) {
        let (planned, cluster) = (self.planned, self.cluster);
        for growth in topic_work::growths(planned) {
            let options = growth.options.join("\t");
            row!(self, "grow", growth.topic, growth.from, growth.to, options);
        }
        for (phase, set, delete) in [
            (Phase::BeforeMoves, "set-before", "delete-before"),
            (Phase::AfterMoves, "set-after", "delete-after"),
        ] {
            for change in topic_work::config_changes(planned, phase) {
                if !change.set.is_empty() {
                    row!(self, set, change.topic, change.set.join("\t"));
                }
                for key in change.delete {
                    row!(self, delete, change.topic, escaped(key));
                }
            }
        }
        for &ix in planned.goal.topic_changes.iter().flat_map(|c| &c.elect) {
            let partition = &cluster[ix];
            row!(
                self,
                "prefer",
                cluster[partition.topic].name,
                partition.number
            );
        }
        for place in topic_work::emptied(planned) {
            match place {
                Emptied::Broker(broker) => row!(self, "empty-broker", cluster[broker].id),
                Emptied::Disk(disk) => row!(self, "empty-disk", disk.0),
            }
        }
    }
}

pub fn escaped(text: &str) -> String {
    let quoted = serde_json::Value::from(text).to_string();
    quoted[1..quoted.len() - 1].to_owned()
}
