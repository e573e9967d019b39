//! Where a load goes in a bay, and how a carried prop follows the hand.

mod hold;
mod packing;

pub use hold::Hold;
pub use packing::{as_obstacle, orientations, resettle, tuck};
