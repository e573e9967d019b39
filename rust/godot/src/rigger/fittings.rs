//! The seat and the door handles. In the editor they are placeholders, so they are only reached through `set()`.

use glam::DVec3;
use godot::classes::{ClassDb, Marker3D};
use godot::prelude::*;
use vehicle_core::Bounds;
use vehicle_core::rigger::Design;

use super::own;
use crate::engine::{ToEngine, shapes, tree};
use crate::rig::scan::Scan;

/// From the middle of a seat up to its occupant's eye, in m.
const EYE_M: f64 = 0.35;
const SEAT_SIZE: DVec3 = DVec3::new(0.7, 0.9, 0.7);
const HANDLE_SIZE: DVec3 = DVec3::splat(0.2);

pub fn add_seat(vehicle: &mut Gd<Node3D>, design: &Design) -> Option<()> {
    let mut seat = add(vehicle, "VehicleSeat", "SeatDriver", design.eye - DVec3::Y * EYE_M)?;
    seat.set("role", &0.to_variant());
    seat.set("hidden", &design.eye_outside.to_variant());
    own(&mut seat, &shapes::solid_box(&Bounds::around(DVec3::ZERO, SEAT_SIZE)));
    let mut eye = Marker3D::new_alloc();
    eye.set_name("SitPoint");
    eye.set_position((DVec3::Y * EYE_M).engine());
    own(&mut seat, &eye);
    Some(())
}

pub fn add_handles(vehicle: &mut Gd<Node3D>, design: &Design, scan: &Scan) -> Option<()> {
    let mut ids: Vec<String> = Vec::new();
    for door in &design.doors {
        let part = &scan.parts[door.part];
        let stem = tree::net_key(&part.name);
        let numbered = (2..).map(|number| format!("{stem}_{number}"));
        let id = std::iter::once(stem.clone()).chain(numbered).find(|id| !ids.contains(id))?;
        let name = format!("Handle{}", GString::from(&id).to_pascal_case());
        let mut handle = add(vehicle, "VehicleDoorHandle", &name, door.handles[0])?;
        let to_door = part.pose.inverse();
        // In a mirrored parent, a turn about the same axis goes the other way.
        let above = part.parent.map_or(1.0, |parent| scan.parts[parent].pose.matrix3.determinant().signum());
        let pin = to_door.transform_point3(door.hinge);
        handle.set("door_id", &id.to_variant());
        handle.set("door_node", &scan.nodes[door.part].to_variant());
        handle.set(
            "hinge_axis",
            &(to_door.transform_vector3(door.axis) * above).normalize_or_zero().engine().to_variant(),
        );
        handle.set(
            "hinge_offset",
            &if door.hinge == part.pose.translation { DVec3::ZERO } else { pin }.engine().to_variant(),
        );
        let size = door.side_size.unwrap_or_default();
        handle.set("wind_area_m2", &(size.y * size.z).to_variant());
        handle.set("wind_width_m", &size.z.to_variant());
        for (at, (export, name)) in
            door.handles.into_iter().zip([("outdoor_shape", "Outdoor"), ("indoor_shape", "Indoor")])
        {
            let mut shape = shapes::solid_box(&Bounds::around(at - door.handles[0], HANDLE_SIZE));
            shape.set_name(name);
            own(&mut handle, &shape);
            handle.set(export, &shape.to_variant());
        }
        ids.push(id);
    }
    Some(())
}

fn add(vehicle: &mut Gd<Node3D>, class: &str, name: &str, position: DVec3) -> Option<Gd<Node3D>> {
    let mut node: Gd<Node3D> = ClassDb::singleton().instantiate(class).try_to().ok()?;
    node.set_name(name);
    node.set_position(position.engine());
    own(vehicle, &node);
    Some(node)
}
