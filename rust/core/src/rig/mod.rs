//! The shape of a vehicle: the blockout, and what the names in a model mean.

mod blockout;
mod names;
mod wheels;

pub use blockout::Blockout;
pub use names::{Name, Role};
pub use wheels::{Hub, axles, box_inertia, front_wheels, mean_hub, ray_ceiling, steer_axles};
