//! Finding the networked objects of a world, and naming those that have no uuid.

use godot::classes::Crypto;
use godot::prelude::*;
use vehicle_core::parts::factory_uuid;

use super::object::Object3D;
use crate::engine::{Link, tree};

/// The meta on an object whose uuid is a random one, which the next run will not give it again.
pub const NAMED_AT_RANDOM: &str = "_vehicle_named_at_random";

/// The node whose objects `node` looks after: `chosen`, else its parent.
pub fn world_of(node: &Node, chosen: Link<Node>) -> Option<Gd<Node>> {
    chosen.get().or_else(|| node.get_parent())
}

/// The objects under `world`, parents first, each with a uuid.
pub fn take(world: &Gd<Node>) -> Vec<Object3D> {
    let nodes = tree::descendants_and_bodies(world).into_iter().filter(|node| !node.is_queued_for_deletion());
    let objects: Vec<Object3D> = nodes.filter_map(Object3D::of).collect();
    objects.iter().for_each(|&object| _ = name(object, world));
    objects
}

/// Gives `object` a uuid if it has none. One that was placed in a scene gets the same in every run and on every peer.
pub fn name(object: Object3D, world: &Gd<Node>) -> Option<()> {
    let mut root = object.root.get().filter(|_| object.text("uuid").is_empty())?;
    if root.get_owner().is_some() {
        object.set_uuid(&factory_uuid("level", &world.get_path_to(&root).to_string()));
    } else {
        root.set_meta(NAMED_AT_RANDOM, &true.to_variant());
        object.set_uuid(&factory_uuid("random", &Crypto::new_gd().generate_random_bytes(16).to_variant().to_string()));
    }
    Some(())
}

/// The way from `world` to `parent`; empty for `world` itself.
pub fn path_to(world: &Gd<Node>, parent: &Gd<Node>) -> String {
    if world.is_ancestor_of(parent) { world.get_path_to(parent).to_string() } else { String::new() }
}

/// The node at the untrusted `path` under `world`, else `world`.
pub fn node_at(world: &Gd<Node>, path: &str) -> Gd<Node> {
    let steps = path.split('/').filter(|step| !step.is_empty());
    let child = |node: Gd<Node>, step: &str| tree::children::<Node>(&node).find(|child| child.get_name() == step);
    steps.into_iter().try_fold(world.clone(), child).unwrap_or_else(|| world.clone())
}
