//! Showing and telling what has changed.

use godot::prelude::*;

use super::{Vehicle, VehicleRef};
use crate::engine::Link;

/// A change that has not been shown or told yet.
enum News {
    Lights(Vec<Link<Node3D>>, bool),
    Engine(bool),
    Door(String, bool),
}

impl Vehicle {
    pub(super) fn link(&self) -> Link<Self> {
        Link::to(&self.to_gd())
    }

    fn next_news(&mut self) -> Option<News> {
        let (state, told) = (&self.run.state, &mut self.run.told);
        if told.lights.replace(state.headlights) != Some(state.headlights) {
            return Some(News::Lights(self.run.layout.lights.clone(), state.headlights));
        }
        if std::mem::replace(&mut told.engine, state.engine) != state.engine {
            return Some(News::Engine(state.engine));
        }
        let door = self.run.doors.iter().find(|door| door.open != told.open_doors.contains(&door.id))?;
        if !told.open_doors.remove(&door.id) {
            told.open_doors.insert(door.id.clone());
        }
        Some(News::Door(door.id.clone(), door.open))
    }
}

impl VehicleRef {
    /// Shows and tells all that has changed. The state that a vehicle spawns with makes no signal.
    pub(super) fn announce(&self) {
        while let Some((Some(news), spawned)) = self.with(|vehicle| (vehicle.next_news(), vehicle.run.spawned)) {
            match news {
                News::Lights(lamps, on) => {
                    lamps.into_iter().filter_map(Link::get).for_each(|mut lamp| lamp.set_visible(on))
                }
                News::Engine(on) if spawned => self.emit("engine_changed", vslice![on]),
                News::Door(id, open) if spawned => self.emit("door_changed", vslice![id, open]),
                News::Engine(_) | News::Door(..) => {}
            }
        }
    }

    pub(super) fn emit(&self, signal: &str, arguments: &[Variant]) {
        if let Some(mut vehicle) = self.node() {
            vehicle.emit_signal(signal, arguments);
        }
    }
}
