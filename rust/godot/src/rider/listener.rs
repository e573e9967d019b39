use godot::classes::InputEvent;
use godot::prelude::*;

use super::class::RiderRef;

/// Hears the input for the rider that it is under. A script on the rider would replace a callback of the rider's own.
#[derive(GodotClass)]
#[class(init, internal, base = Node)]
pub struct VehicleRiderListener {
    base: Base<Node>,
}

#[godot_api]
impl INode for VehicleRiderListener {
    #[func(gd_self)]
    fn unhandled_input(this: Gd<Self>, event: Gd<InputEvent>) {
        let rider = this.get_parent().and_then(|rider| rider.try_cast().ok()).map(RiderRef::of);
        if rider.is_some_and(|rider| rider.is_local() && rider.hear(&event) == Some(true)) {
            this.get_viewport().inspect(|viewport| viewport.clone().set_input_as_handled());
        }
    }
}
