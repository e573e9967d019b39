//! Plain coloured meshes.

use godot::classes::base_material_3d::{ShadingMode, Transparency};
use godot::classes::{BoxMesh, CylinderMesh, MeshInstance3D, StandardMaterial3D};
use godot::prelude::*;
use vehicle_core::Bounds;

use crate::engine::ToEngine;

/// A matt colour; a translucent one is unlit, as a marker.
pub fn material(color: Color) -> Gd<StandardMaterial3D> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_albedo(color);
    if color.a < 1.0 {
        material.set_transparency(Transparency::ALPHA);
        material.set_shading_mode(ShadingMode::UNSHADED);
    }
    material
}

pub fn drawn_box(bounds: &Bounds, material: &Gd<StandardMaterial3D>) -> Gd<MeshInstance3D> {
    let mut mesh = BoxMesh::new_gd();
    mesh.set_size(bounds.size().engine());
    mesh.set_material(material);
    let mut node = MeshInstance3D::new_alloc();
    node.set_mesh(&mesh);
    node.set_position(bounds.centre().engine());
    node
}

/// A cylinder that lies along X.
pub fn drawn_wheel(radius_m: f64, width_m: f64, material: &Gd<StandardMaterial3D>) -> Gd<MeshInstance3D> {
    let mut mesh = CylinderMesh::new_gd();
    mesh.set_top_radius(radius_m as _);
    mesh.set_bottom_radius(radius_m as _);
    mesh.set_height(width_m as _);
    mesh.set_radial_segments(32);
    mesh.set_rings(0);
    mesh.set_material(material);
    let mut node = MeshInstance3D::new_alloc();
    node.set_mesh(&mesh);
    node.set_basis(Basis::from_cols(Vector3::UP, Vector3::LEFT, Vector3::BACK));
    node
}
