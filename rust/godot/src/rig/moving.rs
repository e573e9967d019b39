use glam::DAffine3;
use godot::prelude::*;

use crate::engine::{Held, ToCore, ToEngine, tree};

/// A node that is posed where it is in the tree. It is never reparented, so paths to it and clips on it hold.
#[derive(Clone)]
pub struct Moving {
    pub node: Held<Node3D>,
    /// Its pose at rest, in the vehicle's frame.
    pub rest: DAffine3,
    to_parent: DAffine3,
}

impl Moving {
    /// Takes charge of `node`, somewhere under `vehicle`.
    pub fn new<A: GodotClass>(node: &Gd<Node3D>, vehicle: &Gd<A>) -> Self {
        let parent = tree::parent_pose_in(node, vehicle);
        let rest = parent * tree::rest_pose(&mut node.clone()).core();
        Self { node: Held::new(node.clone()), rest, to_parent: parent.inverse() }
    }

    /// Poses it at its rest moved by `motion`, which is in the vehicle's frame.
    pub fn displace(&self, motion: DAffine3) {
        let local = self.to_parent * motion * self.rest;
        if let Some(mut node) = self.node.get().filter(|_| local.is_finite()) {
            node.set_transform(local.engine());
        }
    }
}
