use glam::DAffine3;
use godot::classes::node::InternalMode;
use godot::classes::{MeshInstance3D, RigidBody3D};
use godot::prelude::*;
use vehicle_core::Bounds;
use vehicle_core::cargo::{orientations, resettle, tuck};

use super::Loosened;
use crate::engine::{Link, ToEngine};
use crate::rig::paint;

/// A prop that is locked in a bed.
#[derive(Clone, Copy)]
pub struct Item {
    pub body: Link<RigidBody3D>,
    /// Its pose and its bounds, in the vehicle's frame.
    pub pose: Transform3D,
    pub bounds: Bounds,
    pub mass_kg: f64,
    envelope: Link<MeshInstance3D>,
}

/// What a vehicle carries besides its parts and its seated players.
#[derive(Default)]
pub struct Bed {
    pub items: Vec<Item>,
    /// The players who stand in it, each with its own mass and that in its hands, in kg.
    pub walkers: Vec<(Link<Node3D>, f64)>,
    pub loosened: Loosened,
}

impl Item {
    /// A body whose own bounds are `shape`, at `pose`.
    pub fn new(body: &Gd<RigidBody3D>, shape: &Bounds, pose: DAffine3) -> Self {
        Self {
            body: Link::to(body),
            pose: pose.engine(),
            bounds: shape.transformed(pose),
            mass_kg: body.get_mass().into(),
            envelope: Link::default(),
        }
    }

    /// Draws the green box that shows it to be locked, or takes it away.
    pub fn show_envelope(&mut self, vehicle: &mut Node, shown: bool) {
        let bounds = Bounds::around(self.bounds.centre(), self.bounds.size() + 0.04);
        match self.envelope.get() {
            Some(mut envelope) if shown => envelope.set_position(bounds.centre().engine()),
            Some(mut envelope) => {
                envelope.queue_free();
                self.envelope = Link::default();
            }
            None if shown => {
                let mut envelope = paint::drawn_box(&bounds, &paint::material(Color::from_rgba(0.1, 1.0, 0.2, 0.25)));
                envelope.set_name("CargoEnvelope");
                vehicle.add_child_ex(&envelope).internal(InternalMode::BACK).force_readable_name(true).done();
                self.envelope = Link::to(&envelope);
            }
            None => {}
        }
    }
}

impl Bed {
    pub fn is_empty(&self) -> bool {
        self.items.is_empty() && self.walkers.is_empty()
    }

    pub fn mass_kg(&self) -> f64 {
        self.items
            .iter()
            .map(|item| item.mass_kg)
            .chain(self.walkers.iter().map(|(_, kg)| *kg))
            .fold(0.0, |sum, kg| sum + kg)
    }

    pub fn holds<T: GodotClass>(&self, body: &Gd<T>) -> bool {
        self.items.iter().any(|item| item.body.is(body))
    }

    /// The pose in `bay`, among the load and the `fixtures`, for a body whose own bounds are `shape` and which is now
    /// at `pose`. All but `shape` are in the vehicle's frame.
    pub fn room_for(&self, bay: &Bounds, fixtures: &[Bounds], shape: &Bounds, pose: DAffine3) -> Option<DAffine3> {
        let others: Vec<Bounds> = self.items.iter().map(|item| item.bounds).chain(fixtures.iter().copied()).collect();
        let wanted = pose.transform_point3(shape.centre());
        orientations(pose.matrix3).into_iter().find_map(|basis| {
            let place = tuck(bay, basis.abs() * shape.size(), wanted, &others)?;
            Some(DAffine3::from_mat3_translation(basis, place.centre() - basis * shape.centre()))
        })
    }

    /// Lowers what stood on a load that has gone. Returns the items that moved.
    pub fn collapse(&mut self, bay: &Bounds, fixtures: &[Bounds]) -> Vec<Item> {
        self.items.sort_by(|a, b| a.bounds.min.y.total_cmp(&b.bounds.min.y));
        let (mut solids, mut moved) = (fixtures.to_vec(), Vec::new());
        let before: Vec<Bounds> = self.items.iter().map(|item| item.bounds).collect();
        for (index, item) in self.items.iter_mut().enumerate() {
            let above =
                before[index + 1..].iter().copied().filter(|other| other.min.y < item.bounds.centre().y).collect();
            let below: Vec<Bounds> =
                solids.iter().copied().filter(|solid| solid.max.y < item.bounds.centre().y).collect();
            let fall = resettle(bay, &item.bounds, &below, &[solids.clone(), above].concat()).min - item.bounds.min;
            if fall.length() > 0.02 {
                item.bounds = item.bounds.shifted(fall);
                item.pose.origin += fall.engine();
                moved.push(*item);
            }
            solids.push(item.bounds);
        }
        moved
    }
}
