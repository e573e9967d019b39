//! What can be spawned, the node that spawns it, and the layers of its tuning.

mod definition;
mod spawner;
mod tuning;

pub use definition::VehicleCatalogue;
