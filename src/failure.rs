//! Why a run stops without a plan.

use crate::message::{Lang, Message};
use serde::{Deserialize, Serialize};
use std::fmt;

/// The `reason` that scripts read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Reason {
    BadInput,
    BadParam,
    OutputOverwritesInput,
    /// The output can't be written.
    OutputFailed,
    InvalidTopicName,
    IncompleteAllocation,
    ValidationFail,
    /// There is room, but only on brokers that hold the partition, or brokers are too few.
    NoOtherBroker,
    /// There is too little room.
    L3Blocked,
    /// The request needs something that is unsafe, such as a drain from partial input.
    Unsafe,
}

impl Reason {
    /// 2 for a sound request that is blocked, otherwise 1.
    pub fn exit_code(self) -> u8 {
        match self {
            Self::NoOtherBroker | Self::L3Blocked | Self::Unsafe => 2,
            _ => 1,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub reason: Reason,
    pub message: Message,
}

impl Failure {
    pub fn new(reason: Reason, message: Message) -> Self {
        Self { reason, message }
    }

    pub fn bad_input(message: Message) -> Self {
        Self::new(Reason::BadInput, message)
    }

    pub fn bad_param(message: Message) -> Self {
        Self::new(Reason::BadParam, message)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message.text(Lang::En))
    }
}

impl std::error::Error for Failure {}
