//! A vehicle that shows what another process simulates.

use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::rigid_body_3d::FreezeMode;
use godot::prelude::*;
use vehicle_core::net::{Declared, KeySet, Pose, VehicleKey, VehicleState};
use vehicle_core::{KMH, ease};

use super::{Vehicle, VehicleRef};
use crate::engine::{ToCore, ToEngine, report};

/// How fast a replica closes on the pose that it was sent, per second.
const FOLLOW_RATE: f64 = 15.0;
/// How fast its wheels close on their heights, which come once a second.
const SUSPENSION_RATE: f64 = 6.0;
/// A pose further off than this is a teleport, in m.
const SNAP_M: real = 25.0;

#[derive(Default)]
pub struct Replica {
    has_pose: bool,
    moving: bool,
    /// Whether the body was frozen, and how it was interpolated, before it became a replica.
    before: Option<(bool, PhysicsInterpolationMode)>,
}

impl Replica {
    pub fn is_moving(&self) -> bool {
        self.moving
    }
}

#[godot_api(secondary)]
impl Vehicle {
    /// Moves it under the node `parent` where it stands, and sets `has_parent`. Poses that follow are in that frame.
    #[func(gd_self)]
    fn client_parent_change(mut this: Gd<Self>, parent: Variant) {
        let parent = parent.try_to::<Gd<Node>>().ok();
        let Some(mut parent) =
            parent.filter(|parent| parent.instance_id() != this.instance_id() && !this.is_ancestor_of(parent))
        else {
            return report(&this, "`client_parent_change` needs a node that is not the vehicle or under it.");
        };
        this.bind_mut().has_parent = true;
        let keep_pose = this.is_inside_tree() && parent.is_inside_tree();
        match this.get_parent() {
            Some(_) => this.reparent_ex(&parent).keep_global_transform(keep_pose).done(),
            None => parent.add_child(&this),
        }
        VehicleRef(this).with(Vehicle::note_pose);
    }
}

impl Vehicle {
    /// Takes the node's pose for the state's.
    pub(super) fn note_pose(&mut self) {
        let (position, rotation) = (self.base().get_position().core(), self.base().get_rotation().core());
        (self.run.state.position, self.run.state.rotation) = (Pose(position), Pose(rotation));
    }

    fn follow_with_wheels(&mut self, share: f64, dt: f64) -> bool {
        let (wheel_kmh, now) = (self.run.state.wheel_kmh, self.situation(0.0));
        let mut powertrain = self.run.motion.powertrain;
        if let Some(gearbox) = now.gearbox {
            powertrain.shift(gearbox, wheel_kmh, now.spec.v_max_ms(now.mass_kg) * KMH, self.run.state.power > 0.0);
        }
        let motion = &mut self.run.motion;
        motion.powertrain = powertrain;
        motion.gear.set_tread_speed(wheel_kmh);
        let arrived = motion.gear.approach_heights(&self.run.state.suspension, share);
        self.pose_wheels(dt);
        !arrived || wheel_kmh != 0.0
    }
}

impl VehicleRef {
    /// Freezes the body of a replica, and gives an authority its own back.
    pub(super) fn take_role(&self) -> Option<()> {
        let mut body = self.body().filter(|body| body.is_inside_tree())?;
        let now = (body.is_freeze_enabled(), body.get_physics_interpolation_mode());
        let (frozen, interpolation) = self.with(|vehicle| {
            let before = &mut vehicle.run.following.before;
            if !vehicle.run.replica {
                return before.take();
            }
            before.get_or_insert(now);
            // It moves at every frame, not at ticks.
            Some((true, PhysicsInterpolationMode::OFF))
        })??;
        // A kinematic vehicle goes on working its wheels against the ground.
        body.set_freeze_mode(FreezeMode::STATIC);
        body.set_freeze_enabled(frozen);
        body.set_physics_interpolation_mode(interpolation);
        Some(())
    }

    pub(super) fn receive(&self, data: &Variant) -> Option<()> {
        if !self.with(|vehicle| vehicle.run.following.has_pose)? {
            self.with(Vehicle::note_pose)?;
        }
        let taken = self.take(data, VehicleState::ALL.except(KeySet::of(&[VehicleKey::parent_id])))?;
        let first = self.with(|vehicle| {
            let (following, spawned) = (&mut vehicle.run.following, vehicle.run.spawned);
            following.moving = true;
            let posed = taken.has(VehicleKey::position) || taken.has(VehicleKey::rotation);
            posed && (!std::mem::replace(&mut following.has_pose, true) || !spawned)
        })?;
        if first {
            self.close_on_pose(1.0);
        }
        self.changed();
        Some(())
    }

    /// Shows the state at once.
    pub(super) fn catch_up(&self) -> Option<()> {
        self.with(|vehicle| _ = vehicle.run.replica && vehicle.follow_with_wheels(1.0, 0.0))
    }

    /// Moves on by a frame of `dt` seconds.
    pub(super) fn follow(&self, dt: f64) -> Option<()> {
        self.with(|vehicle| vehicle.run.following.moving).filter(|&moving| moving)?;
        let travelling = self.close_on_pose(ease(FOLLOW_RATE, dt)).unwrap_or(false);
        self.with(|vehicle| {
            vehicle.run.following.moving = vehicle.follow_with_wheels(ease(SUSPENSION_RATE, dt), dt) || travelling
        })
    }

    /// Moves the `share` of the way to the state's pose. Returns whether any way is left.
    fn close_on_pose(&self, share: f64) -> Option<bool> {
        let (position, rotation) = self.with(|vehicle| {
            let state = &vehicle.run.state;
            vehicle.run.following.has_pose.then(|| (state.position.0.engine(), state.rotation.0.engine()))
        })??;
        let mut body = self.body()?;
        let (from, wanted) = (body.get_transform().orthonormalized(), Basis::from_euler(EulerOrder::YXZ, rotation));
        let gap = from.origin.distance_to(position);
        let turned = (from.basis.core() - wanted.core()).abs().to_cols_array().into_iter().any(|gap| gap > 1e-4);
        if share >= 1.0 || !from.is_finite() || gap > SNAP_M || gap < 1e-3 && !turned {
            body.set_position(position);
            body.set_rotation(rotation);
            return Some(false);
        }
        body.set_transform(from.interpolate_with(&Transform3D::new(wanted, position), share as real));
        Some(true)
    }
}
