//! What the checks found, in bounded space.

use super::{Check, Rule, Stage, Status};
use crate::{message::Message, msg};
use std::collections::BTreeMap;

const MOST_EXAMPLES: usize = 20;

#[derive(Clone, Debug, Default)]
pub struct Findings(BTreeMap<Rule, Tally>);

/// The findings of a rule's worst status.
#[derive(Clone, Debug)]
pub struct Tally {
    pub status: Status,
    pub count: usize,
    /// The first few; at least one.
    pub examples: Vec<Message>,
}

impl Findings {
    /// `message` is only called for the first few findings.
    pub(super) fn note(&mut self, rule: Rule, status: Status, message: impl FnOnce() -> Message) {
        let empty = || Tally {
            status,
            count: 0,
            examples: Vec::new(),
        };
        let tally = self.0.entry(rule).or_insert_with(empty);
        if status > tally.status {
            *tally = empty();
        }
        if status == tally.status {
            tally.count += 1;
            if tally.examples.len() < MOST_EXAMPLES {
                tally.examples.push(message());
            }
        }
    }

    pub(super) fn fail(&mut self, rule: Rule, message: impl FnOnce() -> Message) {
        self.note(rule, Status::Fail, message);
    }

    pub(super) fn warn(&mut self, rule: Rule, message: impl FnOnce() -> Message) {
        self.note(rule, Status::Warn, message);
    }

    /// Says why a rule can't be checked. The first reason is kept.
    pub(super) fn skip(&mut self, rule: Rule, message: impl FnOnce() -> Message) {
        if self.status(rule) < Status::NotChecked {
            self.note(rule, Status::NotChecked, message);
        }
    }

    /// The figures to show if the rule holds.
    pub(super) fn figures(&mut self, rule: Rule, message: Message) {
        self.note(rule, Status::Pass, || message);
    }

    pub fn status(&self, rule: Rule) -> Status {
        self.0.get(&rule).map_or(Status::Pass, |tally| tally.status)
    }

    /// How many findings of this rule fail it.
    pub fn failures(&self, rule: Rule) -> usize {
        let failed = self.0.get(&rule).filter(|t| t.status == Status::Fail);
        failed.map_or(0, |tally| tally.count)
    }

    pub fn tallies(&self) -> impl Iterator<Item = (Rule, &Tally)> {
        self.0.iter().map(|(rule, tally)| (*rule, tally))
    }

    /// Every check of a stage.
    pub fn checks(&self, stage: Stage) -> Vec<Check> {
        let rules = Rule::ALL.iter().filter(|rule| rule.stage() == stage);
        rules.map(|&rule| self.check(rule)).collect()
    }

    pub fn check(&self, rule: Rule) -> Check {
        Check {
            id: rule.id(),
            title: rule.title(),
            status: self.status(rule),
            detail: self.0.get(&rule).map_or(msg!("check-holds"), Tally::detail),
        }
    }
}

impl Tally {
    fn detail(&self) -> Message {
        let first = self.examples[0].clone();
        match self.count - 1 {
            0 => first,
            more => msg!("check-and-more", first = first, more = more),
        }
    }
}
