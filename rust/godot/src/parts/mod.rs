//! Engines, batteries and the bays that take them.

mod fitted;
mod part;
mod read;
mod slot;
mod spec;

pub use fitted::Fitted;
pub use part::{PART_SIZE, VehiclePart, spawn};
pub use read::{read_spec, spec_of};
pub use slot::VehicleComponentSlot;
