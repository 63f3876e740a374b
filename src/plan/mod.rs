//! The one planner: from a cluster and a goal to waves of moves, or the reason why there are none.

mod outcome;

pub use outcome::{Advice, Blocked, Bounds, Cause, Move, Plan};
