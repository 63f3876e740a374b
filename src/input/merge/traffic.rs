//! Bytes in and out for each partition.

use super::Cases;
use crate::{
    cluster::{Partition, Topic, Traffic},
    input::facts::{Facts, TrafficFact},
    msg,
};

/// A topic's traffic is shared evenly. A partition's own figure replaces its share.
pub fn add(
    partitions: &mut [Partition],
    topic: &Topic,
    traffic: &[TrafficFact],
    facts: &Facts,
    differences: &mut Cases,
) {
    let count = partitions
        .len()
        .max(topic.declared_partitions.unwrap_or(0) as usize)
        .max(1) as u64;
    for same in traffic.chunk_by(|a, b| a.partition == b.partition) {
        let total = |fact: &&TrafficFact| fact.traffic.bytes_in + fact.traffic.bytes_out;
        let most = same.iter().max_by_key(total).unwrap_or(&same[0]);
        // A replica's row may give 0 for a follower; another file gives another measurement.
        let is_rival = |fact: &&TrafficFact| {
            fact.traffic != most.traffic && !facts.same_file(fact.origin, most.origin)
        };
        if let Some(rival) = same.iter().find(is_rival) {
            let (first, second) = (facts.place(most.origin), facts.place(rival.origin));
            differences.add(|| {
                msg!(
                    "input-traffic-differs",
                    first_at = first,
                    second_at = second
                )
            });
        }
        let Traffic {
            bytes_in,
            bytes_out,
        } = most.traffic;
        match most.partition {
            None => partitions.iter_mut().for_each(|partition| {
                let (bytes_in, bytes_out) = (bytes_in / count, bytes_out / count);
                partition.traffic = Some(Traffic {
                    bytes_in,
                    bytes_out,
                });
            }),
            Some(number) => {
                if let Ok(at) = partitions.binary_search_by_key(&number, |p| p.number) {
                    partitions[at].traffic = Some(most.traffic);
                }
            }
        }
    }
}
