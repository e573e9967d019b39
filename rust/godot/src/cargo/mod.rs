//! Bodies that ride on a vehicle.

mod stow;

pub use stow::{stow, unstow};
