//! Where a player can step out, and how a rider's view moves.

mod exit;
mod view;

pub use exit::{Figure, default_exits};
pub use view::{Chase, Look};

/// How far from a seat or a handle a player's eye may be, in m: an aiming ray's 3 m, and one more for latency.
pub const REACH_M: f64 = 4.0;
