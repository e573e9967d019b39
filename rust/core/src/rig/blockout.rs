use glam::DVec3;

use super::Hub;
use crate::Bounds;

const WALL_M: f64 = 0.08;

/// The dimensions of a truck built from boxes, in m. Its chassis is centred on the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blockout {
    /// The chassis: width, height, length.
    pub body: DVec3,
    /// The cab, from the nose back.
    pub cab_length: f64,
    /// The cab, above the chassis.
    pub cab_height: f64,
    /// The opening cut from what is drawn.
    pub cutout: Bounds,
    /// The bed's walls, above the chassis.
    pub bed_wall_height: f64,
    /// Each wheel's radius.
    pub wheel_radius: f64,
    /// Each tyre's width.
    pub wheel_width: f64,
    /// From axle to axle.
    pub wheelbase: f64,
    /// From left wheel to right.
    pub track_width: f64,
    /// How far the wheels hang under the chassis.
    pub suspension_rest: f64,
}

impl Blockout {
    /// The chassis.
    pub fn chassis(&self) -> Bounds {
        Bounds::around(DVec3::ZERO, self.body)
    }

    /// The cab, as one solid box.
    pub fn cab(&self) -> Bounds {
        let Bounds { min, max } = self.chassis();
        Bounds { min: min.with_y(max.y), max: DVec3::new(max.x, max.y + self.cab_height, min.z + self.cab_length) }
    }

    /// The cab as it is drawn: hollow, with its opening.
    pub fn cab_panels(&self) -> Vec<Bounds> {
        let cab = self.cab();
        let inside = Bounds { min: cab.min + DVec3::new(WALL_M, 0.0, WALL_M), max: cab.max - WALL_M };
        let panels = cab.without(&inside).into_iter().flat_map(|panel| panel.without(&self.cutout));
        panels.filter(has_volume).collect()
    }

    /// The bed's three walls.
    pub fn bed_walls(&self) -> Vec<Bounds> {
        let Bounds { min, max } = self.chassis();
        let bed =
            Bounds { min: DVec3::new(min.x, max.y, self.cab().max.z), max: max + DVec3::Y * self.bed_wall_height };
        let inside = Bounds { min: bed.min + DVec3::X * WALL_M, max: bed.max - DVec3::new(WALL_M, 0.0, WALL_M) };
        bed.without(&inside).into_iter().filter(has_volume).collect()
    }

    /// The boxes that collide.
    pub fn hull(&self) -> Vec<Bounds> {
        [self.chassis(), self.cab()].into_iter().filter(has_volume).chain(self.bed_walls()).collect()
    }

    /// How far to move the boxes so that they ride over a model's wheels, whose middle is `mean_hub`.
    pub fn offset_over(&self, mean_hub: DVec3) -> DVec3 {
        mean_hub + DVec3::Y * (self.body.y + self.suspension_rest) / 2.0
    }

    /// The wheels: front left, front right, rear left, rear right.
    pub fn hubs(&self) -> Vec<Hub> {
        let y = -self.body.y / 2.0 - self.suspension_rest;
        let hub = |(x, z): (f64, f64)| Hub {
            centre: DVec3::new(x * self.track_width, y, z * self.wheelbase),
            radius_m: self.wheel_radius,
            front: z < 0.0,
        };
        [(-0.5, -0.5), (0.5, -0.5), (-0.5, 0.5), (0.5, 0.5)].map(hub).to_vec()
    }
}

fn has_volume(piece: &Bounds) -> bool {
    piece.size().min_element() > 1e-3
}

#[cfg(test)]
mod tests {
    use super::*;

    fn truck() -> Blockout {
        Blockout {
            body: DVec3::new(2.0, 0.5, 4.6),
            cab_length: 1.5,
            cab_height: 1.9,
            cutout: Bounds::around(DVec3::new(0.0, 1.45, -2.06), DVec3::new(2.25, 0.97, 0.74)),
            bed_wall_height: 0.7,
            wheel_radius: 0.55,
            wheel_width: 0.35,
            wheelbase: 3.0,
            track_width: 1.55,
            suspension_rest: 0.4,
        }
    }

    #[test]
    fn the_bed_is_hollow_and_the_driver_sees_out() {
        let solid = |boxes: Vec<Bounds>, point| boxes.iter().any(|piece| piece.contains(point));
        assert!(!solid(truck().hull(), DVec3::new(0.0, 0.5, 1.0)));
        assert!(solid(truck().hull(), DVec3::new(0.98, 0.5, 1.0)));
        assert!((0..20).all(|step| !solid(truck().cab_panels(), DVec3::new(-0.4, 1.5, -1.2 - 0.07 * f64::from(step)))));
    }

    #[test]
    fn a_flat_cart_has_only_its_chassis() {
        assert_eq!(Blockout { cab_height: 0.0, bed_wall_height: 0.0, ..truck() }.hull(), [truck().chassis()]);
    }
}
