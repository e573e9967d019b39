//! A mesh that shows a viewport.

use godot::classes::base_material_3d::{ShadingMode, TextureParam};
use godot::classes::mesh::ArrayType;
use godot::classes::node::InternalMode;
use godot::classes::sub_viewport::UpdateMode;
use godot::classes::{MeshInstance3D, StandardMaterial3D, SubViewport};
use godot::prelude::*;

/// The longest side of a viewport, in pixels.
pub const MAX_PIXELS: i32 = 4096;

/// Adds under `parent` a viewport of `size` that renders only when it is told to.
pub fn add_viewport(parent: &mut Node, size: Vector2i) -> Gd<SubViewport> {
    let mut viewport = SubViewport::new_alloc();
    viewport.set_name("Viewport");
    viewport.set_size(size.clamp(Vector2i::splat(2), Vector2i::splat(MAX_PIXELS)));
    viewport.set_update_mode(UpdateMode::DISABLED);
    parent.add_child_ex(&viewport).internal(InternalMode::BACK).done();
    viewport
}

/// Has the front of `mesh` show `viewport`, by its own light.
pub fn show_on(mesh: &mut MeshInstance3D, viewport: &SubViewport) -> Gd<StandardMaterial3D> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_shading_mode(ShadingMode::UNSHADED);
    material.set_texture(TextureParam::ALBEDO, viewport.get_texture().as_ref());
    mesh.set_material_override(&material);
    material
}

/// How many times wider than high the picture on `mesh` is, from the size of its first triangle's UVs.
pub fn aspect(mesh: &MeshInstance3D) -> Option<real> {
    let arrays = mesh.get_mesh().filter(|mesh| mesh.get_surface_count() > 0)?.surface_get_arrays(0);
    let array = |kind: ArrayType| arrays.get(kind.ord() as usize);
    let points = array(ArrayType::VERTEX)?.try_to::<PackedVector3Array>().ok()?;
    let uvs = array(ArrayType::TEX_UV)?.try_to::<PackedVector2Array>().ok()?;
    let order = array(ArrayType::INDEX)?.try_to::<PackedInt32Array>().unwrap_or_default();
    let corner = |corner: usize| {
        let index = order.get(corner).map_or(corner, |index| index as usize);
        Some((mesh.get_global_basis() * points.get(index)?, uvs.get(index)?))
    };
    let ((a, a_uv), (b, b_uv), (c, c_uv)) = (corner(0)?, corner(1)?, corner(2)?);
    let across = (b - a) * (c_uv.y - a_uv.y) - (c - a) * (b_uv.y - a_uv.y);
    let down = (c - a) * (b_uv.x - a_uv.x) - (b - a) * (c_uv.x - a_uv.x);
    Some(across.length() / down.length()).filter(|aspect| aspect.is_normal())
}
