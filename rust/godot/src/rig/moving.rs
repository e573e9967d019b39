use glam::DAffine3;
use godot::prelude::*;

use crate::engine::{Held, ToCore, ToEngine, tree};

/// A node that is posed where it is in the tree. It is never reparented, so paths to it and clips on it hold.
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

    /// Its rest moved by `motion`, which is in the vehicle's frame.
    pub fn displaced(&self, motion: DAffine3) -> Option<Posed> {
        let local = self.to_parent * motion * self.rest;
        local.is_finite().then(|| Posed(self.node.clone(), local.engine()))
    }
}

/// A pose to give a node, once nothing is borrowed.
#[must_use]
pub struct Posed(Held<Node3D>, Transform3D);

impl Posed {
    pub fn apply(mut self) {
        self.0.edit().into_iter().for_each(|node| node.set_transform(self.1));
    }
}
