//! `run.sh`, the runbook and progress, on snapshots that are hard to bring about on a real cluster.
//! `tests/kafka` has the real one.

mod fixture;
mod progress;
mod runbook;
mod script;
