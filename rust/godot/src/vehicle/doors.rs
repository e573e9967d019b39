//! Opening and shutting doors and hatches.

use glam::DVec3;
use godot::prelude::*;
use vehicle_core::action::Side;
use vehicle_core::doors::Swing;
use vehicle_core::{KMH, Refusal};

use super::{Vehicle, VehicleRef};
use crate::doors::{Door, VehicleDoorHandle};
use crate::engine::{ToCore, target};
use crate::seats::Player;

/// The time between two looks at the wind on open doors, in s.
const WIND_PERIOD_S: f64 = 0.1;

#[godot_api(secondary)]
impl Vehicle {
    /// Opens or shuts the door or hatch `door_id`.
    #[func(gd_self)]
    fn server_toggle_door(this: Gd<Self>, door_id: GString) -> GString {
        VehicleRef(this).command(|this| this.toggle_door(&door_id.to_string()))
    }

    /// Whether the door or hatch `door_id` is open or opening. False for an unknown one.
    #[func(gd_self)]
    pub fn is_door_open(this: Gd<Self>, door_id: GString) -> bool {
        VehicleRef(this).read(|vehicle| vehicle.door(&door_id.to_string()).is_some_and(|door| door.open))
    }

    /// The first handle of the door or hatch `door_id`, or null.
    #[func(gd_self)]
    fn get_door_handle(this: Gd<Self>, door_id: GString) -> Option<Gd<VehicleDoorHandle>> {
        VehicleRef(this).read(|vehicle| vehicle.door(&door_id.to_string())?.handle())
    }

    /// x is 1 if any door or hatch is open, else 0. y is the speed at which the wind will shut the first of them,
    /// in km/h, or INF.
    #[func(gd_self)]
    pub fn open_doors_wind_kmh(this: Gd<Self>) -> Vector2 {
        let this = VehicleRef(this);
        let any_open = this.read(|vehicle| vehicle.run.doors.iter().any(|door| door.open));
        let limits = this.wind_limits().unwrap_or_default();
        let first_ms = limits.into_iter().map(|(_, _, speed_ms)| speed_ms).fold(f64::INFINITY, f64::min);
        Vector2::new(u8::from(any_open).into(), (first_ms * KMH) as real)
    }
}

impl Vehicle {
    fn door(&self, id: &str) -> Option<&Door> {
        self.run.doors.iter().find(|door| door.id == id)
    }

    /// Whether the door that guards a seat or a bay is open, or there is none. `None` if it names no door.
    pub(super) fn is_way_open(&self, door_id: &GString) -> Option<bool> {
        if door_id.is_empty() { Some(true) } else { Some(self.door(&door_id.to_string())?.open) }
    }

    /// Whether the wind on its doors is to be judged, `dt` seconds on.
    pub(super) fn is_wind_due(&mut self, dt: f64) -> bool {
        let run = &mut self.run;
        run.wind_s += dt;
        let exposed = run.motion.is_active() && run.doors.iter().any(|door| door.open);
        (exposed && run.wind_s + dt / 2.0 >= WIND_PERIOD_S).then(|| run.wind_s = 0.0).is_some()
    }

    fn set_door(&mut self, id: &str, open: bool) {
        self.run.doors.iter_mut().filter(|door| door.id == id).for_each(|door| door.open = open);
        self.list_doors();
    }

    fn list_doors(&mut self) {
        // Until it spawns, its handles may not all be there, and the table keeps what was restored.
        let (spawned, run) = (self.run.spawned, &mut self.run);
        let is_awaited = |id: &String| !spawned && run.doors.iter().all(|door| door.id != *id);
        let awaited: Vec<_> = run.state.doors.drain(..).filter(|(id, _)| is_awaited(id)).collect();
        run.state.doors.extend(run.doors.iter().map(|door| (door.id.clone(), door.open)).chain(awaited));
    }

    /// Opens the doors that the state's table says are open, and shuts the others.
    pub(super) fn obey_door_table(&mut self) {
        let run = &mut self.run;
        for door in &mut run.doors {
            door.open = run.state.doors.iter().any(|(id, open)| *open && *id == door.id);
        }
        self.list_doors();
    }
}

impl VehicleRef {
    pub(super) fn find_doors(&self, nodes: &[Gd<Node>]) -> Option<()> {
        let found = Door::find_all(nodes);
        let (doors, hinge) = self.with(|vehicle| {
            let known = std::mem::replace(&mut vehicle.run.doors, found);
            vehicle.obey_door_table();
            let spawned = vehicle.run.spawned;
            for door in &mut vehicle.run.doors {
                let moving = known.iter().find(|known| spawned && known.id == door.id);
                door.swing = moving.map_or(Swing::at(door.open), |known| known.swing);
            }
            (
                vehicle.run.doors.iter().filter(|door| !door.is_as_modelled()).cloned().collect::<Vec<_>>(),
                vehicle.hinge(),
            )
        })?;
        for door in doors {
            door.show(&self.node()?.upcast(), hinge);
        }
        Some(())
    }

    pub(super) fn toggle_door(&self, id: &str) -> Result<(), Refusal> {
        self.require(|vehicle| {
            let open = vehicle.door(id).ok_or(Refusal::UnknownDoor)?.open;
            vehicle.set_door(id, !open);
            Ok(())
        })
    }

    /// Refuses unless `player` can reach and see a handle of the door `id`, on its own side.
    pub(super) fn can_work_door(&self, player: &Player, id: &str, side: Option<Side>) -> Result<(), Refusal> {
        let (handles, seat) = self.require(|vehicle| {
            let handles = vehicle.door(id).ok_or(Refusal::UnknownDoor)?.handles.clone();
            Ok((handles, vehicle.occupant(&player.0).and_then(|occupant| occupant.seat.get())))
        })?;
        Refusal::WrongSide.unless(side.is_none_or(|side| side == Side::of(seat.is_some())))?;
        let eye = seat.as_ref().map_or_else(|| player.eye(), |seat| seat.bind().sit_transform().origin.core());
        let body = self.body().ok_or(Refusal::NotReady)?;
        let touch = |handle: Gd<VehicleDoorHandle>| match handle.bind().side_shape(seat.is_some()) {
            Some(shape) => player.can_touch(eye, target::position(&shape).core(), &body),
            None => Player::can_reach(eye, target::aim_point(&handle.clone().upcast()).core()),
        };
        handles
            .iter()
            .filter_map(|handle| handle.get())
            .map(touch)
            .reduce(Result::or)
            .unwrap_or(Err(Refusal::UnknownDoor))
    }

    pub(super) fn move_doors(&self, dt: f64) -> Option<()> {
        let (moved, hinge) = self.with(|vehicle| {
            let hinge = vehicle.hinge();
            let advance = |door: &mut Door| {
                door.advance(hinge, dt);
                door.clone()
            };
            (vehicle.run.doors.iter_mut().filter(|door| door.is_moving()).map(advance).collect::<Vec<_>>(), hinge)
        })?;
        for door in moved {
            door.show(&self.node()?.upcast(), hinge);
        }
        Some(())
    }

    /// For each open door that the wind can shut: its id, and the direction and speed of travel that do it.
    fn wind_limits(&self) -> Option<Vec<(String, DVec3, f64)>> {
        let (air_density, root) = (self.read_air()?, self.node()?.upcast());
        self.with(|vehicle| {
            let limit = |door: &Door| {
                let (travel, speed_ms) = door.wind_limit(&root, vehicle.hinge(), air_density)?;
                Some((door.id.clone(), travel, speed_ms))
            };
            vehicle.run.doors.iter().filter(|door| door.open).filter_map(limit).collect()
        })
    }

    pub(super) fn feel_wind(&self) -> Option<()> {
        let velocity = self.with(|vehicle| vehicle.run.state.velocity_local)?;
        for (id, _, _) in self.wind_limits()?.into_iter().filter(|(_, travel, speed)| velocity.dot(*travel) >= *speed) {
            self.with(|vehicle| vehicle.set_door(&id, false))?;
        }
        Some(())
    }
}
