//! Engines, batteries and the bays that take them.

mod charger;
mod fitted;
mod part;
mod read;
mod slot;
mod spec;

pub use fitted::Fitted;
pub use part::{FACTORY_MADE, PART_SIZE, VehiclePart, make, spawn};
pub use read::{read_spec, spec_of};
pub use slot::{VehicleComponentSlot, publish_slot};
pub use spec::VehiclePartSpec;
