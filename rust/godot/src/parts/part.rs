use glam::DVec3;
use godot::classes::notify::Node3DNotification;
use godot::classes::{CollisionShape3D, IRigidBody3D, ResourceLoader, RigidBody3D, VehicleBody3D};
use godot::prelude::*;
use vehicle_core::Bounds;
use vehicle_core::parts::{PartKind, PartSpec};

use super::read_spec;
use crate::engine::settings::Layer;
use crate::engine::{members, report, shapes, tree};
use crate::rig::paint;

/// The size of a part that brings no shape of its own, in m.
pub const PART_SIZE: DVec3 = DVec3::new(0.4, 0.3, 0.6);

/// An engine, a battery or a tank as a body that can be fitted in a `VehicleComponentSlot`.
/// With no `CollisionShape3D` child it is a plain box of 0.4 × 0.3 × 0.6 m.
#[derive(GodotClass)]
#[class(init, base = RigidBody3D)]
pub struct VehiclePart {
    /// What the part is: a `VehiclePartSpec`, or a resource with the same members. It sets the body's mass.
    #[export]
    #[var(set)]
    spec: Option<Gd<Resource>>,
    /// The part's id in `components` and in saves.
    #[export]
    uuid: GString,
    /// The key of the bay that it is in, such as `slot_fl`; empty when it is loose.
    #[export]
    #[var(set)]
    slot_id: GString,
    /// The energy left in a battery, in J. A new one is full.
    #[var(get, set)]
    charge_j: PhantomVar<f64>,

    /// `None` is full, whatever the spec turns out to be.
    charge: Option<f64>,
    figures: Option<PartSpec>,
    base: Base<RigidBody3D>,
}

#[godot_api]
impl VehiclePart {
    /// Whether it is in a bay.
    #[func]
    fn is_fitted(&self) -> bool {
        !self.slot_id.is_empty()
    }

    /// The spec's `display_name`.
    #[func]
    fn part_name(&self) -> GString {
        self.spec.as_ref().and_then(|spec| members::read(spec, "display_name")).unwrap_or_default()
    }

    /// The energy that it holds when full, in J; 0 if it is no battery.
    #[func]
    fn capacity_j(&self) -> f64 {
        self.figures.as_ref().and_then(PartSpec::battery).map_or(0.0, |battery| battery.capacity_j)
    }

    /// How full it is, 0 to 1.
    #[func]
    fn fraction(&self) -> f64 {
        if self.is_empty() { 0.0 } else { self.get_charge_j() / self.capacity_j() }
    }

    /// Whether it has no energy to give.
    #[func]
    pub fn is_empty(&self) -> bool {
        self.get_charge_j() <= 0.0
    }

    /// Takes up to `joules` from a battery, and returns the J that it gave.
    #[func]
    pub fn draw(&mut self, joules: f64) -> f64 {
        let given = joules.max(0.0).min(self.get_charge_j());
        self.charge = Some(self.get_charge_j() - given);
        given
    }

    /// Returns `charge_j`, in J.
    #[func]
    fn get_charge_j(&self) -> f64 {
        self.charge.unwrap_or(f64::INFINITY).min(self.capacity_j())
    }

    /// Sets `charge_j`, in J.
    #[func]
    fn set_charge_j(&mut self, joules: f64) {
        if joules.is_nan() {
            return report(&self.to_gd(), "`charge_j` must be a number. It is unchanged.");
        }
        self.charge = Some(joules.max(0.0));
        tree::tell_vehicle(&self.base_mut(), tree::PARTS_CHANGED);
    }

    /// Sets `spec`.
    #[func]
    fn set_spec(&mut self, spec: Option<Gd<Resource>>) {
        self.figures = spec.as_ref().and_then(read_spec);
        self.spec = spec;
        if let Some(mass_kg) = self.figures.as_ref().map(|spec| spec.mass_kg).filter(|&mass| mass > 0.0) {
            self.base_mut().set_mass(mass_kg as _);
        }
        tree::tell_vehicle(&self.base_mut(), tree::PARTS_CHANGED);
    }

    /// Sets `slot_id`. A part that is a vehicle's child moves into the bay of that key.
    #[func]
    fn set_slot_id(&mut self, key: GString) {
        self.slot_id = key;
        tree::tell_vehicle(&self.base_mut(), tree::PARTS_CHANGED);
    }

    fn add_plain_box(&mut self) {
        let color = match self.figures.as_ref().map(|spec| &spec.kind) {
            Some(PartKind::Engine(_)) => Color::from_rgb(0.9, 0.45, 0.1),
            Some(PartKind::Battery(_)) => Color::from_rgb(0.2, 0.65, 0.3),
            _ => Color::from_rgb(0.5, 0.5, 0.55),
        };
        let (bounds, mut base) = (Bounds::around(DVec3::ZERO, PART_SIZE), self.base_mut());
        tree::add_generated(&mut base, &shapes::solid_box(&bounds), "Shape");
        tree::add_generated(&mut base, &paint::drawn_box(&bounds, &paint::material(color)), "Mesh");
    }
}

#[godot_api]
impl IRigidBody3D for VehiclePart {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::POSTINITIALIZE => {
                let mut body = self.base.to_init_gd();
                body.set_collision_layer(Layer::Prop.bits());
                body.set_collision_mask(Layer::solids());
            }
            Node3DNotification::POST_ENTER_TREE if tree::children::<CollisionShape3D>(&self.base()).count() == 0 => {
                self.add_plain_box();
            }
            _ => {}
        }
    }
}

/// Makes the part that `data` describes, as a child of `vehicle`.
pub fn spawn(mut vehicle: Gd<VehicleBody3D>, spec: &Gd<Resource>, data: &VarDictionary) {
    let mut part = instantiate(spec).unwrap_or_else(|| VehiclePart::new_alloc().upcast());
    part.set("spec", &spec.to_variant());
    for key in ["uuid", "slot_id"] {
        part.set(key, &data.get(key).unwrap_or_default());
    }
    vehicle.add_child_ex(&part).force_readable_name(true).done();
}

fn instantiate(spec: &Gd<Resource>) -> Option<Gd<RigidBody3D>> {
    let path = Some(members::text(spec, "scene_path")).filter(|path| !path.is_empty())?;
    let scene = ResourceLoader::singleton().exists(&path).then(|| try_load::<PackedScene>(&path).ok()).flatten();
    let body = scene.and_then(|scene| scene.instantiate()?.try_cast().map_err(Gd::free).ok());
    if body.is_none() {
        report(
            spec,
            format_args!("`scene_path` is '{path}', which is no scene of a VehiclePart. Name one, or clear it."),
        );
    }
    body
}
