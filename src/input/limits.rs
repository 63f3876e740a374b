//! How much input is read. Each limit is above the largest clusters in use.

use crate::{
    failure::Failure,
    message::{Field, Message},
    msg,
    units::MOST_FACTOR,
};

/// Of all files together. A caller need not load more than one byte beyond it.
pub const MAX_INPUT_BYTES: usize = 1 << 30;

pub struct Limit {
    pub most: usize,
    message: fn(usize) -> Message,
}

impl Limit {
    pub fn check(&self, count: usize) -> Result<(), Failure> {
        if count > self.most {
            return Err(Failure::bad_input((self.message)(self.most)));
        }
        Ok(())
    }

    pub fn check_in(&self, file: &str, count: usize) -> Result<(), Failure> {
        self.check(count).map_err(|failure| {
            Failure::bad_input(msg!("input-at", at = file, problem = failure.message))
        })
    }
}

fn bytes(most: usize) -> Field {
    Field::Bytes(most as u64)
}

macro_rules! limits {
    ($($(#[$doc:meta])* $name:ident = $most:expr, $message:expr;)*) => {$(
        $(#[$doc])*
        pub const $name: Limit = Limit { most: $most, message: $message };
    )*};
}

limits! {
    INPUT_BYTES = MAX_INPUT_BYTES, |most| msg!("input-limit-bytes", most = bytes(most));
    STYLE_BYTES = 8 << 20, |most| msg!("input-limit-styles", most = bytes(most));
    CELLS = 40_000_000, |most| msg!("input-limit-cells", most = most);
    /// xls and ods are loaded whole, with their empty cells.
    DENSE_CELLS = 5_000_000, |most| msg!("input-limit-dense-cells", most = most);
    /// In one workbook, and in one sheet.
    TABLES = 1000, |most| msg!("input-limit-tables", most = most);
    /// Each costs a search of the rest of the line.
    DOCUMENTS_IN_LINE = 20, |most| msg!("input-limit-documents", most = most);
    PARTITIONS = 3_000_000, |most| msg!("input-limit-partitions", most = most);
    REPLICAS = 10_000_000, |most| msg!("input-limit-replicas", most = most);
    FACTOR = MOST_FACTOR as usize, |most| msg!("input-limit-factor", most = most);
    BROKERS = 10_000, |most| msg!("input-limit-brokers", most = most);
    DISKS = 200_000, |most| msg!("input-limit-disks", most = most);
    BROKER_DISKS = u8::MAX as usize, |most| msg!("input-limit-broker-disks", most = most);
}

/// Real workbooks inflate 5 to 50 times. A row for each of 3,000,000 replicas takes about 1 GB.
pub fn inflated(file_bytes: usize) -> Limit {
    Limit {
        most: file_bytes.saturating_mul(100).clamp(32 << 20, 2 << 30),
        message: |most| msg!("input-limit-inflated", most = bytes(most)),
    }
}

/// Kafka's ids and partition numbers are signed 32-bit integers.
pub const MAX_ID: u32 = i32::MAX as u32;
/// One disk or replica.
pub const MAX_SIZE: u64 = 1 << 53;
/// All disks or all replicas. It leaves room to add copies without overflow.
pub const MAX_TOTAL_SIZE: u128 = 1 << 60;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{input::print, output::export_tables, sample::Sample};
    use std::io::Cursor;

    #[test]
    fn a_million_partitions_at_factor_three_are_admitted_in_either_form() {
        let sample = Sample {
            partitions: 1000,
            factor: 3,
            ..Sample::default()
        };
        let cluster = sample.cluster();
        // Half as much again, for longer names and numbers.
        let grown = |bytes: usize| bytes * 1500;
        let text = print::files(&cluster)
            .into_iter()
            .map(|file| file.bytes.len());
        INPUT_BYTES.check(grown(text.sum())).unwrap();
        let workbook = &export_tables(&cluster)[0].bytes;
        let mut zip = zip::ZipArchive::new(Cursor::new(workbook)).unwrap();
        let parts = (0..zip.len()).map(|part| zip.by_index_raw(part).unwrap().size());
        let unpacked = parts.sum::<u64>() as usize;
        inflated(grown(workbook.len()))
            .check(grown(unpacked))
            .unwrap();
        // Workbooks and text together list each replica twice.
        REPLICAS.check(2 * grown(cluster.replica_count())).unwrap();
        PARTITIONS.check(grown(cluster.partitions.len())).unwrap();
    }
}
