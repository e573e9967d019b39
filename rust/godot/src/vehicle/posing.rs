//! Turning the road wheels and the steering wheel.

use glam::{DAffine3, DMat3, DVec3};
use godot::prelude::*;

use super::Vehicle;
use crate::engine::ToCore;
use crate::rig::{Moving, Posed};

impl Vehicle {
    /// The steering wheel, and its axis in the vehicle's frame.
    pub(super) fn steering_column(&self) -> Option<(&Moving, DVec3)> {
        let (wheel, _) = self.run.layout.steering_wheel.as_ref()?;
        Some((wheel, wheel.rest.transform_vector3(self.steering_wheel_axis.core()).try_normalize()?))
    }

    /// Poses the road wheels and the steering wheel, `dt` seconds on.
    pub(super) fn pose_wheels(&mut self, dt: f64) {
        let angle = self.run.state.steering;
        self.run.motion.gear.steer(angle);
        if self.run.targets.are_detached() && self.run.presentation.is_none() {
            return;
        }
        let mut poses = self.run.motion.gear.roll(self.run.replica, dt);
        let turned = (angle, self.steering_wheel_ratio, self.steering_wheel_axis);
        if self.run.layout.turned.replace(turned) != Some(turned)
            && let Some(((wheel, axis), &(_, hub))) =
                self.steering_column().zip(self.run.layout.steering_wheel.as_ref())
        {
            let turn = DMat3::from_axis_angle(axis, angle * self.steering_wheel_ratio);
            poses.extend(wheel.displaced(DAffine3::from_mat3_translation(turn, hub - turn * hub)));
        }
        // A script on one of them may hear of the move, and ask the vehicle something.
        let mut body = self.base_mut();
        if body.get_steering() != angle as real {
            body.set_steering(angle as _);
        }
        poses.into_iter().for_each(Posed::apply);
    }
}
