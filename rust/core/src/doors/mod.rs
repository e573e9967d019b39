//! A door's swing, and the wind that shuts it.

mod swing;
mod wind;

pub use swing::Swing;
pub use wind::Leaf;
