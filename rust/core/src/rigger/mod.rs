//! Works out a vehicle from any model: its wheels, the way that it faces, its size, and settings that suit it.
//!
//! Geometry decides and names advise. Each mesh is fitted with a [`Disc`]; discs on one axis make a [`Wheel`]; the
//! wheels that share a ground line are the road wheels, and give the frame. [`Design`] is the whole result.

mod cabin;
mod design;
mod disc;
mod facing;
mod hull;
mod part;
mod stance;
mod tuning;
mod wheel;
mod words;

pub use cabin::{DoorLeaf, SteeringWheel};
pub use design::Design;
pub use disc::Disc;
pub use part::Part;
pub use stance::{listed_wheels, road_wheels};
pub use tuning::Tuning;
pub use wheel::{Member, Wheel};
pub use words::{Term, Words};

#[cfg(test)]
mod tests;
