//! A model's nodes and meshes, as the rules that find its parts take them.

use glam::DAffine3;
use godot::classes::base_material_3d::{CullMode, Transparency};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, BaseMaterial3D, Mesh, MeshInstance3D};
use godot::prelude::*;
use vehicle_core::rigger::{Part, Term, Words};

use crate::engine::{ToCore, tree};

/// The parts of a model, and the node of each.
#[derive(Default)]
pub struct Scan {
    pub parts: Vec<Part>,
    pub nodes: Vec<Gd<Node3D>>,
}

impl Scan {
    /// Reads each of `tops`, which comes with its pose, and all under it that is shown.
    pub fn of(tops: impl IntoIterator<Item = (Gd<Node3D>, DAffine3)>) -> Self {
        let mut scan = Self::default();
        let mut pending: Vec<_> = tops.into_iter().map(|(top, pose)| (top, pose, None)).collect();
        pending.reverse();
        while let Some((node, pose, parent)) = pending.pop() {
            if !scan.nodes.contains(&node) {
                let below =
                    tree::children::<Node3D>(&node).filter(|child| child.is_visible() && !tree::is_generated(child));
                let below: Vec<_> = below.collect();
                let index = Some(scan.parts.len());
                pending.extend(below.into_iter().rev().map(|child| (child.clone(), pose * rest_of(&child), index)));
                scan.add(node, pose, parent);
            }
        }
        scan
    }

    fn add(&mut self, node: Gd<Node3D>, pose: DAffine3, parent: Option<usize>) {
        let mesh = node.clone().try_cast::<MeshInstance3D>().ok().and_then(|node| node.get_mesh());
        // A model's own name says nothing of its parts, unless it is one mesh.
        let words = if parent.is_none() && mesh.is_none() { Words::default() } else { words_of(&node) };
        let lineage = parent.map_or(words, |parent| self.parts[parent].lineage.and(words));
        let mut part = Part { name: node.get_name().to_string(), words, lineage, parent, pose, ..Part::default() };
        let drawn = node.clone().try_cast::<MeshInstance3D>().ok();
        for (surface, arrays) in mesh.iter().flat_map(surfaces) {
            let ((vertices, indices), first) = (triangles(&arrays), part.points.len() as u32);
            part.points.extend(vertices.as_slice().iter().map(|vertex| pose.transform_point3(vertex.core())));
            let corners = indices.as_slice().as_chunks::<3>().0.iter();
            let corners = corners.map(|corners| corners.map(|corner| first.wrapping_add(corner as u32)));
            part.triangles.extend(corners.clone());
            let paint =
                drawn.as_ref().and_then(|drawn| drawn.get_active_material(surface)?.try_cast::<BaseMaterial3D>().ok());
            if paint.as_ref().is_none_or(|paint| paint.get_transparency() == Transparency::DISABLED) {
                part.opaque.extend(corners.clone());
                let two_sided = paint.is_some_and(|paint| paint.get_cull_mode() == CullMode::DISABLED);
                part.opaque.extend(corners.filter(|_| two_sided).map(|[a, b, c]| [a, c, b]));
            }
        }
        if !part.points.iter().all(|point| point.is_finite()) {
            (part.points, part.triangles) = Default::default();
        }
        self.parts.push(part);
        self.nodes.push(node);
    }
}

fn rest_of(node: &Node3D) -> DAffine3 {
    tree::kept_pose(node).unwrap_or_else(|| node.get_transform()).core()
}

/// The importer takes the word off a wheel's name, and keeps a glTF node's own notes, which may mark a collider.
fn words_of(node: &Gd<Node3D>) -> Words {
    let notes = if node.has_meta("extras") { node.get_meta("extras").to_string() } else { String::new() };
    let marked = Words::of(&notes).say(Term::Collider);
    let class = [("wheel", node.is_class("VehicleWheel3D")), ("collider", marked)];
    class
        .iter()
        .filter(|(_, is)| *is)
        .fold(Words::of(&node.get_name().to_string()), |all, (word, _)| all.and(Words::of(word)))
}

/// The index and the arrays of each surface of `mesh` that is made of triangles.
pub fn surfaces(mesh: &Gd<Mesh>) -> impl Iterator<Item = (i32, VarArray)> {
    let arrays = mesh.clone().try_cast::<ArrayMesh>().ok();
    let is_solid = move |&index: &i32| {
        arrays.as_ref().is_none_or(|mesh| mesh.surface_get_primitive_type(index) == PrimitiveType::TRIANGLES)
    };
    (0..mesh.get_surface_count()).filter(is_solid).map(|index| (index, mesh.surface_get_arrays(index)))
}

/// The vertices of a surface, and three indices for each of its triangles.
pub fn triangles(arrays: &VarArray) -> (PackedVector3Array, PackedInt32Array) {
    let array = |kind: ArrayType| arrays.get(kind.ord() as usize).unwrap_or_default();
    let vertices: PackedVector3Array = array(ArrayType::VERTEX).try_to().unwrap_or_default();
    let indices = array(ArrayType::INDEX).try_to().unwrap_or_else(|_| (0..vertices.len() as i32).collect());
    (vertices, indices)
}
