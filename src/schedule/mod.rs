//! Cuts each wave of a plan into files, and says how long each takes.

use crate::{cluster::BrokerIx, message::Message, plan::Move};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Schedule {
    /// In running order.
    pub batches: Vec<Batch>,
    /// Bytes a second for each broker and direction; `None` if the user turned it off.
    pub throttle: Option<u64>,
    /// `None` without sizes or without a throttle.
    pub seconds: Option<u64>,
    pub warnings: Vec<Message>,
}

/// One reassignment file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Batch {
    /// The file name, such as `1common.json`.
    pub name: String,
    pub moves: Vec<Move>,
    /// Bytes copied, between brokers and between one broker's disks.
    pub bytes: u64,
    pub seconds: Option<u64>,
    /// The broker that takes longest.
    pub bottleneck: Option<BrokerIx>,
    /// It needs the space that earlier files free.
    pub waits_for_space: bool,
}
