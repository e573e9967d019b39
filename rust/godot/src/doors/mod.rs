//! Doors and hatches: their handles, and how they move.

mod clip;
mod door;
mod handle;

pub use clip::{Clip, Clips};
pub use door::{Door, Hinge};
pub use handle::VehicleDoorHandle;
