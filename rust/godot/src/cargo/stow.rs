use godot::classes::rigid_body_3d::FreezeMode;
use godot::classes::{RigidBody3D, VehicleBody3D};
use godot::prelude::*;

use crate::engine::{members, tree};

/// Fixes `body` to `vehicle` at `pose` in its frame: frozen, a child, and solid to all but the vehicle.
pub fn stow(mut body: Gd<RigidBody3D>, vehicle: &Gd<VehicleBody3D>, pose: Transform3D) {
    body.add_collision_exception_with(vehicle);
    // A static body follows its node exactly; a kinematic one arrives a tick late.
    body.set_freeze_mode(FreezeMode::STATIC);
    body.set_freeze_enabled(true);
    move_under(&body, &vehicle.clone().upcast());
    if body.is_instance_valid() {
        body.set_transform(pose);
        body.reset_physics_interpolation();
    }
}

/// Lets go of a stowed `body`, which goes on at the vehicle's velocity beside it in the tree.
pub fn unstow(mut body: Gd<RigidBody3D>, vehicle: &Gd<VehicleBody3D>) {
    body.remove_collision_exception_with(vehicle);
    let aboard = tree::lineage(body.get_parent()).any(|node| node.instance_id() == vehicle.instance_id());
    body.set_freeze_enabled(false);
    if let Some(world) = vehicle.get_parent().filter(|_| aboard) {
        body.set_linear_velocity(vehicle.get_linear_velocity());
        move_under(&body, &world);
    }
}

/// Gives `body` a new parent where it stands, through the game's own method if it has one.
pub fn move_under<T: Inherits<Node>>(body: &Gd<T>, parent: &Gd<Node>) {
    let mut node = body.clone().upcast::<Node>();
    if node.get_parent().as_ref() == Some(parent) {
        return;
    }
    let parent_uuid = members::uuid(parent);
    if members::call(&node, "server_parent_change", vslice![*parent]).is_none() {
        if node.get_parent().is_some() {
            let keep_pose = node.is_inside_tree() && parent.is_inside_tree();
            node.reparent_ex(parent).keep_global_transform(keep_pose).done();
        } else {
            parent.clone().add_child(&node);
        }
    }
    members::call(&node, "send_properties_to_client", vslice![parent_uuid]);
}
