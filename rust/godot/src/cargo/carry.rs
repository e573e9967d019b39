//! A prop in a player's hands: a live body, steered by its velocity.

use glam::{DAffine3, DVec3};
use godot::classes::{CharacterBody3D, PhysicsBody3D, RigidBody3D, VehicleBody3D};
use godot::prelude::*;
use vehicle_core::cargo::Hold;
use vehicle_core::seats::REACH_M;
use vehicle_core::{Bounds, Refusal};

use crate::engine::query::Probe;
use crate::engine::settings::Layer;
use crate::engine::{Link, ToCore, ToEngine, shapes, tree};
use crate::props::Prop;
use crate::seats::Player;

/// Vehicles this near to a carried prop are made to pass through it, in m.
const VEHICLE_RANGE_M: f64 = 3.0;
/// How fast a carried prop stops turning after a knock, per second.
const SPIN_DAMP: f32 = 8.0;
/// The share of a prop's size at which its corners are looked for.
const CORNER_SHARE: f64 = 0.45;

/// Refuses unless `player` can reach and see `prop`. Of `hull`, the vehicle that it is fitted in, nothing hides it.
pub fn can_pick_up(player: &Player, prop: &Prop, hull: Option<&Gd<VehicleBody3D>>) -> Result<(), Refusal> {
    let (eye, pose, bounds) = (player.eye(), prop.0.get_global_transform().core(), prop.bounds());
    let corner =
        |bits: usize| DVec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -CORNER_SHARE } else { CORNER_SHARE }));
    let points = [DVec3::ZERO].into_iter().chain((0..8).map(corner));
    let points = points.map(|share| pose.transform_point3(bounds.centre() + share * bounds.size()));
    let near: Vec<DVec3> = points.filter(|point| point.distance(eye) <= REACH_M).collect();
    Refusal::OutOfReach.unless(!near.is_empty())?;
    let probe = Probe::new(&prop.0, Layer::obstacles()).ok_or(Refusal::NotReady)?;
    let mut probe =
        probe.ignoring_all_of(&player.0).ignoring([prop.0.get_rid()]).ignoring(hull.map(|hull| hull.get_rid()));
    Refusal::OutOfSight.unless(near.into_iter().any(|point| probe.is_clear(eye, point)))
}

/// A carry, with what the prop gets back at its end.
#[derive(Clone)]
pub struct Carry {
    pub prop: Link<RigidBody3D>,
    carrier: Link<Node3D>,
    hold: Hold,
    bounds: Bounds,
    /// The carrier, and the vehicles and their loads that have come near.
    passed: Vec<Link<PhysicsBody3D>>,
    /// Where the eye was at the last tick.
    last_eye: DVec3,
    gravity_scale: f32,
    angular_damp: f32,
}

impl Carry {
    /// Takes up `prop`, which must be off any vehicle. No script hears of it before [`Self::tell`].
    pub fn begin(player: &Player, prop: &Prop) -> Self {
        let (mut body, bounds) = (prop.0.clone(), prop.bounds());
        let mut carry = Self {
            prop: prop.link(),
            carrier: Link::to(&player.0),
            hold: Hold::of(bounds.size()),
            bounds,
            passed: Vec::new(),
            last_eye: player.eye(),
            gravity_scale: body.get_gravity_scale(),
            angular_damp: body.get_angular_damp(),
        };
        body.set_freeze_enabled(false);
        body.set_gravity_scale(0.0);
        body.set_angular_damp(SPIN_DAMP);
        carry.pass(prop, player.0.clone().try_cast().ok());
        carry.pass_vehicles(prop);
        carry
    }

    pub fn tell(&self) {
        self.prop.get().inspect(|body| Prop(body.clone()).set_carried(self.carrier, true));
    }

    fn pass(&mut self, prop: &Prop, others: impl IntoIterator<Item = Gd<PhysicsBody3D>>) {
        for other in others {
            if !self.passed.contains(&Link::to(&other)) {
                prop.pass_through(&other, true);
                self.passed.push(Link::to(&other));
            }
        }
    }

    /// The vehicles around `prop`.
    pub fn vehicles_near(prop: &Prop) -> Vec<Gd<VehicleBody3D>> {
        let range = shapes::box_shape(prop.bounds().size() + 2.0 * VEHICLE_RANGE_M);
        let near = |mut probe: Probe| probe.overlapping(&range, prop.0.get_global_transform());
        Probe::new(&prop.0, Layer::Vehicle.bits()).map(near).unwrap_or_default()
    }

    fn pass_vehicles(&mut self, prop: &Prop) {
        for vehicle in Self::vehicles_near(prop) {
            let load = tree::children::<RigidBody3D>(&vehicle).map(Gd::upcast::<PhysicsBody3D>);
            self.pass(prop, load.chain([vehicle.upcast()]));
        }
    }

    /// Steers the prop to the hand of `player`, who looks `ahead`, for a tick of `dt`. `None` once the hold is lost.
    pub fn steer(&mut self, player: &Player, ahead: DVec3, dt: f64) -> Option<()> {
        let prop = Prop(self.prop.get().filter(|body| body.is_inside_tree() && !body.is_freeze_enabled())?);
        let (eye, at) = (player.eye(), prop.0.get_global_transform().core().transform_point3(self.bounds.centre()));
        let own_velocity = (eye - std::mem::replace(&mut self.last_eye, eye)) / dt;
        if self.hold.is_lost(eye.distance(at)) {
            return None;
        }
        self.pass_vehicles(&prop);
        // Short of a floor, a ceiling or a wall, so that it is not pressed into one.
        let mut hand = eye + ahead * self.hold.distance_m;
        let room_m = self.bounds.size().min_element() / 2.0;
        let mut walls =
            Probe::new(&prop.0, Layer::World.bits())?.ignoring([prop.0.get_rid()]).ignoring_all_of(&player.0);
        if let Some(wall) = walls.ray(eye, hand + ahead * room_m) {
            hand = wall.point + wall.normal * room_m;
        }
        prop.0.clone().set_linear_velocity((own_velocity + Hold::velocity(at, hand, dt)).engine());
        Some(())
    }

    /// Brings the prop toward the eye of `player` until it is out of the vehicles that it passes through.
    pub fn clear_of_vehicles(&self, player: &Player) -> Option<()> {
        let mut body = self.prop.get().filter(|body| body.is_inside_tree())?;
        let pose = body.get_global_transform().core();
        let (shape, middle) = (shapes::box_shape(self.bounds.size()), DAffine3::from_translation(self.bounds.centre()));
        let mut probe = Probe::new(&body, Layer::obstacles())?.ignoring([body.get_rid()]);
        let to_eye = player.eye() - (pose * middle).translation;
        let up = player.0.get_global_basis().col_b().core() * (self.bounds.size().length() + 0.5);
        let shifts = (0..=10).map(|step| to_eye * f64::from(step) / 10.0).chain([to_eye + up]);
        let mut poses = shifts.map(|shift| DAffine3::from_translation(shift) * pose);
        let is_passed = |other: &Gd<PhysicsBody3D>| self.passed.contains(&Link::to(other));
        let free = poses.find(|pose| !probe.overlapping(&shape, (*pose * middle).engine()).iter().any(is_passed))?;
        body.set_global_transform(free.engine());
        Some(())
    }

    /// Lets go. The prop keeps its carrier's velocity and no more, so that it cannot be flung.
    pub fn end(self) {
        let Some(mut body) = self.prop.get() else { return Prop::mark_hands(self.carrier, None) };
        let prop = Prop(body.clone());
        self.passed.iter().filter_map(|other| other.get()).for_each(|other| prop.pass_through(&other, false));
        body.set_gravity_scale(self.gravity_scale);
        body.set_angular_damp(self.angular_damp);
        let walker = self.carrier.get().and_then(|carrier| carrier.try_cast::<CharacterBody3D>().ok());
        body.set_linear_velocity(walker.map_or(Vector3::ZERO, |walker| walker.get_velocity()));
        prop.set_carried(self.carrier, false);
    }
}
