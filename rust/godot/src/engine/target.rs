//! Areas that a player looks at: seats and door handles.

use godot::classes::{Area3D, CollisionShape3D};
use godot::prelude::*;

use super::settings::Layer;
use super::tree;

/// Makes `area` a passive target in `group`.
pub fn set_up(area: &mut Area3D, group: &str) {
    area.set_collision_layer(Layer::Interactable.bits());
    area.set_collision_mask(0);
    area.set_monitoring(false);
    area.add_to_group(group);
    area.add_to_group("interactable");
}

/// The middle of `area`'s first shape, in the world; with none, its own position.
pub fn aim_point(area: &Gd<Area3D>) -> Vector3 {
    tree::children::<CollisionShape3D>(area).next().map_or_else(|| position(area), |shape| position(&shape))
}

/// Where `node` is in the world, or under its root if it is outside the tree.
pub fn position<T: Inherits<Node3D>>(node: &Gd<T>) -> Vector3 {
    tree::world_pose(&node.clone().upcast()).origin
}
