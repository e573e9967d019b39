use glam::{DAffine3, DVec3};

use super::{Term, Words};
use crate::Bounds;

/// One node of a model. A list of them holds parents before their children.
#[derive(Clone, Debug, Default)]
pub struct Part {
    /// Its name, for the report.
    pub name: String,
    /// What its own name means.
    pub words: Words,
    /// What the names of the nodes above it mean too.
    pub lineage: Words,
    /// The index of its parent.
    pub parent: Option<usize>,
    /// Its pose in the model.
    pub pose: DAffine3,
    /// The vertices of its mesh, in the model.
    pub points: Vec<DVec3>,
    /// Its mesh's triangles, as indices into `points`.
    pub triangles: Vec<[u32; 3]>,
}

impl Part {
    /// Whether it has a mesh that is meant to be seen.
    pub fn is_drawn(&self) -> bool {
        !self.points.is_empty() && !self.lineage.say(Term::Collider)
    }

    /// The box around its mesh.
    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::of_points(self.points.iter().copied())
    }

    /// The corners of each triangle.
    pub fn corners(&self) -> impl Iterator<Item = [DVec3; 3]> {
        let corner = |index: u32| self.points.get(index as usize).copied();
        self.triangles.iter().filter_map(move |&[a, b, c]| Some([corner(a)?, corner(b)?, corner(c)?]))
    }

    /// Moves it by `change`.
    pub fn transform(&mut self, change: DAffine3) {
        self.pose = change * self.pose;
        self.points.iter_mut().for_each(|point| *point = change.transform_point3(*point));
    }
}

/// `index`, its parent, and so on up.
pub fn lineage(parts: &[Part], index: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(index), |&index| parts[index].parent)
}

/// The drawn parts at and under `top`.
pub fn drawn_under(parts: &[Part], top: usize) -> impl Iterator<Item = &Part> + Clone {
    let under = move |&index: &usize| parts[index].is_drawn() && lineage(parts, index).any(|above| above == top);
    (top..parts.len()).filter(under).map(|index| &parts[index])
}

/// The box around `parts`.
pub fn bounds_of<'a>(parts: impl IntoIterator<Item = &'a Part>) -> Option<Bounds> {
    Bounds::enclosing(parts.into_iter().filter_map(Part::bounds))
}

/// The least and the most that `points` reach along `direction`.
pub fn span(points: impl IntoIterator<Item = DVec3>, direction: DVec3) -> (f64, f64) {
    let along = points.into_iter().map(|point| point.dot(direction));
    along.fold((f64::INFINITY, f64::NEG_INFINITY), |(least, most), reach| (least.min(reach), most.max(reach)))
}
