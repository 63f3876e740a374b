//! The views: a frame around four steps, and the dialogs.

mod audit;
mod brokers;
mod change;
mod cluster;
mod dialog;
mod field;
mod frame;
mod given;
mod health;
mod icon;
mod map;
mod outcome;
mod partitions;
mod parts;
mod progress;
mod review;
mod run;
mod seats;
mod share;
mod sources;
mod trigger;
mod welcome;

pub use frame::page;
