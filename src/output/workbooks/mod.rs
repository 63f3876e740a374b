//! The four workbooks of a plan, the blank templates, and a cluster as the two input tables.

mod book;
mod changes;
mod cluster;

pub use changes::{Changes, REASON, REMOVED_BROKER_ID, REPLICA_ORDER, WAVE};
pub use cluster::path as replica_path;

use super::OutputFile;
use crate::{
    cluster::Cluster,
    message::{Field, Message},
    msg,
    plan::{Move, used_after},
};
use book::Book;
use cluster::{BROKER_COLUMNS, RowFor, TOPIC_COLUMNS, header};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Workbook {
    Topics,
    NewReplicas,
    Merged,
    Brokers,
}

impl Workbook {
    pub const fn path(self) -> &'static str {
        match self {
            Self::Topics => "topic.xlsx",
            Self::NewReplicas => "topic_new.xlsx",
            Self::Merged => "topic_all.xlsx",
            Self::Brokers => "broker_updated.xlsx",
        }
    }

    pub fn bytes(self, cluster: &Cluster, waves: &[Vec<Move>]) -> Vec<u8> {
        Book::write(|book| match self {
            Self::Topics => cluster::topics(cluster, RowFor::Partition, book),
            Self::NewReplicas => Changes::new(cluster, waves).new_replicas(book),
            Self::Merged => Changes::new(cluster, waves).merged(book),
            Self::Brokers => cluster::brokers(cluster, &used_after(cluster, waves), book),
        })
    }
}

fn file(path: &str, fill: impl FnOnce(&mut Book)) -> OutputFile {
    OutputFile {
        path: path.to_owned(),
        bytes: Book::write(fill),
    }
}

/// The two input tables with nothing but their headers.
pub fn templates() -> Vec<OutputFile> {
    vec![
        file("topic_template.xlsx", |book| {
            book.table("topic", header(&TOPIC_COLUMNS))
        }),
        file("broker_template.xlsx", |book| {
            book.table("broker", header(&BROKER_COLUMNS))
        }),
    ]
}

/// The cluster as `topic.xlsx` and `broker.xlsx`.
pub fn export_tables(cluster: &Cluster) -> Vec<OutputFile> {
    let used: Vec<_> = cluster.disks.iter().map(|disk| disk.used).collect();
    vec![
        file("topic.xlsx", |book| {
            book.share_text();
            cluster::topics(cluster, RowFor::Replica, book)
        }),
        file("broker.xlsx", |book| cluster::brokers(cluster, &used, book)),
    ]
}

/// What [`export_tables`] can't carry over.
pub fn export_warnings(cluster: &Cluster) -> Vec<Message> {
    let held = cluster
        .partition_ixs()
        .filter(|&ix| cluster[ix].hold.is_some());
    let held: Vec<_> = held.collect();
    let lost: Vec<_> = cluster
        .disk_ixs()
        .filter(|&disk| cluster.is_lost(disk))
        .collect();
    let partitions = Field::list(cluster.partition_names(&held));
    let disks = Field::list(lost.iter().map(|&disk| cluster.disk_name(disk)));
    let warnings = [
        (!held.is_empty()).then(|| msg!("pipeline-export-held", partitions = partitions)),
        (!lost.is_empty()).then(|| msg!("pipeline-export-lost", disks = disks)),
    ];
    warnings.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        input::{self, InputFile, Options},
        sample::Sample,
    };

    #[test]
    fn rows_past_the_limit_go_to_further_sheets_and_read_back() {
        let before = Sample::default().cluster();
        let bytes =
            Book::write_with_limit(100, |book| cluster::topics(&before, RowFor::Replica, book));
        let file = InputFile::new("topic.xlsx", bytes);
        let tables = input::table::read(&file).unwrap();
        assert_eq!(tables.len(), 9);
        assert!(tables.iter().all(|table| table.rows().len() < 100));
        let after = input::read(&[file], &Options::default()).unwrap().cluster;
        let brokers = |cluster: &Cluster| -> Vec<Vec<u32>> {
            let lists = cluster.partitions.iter().map(|p| p.replicas.iter());
            lists
                .map(|list| list.map(|r| cluster[r.broker].id).collect())
                .collect()
        };
        assert_eq!(brokers(&after), brokers(&before));
    }
}
