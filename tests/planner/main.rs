//! The planner and the requests that drive it. Every plan here also passes the independent gates.

mod blocked;
mod changes;
mod definitions;
mod exhaustive;
mod quality;
mod requests;
mod support;
mod triggers;
mod unequal;
