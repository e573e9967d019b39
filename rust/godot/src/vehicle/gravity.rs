//! The gravity that a vehicle goes by, which says where up is.

use glam::DVec3;
use godot::classes::RigidBody3D;
use vehicle_core::drive::SHEET_GRAVITY;

use crate::engine::gravity;

#[derive(Default)]
pub struct Gravity {
    /// The last that was not zero.
    pull: Option<DVec3>,
    /// The world's own when it was last looked at, times the body's `gravity_scale`.
    worlds: Option<DVec3>,
    /// It has been worked out since the body entered the tree.
    reckoned: bool,
}

impl Gravity {
    /// In m/s², and never zero.
    pub fn pull(&self) -> DVec3 {
        self.pull.unwrap_or(DVec3::NEG_Y * SHEET_GRAVITY)
    }

    pub fn up(&self) -> DVec3 {
        -self.pull().normalize()
    }

    /// Takes what the engine gives a moving body.
    pub fn feel(&mut self, pull: DVec3) {
        self.pull = Some(pull).filter(|pull| pull.length() > 1e-6).or(self.pull);
    }

    /// Works it out for a frozen body, such as a replica's, to which the engine gives none.
    pub fn reckon(&mut self, body: &RigidBody3D) {
        self.reckoned = true;
        gravity::on(body).inspect(|pull| self.feel(*pull));
    }

    /// Call at each tick of a frozen body. A rider's view needs it that often. For the rest, the watch is enough.
    pub fn keep_up(&mut self, body: &RigidBody3D, attended: bool) {
        if attended || !self.reckoned {
            self.reckon(body);
        }
    }

    /// Call as the body enters the tree.
    pub fn change_frame(&mut self) {
        self.reckoned = false;
    }

    /// Whether the world's own has changed since this was last asked.
    pub fn note_world(&mut self, body: &RigidBody3D) -> bool {
        let worlds = gravity::of_world(body);
        std::mem::replace(&mut self.worlds, worlds).is_some_and(|before| Some(before) != worlds)
    }
}
