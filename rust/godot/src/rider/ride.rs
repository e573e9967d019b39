//! The hand-over: what a rider takes from its body on sitting down, and gives back on getting up.

use godot::classes::Camera3D;
use godot::prelude::*;
use vehicle_core::drive::Controls;

use super::view::View;
use crate::engine::Link;
use crate::seats::{VehicleSeat, hide};
use crate::vehicle::{Vehicle, VehicleRef};

type Callback = (fn(&Node) -> bool, fn(&mut Node, bool));

/// The body's own callbacks, which would walk it out of its seat.
const CALLBACKS: [Callback; 5] = [
    (Node::is_processing, Node::set_process),
    (Node::is_physics_processing, Node::set_physics_process),
    (Node::is_processing_input, Node::set_process_input),
    (Node::is_processing_unhandled_input, Node::set_process_unhandled_input),
    (Node::is_processing_unhandled_key_input, Node::set_process_unhandled_key_input),
];

/// A time in a seat.
#[derive(Clone, Copy)]
pub struct Ride {
    pub vehicle: Link<Vehicle>,
    pub seat: Link<VehicleSeat>,
    /// The camera, if this player is at this screen.
    pub view: Option<View>,
    /// The pedals and the horn as the vehicle last heard them.
    pub controls: Option<Controls>,
    pub horn: bool,
    /// How long the brake has been held at a standstill, in s.
    pub brake_held_s: f64,
    body: Link<Node3D>,
    camera_before: Link<Camera3D>,
    callbacks: [bool; CALLBACKS.len()],
    hidden: bool,
}

impl Ride {
    /// Takes over from `body`, and from `camera` if the player is looking through it.
    pub fn begin(
        rider: &mut Node,
        mut body: Gd<Node3D>,
        vehicle: Gd<Vehicle>,
        seat: &Gd<VehicleSeat>,
        camera: Option<Option<Gd<Camera3D>>>,
    ) -> Self {
        let callbacks = CALLBACKS.map(|(is_on, _)| is_on(&body));
        CALLBACKS.iter().for_each(|(_, set)| set(&mut body, false));
        let vehicle = Link::to(&vehicle);
        let view = camera.as_ref().map(|before| View::add_to(rider, before.as_ref()));
        if let (Some(mut camera), Some(vehicle)) = (view.and_then(|view| view.camera.get()), VehicleRef::of(vehicle)) {
            camera.make_current();
            vehicle.set_viewed(true);
        }
        Self {
            vehicle,
            seat: Link::to(seat),
            view,
            controls: None,
            horn: false,
            brake_held_s: 0.0,
            body: Link::to(&body),
            camera_before: camera.flatten().into(),
            callbacks,
            hidden: false,
        }
    }

    /// Notes that the body is to be hidden or shown, and returns it if it is not so yet.
    pub fn body_to_flip(&mut self, hidden: bool) -> Option<Gd<Node3D>> {
        let body = self.body.get().filter(|body| hidden != self.hidden && (self.hidden || body.is_visible()))?;
        self.hidden = hidden;
        Some(body)
    }

    /// Gives everything back.
    pub fn end(self) {
        if let Some(mut camera) = self.view.and_then(|view| view.camera.get()) {
            let in_use = camera.is_current() || !camera.is_inside_tree();
            camera.clear_current();
            camera.queue_free();
            if let Some(mut before) = self.camera_before.get().filter(|_| in_use) {
                before.make_current();
            }
        }
        if let Some(vehicle) = VehicleRef::of(self.vehicle).filter(|_| self.view.is_some()) {
            vehicle.set_viewed(false);
        }
        let Some(mut body) = self.body.get() else { return };
        CALLBACKS.iter().zip(self.callbacks).filter(|(_, on)| *on).for_each(|((_, set), _)| set(&mut body, true));
        if self.hidden {
            hide(body, false);
        }
    }
}
