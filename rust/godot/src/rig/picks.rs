use godot::classes::node::ProcessMode;
use godot::prelude::*;

use crate::engine::{Link, in_editor};

/// The nodes of a model that a vehicle's exports name.
#[derive(Clone, Default, PartialEq)]
pub struct Picks {
    pub wheels: Vec<Link<Node3D>>,
    pub steering_wheel: Link<Node3D>,
    hidden: Vec<Link<Node3D>>,
    /// A sentence for each path that leads to no node of the model.
    pub faults: Vec<String>,
}

impl Picks {
    /// Follows the paths of `model_wheels`, `model_steering_wheel` and `model_hidden` from `vehicle`.
    pub fn find(vehicle: &Node, wheels: &Array<NodePath>, steering_wheel: &NodePath, hidden: &Array<NodePath>) -> Self {
        let mut faults = Vec::new();
        let mut follow = |export: &str, path: NodePath| {
            let path = Some(path).filter(|path| !path.is_empty())?;
            let node = (!path.is_absolute()).then(|| vehicle.try_get_node_as::<Node3D>(&path)).flatten();
            let node = node.filter(|node| vehicle.is_ancestor_of(node));
            if node.is_none() {
                faults.push(format!("`{export}` names '{path}', which is no Node3D under it. Pick the node again."));
            }
            node.as_ref().map(Link::to)
        };
        Self {
            wheels: wheels.iter_shared().filter_map(|path| follow("model_wheels", path)).collect(),
            steering_wheel: follow("model_steering_wheel", steering_wheel.clone()).unwrap_or_default(),
            hidden: hidden.iter_shared().filter_map(|path| follow("model_hidden", path)).collect(),
            faults,
        }
    }

    /// Puts the model's own colliders out of sight and out of the physics.
    pub fn hide(&self) {
        for mut node in self.hidden.iter().filter_map(|node| node.get()) {
            if !node.is_class("PhysicsBody3D") {
                node.hide();
            } else if !in_editor() {
                node.set_process_mode(ProcessMode::DISABLED);
            }
        }
    }
}
