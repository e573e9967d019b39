//! Networked things that are not vehicles.

mod heir;
mod prop;
mod synchronizer;

pub use heir::pass_on_children;
pub use prop::Prop;
pub use synchronizer::{PropSynchronizer, TakesKeys};
