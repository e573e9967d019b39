use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DAffine3, DMat3, DVec3};

use super::cabin::{clear_view, driver_eye, in_line};
use super::part::{bounds_of, span};
use super::stance::Stance;
use super::{Disc, DoorLeaf, Part, SteeringWheel, Term, Tuning, Wheel, Words, facing, hull};
use crate::Bounds;

/// A vehicle worked out from a model. Its frame is in m and faces -Z, with the origin on the ground between the wheels.
#[derive(Clone, Debug)]
pub struct Design {
    /// From the model's frame to the vehicle's.
    pub placement: DAffine3,
    /// The box around all that is drawn.
    pub body: Bounds,
    /// The road wheels, from front to back. Those of the blockout have no members.
    pub wheels: Vec<Wheel>,
    /// How many axles steer, from the front.
    pub steered_axles: usize,
    /// What the driver turns.
    pub steering_wheel: Option<SteeringWheel>,
    /// Its doors and lids.
    pub doors: Vec<DoorLeaf>,
    /// The driver's eye.
    pub eye: DVec3,
    /// The eye is outside a cab that cannot be seen out of.
    pub eye_outside: bool,
    /// The corners of each convex piece of the hull.
    pub hull: Vec<Vec<DVec3>>,
    /// Its mass, engine and springs.
    pub tuning: Tuning,
    /// What was found, guessed and skipped, a sentence each.
    pub report: Vec<String>,
}

impl Design {
    /// Works out the vehicle in `parts`, which are left in its frame. A `length_m` of 0 keeps a plausible size. With
    /// nothing drawn there is none.
    pub fn of(parts: &mut [Part], length_m: f64) -> Option<Self> {
        let floors = set_floors_aside(parts);
        let round = Wheel::find_all(parts, false);
        let stance = Stance::find(parts, &round);
        let road = stance.iter().flat_map(|stance| &stance.wheels).map(|&index| round[index].clone()).collect();
        let mut model = Model { parts, wheels: road, placement: DAffine3::IDENTITY };
        let mut report = vec![model.tell_of_wheels()];

        report.extend(
            (!floors.is_empty()).then(|| format!("Hid what it stands on: {floors}. `model_hidden` overrules it.")),
        );
        let size = model.body()?.size();
        let lengthwise = DMat3::from_rotation_y(if size.x > size.z { FRAC_PI_2 } else { 0.0 });
        // A model that lies along X is taken to face +X.
        model.transform(DAffine3::from_mat3(stance.map_or(lengthwise, |stance| stance.basis).transpose()));
        if model.placement.matrix3.x_axis.z < -0.7 {
            model.transform(DAffine3::from_rotation_y(PI));
        }
        report.push(model.face_ahead()?);
        report.push(model.resize(length_m)?);
        let body = model.centre()?;

        let Model { parts, mut wheels, placement } = model;
        let steering_wheel = SteeringWheel::find(parts, &wheels, &body);
        let doors = DoorLeaf::find_all(parts, &body);
        let (eye, clue) = driver_eye(parts, &wheels, &body, steering_wheel.as_ref());
        let (eye, eye_outside) = clear_view(parts, eye, &body);
        let names = |indices: &mut dyn Iterator<Item = usize>| list(indices.map(|index| &parts[index].name));
        report.extend(steering_wheel.map(|wheel| {
            format!("Found the steering wheel: {}. Overrule it with `model_steering_wheel`.", parts[wheel.part].name)
        }));
        if !doors.is_empty() {
            let found = names(&mut doors.iter().map(|door| door.part));
            report.push(format!("Found doors: {found}. Give a seat a handle's `door_id` to have that door guard it."));
        }
        let clue = clue.map_or("Guessed the driver's place".into(), |clue| format!("Placed the driver by {clue}"));
        let outside = if eye_outside {
            ". The cab cannot be seen out of, so the eye is ahead of it and the driver is hidden"
        } else {
            ""
        };
        report.push(format!("{clue}{outside}. Move SeatDriver to overrule it."));
        let is_used = |&index: &usize| {
            let steers = |above| steering_wheel.is_some_and(|wheel| wheel.part == above);
            wheels.iter().flat_map(|wheel| &wheel.members).any(|member| member.part == index)
                || super::part::lineage(parts, index).any(steers)
        };
        let is_named = |&index: &usize| parts[index].is_drawn() && parts[index].lineage.say(Term::Wheel);
        let alike = round.iter().map(|wheel| wheel.members[0].part).chain((0..parts.len()).filter(is_named));
        let skipped = names(&mut alike.filter(|index| !is_used(index)));
        if !skipped.is_empty() {
            report.push(format!("Skipped as no road wheels: {skipped}. Add any that are to `model_wheels`."));
        }

        if wheels.is_empty() {
            wheels = blockout_wheels(&body);
        }
        wheels.sort_by(|a, b| {
            (a.disc.centre.z + a.disc.centre.x / 10.0).total_cmp(&(b.disc.centre.z + b.disc.centre.x / 10.0))
        });
        let track = Bounds::enclosing(wheels.iter().map(Wheel::bounds))?.size().x;
        // An aerial weighs nothing.
        let is_stout = |at: &Bounds| at.size().x.max(at.size().z) > 0.02 * body.size().z;
        let size = Bounds::enclosing(solid(parts).filter_map(Part::bounds).filter(is_stout)).unwrap_or(body).size();
        let tuning = Tuning::suiting(size.with_x(size.x.min(1.3 * track)), &wheels);
        report.push(format!(
            "Guessed {} kg and an engine of {:.0} N·m. Change `empty_mass`, and the engine in `factory_components`.",
            tuning.empty_mass, tuning.engine.torque_nm
        ));
        let clearance = 0.7 * wheels.iter().map(|wheel| wheel.disc.radius).fold(f64::INFINITY, f64::min).max(0.15);
        let lean = if in_line(&wheels) { 0.8 } else { 0.0 };
        let solid: Vec<&Part> = solid(parts).collect();
        let hull = hull::pieces(&solid, &body, |x| clearance.min(body.max.y / 2.0) + lean * x);
        let steered_axles = steered_axles(&wheels);
        Some(Self {
            placement,
            body,
            wheels,
            steered_axles,
            steering_wheel,
            doors,
            eye,
            eye_outside,
            hull,
            tuning,
            report,
        })
    }
}

/// A model on its way into the vehicle's frame.
struct Model<'a> {
    parts: &'a mut [Part],
    wheels: Vec<Wheel>,
    placement: DAffine3,
}

impl Model<'_> {
    fn transform(&mut self, change: DAffine3) {
        let scale = change.matrix3.x_axis.length();
        self.placement = change * self.placement;
        self.parts.iter_mut().for_each(|part| part.transform(change));
        for Wheel { disc, .. } in &mut self.wheels {
            (disc.centre, disc.axle) = (change.transform_point3(disc.centre), change.matrix3 * disc.axle / scale);
            (disc.radius, disc.width) = (disc.radius * scale, disc.width * scale);
        }
    }

    fn body(&self) -> Option<Bounds> {
        bounds_of(solid(self.parts)).filter(|body| body.size().is_finite() && body.size().min_element() > 0.0)
    }

    fn tell_of_wheels(&self) -> String {
        if self.wheels.is_empty() {
            return "Found no wheels: no two separate round meshes stand on the ground. It has blockout wheels instead. \
                    Make each wheel a mesh of its own, or list the wheels in `model_wheels`."
                .into();
        }
        let names = list(self.wheels.iter().map(|wheel| &self.parts[wheel.members[0].part].name));
        let split = self.wheels.iter().any(|wheel| wheel.members[0].shared);
        let split = if split { " A mesh that holds several is split." } else { "" };
        format!("Found {} road wheels: {names}.{split} Overrule them with `model_wheels`.", self.wheels.len())
    }

    fn face_ahead(&mut self) -> Option<String> {
        let body = self.body()?;
        let steering = SteeringWheel::find(self.parts, &self.wheels, &body);
        let (ahead, sign) = facing::nose_at_minus_z(self.parts, &self.wheels, &body, steering.as_ref());
        if !ahead {
            self.transform(DAffine3::from_mat3(DMat3::from_diagonal(DVec3::new(-1.0, 1.0, -1.0))));
        }
        let nose = -self.placement.matrix3.row(2);
        let axis = nose.abs().max_position();
        let nose = format!("{}{}", if nose[axis] < 0.0 { '-' } else { '+' }, ["X", "Y", "Z"][axis]);
        let told = sign.map_or(format!("Guessed that the model faces {nose}"), |sign| {
            format!("Found that the model faces {nose}, by {sign}")
        });
        Some(format!("{told}. If it drives tail first, add an empty node named Nose at its front and rig it again."))
    }

    fn resize(&mut self, length_m: f64) -> Option<String> {
        let drawn = self.body()?.size();
        let track = Bounds::enclosing(self.wheels.iter().map(Wheel::bounds)).map_or(drawn.x, |all| all.size().x);
        let (plausible, usual_m) = match self.wheels.len() {
            _ if in_line(&self.wheels) => ((1.2..=3.0).contains(&drawn.z), 2.0),
            count => (
                (1.8..=20.0).contains(&drawn.z) && track <= 3.4,
                (drawn.z / track * if count > 4 { 2.5 } else { 1.8 }).clamp(2.5, 16.0),
            ),
        };
        let (wanted_m, told) = match (length_m > 0.0, plausible) {
            (true, _) => (length_m, format!("Scaled it to {length_m:.2} m long, as asked.")),
            (false, true) => (drawn.z, format!("Kept its length of {:.2} m.", drawn.z)),
            (false, false) => (
                usual_m,
                format!(
                    "Guessed a length of {usual_m:.2} m, since {:.2} m is implausible. `length_m` overrules it.",
                    drawn.z
                ),
            ),
        };
        self.transform(DAffine3::from_scale(DVec3::splat(wanted_m / drawn.z)));
        Some(told)
    }

    /// Stands it on the origin, and returns its bounds there.
    fn centre(&mut self) -> Option<Bounds> {
        let body = self.body()?;
        let base = Bounds::of_points(self.wheels.iter().map(|wheel| wheel.disc.centre)).unwrap_or(body);
        let ground = self.wheels.iter().map(|wheel| wheel.disc.bottom(DVec3::Y)).reduce(f64::min);
        let origin = base.centre().with_y(ground.unwrap_or(body.min.y - 0.02 * body.size().z));
        self.transform(DAffine3::from_translation(-origin));
        Some(body.shifted(-origin))
    }
}

/// Marks as not drawn each wide part that all the rest stands on, as a podium or a painted shadow, and lists them.
fn set_floors_aside(parts: &mut [Part]) -> String {
    let drawn = |(index, part): (usize, &Part)| Some((index, part.bounds().filter(|_| part.is_drawn())?));
    let mut drawn: Vec<(usize, Bounds)> = parts.iter().enumerate().filter_map(drawn).collect();
    drawn.sort_by(|a, b| a.1.max.y.total_cmp(&b.1.max.y));
    let all_under = |count: &usize| {
        let Some(rest) = Bounds::enclosing(drawn[*count..].iter().map(|(_, at)| *at)) else { return false };
        drawn[..*count].iter().all(|(_, at)| {
            let (size, whole) = (at.size(), rest.size());
            at.max.y < rest.min.y + 0.03 * whole.y
                && size.x.min(size.z) > 0.5 * whole.x.min(whole.z)
                && size.y < 0.2 * size.x.min(size.z)
        })
    };
    let floors = &drawn[..(1..drawn.len().min(4)).rev().find(all_under).unwrap_or(0)];
    floors.iter().for_each(|&(index, _)| parts[index].lineage = parts[index].lineage.and(Words::of("collider")));
    list(floors.iter().map(|&(index, _)| &parts[index].name))
}

/// The drawn parts, less a floor or a painted shadow.
fn solid(parts: &[Part]) -> impl Iterator<Item = &Part> {
    let is_floor = |part: &Part| part.bounds().is_some_and(|at| at.size().y < 1e-3 * at.size().x.min(at.size().z));
    parts.iter().filter(move |part| part.is_drawn() && !is_floor(part))
}

fn blockout_wheels(body: &Bounds) -> Vec<Wheel> {
    let size = body.size();
    let radius = (0.09 * size.z).min(0.3 * size.y).max(0.05);
    let wheel = |(x, z): (f64, f64)| {
        let centre = DVec3::new(x * 0.45 * size.x, radius, z * 0.31 * size.z);
        Wheel { disc: Disc { centre, axle: DVec3::X, radius, width: 0.7 * radius }, members: Vec::new() }
    };
    [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)].map(wheel).to_vec()
}

/// With four axles or more, those in the front third of the wheelbase steer.
fn steered_axles(wheels: &[Wheel]) -> usize {
    let axles = crate::rig::axles(wheels.iter().map(|wheel| (wheel.disc.centre.z, wheel.disc.radius)));
    let (first, last) = span(wheels.iter().map(|wheel| wheel.disc.centre), DVec3::Z);
    if axles.len() < 4 { 1 } else { axles.iter().filter(|&&z| z < first + 0.35 * (last - first)).count() }
}

/// The first of `names`, each once.
fn list<'a>(names: impl Iterator<Item = &'a String>) -> String {
    const MOST: usize = 12;
    let mut once: Vec<&str> = Vec::new();
    names.for_each(|name| once.extend(Some(name.as_str()).filter(|name| !once.contains(name))));
    let more = if once.len() > MOST { format!(" and {} more", once.len() - MOST) } else { String::new() };
    once[..once.len().min(MOST)].join(", ") + &more
}
