//! Typed positions in a cluster's lists. `cluster[ix]` gives the item.

use super::{Broker, Cluster, Disk, Partition, Topic};
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

macro_rules! positions {
    ($($name:ident => $list:ident: $item:ty, $all:ident;)*) => {$(
        #[derive(
            Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
        )]
        pub struct $name(pub u32);

        impl $name {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl From<usize> for $name {
            fn from(index: usize) -> Self {
                Self(index as u32)
            }
        }

        impl Index<$name> for Cluster {
            type Output = $item;

            fn index(&self, ix: $name) -> &$item {
                &self.$list[ix.index()]
            }
        }

        impl IndexMut<$name> for Cluster {
            fn index_mut(&mut self, ix: $name) -> &mut $item {
                &mut self.$list[ix.index()]
            }
        }

        impl Cluster {
            pub fn $all(&self) -> impl ExactSizeIterator<Item = $name> + Clone + use<> {
                (0..self.$list.len() as u32).map($name)
            }
        }
    )*};
}

positions! {
    RackIx => racks: String, rack_ixs;
    BrokerIx => brokers: Broker, broker_ixs;
    DiskIx => disks: Disk, disk_ixs;
    TopicIx => topics: Topic, topic_ixs;
    PartitionIx => partitions: Partition, partition_ixs;
}
