//! The jobs that wait for the worker, which does one at a time.

use super::Kind;
use std::collections::BTreeMap;

/// Holds the newest job of each kind, and hands them out in the order of [`Kind`].
#[derive(Debug)]
pub struct Queue<T> {
    waiting: BTreeMap<Kind, T>,
    running: Option<Kind>,
    /// The last `Load`. A new worker needs it before any other job.
    inputs: Option<T>,
    loaded: bool,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self {
            waiting: BTreeMap::new(),
            running: None,
            inputs: None,
            loaded: false,
        }
    }
}

impl<T: Clone> Queue<T> {
    pub fn push(&mut self, kind: Kind, job: T) {
        if kind == Kind::Load {
            self.waiting.retain(|waiting, _| *waiting < Kind::Load);
            self.inputs = Some(job.clone());
        }
        self.waiting.insert(kind, job);
    }

    /// The job to post now, if the worker is free.
    pub fn start(&mut self) -> Option<T> {
        let (&first, _) = self.waiting.first_key_value()?;
        if self.running.is_some() {
            return None;
        }
        let (kind, job) = match &self.inputs {
            Some(inputs) if !self.loaded && first > Kind::Load => (Kind::Load, inputs.clone()),
            _ => self.waiting.pop_first()?,
        };
        self.loaded |= kind == Kind::Load;
        self.running = Some(kind);
        Some(job)
    }

    /// Whether a newer job has made the running one pointless.
    pub fn is_superseded(&self) -> bool {
        self.running.is_some_and(|kind| {
            let new_inputs = kind > Kind::Load && self.waiting.contains_key(&Kind::Load);
            new_inputs || self.waiting.contains_key(&kind)
        })
    }

    pub fn finish(&mut self) -> Option<Kind> {
        self.running.take()
    }

    /// The worker has been replaced by one that knows nothing.
    pub fn restart(&mut self) {
        self.running = None;
        self.loaded = false;
    }

    pub fn clear(&mut self) {
        self.waiting.clear();
    }

    /// The kinds under way and waiting.
    pub fn kinds(&self) -> Vec<Kind> {
        self.running
            .iter()
            .chain(self.waiting.keys())
            .copied()
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drain(queue: &mut Queue<&'static str>) -> Vec<&'static str> {
        let next = || {
            queue.finish();
            queue.start()
        };
        std::iter::from_fn(next).collect()
    }

    #[test]
    fn only_the_newest_job_of_a_kind_runs() {
        let mut queue = Queue::default();
        queue.push(Kind::Plan, "factor 2");
        assert_eq!(queue.start(), Some("factor 2"));
        queue.push(Kind::Rows, "rows");
        assert!(!queue.is_superseded());
        queue.push(Kind::Plan, "factor 3");
        queue.push(Kind::Plan, "factor 4");
        assert!(queue.is_superseded());
        assert_eq!(queue.start(), None);
        assert_eq!(drain(&mut queue), ["factor 4", "rows"]);
    }

    #[test]
    fn new_inputs_void_the_work_on_the_old_ones() {
        let mut queue = Queue::default();
        queue.push(Kind::Plan, "plan");
        queue.start();
        queue.push(Kind::Rows, "rows");
        queue.push(Kind::Load, "files");
        assert!(queue.is_superseded());
        assert_eq!(drain(&mut queue), ["files"]);
    }

    #[test]
    fn a_new_worker_gets_the_inputs_again_once_there_is_work() {
        let mut queue = Queue::default();
        queue.push(Kind::Load, "files");
        assert_eq!(drain(&mut queue), ["files"]);
        queue.restart();
        assert_eq!(queue.start(), None);
        queue.push(Kind::Plan, "plan");
        assert_eq!(drain(&mut queue), ["files", "plan"]);
    }
}
