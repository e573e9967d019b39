use super::disc::{ROUND, ROUND_ENOUGH};
use super::{Disc, Part, Term};
use crate::Bounds;

/// Wider than this many radii, a round thing is a tank or a roller.
const WIDEST: f64 = 2.8;

/// A mesh in more pieces than this is not looked through for wheels.
const MOST_ISLANDS: usize = 400;

/// A mesh that turns with a wheel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Member {
    /// Its index among the parts.
    pub part: usize,
    /// It holds several wheels, and only what is nearest to this one belongs here.
    pub shared: bool,
}

/// A tyre, with all that turns with it.
#[derive(Clone, Debug, PartialEq)]
pub struct Wheel {
    /// The room that it takes.
    pub disc: Disc,
    /// The tyre comes first.
    pub members: Vec<Member>,
}

impl Wheel {
    /// Every wheel-like thing among `parts`, largest first. With `vouched`, each mesh is known to belong to a wheel.
    pub fn find_all(parts: &[Part], vouched: bool) -> Vec<Self> {
        let (mut discs, mut others) = (Vec::new(), Vec::new());
        for (index, part) in parts.iter().enumerate().filter(|(_, part)| vouched || part.is_drawn()) {
            let named = vouched || part.lineage.say(Term::Wheel);
            let member = |shared| Member { part: index, shared };
            let fit = Disc::fit(part, if named { ROUND_ENOUGH } else { ROUND }).map(|disc| (disc, disc.halves(part)));
            let is_single = fit.is_some_and(|(disc, halves)| halves.is_none() && disc.width < disc.radius);
            if let Some(set) = (!is_single).then(|| Self::set_in(part, named)).flatten() {
                discs.extend(set.into_iter().map(|wheel| (wheel.disc, member(true))));
                continue;
            }
            match fit {
                Some((_, Some(halves))) => discs.extend(halves.map(|half| (half, member(true)))),
                Some((disc, None)) if vouched || disc.width < WIDEST * disc.radius => discs.push((disc, member(false))),
                _ if part.points.is_empty() => {}
                _ => others.push(index),
            }
        }
        discs.sort_by(|a, b| b.0.radius.total_cmp(&a.0.radius));
        let mut wheels: Vec<Self> = Vec::new();
        for (disc, member) in discs {
            let part = &parts[member.part];
            let holder = wheels.iter_mut().find(|wheel| wheel.shares_axis(&disc) || wheel.holds(part));
            match holder {
                Some(wheel) if vouched || wheel.turns(part, wheel.shares_axis(&disc)) => wheel.take(&disc, member),
                Some(_) => {}
                None => wheels.push(Self { disc, members: vec![member] }),
            }
        }
        others.into_iter().for_each(|index| add_trim(&mut wheels, parts, index, vouched));
        wheels
    }

    /// The wheels in `part`, if it is several that are apart, and nothing else but the shafts between them.
    fn set_in(part: &Part, named: bool) -> Option<Vec<Self>> {
        let islands = (named || part.triangles.len() < 20_000).then(|| part.islands(MOST_ISLANDS))??;
        let wheels = Self::find_all(&islands, false);
        let alike = wheels.len() > 1 && wheels.iter().all(|wheel| wheel.disc.radius > 0.5 * wheels[0].disc.radius);
        let apart = |a: &Self| wheels.iter().all(|b| a == b || a.disc.centre.distance(b.disc.centre) > a.disc.radius);
        let within = |point: &glam::DVec3| wheels.iter().any(|wheel| wheel.reaches(*point));
        (alike && wheels.iter().all(apart) && part.points.iter().all(within)).then_some(wheels)
    }

    /// Whether `other` is its rim, its hub cap or its twin tyre.
    fn shares_axis(&self, other: &Disc) -> bool {
        let (along, off) = self.disc.locate(other.centre);
        let gap = along.abs() - (self.disc.width + other.width) / 2.0;
        off < 0.12 * self.disc.radius && gap < 0.35 * self.disc.radius
    }

    fn reaches(&self, point: glam::DVec3) -> bool {
        let (along, off) = self.disc.locate(point);
        off < 1.03 * self.disc.radius && along.abs() < self.disc.width / 2.0 + 0.35 * self.disc.radius
    }

    fn holds(&self, part: &Part) -> bool {
        part.points.iter().all(|&point| self.reaches(point))
    }

    /// Whether `part`, which is inside it, turns with it. What is not `centred` would swing round, as a caliper.
    fn turns(&self, part: &Part, centred: bool) -> bool {
        let is_nut = || part.bounds().is_some_and(|bounds| bounds.size().length() < 0.3 * self.disc.radius);
        let in_wheel = part.lineage.lean(Term::Wheel, Term::Fixed) > 0.0;
        !part.words.say(Term::Fixed) && (centred || part.words.say(Term::Wheel) || in_wheel && is_nut())
    }

    fn is_centred(&self, part: &Part) -> bool {
        Disc::about(&part.points, self.disc.axle, 0.0)
            .is_some_and(|(disc, _)| self.disc.locate(disc.centre).1 < 0.12 * self.disc.radius)
    }

    fn take(&mut self, other: &Disc, member: Member) {
        // Both halves of a hub with two flanges are in one wheel.
        match self.members.iter_mut().find(|known| known.part == member.part) {
            Some(known) => known.shared = false,
            None => self.members.push(member),
        }
        let along = self.disc.locate(other.centre).0;
        // A twin tyre widens it; spokes that stand out do not.
        if other.radius > 0.9 * self.disc.radius && along.abs() > 0.25 * self.disc.width {
            let near = (along - other.width / 2.0).min(-self.disc.width / 2.0);
            let far = (along + other.width / 2.0).max(self.disc.width / 2.0);
            self.disc.centre += self.disc.axle * (near + far) / 2.0;
            self.disc.width = far - near;
        }
    }

    /// The box around it, once its axle lies along X.
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.disc.centre, glam::DVec3::splat(2.0 * self.disc.radius).with_x(self.disc.width))
    }
}

/// Gives the part `index`, which is not round, to the wheel or the axle's pair that it is inside, as spokes are.
fn add_trim(wheels: &mut Vec<Wheel>, parts: &[Part], index: usize, vouched: bool) {
    let part = &parts[index];
    let touched = |wheel: &&mut Wheel| part.points.iter().any(|&point| wheel.reaches(point));
    let mut around: Vec<&mut Wheel> = wheels.iter_mut().filter(touched).take(3).collect();
    if let Some(whole) = around.iter().position(|wheel| wheel.holds(part)) {
        around = vec![around.swap_remove(whole)];
    }
    let inside = |corners: [glam::DVec3; 3]| around.iter().any(|wheel| corners.iter().all(|&at| wheel.reaches(at)));
    let fits = matches!(around.len(), 1 | 2) && part.corners().all(inside);
    if fits && (vouched || around.iter().all(|wheel| wheel.turns(part, wheel.is_centred(part)))) {
        let shared = around.len() == 2;
        around.into_iter().for_each(|wheel| wheel.members.push(Member { part: index, shared }));
    } else if let Some((disc, _)) = Disc::about(&part.points, glam::DVec3::X, 0.0).filter(|_| vouched) {
        let member = Member { part: index, shared: false };
        match wheels.iter_mut().find(|wheel| wheel.reaches(disc.centre)) {
            Some(wheel) => wheel.members.push(member),
            None => wheels.push(Wheel { disc, members: vec![member] }),
        }
    }
}
