//! One mesh for both wheels of an axle is drawn as two, so that each can steer.

use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, MeshInstance3D};
use godot::prelude::*;

use super::scan::{surfaces, triangles};
use crate::engine::{ToCore, tree};

/// The meta that keeps the render layers of a mesh that its halves stand in for.
const LAYERS: &str = "_vehicle_whole_layers";

/// Adds to `whole` a child that draws its triangles on the side of `middle_x` where `hub_x` is, both in the frame of
/// `vehicle`. The whole is no longer drawn.
pub fn half(whole: &mut Gd<MeshInstance3D>, vehicle: &Gd<Node>, middle_x: f64, hub_x: f64) -> Option<Gd<Node3D>> {
    let (source, pose) = (whole.get_mesh()?, tree::pose_in(whole, vehicle));
    let mut mesh = ArrayMesh::new_gd();
    for (surface, mut arrays) in surfaces(&source) {
        let (vertices, indices) = triangles(&arrays);
        let x_of = |&index: &i32| vertices.get(index as usize).map_or(0.0, |at| pose.transform_point3(at.core()).x);
        let is_here =
            |corners: &&[i32; 3]| (corners.iter().map(x_of).sum::<f64>() / 3.0 < middle_x) == (hub_x < middle_x);
        let kept: PackedInt32Array =
            indices.as_slice().as_chunks::<3>().0.iter().filter(is_here).flatten().copied().collect();
        let Some(spare) = kept.get(0).and_then(|index| vertices.get(index as usize)) else { continue };
        // The other half's vertices are gathered at one of ours, or they would count in its bounds.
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
    let mut half = MeshInstance3D::new_alloc();
    half.set_mesh(&mesh);
    half.set_layer_mask(layers);
    tree::add_generated(whole, &half, if hub_x < middle_x { "Left" } else { "Right" });
    Some(half.upcast())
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
