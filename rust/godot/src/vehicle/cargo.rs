//! The bed: loading, unloading, and who stands in it.

use glam::{DAffine3, DVec3};
use godot::classes::{PhysicsBody3D, RigidBody3D};
use godot::prelude::*;
use vehicle_core::Bounds;
use vehicle_core::cargo::as_obstacle;

use super::{Vehicle, VehicleRef};
use crate::cargo::{Item, pin, stow, unstow};
use crate::engine::query::Probe;
use crate::engine::{Link, ToCore, ToEngine, members, shapes, tree};
use crate::parts::VehicleComponentSlot;
use crate::props::Prop;
use crate::seats::{Player, seat_of};

#[godot_api(secondary)]
impl Vehicle {
    /// Whether the world's `point` is in the loading zone, or in the cargo bay if there is no zone.
    #[func(gd_self)]
    pub fn is_point_in_loading_zone(this: Gd<Self>, point: Vector3) -> bool {
        VehicleRef(this).zone_holds(point.core()).unwrap_or(false)
    }

    /// Locks the `RigidBody3D` `prop` into the cargo bay, at the free place nearest to where it is. False, with nothing
    /// done, if there is no room, the vehicle leans too far, or it is a vehicle, a fitted part or no rigid body.
    #[func(gd_self)]
    pub fn lock_dropped_cargo(this: Gd<Self>, prop: Variant) -> bool {
        let this = VehicleRef(this);
        this.require_authority().is_ok() && Prop::from_script(&prop).is_some_and(|prop| this.load(&prop).is_some())
    }

    /// Takes `prop` out of the load, and leaves it loose where it is, to within 2 cm. It does nothing to anything
    /// else.
    #[func(gd_self)]
    pub fn release_cargo(this: Gd<Self>, prop: Variant) {
        let this = VehicleRef(this);
        if let (Ok(()), Ok(prop)) = (this.require_authority(), prop.try_to::<Gd<RigidBody3D>>()) {
            this.unload(|item| item.body.is(&prop));
        }
    }

    /// The props that are locked in its bed.
    #[func(gd_self)]
    fn get_cargo(this: Gd<Self>) -> Array<Gd<RigidBody3D>> {
        VehicleRef(this).read(|vehicle| vehicle.run.bed.items.iter().filter_map(|item| item.body.get()).collect())
    }

    /// Counts `player`, who stands in the bed, and what it holds, as load. A `VehicleRider` does this by itself.
    #[func(gd_self)]
    pub fn add_bed_player(this: Gd<Self>, player: Variant) {
        let (this, Ok(player)) = (VehicleRef(this), Player::from_script(&player)) else { return };
        this.with(|vehicle| {
            vehicle.run.bed.walkers.retain(|(walker, _)| !walker.is(&player.0));
            vehicle.run.bed.walkers.push((Link::to(&player.0), 0.0));
            vehicle.enlist();
        });
        this.weigh_walkers();
    }

    /// Stops counting `player` as load.
    #[func(gd_self)]
    pub fn remove_bed_player(mut this: Gd<Self>, player: Variant) {
        let mut vehicle = this.bind_mut();
        vehicle.run.bed.walkers.retain(|(walker, _)| walker.id() != player.object_id());
        vehicle.weigh();
        vehicle.enlist();
    }
}

impl Vehicle {
    /// The cargo bay, in its own frame.
    pub fn cargo_bay(&self) -> Bounds {
        Bounds::around(self.cargo_bay_offset.core(), self.cargo_bay_size.core())
    }

    fn spills(&self) -> bool {
        self.cargo_unlock_tilt_deg > 0.0 && self.tilt_deg() > self.cargo_unlock_tilt_deg
    }

    /// The hull's pieces and the bays that reach into the cargo bay. A piece that fills it is only a coarse hull.
    fn fixtures(&self) -> Vec<Bounds> {
        let bay = self.cargo_bay();
        let in_the_way = |solid: &Bounds| solid.overlaps(&bay) && !solid.contains(bay.centre());
        self.run.layout.solids.iter().copied().filter(in_the_way).map(|solid| as_obstacle(solid, &bay)).collect()
    }
}

impl VehicleRef {
    fn zone_holds(&self, point: DVec3) -> Option<bool> {
        if let Some(zone) = self.loading_zone().filter(|zone| zone.get_shape().is_some()) {
            return Some(shapes::holds(&zone, point));
        }
        let local = tree::world_pose(&self.node()?.upcast()).core().inverse().transform_point3(point);
        self.with(|vehicle| vehicle.cargo_bay().contains(local))
    }

    /// Where `prop` would be locked, in the vehicle's frame.
    pub fn room_for(&self, prop: &Prop) -> Option<DAffine3> {
        let body = self.body().filter(|body| body.is_inside_tree() && !prop.0.is_ancestor_of(body))?;
        if VehicleComponentSlot::holding(&prop.0).is_some() || prop.0.is_queued_for_deletion() {
            return None;
        }
        let pose = body.get_global_transform().core().inverse() * tree::world_pose(&prop.0.clone().upcast()).core();
        let shape = prop.bounds();
        let bystanders = self.bystanders(prop, pose.transform_point3(shape.centre()).y)?;
        self.with(|vehicle| {
            let room = || {
                vehicle.run.bed.room_for(&vehicle.cargo_bay(), &[vehicle.fixtures(), bystanders].concat(), &shape, pose)
            };
            (!vehicle.spills() && pose.is_finite()).then(room)?
        })?
    }

    fn bodies_in_bay<T: Inherits<Node>>(&self) -> Option<Vec<Gd<T>>> {
        let (body, bay) = (self.body()?, self.with(|vehicle| vehicle.cargo_bay())?);
        let Some(shape) = (bay.size().min_element() > 0.01).then(|| shapes::box_shape(bay.size())) else {
            return Some(Vec::new());
        };
        let middle = body.get_global_transform().core() * DAffine3::from_translation(bay.centre());
        Some(
            Probe::new(&body, body.get_collision_mask())?
                .ignoring([body.get_rid()])
                .overlapping(&shape, middle.engine()),
        )
    }

    /// The room that players and loose bodies take in the bay, up to its top. What lies on `prop`, whose middle is at
    /// `height_m`, is not in its way.
    fn bystanders(&self, prop: &Prop, height_m: f64) -> Option<Vec<Bounds>> {
        let (vehicle, walkers, bay) =
            (self.node()?, self.with(|it| it.run.bed.walkers.clone())?, self.with(|it| it.cargo_bay())?);
        let is_loose = |other: &Gd<PhysicsBody3D>| {
            !other.is_class("StaticBody3D")
                && !prop.link().is(other)
                && !vehicle.is_ancestor_of(other)
                && !Prop::is_in_hand(other)
        };
        let walkers = walkers.into_iter().filter_map(|(walker, _)| walker.get()?.try_cast().ok());
        let to_local = vehicle.get_global_transform().core().inverse();
        let room = |other: Gd<PhysicsBody3D>| {
            let pose = to_local * tree::world_pose(&other.clone().upcast()).core();
            let Bounds { min, max } = shapes::of_body(&other)?.transformed(pose);
            (min.y < height_m || other.is_class("CharacterBody3D"))
                .then(|| Bounds { min, max: max.with_y(bay.max.y + 1.0) })
        };
        Some(self.bodies_in_bay()?.into_iter().filter(is_loose).chain(walkers).filter_map(room).collect())
    }

    fn load(&self, prop: &Prop) -> Option<()> {
        if self.with(|vehicle| vehicle.run.bed.holds(&prop.0))? {
            return Some(());
        }
        let pose = self.room_for(prop).filter(|_| !Prop::is_in_hand(&prop.0))?;
        if let Some(other) = tree::vehicle_of(&prop.0).and_then(|other| other.try_cast::<Vehicle>().ok()) {
            Self(other).unload(|item| item.body == prop.link());
        }
        self.lock(&Prop(prop.link().get()?), pose)
    }

    fn lock(&self, prop: &Prop, pose: DAffine3) -> Option<()> {
        let item = Item::new(&prop.0, &prop.bounds(), pose);
        // Scripts run as it is reparented, and it is not under the vehicle until they are done.
        let was_refreshing = self.with(|vehicle| {
            vehicle.run.bed.items.push(item);
            std::mem::replace(&mut vehicle.run.refreshing, true)
        })?;
        stow(prop, &self.body()?, item.pose);
        self.with(|vehicle| {
            vehicle.run.refreshing = was_refreshing;
            vehicle.weigh();
            vehicle.enlist();
        })?;
        self.tell_cargo("cargo_loaded", item)
    }

    /// Sets loose the items that are `chosen`.
    pub fn unload(&self, chosen: impl Fn(&Item) -> bool) -> Option<()> {
        let (gone, moved, was_refreshing) = self.with(|vehicle| {
            let gone: Vec<Item> = vehicle.run.bed.items.extract_if(.., |item| chosen(item)).collect();
            if gone.is_empty() {
                return None;
            }
            let (bay, fixtures) = (vehicle.cargo_bay(), vehicle.fixtures());
            let moved = if vehicle.run.replica { Vec::new() } else { vehicle.run.bed.collapse(&bay, &fixtures) };
            vehicle.weigh();
            vehicle.enlist();
            Some((gone, moved, std::mem::replace(&mut vehicle.run.refreshing, true)))
        })??;
        for (item, body) in moved.iter().filter_map(|item| Some((item, item.body.get()?))) {
            pin(item.body, item.pose);
            Prop(body).moved();
        }
        for mut item in gone.iter().copied() {
            item.show_envelope(&mut self.node()?.upcast::<Node>(), false);
            if let Some(body) = item.body.get().filter(|body| VehicleComponentSlot::holding(body).is_none()) {
                self.set_loose(&Prop(body))?;
            }
        }
        self.with(|vehicle| vehicle.run.refreshing = was_refreshing)?;
        gone.into_iter().try_for_each(|item| self.tell_cargo("cargo_released", item))
    }

    /// Lets go of a stowed `prop`, out of line with the load and with what came loose before it.
    pub(super) fn set_loose(&self, prop: &Prop) -> Option<()> {
        let body = self.body()?;
        let stagger = self.with(|vehicle| {
            let bed = &mut vehicle.run.bed;
            bed.loosened.add(prop, &body, bed.items.iter().map(|item| item.bounds).collect())
        })?;
        unstow(prop, &body, stagger);
        Some(())
    }

    fn tell_cargo(&self, signal: &'static str, item: Item) -> Option<()> {
        if self.with(|vehicle| vehicle.run.spawned && !vehicle.run.ending)? {
            self.emit(signal, vslice![item.body.get()]);
        }
        Some(())
    }

    /// Drops from the load what was freed or taken away, and takes in saved props that arrive as its children.
    pub(super) fn read_cargo(&self, children_changed: bool) -> Option<()> {
        let (root, replica) = (self.node()?.upcast::<Node>(), self.with(|vehicle| vehicle.run.replica)?);
        let is_ours = |body: Gd<RigidBody3D>| {
            body.get_parent().as_ref() == Some(&root) && VehicleComponentSlot::holding(&body).is_none()
        };
        self.unload(|item| !item.body.get().is_some_and(is_ours));
        let children = children_changed.then(|| tree::children::<RigidBody3D>(&root)).into_iter().flatten();
        for prop in children.filter(|body| members::text(body, "slot_id").is_empty()).filter_map(Prop::of) {
            let is_prop = prop.is_carriable() || members::synchronizer(&prop.0).is_some();
            let known = self.with(|vehicle| vehicle.run.bed.holds(&prop.0))?;
            if is_prop && !known && (replica || !prop.is_carried() && self.zone_holds(prop.centre())?) {
                self.lock(&prop, prop.0.get_transform().core());
            }
        }
        self.with(|vehicle| {
            for item in &mut vehicle.run.bed.items {
                let Some(body) = item.body.get() else { continue };
                item.mass_kg = body.get_mass().into();
                if replica {
                    item.bounds = Prop(body.clone()).bounds().transformed(body.get_transform().core());
                }
            }
        })
    }

    /// One tick of the load: it is held in place, or spilt. A prop that a game has thawed is loose again.
    pub(super) fn carry_load(&self) -> Option<()> {
        self.weigh_walkers();
        let spills = self.with(|vehicle| (!vehicle.run.bed.items.is_empty()).then(|| vehicle.spills()))??;
        self.unload(|item| spills || item.body.get().is_some_and(|body| !body.is_freeze_enabled()));
        self.with(|vehicle| vehicle.run.bed.items.clone())?.iter().for_each(|item| pin(item.body, item.pose));
        Some(())
    }

    /// Brings the debug envelopes up to date.
    pub(super) fn draw_envelopes(&self) -> Option<()> {
        let (mut items, shown) = self.with(|vehicle| {
            let shown = vehicle.debug_show_cargo_envelopes;
            let any = std::mem::replace(&mut vehicle.run.envelopes, shown) || shown;
            any.then(|| (vehicle.run.bed.items.clone(), shown))
        })??;
        let mut root = self.node()?.upcast::<Node>();
        items.iter_mut().for_each(|item| item.show_envelope(&mut root, shown));
        self.with(|vehicle| {
            for item in &mut vehicle.run.bed.items {
                *item = items.iter().copied().find(|drawn| drawn.body == item.body).unwrap_or(*item);
            }
        })
    }

    fn weigh_walkers(&self) -> Option<()> {
        let walkers =
            self.with(|vehicle| Some(vehicle.run.bed.walkers.clone()).filter(|walkers| !walkers.is_empty()))??;
        let weigh = |(link, _): (Link<Node3D>, f64)| {
            let player = link.get().filter(|player| player.is_inside_tree() && seat_of(player).is_none())?;
            let held_kg = Prop::held_by(&player).and_then(|held| members::amount(&held, "mass"));
            Some((link, Player(player).mass_kg() + held_kg.unwrap_or_default()))
        };
        let walkers = walkers.into_iter().filter_map(weigh).collect();
        self.with(|vehicle| {
            vehicle.run.bed.walkers = walkers;
            vehicle.weigh();
        })
    }

    /// Locks the loose props that have come to rest in the bay.
    pub(super) fn gather_loose_cargo(&self) -> Option<()> {
        let body =
            self.body().filter(|body| body.is_inside_tree() && body.can_process() && !body.is_freeze_enabled())?;
        let (bay, most_ms) = self.with(|vehicle| (vehicle.cargo_bay(), vehicle.cargo_settle_speed))?;
        let pose = body.get_global_transform().core();
        let mut inside = self.bodies_in_bay::<RigidBody3D>()?;
        let height = |other: &Gd<RigidBody3D>| other.get_global_position().core().dot(pose.matrix3.y_axis);
        inside.sort_by(|a, b| height(a).total_cmp(&height(b)));
        let (velocity, spin) = (body.get_linear_velocity().core(), body.get_angular_velocity().core());
        for prop in inside
            .into_iter()
            .filter(|other| other.is_instance_valid() && !other.is_freeze_enabled())
            .filter_map(Prop::of)
        {
            let centre = prop.centre();
            let drift = prop.0.get_linear_velocity().core() - velocity - spin.cross(centre - pose.translation);
            if drift.length() < most_ms && bay.contains(pose.inverse().transform_point3(centre)) && !prop.is_carried() {
                self.load(&prop);
            }
        }
        Some(())
    }
}
