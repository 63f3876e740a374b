//! The gate of stage 2: the merged table.

use super::{Findings, Rule, change::repeated};
use crate::{
    cluster::{Cluster, PartitionIx, Seats},
    message::Field,
    msg,
    units::GB,
};

/// Tables round sizes to hundredths of a GB.
const ROUNDING: u64 = GB / 100;

const REQUIRED_COLUMNS: [&str; 8] = [
    "Topic",
    "PartitionCount",
    "Partition",
    "Original Broker ID",
    "Original Path",
    "Size(bytes)",
    "Size(GB)",
    "degradation",
];

#[derive(Clone, Debug)]
pub struct MergedRow {
    pub partition: PartitionIx,
    /// The size that the table of new replicas gives it.
    pub size: u64,
    pub to: Seats,
    /// How many replicas it should end with.
    pub wanted: usize,
    /// Whether a `degradation` cell says that its allocation went wrong.
    pub marked: bool,
}

pub fn merged(
    cluster: &Cluster,
    columns: &[String],
    rows: impl Iterator<Item = MergedRow>,
) -> Findings {
    let mut findings = Findings::default();
    let topic_sizes = cluster.topic_sizes();
    let mut seen = vec![false; cluster.partitions.len()];
    let (mut count, mut most_added, mut last) = (0_usize, 0, None);
    for row in rows {
        let partition = &cluster[row.partition];
        let name = || cluster.partition_name(row.partition);
        let key = Some((topic_sizes[partition.topic.index()], row.partition));
        if std::mem::replace(&mut last, key) > key {
            findings.warn(Rule::RowOrder, || {
                msg!("check-out-of-order", partition = name())
            });
        }
        if std::mem::replace(&mut seen[row.partition.index()], true) {
            findings.fail(Rule::NoneTwice, || {
                msg!("check-listed-twice", partition = name())
            });
        }
        count += 1;
        most_added = most_added.max(check_row(cluster, &row, &mut findings));
    }
    let exists = |ix: &PartitionIx| !cluster[*ix].replicas.is_empty();
    let existing = cluster.partition_ixs().filter(exists);
    for ix in existing.clone().filter(|ix| !seen[ix.index()]) {
        findings.fail(Rule::NoneMissing, || {
            msg!("check-no-row", partition = cluster.partition_name(ix))
        });
    }
    let expected = existing.count();
    let rows = msg!("check-rows", count = count, expected = expected);
    if count == expected {
        findings.figures(Rule::RowCount, rows);
    } else {
        findings.fail(Rule::RowCount, || rows);
    }
    if !cluster.has_sizes {
        findings.skip(Rule::RowSizes, || msg!("check-no-sizes"));
    }
    check_columns(columns, most_added, &mut findings);
    findings
}

/// Gives the number of allocations in the row.
fn check_row(cluster: &Cluster, row: &MergedRow, findings: &mut Findings) -> usize {
    let partition = &cluster[row.partition];
    let name = || cluster.partition_name(row.partition);
    if let Some(broker) = repeated(row.to.iter().map(|&disk| cluster.broker_of(disk).id)) {
        findings.fail(Rule::NoneTwice, || {
            msg!("check-broker-twice", partition = name(), broker = broker)
        });
    }
    if row.size.abs_diff(partition.size) > ROUNDING {
        findings.fail(Rule::RowSizes, || {
            let (new, main) = (Field::Bytes(row.size), Field::Bytes(partition.size));
            msg!(
                "check-size-differs",
                partition = name(),
                new = new,
                main = main
            )
        });
    }
    let before = partition.seats();
    if row.marked {
        findings.fail(Rule::Complete, || msg!("check-marked", partition = name()));
    } else if row.to.len() != row.wanted {
        let rule = if row.to == before {
            Rule::NoneMissing
        } else {
            Rule::Complete
        };
        findings.fail(rule, || {
            msg!(
                "check-wrong-count",
                partition = name(),
                count = row.to.len(),
                wanted = row.wanted
            )
        });
    }
    row.to.iter().filter(|disk| !before.contains(disk)).count()
}

fn check_columns(columns: &[String], allocations: usize, findings: &mut Findings) {
    let count = |prefix: &str| columns.iter().filter(|own| own.starts_with(prefix)).count();
    let absent = REQUIRED_COLUMNS
        .into_iter()
        .filter(|name| !columns.iter().any(|own| own == name));
    let too_few = ["Allocation Broker ID", "Allocation Path"]
        .into_iter()
        .filter(|prefix| count(prefix) < allocations);
    let twice = repeated(columns.iter().map(String::as_str));
    for column in absent.chain(too_few).chain(twice) {
        findings.fail(Rule::Columns, || msg!("check-bad-column", column = column));
    }
}
