//! Setting a load loose. GodotPhysics can make a NaN of a contact between two boxes whose sides are exactly flush, as
//! those of a square stack are, so a load is first moved out of line.

use glam::DVec3;

use crate::Bounds;

/// One step out of line, in m. Sides within half of it are flush, and boxes within it touch.
pub const STAGGER_M: f64 = 0.002;

/// The least whole steps along each axis, in m, after which no side of `load` is flush with the same side of any of
/// the `others` that it touches.
pub fn stagger(load: &Bounds, others: &[Bounds]) -> DVec3 {
    let reach = Bounds::around(load.centre(), load.size() + 2.0 * STAGGER_M);
    let touched = others.iter().filter(|other| other.overlaps(&reach));
    let to_flush: Vec<DVec3> = touched.flat_map(|other| [other.min - load.min, other.max - load.max]).collect();
    DVec3::from([0, 1, 2].map(|axis| {
        let is_clear = |shift: &f64| to_flush.iter().all(|flush| (flush[axis] - shift).abs() >= STAGGER_M / 2.0);
        (0..=to_flush.len()).map(|steps| steps as f64 * STAGGER_M).find(is_clear).unwrap_or_default()
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    const LOAD: Bounds = Bounds { min: DVec3::ZERO, max: DVec3::new(0.4, 0.3, 0.6) };

    #[test]
    fn a_load_beside_another_is_not_moved() {
        assert_eq!(stagger(&LOAD, &[LOAD.shifted(DVec3::X * 0.404)]), DVec3::ZERO);
    }

    #[test]
    fn a_load_on_its_like_is_moved_sideways() {
        assert_eq!(stagger(&LOAD, &[LOAD.shifted(DVec3::NEG_Y * 0.3)]), DVec3::new(STAGGER_M, 0.0, STAGGER_M));
    }

    #[test]
    fn one_flush_side_is_enough() {
        let wider = Bounds { min: DVec3::new(-0.2, -0.3, -0.1), max: DVec3::new(0.4, 0.0, 0.7) };
        assert_eq!(stagger(&LOAD, &[wider]), DVec3::X * STAGGER_M);
    }

    #[test]
    fn it_does_not_step_into_line_with_a_third() {
        let others = [LOAD, LOAD.shifted(DVec3::splat(STAGGER_M))];
        assert_eq!(stagger(&LOAD, &others), DVec3::splat(2.0 * STAGGER_M));
    }
}
