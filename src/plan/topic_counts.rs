//! How many replicas of each topic each broker holds, against its even share.

use super::site::Site;
use crate::cluster::{BrokerIx, TopicIx};
use std::cmp::Reverse;

/// Bounds the table's memory. Past it the narrowest topics, which hardly crowd, go uncounted.
const MOST_CELLS: usize = 32 << 20;

#[derive(Clone)]
pub struct TopicCounts {
    rows: Vec<Row>,
    cells: Vec<u16>,
    /// Replicas beyond a broker's even share of their topic, over all topics.
    pub crowded: u32,
}

#[derive(Clone, Copy)]
struct Row {
    first_cell: u32,
    /// The even share, rounded down and up.
    least: u32,
    most: u32,
}

impl TopicCounts {
    pub fn new(site: &Site) -> Self {
        let (cluster, width) = (site.cluster, site.brokers.len());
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
        let mut counted: Vec<_> = cluster
            .topic_ixs()
            .filter(|topic| (2..=u16::MAX.into()).contains(&sizes[topic.index()].0))
            .collect();
        counted.sort_by_key(|topic| Reverse(sizes[topic.index()].1));
        counted.truncate(MOST_CELLS / width.max(1));
        // Uncounted topics share the first row, and no count reaches their share.
        let mut rows = vec![
            Row {
                first_cell: 0,
                least: 0,
                most: u32::MAX
            };
            sizes.len()
        ];
        for (row, topic) in (1..).zip(&counted) {
            let replicas = sizes[topic.index()].1;
            rows[topic.index()] = Row {
                first_cell: row * width as u32,
                least: replicas / brokers,
                most: replicas.div_ceil(brokers),
            };
        }
        Self {
            rows,
            cells: vec![0; (counted.len() + 1) * width],
            crowded: 0,
        }
    }

    #[inline]
    pub fn add(&mut self, topic: TopicIx, broker: BrokerIx, sign: i32) {
        let row = self.rows[topic.index()];
        let cell = &mut self.cells[row.first_cell as usize + broker.index()];
        self.crowded -= u32::from(*cell).saturating_sub(row.most);
        *cell = cell.wrapping_add_signed(sign as i16);
        self.crowded += u32::from(*cell).saturating_sub(row.most);
    }

    /// 0 for a topic that is not counted.
    #[inline]
    pub fn held(&self, topic: TopicIx, broker: BrokerIx) -> u32 {
        match self.rows[topic.index()].first_cell as usize {
            0 => 0,
            first => self.cells[first + broker.index()].into(),
        }
    }

    #[inline]
    pub fn is_crowded(&self, topic: TopicIx, broker: BrokerIx) -> bool {
        self.held(topic, broker) > self.rows[topic.index()].most
    }

    #[inline]
    pub fn has_share(&self, topic: TopicIx, broker: BrokerIx) -> bool {
        self.held(topic, broker) >= self.rows[topic.index()].most
    }

    /// What one more replica there does to the topic's spread: about 1 beyond the share, and a
    /// little below 0 where the broker is short of it.
    #[inline]
    pub fn harm(&self, topic: TopicIx, broker: BrokerIx) -> f64 {
        let row = self.rows[topic.index()];
        let held = u32::from(self.cells[row.first_cell as usize + broker.index()]);
        if held >= row.most {
            1.0 + 0.1 * f64::from(held - row.most)
        } else if held < row.least {
            -0.1 * f64::from(row.least - held).sqrt()
        } else {
            0.0
        }
    }
}
