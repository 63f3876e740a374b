//! The change to a request that mends a finding.

use crate::{message::Message, msg, request::Request};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fix {
    /// Every topic to at least this factor.
    Raise(u16),
    /// These topics to these factors.
    RaiseTopics(BTreeMap<String, u16>),
    Heal,
    Rebalance,
    BalanceLeaders,
}

impl Fix {
    /// Adds the fix to whatever the request already asks for.
    pub fn apply(&self, request: &mut Request) {
        match self {
            Self::Raise(factor) => request.replica_count = request.replica_count.max(Some(*factor)),
            Self::RaiseTopics(factors) => {
                for (topic, &factor) in factors {
                    let general = request.replica_count.unwrap_or(0);
                    let own = request.topic_replica_counts.entry(topic.clone());
                    let own = own.or_insert(general);
                    *own = factor.max(*own);
                }
            }
            Self::Heal => request.heal = true,
            Self::Rebalance => request.rebalance = true,
            Self::BalanceLeaders => request.balance_leaders = true,
        }
    }

    /// For a button.
    pub fn label(&self) -> Message {
        match self {
            Self::Raise(factor) => msg!("health-fix-raise", factor = *factor),
            Self::RaiseTopics(factors) => msg!("health-fix-raise-topics", count = factors.len()),
            Self::Heal => msg!("health-fix-heal"),
            Self::Rebalance => msg!("health-fix-rebalance"),
            Self::BalanceLeaders => msg!("health-fix-leaders"),
        }
    }
}
