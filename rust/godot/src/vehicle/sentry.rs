//! GodotPhysics can wake a body, push it and put it back to sleep within one step. The body's own node then gets neither
//! a signal nor a notification, but the nodes under it are told that they have moved.

use godot::classes::node::InternalMode;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

use super::{Vehicle, VehicleRef};
use crate::engine::Link;

/// Has the vehicle that it is under ticked when that next moves.
#[derive(GodotClass)]
#[class(init, internal, base = Node3D)]
pub struct VehicleSentry {
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for VehicleSentry {
    fn on_notification(&mut self, what: Node3DNotification) {
        if what == Node3DNotification::TRANSFORM_CHANGED {
            // Once is enough, and a vehicle that drives must not pay for it at each tick.
            self.base_mut().set_notify_transform(false);
            let vehicle = self.base().get_parent().and_then(|parent| parent.try_cast().ok());
            vehicle.map(|vehicle| VehicleRef(vehicle).with(Vehicle::enlist));
        }
    }
}

impl VehicleRef {
    pub(super) fn add_sentry(&self) -> Option<()> {
        let sentry = VehicleSentry::new_alloc();
        self.node()?.add_child_ex(&sentry).internal(InternalMode::BACK).done();
        self.with(|vehicle| vehicle.run.sentry = Link::to(&sentry.upcast()))
    }
}

impl Vehicle {
    /// Call as the fleet stops ticking it.
    pub(super) fn post_sentry(&self) {
        if let Some(mut sentry) = self.run.sentry.get().filter(|_| !self.run.replica) {
            sentry.set_notify_transform(true);
        }
    }
}
