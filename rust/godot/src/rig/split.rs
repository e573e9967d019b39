//! One mesh for several wheels is drawn in pieces, so that each can steer.

use glam::DVec3;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, MeshInstance3D};
use godot::prelude::*;

use super::scan::{surfaces, triangles};
use crate::engine::{ToCore, tree};

/// The meta that keeps the render layers of a mesh that its pieces stand in for.
const LAYERS: &str = "_vehicle_whole_layers";

/// Adds to `whole` a child that draws those of its triangles that are nearer to `hub` than to the other `hubs`, all in the
/// frame of `vehicle`. The whole is no longer drawn.
pub fn piece(whole: &mut Gd<MeshInstance3D>, vehicle: &Gd<Node>, hub: DVec3, hubs: &[DVec3]) -> Option<Gd<Node3D>> {
    let (source, pose) = (whole.get_mesh()?, tree::pose_in(whole, vehicle));
    let mut mesh = ArrayMesh::new_gd();
    for (surface, mut arrays) in surfaces(&source) {
        let (vertices, indices) = triangles(&arrays);
        let point = |&index: &i32| pose.transform_point3(vertices.get(index as usize).unwrap_or_default().core());
        let is_here = |corners: &&[i32; 3]| {
            let middle = corners.iter().map(point).sum::<DVec3>() / 3.0;
            hubs.iter().all(|other| other.distance_squared(middle) >= hub.distance_squared(middle))
        };
        let kept: PackedInt32Array =
            indices.as_slice().as_chunks::<3>().0.iter().filter(is_here).flatten().copied().collect();
        let Some(spare) = kept.get(0).and_then(|index| vertices.get(index as usize)) else { continue };
        // The other pieces' vertices are gathered at one of ours, or they would count in its bounds.
        let mut moved = vec![spare; vertices.len()];
        for &index in kept.as_slice() {
            moved.get_mut(index as usize).into_iter().for_each(|vertex| *vertex = vertices[index as usize]);
        }
        arrays.set(ArrayType::VERTEX.ord() as usize, &PackedVector3Array::from(moved).to_variant());
        arrays.set(ArrayType::INDEX.ord() as usize, &kept.to_variant());
        let added = mesh.get_surface_count();
        mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
        if let Some(material) = whole.get_active_material(surface).filter(|_| mesh.get_surface_count() > added) {
            mesh.surface_set_material(added, &material);
        }
    }
    let layers = kept_layers(whole).unwrap_or_else(|| whole.get_layer_mask());
    whole.set_meta(LAYERS, &layers.to_variant());
    whole.set_layer_mask(0);
    let mut piece = MeshInstance3D::new_alloc();
    piece.set_mesh(&mesh);
    piece.set_layer_mask(layers);
    tree::add_generated(whole, &piece, &format!("Wheel{}", hubs.iter().position(|other| *other == hub)?));
    Some(piece.upcast())
}

/// Has `whole` drawn in one piece again, if it was split.
pub fn mend(whole: &mut Gd<MeshInstance3D>) {
    if let Some(layers) = kept_layers(whole) {
        whole.set_layer_mask(layers);
        whole.remove_meta(LAYERS);
        tree::clear_generated(whole);
    }
}

fn kept_layers(whole: &MeshInstance3D) -> Option<u32> {
    whole.has_meta(LAYERS).then(|| whole.get_meta(LAYERS))?.try_to().ok()
}
