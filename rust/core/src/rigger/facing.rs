//! Which end of a model is its nose. Everything here is in a frame with +Y up and the axles along X.

use glam::DVec3;

use super::part::{bounds_of, drawn_under};
use super::{Part, SteeringWheel, Term, Wheel};
use crate::Bounds;

/// The name of an empty node that marks the nose.
const NOSE: &str = "Nose";

/// Whether the nose is toward -Z, with the strongest sign of that. With no sign it is toward +Z, as glTF has it.
pub fn nose_at_minus_z(
    parts: &[Part],
    wheels: &[Wheel],
    body: &Bounds,
    steering: Option<&SteeringWheel>,
) -> (bool, Option<&'static str>) {
    let hubs = || wheels.iter().map(|wheel| wheel.disc.centre);
    let base = Bounds::of_points(hubs()).unwrap_or(*body);
    // 1 at the -Z end, -1 at the other, and likewise toward -X, which is then the left.
    let place = |point: DVec3| (base.centre() - point) / (base.size() / 2.0).max(body.size() / 8.0);
    let mean = |values: &mut dyn Iterator<Item = f64>| values.sum::<f64>() / wheels.len().max(1) as f64;
    let middle = place(hubs().sum::<DVec3>() / wheels.len().max(1) as f64);
    let by_name = |this: Term, that: Term, axis: usize| {
        let vote = |wheel: &Wheel| {
            parts[wheel.members[0].part].lineage.lean(this, that) * (place(wheel.disc.centre) - middle)[axis]
        };
        mean(&mut wheels.iter().map(vote))
    };
    if let Some(marker) = parts.iter().find(|part| part.points.is_empty() && part.name == NOSE) {
        return (marker.pose.translation.z < body.centre().z, Some("its Nose node"));
    }
    let named_part = |(index, part): (usize, &Part)| {
        let lean = Some(part.words.lean(Term::Front, Term::Back)).filter(|&lean| lean != 0.0)?;
        let at = bounds_of(drawn_under(parts, index)).filter(|_| !part.lineage.say(Term::Wheel))?.centre();
        Some(lean * place(at).z.clamp(-1.0, 1.0))
    };
    let radius = mean(&mut wheels.iter().map(|wheel| wheel.disc.radius)).max(1e-9);
    let larger = mean(&mut wheels.iter().map(|wheel| (1.0 - wheel.disc.radius / radius) * place(wheel.disc.centre).z));
    let overhang = (body.centre().z - base.centre().z) / body.size().z;

    let signs = [
        (8.0 * by_name(Term::Front, Term::Back, 2), 5.0, "its wheels' names"),
        (3.0 * by_name(Term::Left, Term::Right, 0), 1.5, "its wheels' names"),
        (1.5 * parts.iter().enumerate().filter_map(named_part).sum::<f64>(), 3.0, "its parts' names"),
        (steering.map_or(0.0, |wheel| wheel.sign_of_nose(&base)), 8.0, "its steering wheel"),
        (40.0 * larger, 0.6, "its larger rear wheels"),
        (
            if wheels.is_empty() { 0.0 } else { -12.0 * middle.z },
            if wheels.len() > 4 { 1.5 } else { 0.6 },
            "its having more wheels at the back",
        ),
        (15.0 * overhang, 0.5, ""),
        (3.0 * (end_height(parts, body, 1.0) - end_height(parts, body, -1.0)), 0.5, ""),
    ]
    .map(|(vote, most, reason)| (if vote.is_finite() { f64::clamp(vote, -most, most) } else { 0.0 }, reason));
    let ahead = signs.iter().map(|sign| sign.0).sum::<f64>() > 0.7;
    let strength = |sign: &(f64, _)| if ahead { sign.0 } else { -sign.0 };
    let strongest = signs.iter().filter(|sign| strength(sign) > 0.7).max_by(|a, b| strength(a).total_cmp(&strength(b)));
    (ahead, strongest.map(|sign| sign.1))
}

/// The height of the `side` end along Z, as a share of the whole. A nose is usually the lower.
fn end_height(parts: &[Part], body: &Bounds, side: f64) -> f64 {
    let points = parts.iter().filter(|part| part.is_drawn()).flat_map(|part| &part.points);
    let at_end = points.filter(|point| (point.z - body.centre().z) * side > 0.3 * body.size().z);
    (at_end.map(|point| point.y).fold(body.min.y, f64::max) - body.min.y) / body.size().y
}
