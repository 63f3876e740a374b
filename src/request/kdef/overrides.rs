//! kdef's `-P`: the two properties that can be set for all definitions at once.

use super::{Balance, Definition};
use crate::{failure::Failure, msg};
use serde::{Deserialize, Serialize};

const BALANCE: &str = "topic.spec.managedAssignments.balance";
const MAINTAIN_LEADERS: &str = "topic.spec.maintainLeaders";

/// `None` leaves a property as each definition has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Overrides {
    pub balance: Option<Balance>,
    pub maintain_leaders: Option<bool>,
}

impl Overrides {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Takes a property such as `topic.spec.managedAssignments.balance=all`.
    pub fn set(&mut self, property: &str) -> Result<(), Failure> {
        let unknown = || Failure::bad_param(msg!("kdef-bad-override", property = property));
        match property.split_once('=').ok_or_else(unknown)? {
            (BALANCE, value) => {
                self.balance = Some(serde_norway::from_str(value).map_err(|_| unknown())?);
            }
            (MAINTAIN_LEADERS, value) => {
                self.maintain_leaders = Some(value.parse().map_err(|_| unknown())?);
            }
            _ => return Err(unknown()),
        }
        Ok(())
    }

    /// As [`Self::set`] takes them.
    pub fn properties(self) -> impl Iterator<Item = String> {
        let balance = self.balance.map(|balance| match balance {
            Balance::New => format!("{BALANCE}=new"),
            Balance::All => format!("{BALANCE}=all"),
        });
        let leaders = self.maintain_leaders;
        (balance.into_iter()).chain(leaders.map(|on| format!("{MAINTAIN_LEADERS}={on}")))
    }

    /// A definition with its own `assignments` has nothing to balance.
    pub fn applied_to(self, mut definitions: Vec<Definition>) -> Vec<Definition> {
        for Definition { spec, .. } in &mut definitions {
            if let Some(balance) = self.balance.filter(|_| spec.assignments.is_empty()) {
                spec.managed_assignments.get_or_insert_default().balance = balance;
            }
            spec.maintain_leaders = self.maintain_leaders.unwrap_or(spec.maintain_leaders);
        }
        definitions
    }

    /// The overrides that turned `before` into `after`, if any did.
    pub fn between(before: Vec<Definition>, after: &[Definition]) -> Option<Self> {
        let mut found = Self::default();
        for (old, Definition { spec: new, .. }) in before.iter().zip(after) {
            if old.spec.managed_assignments != new.managed_assignments {
                found.balance = new.managed_assignments.as_ref().map(|own| own.balance);
            }
            if old.spec.maintain_leaders != new.maintain_leaders {
                found.maintain_leaders = Some(new.maintain_leaders);
            }
        }
        (found.applied_to(before) == after).then_some(found)
    }
}
