//! Undo and redo.

use std::{collections::VecDeque, mem};

const MOST_STEPS: usize = 200;

#[derive(Clone, Debug, Default)]
pub struct History<T> {
    past: VecDeque<T>,
    present: T,
    future: Vec<T>,
    /// The field that the last edit came from.
    typing: Option<&'static str>,
}

impl<T: Clone + PartialEq> History<T> {
    pub fn new(present: T) -> Self {
        Self {
            past: VecDeque::new(),
            present,
            future: Vec::new(),
            typing: None,
        }
    }

    pub fn present(&self) -> &T {
        &self.present
    }

    /// Edits in a row from one `field` are one step, so that undo does not go letter by letter.
    pub fn record(&mut self, next: T, field: Option<&'static str>) {
        if next == self.present {
            return;
        }
        let previous = mem::replace(&mut self.present, next);
        if field.is_none() || field != self.typing {
            self.past.push_back(previous);
        }
        if self.past.len() > MOST_STEPS {
            self.past.pop_front();
        }
        self.future.clear();
        self.typing = field;
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.past.pop_back() {
            self.future.push(mem::replace(&mut self.present, earlier));
            self.typing = None;
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.future.pop() {
            self.past.push_back(mem::replace(&mut self.present, later));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typing_in_one_field_is_one_step() {
        let mut history = History::new("");
        history.record("7", Some("ceiling"));
        history.record("75", Some("ceiling"));
        history.record("75, heal", None);
        history.undo();
        assert_eq!(*history.present(), "75");
        history.undo();
        assert_eq!(*history.present(), "");
        assert!(!history.can_undo());
    }

    #[test]
    fn an_edit_after_undo_drops_the_future_and_can_be_undone() {
        let mut history = History::new(0);
        history.record(1, Some("a"));
        history.undo();
        history.redo();
        assert_eq!(*history.present(), 1);
        history.undo();
        history.record(2, Some("a"));
        assert!(!history.can_redo());
        history.undo();
        assert_eq!(*history.present(), 0);
    }

    #[test]
    fn an_edit_that_changes_nothing_is_no_step() {
        let mut history = History::new(0);
        history.record(0, None);
        assert!(!history.can_undo());
    }
}
