//! A few convex pieces around a model's body.

use glam::DVec3;

use super::Part;
use crate::Bounds;

/// Enough to follow a bonnet, a cab and a bed.
const SLICES: usize = 3;

/// Those of `points` that reach furthest toward the faces, edges and corners of their bounds.
pub fn extremes(points: &[DVec3]) -> Vec<DVec3> {
    let size = Bounds::of_points(points.iter().copied()).unwrap_or_default().size().max(DVec3::splat(1e-9));
    let steps =
        (0..27).filter(|&step| step != 13).map(|step| DVec3::from([9, 3, 1].map(|n| f64::from(step / n % 3 - 1))));
    let mut found = Vec::new();
    for direction in steps.map(|step| step / size) {
        let furthest =
            points.iter().map(|point| (point.dot(direction), *point)).reduce(|a, b| if b.0 > a.0 { b } else { a });
        found.extend(furthest.map(|(_, point)| point).filter(|point| !found.contains(point)));
    }
    found
}

/// The corners of convex pieces that enclose `parts` from nose to tail, cut off under the height that `floor` gives
/// for each distance from the centre line.
pub fn pieces(parts: &[&Part], bounds: &Bounds, floor: impl Fn(f64) -> f64) -> Vec<Vec<DVec3>> {
    let cut = |index: usize| bounds.min.z + bounds.size().z * index as f64 / SLICES as f64;
    let piece = |index: usize| {
        let (near, far) = (cut(index), cut(index + 1));
        let mut points: Vec<DVec3> = Vec::new();
        for part in parts {
            points.extend(part.points.iter().filter(|point| (near..=far).contains(&point.z)));
            for (a, b) in part.corners().flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]) {
                let crossed = [near, far].into_iter().filter(|&z| (a.z < z) != (b.z < z));
                points.extend(crossed.map(|z| a.lerp(b, (z - a.z) / (b.z - a.z))));
            }
        }
        points.iter_mut().for_each(|point| point.y = point.y.max(floor(point.x.abs())));
        let corners = extremes(&points);
        let size = Bounds::of_points(corners.iter().copied())?.size();
        (corners.len() > 3 && size.min_element() > 1e-3).then_some(corners)
    };
    (0..SLICES).filter_map(piece).collect()
}
