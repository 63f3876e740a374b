//! From users' files to a cluster.

mod collect;
mod disks;
mod kafka_text;
mod limits;
mod merging;
mod properties;
mod support;
mod tables;
mod workbooks;
