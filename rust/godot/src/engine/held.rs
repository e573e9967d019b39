use godot::prelude::*;

/// A node that is used at every tick, and may be freed at any. A [`super::Link`] looks its class up at each use, which
/// costs more than most calls do.
pub struct Held<T: GodotClass>(Option<Gd<T>>);

impl<T: Inherits<Node>> Held<T> {
    pub fn new(node: Gd<T>) -> Self {
        Self(Some(node))
    }

    /// The node, to read from.
    pub fn peek(&self) -> Option<&Gd<T>> {
        self.0.as_ref().filter(|node| node.is_instance_valid())
    }

    /// The node, to write to.
    pub fn edit(&mut self) -> Option<&mut Gd<T>> {
        self.0.as_mut().filter(|node| node.is_instance_valid())
    }

    pub fn get(&self) -> Option<Gd<T>> {
        self.peek().cloned()
    }
}

impl<T: Inherits<Node>> Clone for Held<T> {
    fn clone(&self) -> Self {
        Self(self.get())
    }
}
