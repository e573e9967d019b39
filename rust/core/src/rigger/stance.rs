//! Which wheels a model stands on.

use glam::{DMat3, DVec3};

use super::part::span;
use super::{Part, Term, Wheel};

/// The cosine of the angle that a wheel may be steered by in a model.
const STEERED_COS: f64 = 0.72;
/// Only this many of the largest wheel-like things are tried for a ground line.
const TRIED: usize = 24;

/// The wheels on one ground line.
pub struct Stance {
    /// Their indices.
    pub wheels: Vec<usize>,
    /// Across the vehicle, up, and along it. Which end is the nose is not known.
    pub basis: DMat3,
}

impl Stance {
    /// The ground line that the largest of `wheels` touch, with the rest of `parts` over it. +Y is up if that does as well.
    pub fn find(parts: &[Part], wheels: &[Wheel]) -> Option<Self> {
        let outline = outline(parts);
        let tried = &wheels[..wheels.len().min(TRIED)];
        let pairs = tried.iter().enumerate().flat_map(|(index, a)| tried[index + 1..].iter().map(move |b| (a, b)));
        let mut ups: Vec<DVec3> = pairs.flat_map(|(a, b)| tangents(a, b)).flatten().map(snap).collect();
        ups.sort_by(|a, b| b.y.total_cmp(&a.y));
        let stances = [DVec3::Y].into_iter().chain(ups).filter_map(|up| Self::on(up, parts, wheels, &outline));
        let merit = |stance: &Self| {
            let area: f64 = stance.wheels.iter().map(|&index| wheels[index].disc.radius.powi(2)).sum();
            area * if stance.basis.y_axis == DVec3::Y { 1.2 } else { 1.0 }
        };
        stances.reduce(|best, other| if merit(&other) > 1.01 * merit(&best) { other } else { best })
    }

    fn on(up: DVec3, parts: &[Part], wheels: &[Wheel], outline: &[DVec3]) -> Option<Self> {
        let (floor, roof) = span(outline.iter().copied(), up);
        let disc = |index: usize| wheels[index].disc;
        let upright =
            |&index: &usize| disc(index).axle.dot(up).abs() < 0.4 && disc(index).radius > 0.03 * (roof - floor);
        let mut found: Vec<usize> = (0..wheels.len()).filter(upright).collect();
        let ground = found.iter().map(|&index| disc(index).bottom(up)).fold(f64::INFINITY, f64::min);
        found.retain(|&index| disc(index).bottom(up) - ground < 0.3 * disc(index).radius);
        let largest = disc(*found.first()?).radius;
        found.retain(|&index| disc(index).radius > 0.2 * largest);
        // A stand or a plinth may reach lower, but only with +Y up is that likelier than a wrong guess.
        if ground - floor > if up == DVec3::Y { 0.25 * (roof - floor) } else { 0.2 * largest } {
            return None;
        }

        let lay_out = |&seed: &usize| {
            let across = disc(seed).axle.reject_from_normalized(up).normalize();
            let across = across * across[across.abs().max_position()].signum();
            let aligned = found.iter().copied().filter(|&index| disc(index).axle.dot(across).abs() > STEERED_COS);
            Self { wheels: aligned.collect(), basis: DMat3::from_cols(across, up, across.cross(up)) }
        };
        let reach = |stance: &Self, axis: DVec3| {
            let (low, high) = span(stance.wheels.iter().map(|&index| disc(index).centre), axis);
            high - low
        };
        // Steered wheels point astray: the true axle is the one that the wheels stand square to.
        let footprint = |stance: &Self| reach(stance, stance.basis.x_axis) * reach(stance, stance.basis.z_axis);
        let better =
            |a: &Self, b: &Self| b.wheels.len().cmp(&a.wheels.len()).then(footprint(a).total_cmp(&footprint(b)));
        let mut stance = found.iter().take(TRIED).map(lay_out).min_by(better)?;

        let (along, all) = (stance.basis.z_axis, stance.wheels.clone());
        let on_one_axle =
            |a: usize, b: usize| (disc(a).centre - disc(b).centre).dot(along).abs() < 0.3 * disc(a).radius;
        let is_paired = |index: usize| all.iter().any(|&other| other != index && on_one_axle(index, other));
        let says = |index: usize, term: Term| parts[wheels[index].members[0].part].lineage.say(term);
        stance.wheels.retain(|&index| !says(index, Term::Spare) || is_paired(index));
        let named = stance.wheels.iter().all(|&index| says(index, Term::Wheel));
        let stands = reach(&stance, along) > largest || named && up == DVec3::Y;
        (stance.wheels.len() > 1 && stands).then_some(stance)
    }
}

/// The road wheels of a model that already stands with +Y up and its axles along X.
pub fn road_wheels(parts: &[Part]) -> Vec<Wheel> {
    let wheels = Wheel::find_all(parts, false);
    let stance =
        Stance::find(parts, &wheels).filter(|stance| stance.basis.x_axis.x > 0.95 && stance.basis.y_axis.y > 0.9);
    stance.into_iter().flat_map(|stance| stance.wheels).map(|index| wheels[index].clone()).collect()
}

/// The wheels that the meshes `parts` make up, all of which somebody has chosen.
pub fn listed_wheels(parts: &[Part]) -> Vec<Wheel> {
    Wheel::find_all(parts, true)
}

/// The two directions that are up if `a` and `b` both touch the ground.
fn tangents(a: &Wheel, b: &Wheel) -> [Option<DVec3>; 2] {
    let between = (b.disc.centre - a.disc.centre).reject_from_normalized(a.disc.axle);
    let sin = (b.disc.radius - a.disc.radius) / between.length();
    let usable = between.length() > a.disc.radius && a.disc.axle.dot(b.disc.axle).abs() > 0.99;
    let along = between.normalize_or_zero();
    [1.0, -1.0].map(|side| usable.then(|| along * sin + along.cross(a.disc.axle) * side * (1.0 - sin * sin).sqrt()))
}

/// The nearest axis, if `direction` is within two degrees of it.
fn snap(direction: DVec3) -> DVec3 {
    if direction.abs().max_element() > 0.9994 { direction.round() } else { direction }
}

/// The points of the drawn `parts` that reach furthest, in many directions.
fn outline(parts: &[Part]) -> Vec<DVec3> {
    let points: Vec<DVec3> =
        parts.iter().filter(|part| part.is_drawn()).flat_map(|part| &part.points).copied().collect();
    super::hull::extremes(&points)
}
