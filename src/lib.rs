//! Plans Kafka replica moves offline.
//!
//! Start at [`pipeline`], which the page and the command both call. [`input`] reads files into a
//! [`cluster`], [`plan`] finds the moves for a [`request`], [`schedule`] cuts them into files,
//! [`output`] writes those, and [`check`] replays what was written.

pub mod audit;
pub mod check;
#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
pub mod cluster;
pub mod failure;
pub mod health;
pub mod input;
pub mod message;
pub mod output;
mod parallel;
pub mod pipeline;
pub mod plan;
pub mod progress;
pub mod project;
pub mod request;
pub mod sample;
pub mod schedule;
pub mod units;
pub mod web;
