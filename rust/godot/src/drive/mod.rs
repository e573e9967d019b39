//! The wheels on the ground, and the body that they carry.

mod gear;
mod spec;
mod surface;
mod wheel;

pub use gear::{Order, RunningGear, Springs};
pub use spec::VehicleDriveSpec;
pub use surface::note_node_removed;
