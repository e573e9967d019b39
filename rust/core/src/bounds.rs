use glam::{DAffine3, DVec3};

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: DVec3,
    /// The highest corner.
    pub max: DVec3,
}

impl Bounds {
    /// The box of `size` around `centre`.
    pub fn around(centre: DVec3, size: DVec3) -> Self {
        let half = size.abs() / 2.0;
        Self { min: centre - half, max: centre + half }
    }

    /// The smallest box that holds all of `boxes`.
    pub fn enclosing(boxes: impl IntoIterator<Item = Self>) -> Option<Self> {
        boxes.into_iter().reduce(|a, b| Self { min: a.min.min(b.min), max: a.max.max(b.max) })
    }

    /// The smallest box that holds all of `points`.
    pub fn of_points(points: impl IntoIterator<Item = DVec3>) -> Option<Self> {
        Self::enclosing(points.into_iter().map(|point| Self { min: point, max: point }))
    }

    /// The middle.
    pub fn centre(&self) -> DVec3 {
        (self.min + self.max) / 2.0
    }

    /// The length of each side.
    pub fn size(&self) -> DVec3 {
        self.max - self.min
    }

    /// The same box, `by` further on.
    pub fn shifted(&self, by: DVec3) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// The box that holds this one once it is moved by `pose`.
    pub fn transformed(&self, pose: DAffine3) -> Self {
        Self::around(pose.transform_point3(self.centre()), pose.matrix3.abs() * self.size())
    }

    /// Whether `point` is inside or on the surface.
    pub fn contains(&self, point: DVec3) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    /// Whether the two share any volume. Touching does not count.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    /// What is left once `hole` is cut out, as at most six boxes.
    pub fn without(mut self, hole: &Self) -> Vec<Self> {
        if !self.overlaps(hole) || hole.size().min_element() <= 0.0 {
            return vec![self];
        }
        let mut left = Vec::new();
        for axis in [1, 2, 0] {
            if self.min[axis] < hole.min[axis] {
                let mut slab = self;
                slab.max[axis] = hole.min[axis];
                self.min[axis] = hole.min[axis];
                left.push(slab);
            }
            if self.max[axis] > hole.max[axis] {
                let mut slab = self;
                slab.min[axis] = hole.max[axis];
                self.max[axis] = hole.max[axis];
                left.push(slab);
            }
        }
        left
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_removes_exactly_the_shared_volume() {
        let block = Bounds::around(DVec3::ZERO, DVec3::splat(2.0));
        let hole = Bounds::around(DVec3::new(1.0, 0.0, 0.0), DVec3::ONE);
        let left = block.without(&hole);
        let volume: f64 = left.iter().map(|piece| piece.size().element_product()).sum();
        assert_eq!(volume, 7.5);
        assert!(left.iter().all(|piece| !piece.overlaps(&hole)));
    }

    #[test]
    fn a_turned_box_swaps_its_sides() {
        let turn = DAffine3::from_rotation_y(std::f64::consts::FRAC_PI_2);
        let turned = Bounds::around(DVec3::X, DVec3::new(1.0, 2.0, 3.0)).transformed(turn);
        assert!(turned.size().abs_diff_eq(DVec3::new(3.0, 2.0, 1.0), 1e-9));
        assert!(turned.centre().abs_diff_eq(DVec3::NEG_Z, 1e-9));
    }
}
