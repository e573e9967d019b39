//! The look of a vehicle that has no model.

use glam::DVec3;
use godot::prelude::*;
use vehicle_core::Bounds;
use vehicle_core::rig::{Blockout, Hub};

use super::paint;
use crate::engine::ToEngine;

pub fn body(blockout: &Blockout) -> Gd<Node3D> {
    let mut root = Node3D::new_alloc();
    let painted = [
        (vec![blockout.chassis()], Color::from_rgb(0.25, 0.27, 0.3)),
        (blockout.cab_panels(), Color::from_rgb(0.3, 0.5, 0.7)),
        (blockout.bed_walls(), Color::from_rgb(0.55, 0.6, 0.65)),
    ];
    for (boxes, color) in painted {
        let material = paint::material(color);
        boxes.iter().for_each(|bounds| root.add_child(&paint::drawn_box(bounds, &material)));
    }
    root
}

pub fn tyre(hub: &Hub, width_m: f64, tinted: bool) -> Gd<Node3D> {
    let color = if tinted { Color::from_rgb(0.12, 0.4, 0.16) } else { Color::from_rgb(0.1, 0.1, 0.11) };
    let mut tyre = paint::drawn_wheel(hub.radius_m, width_m, &paint::material(color));
    tyre.set_position(hub.centre.engine());
    // A bar across the face shows the wheel turning.
    let bar = Bounds::around(DVec3::ZERO, DVec3::new(1.2 * hub.radius_m, width_m + 0.02, 0.25 * hub.radius_m));
    tyre.add_child(&paint::drawn_box(&bar, &paint::material(Color::from_rgb(0.75, 0.75, 0.75))));
    tyre.upcast()
}
