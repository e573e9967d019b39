//! What is generated under a vehicle from its dimensions and its model: hull, wheels and blockout.

pub mod paint;

mod blockout;
mod build;
mod hull;
mod model;
mod moving;

pub use build::{Plan, Rig, RigWheel};
pub use model::Model;
pub use moving::Moving;
