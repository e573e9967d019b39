use std::rc::Rc;

use godot::prelude::*;

/// A node that is used at every tick, and may be freed at any. A [`super::Link`] looks its class up at each use, which
/// costs more than most calls do.
pub struct Held<T: GodotClass>(Rc<Gd<T>>);

impl<T: Inherits<Node>> Held<T> {
    pub fn new(node: Gd<T>) -> Self {
        Self(Rc::new(node))
    }

    /// The node, to read from.
    pub fn peek(&self) -> Option<&Gd<T>> {
        self.0.is_instance_valid().then_some(&self.0)
    }

    pub fn get(&self) -> Option<Gd<T>> {
        self.peek().cloned()
    }
}

impl<T: GodotClass> Clone for Held<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
