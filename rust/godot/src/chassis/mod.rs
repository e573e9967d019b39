//! The resources that say how a vehicle moves, and what each kind needs to know of the world.

pub mod scripted;

mod kinds;

use glam::DVec3;
use godot::classes::VehicleBody3D;
use godot::prelude::*;
use kinds::{VehicleAirChassis, VehicleBoatChassis, VehicleHoverChassis};
use scripted::VehicleChassis;
use vehicle_core::chassis::{Air, Boat, Craft, Hover, Thrust};

use crate::drive::ground_ray;
use crate::engine::limits::read_settings;
use crate::engine::query::Probe;

/// A chassis as it is now. The default is the wheeled one.
#[derive(Clone, Copy, Default)]
pub struct Chassis {
    pub kind: Kind,
    pub traits: Traits,
}

#[derive(Clone, Copy, Default)]
pub enum Kind {
    #[default]
    Wheeled,
    Hover(Hover),
    Boat(Boat),
    Air(Air),
    /// With its top speed, in km/h.
    Scripted(f64),
}

/// What a chassis decides for the rest of the vehicle.
#[derive(Clone, Copy)]
pub struct Traits {
    pub wheels: bool,
    pub handbrake: bool,
    pub sleeps: bool,
    pub needs_engine: bool,
}

impl Default for Traits {
    fn default() -> Self {
        Self::built_in(true, true)
    }
}

impl Traits {
    fn built_in(wheels: bool, needs_engine: bool) -> Self {
        Self { wheels, handbrake: wheels, sleeps: true, needs_engine }
    }
}

impl Chassis {
    /// Reads `resource`, unless it is no chassis.
    pub fn of(resource: Gd<Resource>) -> Option<Self> {
        match_class! { resource,
            hover @ VehicleHoverChassis => Some(read_settings(hover)),
            boat @ VehicleBoatChassis => Some(read_settings(boat)),
            air @ VehicleAirChassis => Some(read_settings(air)),
            own @ VehicleChassis => Some(read_settings(own)),
            _ => None,
        }
    }

    /// Whether the engines drive its wheels.
    pub fn is_wheeled(&self) -> bool {
        matches!(self.kind, Kind::Wheeled)
    }

    pub fn thrust(&self) -> Option<Thrust> {
        match self.kind {
            Kind::Hover(Hover { thrust, .. }) | Kind::Boat(Boat { thrust, .. }) | Kind::Air(Air { thrust, .. }) => {
                Some(thrust)
            }
            Kind::Wheeled | Kind::Scripted(_) => None,
        }
    }

    /// In km/h, unless the engines decide it.
    pub fn top_speed_kmh(&self) -> Option<f64> {
        if let Kind::Scripted(top_kmh) = self.kind { Some(top_kmh) } else { Some(self.thrust()?.top_speed_kmh) }
    }
}

/// How far under each foot of `craft`, whose centre of mass is at `centre`, there is ground or water.
pub fn cushion_gaps(
    hover: &Hover,
    craft: &Craft,
    body: &Gd<VehicleBody3D>,
    centre: DVec3,
    water_depth: impl Fn(DVec3) -> f64,
) -> [Option<f64>; 4] {
    // From inside the hull, since its underside may lie on the ground.
    let (inset_m, reach_m) = (craft.hull.size().y.min(1.0) / 2.0, hover.reach_m());
    let mut probe = Probe::new(body, body.get_collision_mask()).map(|probe| probe.ignoring_all_of(body));
    craft.feet().map(|foot| {
        let (foot, end) = (centre + foot, centre + foot - craft.up * reach_m);
        let ground = probe.as_mut().and_then(|probe| ground_ray(probe, foot + craft.up * inset_m, end));
        let water = Some(water_depth(end)).filter(|&depth| depth > 0.0).map(|depth| (reach_m - depth).max(-inset_m));
        ground.map(|hit| (foot - hit.point).dot(craft.up)).into_iter().chain(water).reduce(f64::min)
    })
}
