use std::collections::{BTreeMap, HashMap};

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
    /// Those that cannot be seen through, from the side on which they run clockwise in its own frame.
    pub opaque: Vec<[u32; 3]>,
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

    /// How far toward -Z from `eye` the furthest face is that hides the view, in m.
    pub fn blind_m(&self, eye: DVec3) -> Option<f64> {
        let (corner, sign) = (|index: u32| self.points.get(index as usize).copied(), self.pose.matrix3.determinant());
        let hit = |&[a, b, c]: &[u32; 3]| {
            let [a, b, c] = [corner(a)? - eye, corner(b)? - eye, corner(c)? - eye];
            let shares = DVec3::new(c.cross(b).z, a.cross(c).z, b.cross(a).z) * sign;
            let ahead_m = -shares.dot(DVec3::new(a.z, b.z, c.z)) / shares.element_sum();
            (shares.min_element() >= 0.0 && ahead_m > 0.0).then_some(ahead_m)
        };
        self.opaque.iter().filter_map(hit).reduce(f64::max)
    }

    /// Its pieces that share no vertex, unless it is in one piece or in more than `most`.
    pub fn islands(&self, most: usize) -> Option<Vec<Self>> {
        let mut first_at = HashMap::new();
        let weld =
            |(index, point): (usize, &DVec3)| *first_at.entry(point.to_array().map(f64::to_bits)).or_insert(index);
        let mut leaders: Vec<usize> = self.points.iter().enumerate().map(weld).collect();
        let lead = |leaders: &mut Vec<usize>, mut index: usize| {
            while leaders[index] != index {
                leaders[index] = leaders[leaders[index]];
                index = leaders[index];
            }
            index
        };
        let whole = self.triangles.iter().map(|it| it.map(|index| index as usize));
        let whole = whole.filter(|corners| corners.iter().all(|&index| index < self.points.len()));
        for corners in whole.clone() {
            let [a, b, c] = corners.map(|index| lead(&mut leaders, index));
            (leaders[b], leaders[c]) = (a, a);
        }
        let mut islands: BTreeMap<usize, Self> = BTreeMap::new();
        for corners in whole {
            let new = || Self { lineage: self.lineage, pose: self.pose, ..Self::default() };
            let island = islands.entry(lead(&mut leaders, corners[0])).or_insert_with(new);
            island.triangles.push([0, 1, 2].map(|corner| island.points.len() as u32 + corner));
            island.points.extend(corners.map(|index| self.points[index]));
        }
        (2..=most).contains(&islands.len()).then(|| islands.into_values().collect())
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
