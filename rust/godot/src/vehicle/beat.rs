//! What all vehicles share in one tick.

use glam::DVec3;
use godot::classes::PhysicsServer3D;
use godot::prelude::*;

pub struct Beat {
    pub number: u64,
    /// Its length, in s.
    pub dt: f64,
    pub paused: bool,
    pub server: Gd<PhysicsServer3D>,
    /// With `detach_far_targets` on: where the players on foot and the viewer are.
    pub people: Option<Vec<DVec3>>,
}

impl Beat {
    /// Whether this is the one tick in `ticks` of the vehicle whose place in the fleet is `turn`.
    pub fn is_turn(&self, turn: u64, ticks: u64) -> bool {
        (self.number + turn).is_multiple_of(ticks)
    }
}
