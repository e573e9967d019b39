//! The gravity at a place, for a body that the physics engine does not tell.

use std::cmp::Reverse;

use glam::DVec3;

/// What one area does to the gravity at a place inside it.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// The highest counts first.
    pub priority: i32,
    /// m/s².
    pub pull: DVec3,
    /// It takes the place of those that came before it.
    pub replaces: bool,
    /// None counts after it, nor does the world's own.
    pub is_last: bool,
}

/// The pull toward a point that is `offset` away. It is `strength` at `unit_m` from it, or everywhere if that is 0.
pub fn toward(offset: DVec3, strength: f64, unit_m: f64) -> DVec3 {
    let falloff = |direction| direction * if unit_m > 0.0 { unit_m * unit_m / offset.length_squared() } else { 1.0 };
    offset.try_normalize().map_or(DVec3::ZERO, falloff) * strength
}

/// What `fields` make of the gravity of the `world`, in m/s².
pub fn total(mut fields: Vec<Field>, world: DVec3) -> DVec3 {
    fields.sort_by_key(|field| Reverse(field.priority));
    let mut sum = DVec3::ZERO;
    for field in fields {
        sum = if field.replaces { field.pull } else { sum + field.pull };
        if field.is_last {
            return sum;
        }
    }
    sum + world
}
