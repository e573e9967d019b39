//! The parts in a vehicle's bays: finding them, fitting the factory's, and drawing on them.

use std::rc::Rc;

use godot::classes::RigidBody3D;
use godot::prelude::*;
use vehicle_core::net::{Field, Table};
use vehicle_core::parts::{factory_uuid, may_add_engine};

use super::running::Fresh;
use super::{Vehicle, VehicleRef};
use crate::engine::{Link, ToCore, ToEngine, members, report, tree};
use crate::host::Host;
use crate::net::write_value;
use crate::parts::{Fitted, VehicleComponentSlot, read_spec, spec_of};

/// The meta on a vehicle that has had its factory parts, so that a duplicate gets no second set.
const FACTORY_DONE: &str = "_vehicle_factory_done";

#[derive(Default)]
pub struct Equipment {
    pub fitted: Rc<Fitted>,
    /// The bays kept for saved parts that have not arrived, with their uuids.
    pub reserved: Table<String>,
    /// The seconds until the factory parts are made.
    factory_in_s: Option<f64>,
    /// The factory parts that were made before the vehicle had a uuid to derive theirs from.
    unnamed: Vec<String>,
    /// The fitted parts that have been seen under the vehicle.
    aboard: Vec<Link<Node>>,
    had_charge: bool,
}

impl Equipment {
    /// Whether parts are still to come.
    pub fn is_expecting(&self) -> bool {
        self.factory_in_s.is_some() || !self.reserved.is_empty()
    }
}

impl Vehicle {
    /// Rules the factory parts out.
    pub(super) fn forgo_factory_parts(&mut self) {
        self.run.equipment.factory_in_s = None;
        self.to_gd().set_meta(FACTORY_DONE, &true.to_variant());
    }
}

impl VehicleRef {
    pub(super) fn fitted(&self) -> Rc<Fitted> {
        self.with(|vehicle| vehicle.run.equipment.fitted.clone()).unwrap_or_default()
    }

    /// The bays with their keys, in scene order.
    pub(super) fn slots(&self) -> Vec<(String, Gd<VehicleComponentSlot>)> {
        let slots = self.with(|vehicle| vehicle.run.layout.slots.clone()).unwrap_or_default();
        slots.into_iter().filter_map(|(key, slot)| Some((key, slot.get()?))).collect()
    }

    fn factory_specs(&self) -> Vec<Gd<Resource>> {
        let listed = self.with(|vehicle| vehicle.factory_components.clone().upcast_any_array());
        listed.iter().flat_map(|listed| listed.iter_shared()).filter_map(|spec| spec.try_to().ok()).collect()
    }

    pub(super) fn read_parts(&self, fresh: Fresh) -> Option<()> {
        let (has_bays, expecting, max_engines) = self.with(|vehicle| {
            (!vehicle.run.layout.slots.is_empty(), vehicle.run.equipment.is_expecting(), vehicle.max_engines)
        })?;
        let fitted = if has_bays {
            // A game's part may get its `slot_id` after it arrives, and tell nobody.
            if !fresh.layout || !fresh.parts || expecting {
                self.bind_parts();
            }
            self.list_parts()?
        } else {
            self.with(|vehicle| (vehicle.run.state.components, vehicle.run.equipment.reserved) = Default::default())?;
            Fitted::built_in(self.factory_specs().iter().filter_map(read_spec), max_engines)
        };
        self.with(|vehicle| vehicle.run.equipment.fitted = Rc::new(fitted))?;
        self.check_power()
    }

    /// Frees the bays whose parts were taken away, and seats the children that name a free one.
    fn bind_parts(&self) -> Option<()> {
        let mut aboard = Vec::new();
        for (_, slot) in self.slots().into_iter().filter(|(_, slot)| slot.is_instance_valid()) {
            let link = slot.bind().occupant;
            let Some(part) = link.get() else { continue };
            if self.node()?.is_ancestor_of(&part) {
                aboard.push(link);
            } else if self.with(|vehicle| vehicle.run.equipment.aboard.contains(&link))? {
                VehicleComponentSlot::release(slot);
            }
        }
        for part in tree::children::<RigidBody3D>(&self.node()?.upcast::<Node>()) {
            let key = tree::net_key(members::text(&part, "slot_id"));
            let Some((_, slot)) = self.slots().into_iter().find(|(known, _)| *known == key) else { continue };
            let uuid = members::uuid(&part);
            let is_anothers = |(bay, awaited): &(String, String)| *bay == key && *awaited != uuid;
            let kept = self.with(|vehicle| vehicle.run.equipment.reserved.iter().any(is_anothers))?;
            if !kept && slot.bind().occupant.get().is_none() {
                aboard.push(Link::to(&part.clone().upcast()));
                VehicleComponentSlot::seat(slot, part.to_variant());
            }
        }
        self.with(|vehicle| vehicle.run.equipment.aboard = aboard)
    }

    /// Writes the `components` table, and adds the parts up.
    fn list_parts(&self) -> Option<Fitted> {
        let (mut table, mut parts) = (Table::new(), Vec::new());
        for (key, mut slot) in self.slots().into_iter().filter(|(_, slot)| slot.is_instance_valid()) {
            let part = slot.bind().occupant.get();
            let (awaited, derived) = self.with(|vehicle| {
                let (equipment, replica) = (&mut vehicle.run.equipment, vehicle.run.replica);
                equipment.reserved.retain(|(bay, _)| *bay != key || part.is_none() || replica);
                let unnamed = equipment.unnamed.iter().position(|bay| *bay == key).filter(|_| !vehicle.uuid.is_empty());
                let derived =
                    unnamed.map(|index| factory_uuid(&vehicle.uuid.to_string(), &equipment.unnamed.remove(index)));
                (equipment.reserved.iter().find(|(bay, _)| *bay == key).map(|(_, uuid)| uuid.clone()), derived)
            })?;
            if let (Some(part), Some(uuid)) = (part.as_ref().filter(|part| members::uuid(part).is_empty()), derived) {
                members::write(part, "uuid", &uuid.to_variant());
            }
            let uuid = awaited.or_else(|| part.as_ref().map(|part| members::uuid(part))).unwrap_or_default();
            slot.bind_mut().occupant_uuid = uuid.as_str().into();
            table.push((key, uuid));
            parts.extend(part.and_then(|part| Some((part.clone(), spec_of(&part)?))));
        }
        self.with(|vehicle| vehicle.run.state.components = table)?;
        Some(Fitted::in_bays(&parts))
    }

    /// Stops the engine with no motor or no charge, and puts the lights out as the last charge goes.
    fn check_power(&self) -> Option<()> {
        let fitted = self.fitted();
        let has_charge = fitted.has_charge();
        self.with(|vehicle| {
            let run = &mut vehicle.run;
            if run.spawned && !run.replica && !run.equipment.is_expecting() {
                run.state.engine &= has_charge && fitted.motors.count > 0;
                run.state.headlights &= !std::mem::replace(&mut run.equipment.had_charge, has_charge) || has_charge;
            }
        })
    }

    pub(super) fn drain_batteries(&self, dt: f64) -> Option<()> {
        let power = self.with(|vehicle| vehicle.run.state.power).filter(|&power| power > 0.0)?;
        if self.fitted().drain(power, dt) {
            self.check_power();
        }
        Some(())
    }

    /// Has the factory parts made when the host wants them.
    pub(super) fn order_factory_parts(&self) -> Option<()> {
        let specs = self.factory_specs();
        for spec in specs.iter().filter(|spec| read_spec(spec).is_none()) {
            let problem = "in `factory_components` has no part's `kind`. List VehiclePartSpec resources there.";
            report(&self.node()?, format_args!("the {} '{}' {problem}", spec.get_class(), spec.get_path()));
        }
        let due = self.with(|vehicle| !vehicle.run.replica && !vehicle.run.layout.slots.is_empty())?;
        if due && !specs.is_empty() && !self.node()?.has_meta(FACTORY_DONE) {
            let delay_s = Host::current().factory_delay_s();
            self.with(|vehicle| vehicle.run.equipment.factory_in_s = Some(delay_s))?;
        }
        self.await_factory_parts(0.0)
    }

    pub(super) fn await_factory_parts(&self, dt: f64) -> Option<()> {
        let max_engines = self.with(|vehicle| {
            let left_s = vehicle.run.equipment.factory_in_s.as_mut()?;
            *left_s -= dt;
            (*left_s <= 0.0).then(|| {
                vehicle.forgo_factory_parts();
                vehicle.max_engines
            })
        })??;
        let mut engines = self.fitted().motors.count;
        let mut free = self.slots().into_iter().filter(|(_, slot)| slot.is_instance_valid() && slot.bind().is_free());
        for (spec, figures) in
            self.factory_specs().into_iter().filter_map(|spec| Some((spec.clone(), read_spec(&spec)?)))
        {
            let is_engine = figures.engine().is_some();
            let bay = (!is_engine || may_add_engine(engines, max_engines)).then(|| free.next()).flatten();
            let Some((key, slot)) = bay else {
                let problem =
                    "was left out of `factory_components`. Add a VehicleComponentSlot, or raise `max_engines`.";
                report(&self.node()?, format_args!("'{}' {problem}", members::text(&spec, "display_name")));
                continue;
            };
            engines += usize::from(is_engine);
            let data = self.factory_data(&spec, key, &slot)?;
            Host::current().spawn_part(self.node()?, spec, data);
        }
        Some(())
    }

    fn factory_data(&self, spec: &Resource, key: String, slot: &Gd<VehicleComponentSlot>) -> Option<VarDictionary> {
        let parent_id = self.with(|vehicle| vehicle.uuid.to_string())?;
        let uuid = if parent_id.is_empty() { String::new() } else { factory_uuid(&parent_id, &key) };
        if uuid.is_empty() {
            self.with(|vehicle| vehicle.run.equipment.unnamed.push(key.clone()))?;
        }
        let pose = tree::pose_in(slot, &self.node()?).engine().orthonormalized();
        let xyz = |vector: Vector3| write_value(&vector.core().to_wire(0.0));
        Some(vdict! {
            "type" => "vehicle_component",
            "uuid" => uuid,
            "position" => &xyz(pose.origin),
            "rotation" => &xyz(pose.basis.get_euler()),
            "scenename" => members::text(spec, "scene_path").trim_start_matches("res://"),
            "parent_id" => parent_id,
            "slot_id" => key,
        })
    }
}
