//! How many replicas of each topic each broker holds, against its even share.

use super::site::Site;
use crate::cluster::{BrokerIx, TopicIx};
use std::cmp::Reverse;

/// Bounds the table's memory. Past it the narrowest topics, which hardly crowd, go uncounted.
const MOST_BITS: usize = 512 << 20;

/// The search jumps between topics, so each row has the narrowest cells that its counts fit.
#[derive(Clone)]
pub struct TopicCounts {
    rows: Vec<Row>,
    words: Vec<u32>,
    /// Replicas beyond a broker's even share of their topic, over all topics.
    pub crowded: u32,
}

#[derive(Clone, Copy)]
struct Row {
    first_bit: u32,
    /// A power of two, so that no cell spans two words; 0 for a topic that is not counted.
    cell_bits: u16,
    /// The even share, rounded down and up.
    least: u16,
    most: u16,
}

impl Row {
    const UNCOUNTED: Self = Self {
        first_bit: 0,
        cell_bits: 0,
        least: 0,
        most: u16::MAX,
    };

    /// The cell's word, and its lowest bit there.
    #[inline]
    fn cell(self, broker: BrokerIx) -> (usize, u32) {
        let bit = self.first_bit + broker.0 * u32::from(self.cell_bits);
        ((bit / u32::BITS) as usize, bit % u32::BITS)
    }
}

impl TopicCounts {
    pub fn new(site: &Site) -> Self {
        let cluster = site.cluster;
        let brokers = site
            .brokers
            .iter()
            .filter(|broker| broker.remains)
            .count()
            .max(1) as u32;
        let mut sizes = vec![(0u32, 0u32); cluster.topics.len()];
        for (partition, goal) in cluster.partitions.iter().zip(&site.goal.partitions) {
            let (partitions, replicas) = &mut sizes[partition.topic.index()];
            *partitions += 1;
            *replicas += u32::from(goal.factor);
        }
        Self::with_sizes(&sizes, site.brokers.len(), brokers)
    }

    /// `sizes` has each topic's partitions and replicas, which `brokers` of all `width` share.
    fn with_sizes(sizes: &[(u32, u32)], width: usize, brokers: u32) -> Self {
        let mut counted: Vec<_> = (0..sizes.len())
            .filter(|&topic| (2..u16::MAX.into()).contains(&sizes[topic].0))
            .collect();
        counted.sort_by_key(|&topic| Reverse(sizes[topic].1));
        let (mut rows, mut bits) = (vec![Row::UNCOUNTED; sizes.len()], 0);
        for topic in counted {
            if bits >= MOST_BITS {
                break;
            }
            let (partitions, replicas) = sizes[topic];
            // While a part is put back slot by slot, a broker may hold it twice.
            let cell_bits = ((partitions + 1).ilog2() + 1).next_power_of_two();
            let share = |replicas: u32| replicas.try_into().unwrap_or(u16::MAX);
            rows[topic] = Row {
                first_bit: bits as u32,
                cell_bits: cell_bits as u16,
                least: share(replicas / brokers),
                most: share(replicas.div_ceil(brokers)),
            };
            bits += (cell_bits as usize * width).next_multiple_of(32);
        }
        Self {
            rows,
            words: vec![0; bits / 32 + 1],
            crowded: 0,
        }
    }

    #[inline]
    pub fn add(&mut self, topic: TopicIx, broker: BrokerIx, sign: i32) {
        let row = self.rows[topic.index()];
        if row.cell_bits == 0 {
            return;
        }
        let (held, (word, shift)) = (self.held(topic, broker), row.cell(broker));
        self.crowded -= held.saturating_sub(row.most.into());
        self.words[word] = self.words[word].wrapping_add_signed(sign << shift);
        self.crowded += held
            .wrapping_add_signed(sign)
            .saturating_sub(row.most.into());
    }

    /// 0 for a topic that is not counted.
    #[inline]
    pub fn held(&self, topic: TopicIx, broker: BrokerIx) -> u32 {
        let row = self.rows[topic.index()];
        let (word, shift) = row.cell(broker);
        self.words[word] >> shift & ((1 << row.cell_bits) - 1)
    }

    #[inline]
    pub fn is_crowded(&self, topic: TopicIx, broker: BrokerIx) -> bool {
        self.held(topic, broker) > self.rows[topic.index()].most.into()
    }

    #[inline]
    pub fn has_share(&self, topic: TopicIx, broker: BrokerIx) -> bool {
        self.held(topic, broker) >= self.rows[topic.index()].most.into()
    }

    /// What one more replica there does to the topic's spread: about 1 beyond the share, and a
    /// little below 0 where the broker is short of it.
    #[inline]
    pub fn harm(&self, topic: TopicIx, broker: BrokerIx) -> f64 {
        let (row, held) = (self.rows[topic.index()], self.held(topic, broker));
        let (least, most) = (u32::from(row.least), u32::from(row.most));
        if held >= most {
            1.0 + 0.1 * f64::from(held - most)
        } else if held < least {
            -0.1 * f64::from(least - held).sqrt()
        } else {
            0.0
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn full_cells_of_every_width_leave_their_neighbours_alone() {
        let sizes = [2, 3, 14, 15, 254, 255, 65_534].map(|partitions| (partitions, partitions));
        let mut counts = TopicCounts::with_sizes(&sizes, 5, 5);
        let cells = || (0..sizes.len()).flat_map(|topic| (0..5).map(move |broker| (topic, broker)));
        let held = |topic: usize, broker: u32| (sizes[topic].0 + 1) * (broker % 2);
        let mut crowded = 0;
        for (topic, broker) in cells() {
            (0..held(topic, broker)).for_each(|_| counts.add(topic.into(), BrokerIx(broker), 1));
            crowded += held(topic, broker).saturating_sub(sizes[topic].1.div_ceil(5));
        }
        assert_eq!(counts.crowded, crowded);
        for (topic, broker) in cells() {
            let own = counts.held(topic.into(), BrokerIx(broker));
            assert_eq!(own, held(topic, broker), "{topic} on {broker}");
            (0..own).for_each(|_| counts.add(topic.into(), BrokerIx(broker), -1));
        }
        assert!(counts.crowded == 0 && counts.words.iter().all(|&word| word == 0));
    }
}
