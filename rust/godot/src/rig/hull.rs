//! A vehicle's collision shapes.

use godot::classes::{Area3D, CollisionShape3D, ConvexPolygonShape3D, MeshInstance3D};
use godot::prelude::*;
use vehicle_core::Bounds;

use crate::engine::settings::Layer;
use crate::engine::{ToCore, ToEngine, report, shapes, tree};

/// Gives `vehicle` one convex shape for each of `meshes`, which are hidden. Returns their bounds.
pub fn add_convex(vehicle: &mut Gd<Node>, meshes: &[Gd<MeshInstance3D>]) -> Option<Vec<Bounds>> {
    let mut pieces = Vec::new();
    for mesh in meshes {
        mesh.clone().set_visible(false);
        // The pose is baked into the points: the physics engines cannot scale a shape unevenly.
        let pose = tree::pose_in(mesh, vehicle);
        let hull = mesh.get_mesh().and_then(|mesh| mesh.create_convex_shape()).map(|shape| shape.get_points());
        let points: Vec<Vector3> = hull
            .unwrap_or_default()
            .as_slice()
            .iter()
            .map(|point| pose.transform_point3(point.core()).engine())
            .collect();
        let Some(bounds) = shapes::of_points(&points).filter(|bounds| points.len() > 2 && bounds.size().is_finite())
        else {
            report(mesh, "a `col_` mesh needs a volume to collide with. Model it as a convex solid, or rename it.");
            continue;
        };
        let mut shape = ConvexPolygonShape3D::new_gd();
        shape.set_points(&points.into());
        let mut node = CollisionShape3D::new_alloc();
        node.set_shape(&shape);
        tree::add_generated(vehicle, &node, &format!("Hull{}", pieces.len()));
        pieces.push(bounds);
    }
    Some(pieces).filter(|pieces| !pieces.is_empty())
}

/// Gives `vehicle` these boxes. Returns their bounds.
pub fn add_boxes(vehicle: &mut Gd<Node>, boxes: Vec<Bounds>) -> Vec<Bounds> {
    for (index, bounds) in boxes.iter().enumerate() {
        tree::add_generated(vehicle, &shapes::solid_box(bounds), &format!("Hull{index}"));
    }
    boxes
}

/// Gives `vehicle` the passive area in which a game's own players find that they stand in its `bay`.
pub fn add_cargo_area(vehicle: &mut Gd<Node>, bay: &Bounds) {
    let mut area = Area3D::new_alloc();
    area.set_collision_layer(Layer::Zone.bits());
    area.set_collision_mask(0);
    area.set_monitoring(false);
    area.add_to_group("vehicle_cargo");
    area.add_child(&shapes::solid_box(bay));
    tree::add_generated(vehicle, &area, "CargoArea");
}
