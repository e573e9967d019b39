//! Where a load goes in a bay, how it comes loose, and how a carried prop follows the hand.

mod hold;
mod loosening;
mod packing;

pub use hold::Hold;
pub use loosening::stagger;
pub use packing::{as_obstacle, orientations, resettle, tuck};
