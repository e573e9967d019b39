//! The body's mass, its centre and its inertia.

use glam::DVec3;
use godot::classes::PhysicsServer3D;
use godot::classes::physics_server_3d::BodyParameter;
use godot::classes::rigid_body_3d::CenterOfMassMode;
use godot::prelude::*;
use vehicle_core::rig::box_inertia;

use super::Vehicle;
use crate::engine::{ToCore, ToEngine};

#[derive(Default)]
pub struct Weight {
    /// The mass, the centre of mass and the inertia that the body was last given.
    given: Option<(f64, DVec3, DVec3)>,
    /// The `empty_mass` and the `center_of_mass_offset` then.
    source: (f64, Vector3),
}

impl Weight {
    /// Whether it was last weighed with this `empty_mass` and `center_of_mass_offset`.
    pub fn is_for(&self, empty_kg: f64, offset: Vector3) -> bool {
        self.source == (empty_kg, offset)
    }

    /// In the vehicle's frame.
    pub fn centre(&self) -> DVec3 {
        self.given.unwrap_or_default().1
    }
}

impl Vehicle {
    /// Where its centre of mass starts from: the middle of its hubs, or with no wheels a point low in its hull.
    pub(super) fn middle(&self, mean_hub: DVec3) -> DVec3 {
        let hull = self.run.layout.hull;
        if self.run.propulsion.chassis.traits.wheels {
            mean_hub
        } else {
            hull.centre().with_y(hull.min.y + 0.3 * hull.size().y)
        }
    }

    /// Gives the body its mass. The centre of mass and the inertia are ours too: the physics engines differ on them.
    pub(super) fn weigh(&mut self) {
        let run = &mut self.run;
        if !run.replica {
            run.state.cargo_mass = run.occupants.iter().fold(run.bed.mass_kg(), |sum, occupant| sum + occupant.mass_kg);
        }
        if !run.replica || run.state.mass <= 0.0 {
            run.state.mass = self.empty_mass + run.equipment.fitted.mass_kg + run.state.cargo_mass;
        }
        let mass_kg = run.state.mass;
        let centre = self.middle(self.run.motion.gear.middle()) + self.center_of_mass_offset.core();
        let run = &mut self.run;
        let weighed = (mass_kg, centre, box_inertia(&run.layout.hull) * mass_kg);
        run.weight.source = (self.empty_mass, self.center_of_mass_offset);
        let before = run.weight.given.replace(weighed);
        run.motion.roused |= before.is_some_and(|before| before.1 != centre);
        let springs = self.springs();
        self.run.motion.gear.tune(springs);
        let mut body = self.base().clone();
        if before != Some(weighed) || body.get_mass() != mass_kg as real {
            body.set_mass(mass_kg as _);
            body.set_center_of_mass_mode(CenterOfMassMode::CUSTOM);
            body.set_center_of_mass(centre.engine());
            if body.get_inertia() == Vector3::ZERO {
                let inertia = weighed.2.engine().to_variant();
                PhysicsServer3D::singleton().body_set_param(body.get_rid(), BodyParameter::INERTIA, &inertia);
            }
        }
    }
}
