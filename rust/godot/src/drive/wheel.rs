use glam::{DAffine3, DMat3, DVec3};
use godot::classes::{VehicleBody3D, VehicleWheel3D};
use godot::prelude::*;
use vehicle_core::drive::{Spring, Tread};

use super::Springs;
use super::surface::{Surface, nothing_removed_in};
use crate::engine::query::Probe;
use crate::engine::{Link, ToCore, ToEngine, tree};
use crate::rig::{RigWheel, paint};

/// With no engine force the engine's wheel runs its own brake, which divides by zero on a frozen body.
const TOKEN_FORCE_N: f32 = 1e-12;
/// Ground that is no physics body, such as CSG, takes a ray of our own: one in this many ticks.
const OWN_RAY_TICKS: u64 = 6;

/// Where a tyre touches, in the world.
#[derive(Clone, Copy)]
pub struct Touch {
    pub point: DVec3,
    pub normal: DVec3,
}

/// One wheel: the engine's ray and spring, and what is drawn.
pub struct Wheel {
    pub rig: RigWheel,
    pub spring: Spring,
    pub tread: Tread,
    pub touch: Option<Touch>,
    pub surface: Surface,
    /// How far the hub is above where it hangs, in m.
    pub rise_m: f64,
    pub steer_rad: f64,
    node: Link<VehicleWheel3D>,
    ceiling_y: f64,
}

impl Wheel {
    /// Adds the engine's wheel to `vehicle`, with a ray that starts at the height `ceiling_y`.
    pub fn mount(vehicle: &mut Gd<Node>, rig: RigWheel, ceiling_y: f64, name: &str, marked: bool) -> Self {
        let mut node = VehicleWheel3D::new_alloc();
        node.set_use_as_steering(rig.hub.front);
        node.set_use_as_traction(rig.driven);
        node.set_friction_slip(0.0);
        node.set_engine_force(TOKEN_FORCE_N);
        if marked {
            node.add_child(&paint::drawn_wheel(
                rig.hub.radius_m,
                0.05,
                &paint::material(Color::from_rgba(1.0, 0.0, 1.0, 0.5)),
            ));
        }
        let wheel = Self {
            rig,
            spring: Spring::default(),
            tread: Tread::default(),
            touch: None,
            surface: Surface::default(),
            rise_m: 0.0,
            steer_rad: 0.0,
            node: Link::to(&node),
            ceiling_y,
        };
        wheel.return_to_mount();
        tree::add_generated(vehicle, &node, name);
        wheel
    }

    /// The engine's wheel takes its pose for its mount each time that it enters the tree.
    pub fn return_to_mount(&self) {
        let mount = self.rig.hub.centre.with_y(self.spring.ray(&self.rig.hub, self.ceiling_y).mount_y);
        if let Some(mut node) = self.node.get() {
            node.set_transform(DAffine3::from_translation(mount).engine());
        }
    }

    pub fn tune(&mut self, springs: &Springs, wheels: usize) {
        self.spring = Spring::new(&springs.settings, &self.rig.hub, wheels, springs.mass_kg, springs.gravity);
        let ray = self.spring.ray(&self.rig.hub, self.ceiling_y);
        let Some(mut node) = self.node.get() else { return };
        node.set_radius(ray.radius_m as _);
        node.set_suspension_rest_length(ray.rest_m as _);
        node.set_suspension_travel((ray.rest_m + ray.radius_m) as _);
        node.set_suspension_stiffness(ray.stiffness as _);
        node.set_suspension_max_force(self.spring.max_force_n as _);
        node.set_damping_compression(springs.damping_compression as _);
        node.set_damping_relaxation(springs.damping_relaxation as _);
    }

    /// Reads what the ray found under a vehicle at `pose`. `tick` is this tick's number, if the last was read too.
    pub fn feel(&mut self, vehicle: &Gd<VehicleBody3D>, pose: &DAffine3, tick: Option<u64>) {
        let last = self.touch.take();
        self.rise_m = 0.0;
        let Some(node) = self.node.get().filter(|node| node.is_in_contact()) else { return };
        let touch = Touch { point: node.get_contact_point().core(), normal: node.get_contact_normal().core() };
        let from_hub = pose.matrix3.transpose() * (touch.point - pose.translation) - self.rig.hub.centre;
        // After a teleport the ray still tells of the old place.
        let slack_m = 0.1 + pose.translation.abs().max_element() * 4.0 * real::EPSILON.as_f64();
        if from_hub.with_y(0.0).length() > slack_m || from_hub.y > self.ceiling_y - self.rig.hub.centre.y + slack_m {
            return;
        }
        self.rise_m = (from_hub.y + self.rig.hub.radius_m).max(0.0);
        self.touch = Some(touch);

        // A point that moved was found in this tick, so the body behind it is still there.
        let fresh = tick.filter(|&tick| nothing_removed_in(tick) && last.is_some_and(|last| last.point != touch.point));
        let ground = match fresh.and_then(|_| node.get_contact_body()) {
            Some(body) => Some(body.upcast()),
            None if last.is_none() || tick.is_none_or(|tick| tick % OWN_RAY_TICKS == 0) => self.probe_ground(vehicle),
            None => self.surface.node.get(),
        };
        self.surface = ground.map(Surface::of).unwrap_or_default();
    }

    /// What is under the place where the tyre last touched.
    pub fn probe_ground(&self, vehicle: &Gd<VehicleBody3D>) -> Option<Gd<Node>> {
        let (touch, depth_m) = (self.touch?, 0.02);
        let mut probe = Probe::new(vehicle, vehicle.get_collision_mask())?.ignoring([vehicle.get_rid()]);
        probe.ray(touch.point + touch.normal * depth_m, touch.point - touch.normal * depth_m)?.collider
    }

    /// The way that the wheel rolls, in the vehicle's frame.
    pub fn heading(&self) -> DVec3 {
        let (sin, cos) = self.steer_rad.sin_cos();
        DVec3::new(-sin, 0.0, -cos)
    }

    pub fn draw(&self) {
        let hub = self.rig.hub.centre;
        let turn =
            DMat3::from_rotation_y(self.steer_rad) * DMat3::from_axis_angle(self.rig.axle, -self.tread.angle_rad);
        let motion = DAffine3::from_mat3_translation(turn, hub + DVec3::Y * self.rise_m - turn * hub);
        self.rig.drawn.iter().for_each(|drawn| drawn.displace(motion));
    }
}
