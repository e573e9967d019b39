//! What one vehicle does at a tick, and between ticks.
//!
//! Most ticks, a vehicle only drives. That takes one borrow and few calls to the engine. Anything else that happens to it
//! marks it as touched, and its next tick then looks at everything.

use godot::prelude::*;

use super::fleet::Beat;
use super::running::Fresh;
use super::{Vehicle, VehicleRef};
use crate::host::Host;
use crate::seats::Occupant;

/// What a vehicle needs after a tick.
#[derive(Clone, Copy, Default)]
pub struct Needs {
    pub tick: bool,
    /// The frames until then.
    pub frames: bool,
    /// Somebody is aboard.
    pub attended: bool,
}

impl Needs {
    /// Those of a vehicle whose tick did not run.
    const WAITING: Self = Self { tick: true, frames: true, attended: false };
}

/// How far the first borrow of a tick got.
enum Progress {
    /// Nothing was done yet, since it needs more than driving.
    Care,
    /// It has driven, which left steps that may run scripts. With its node's basis.
    Driven(Basis),
    /// It has something to tell.
    News,
    Done(Needs, Option<[Variant; 4]>),
}

impl VehicleRef {
    /// Runs one tick.
    pub(super) fn tick(&self, beat: &Beat) -> Needs {
        let (needs, update) = match self.with(|vehicle| vehicle.only_drive(beat)) {
            None => return Needs::default(),
            Some(Progress::Done(needs, update)) => (needs, update),
            Some(Progress::Care) => return self.take_care(beat).unwrap_or_default(),
            Some(Progress::Driven(basis)) => return self.finish(basis, beat.dt).unwrap_or_default(),
            Some(Progress::News) => return self.tell(beat.dt).unwrap_or_default(),
        };
        if needs.attended {
            self.hold_occupants();
        }
        update.inspect(|update| self.emit("hs_server_prop_update", update));
        needs
    }

    fn take_care(&self, beat: &Beat) -> Option<Needs> {
        let body = self.body()?;
        if !body.is_inside_tree() {
            self.abandon_seats();
            return self.with(Vehicle::needs);
        } else if !body.can_process() || beat.dt <= 0.0 {
            return Some(Needs::WAITING);
        }
        self.with(|vehicle| vehicle.run.touched = false)?;
        self.settle_view();
        self.mend();
        self.read_resources();
        self.refresh();
        self.with(Vehicle::weigh)?;
        self.build();
        self.check_occupants();
        if !self.with(|vehicle| vehicle.run.replica)? {
            self.with(|vehicle| vehicle.expire_claims(beat.dt));
            self.await_factory_parts(beat.dt);
            self.refresh();
        }
        let basis = self.with(|vehicle| vehicle.advance(beat))?;
        self.finish(basis, beat.dt)
    }

    fn finish(&self, basis: Basis, dt: f64) -> Option<Needs> {
        if !self.with(|vehicle| vehicle.run.replica)? {
            self.propel(dt);
            self.do_stunts(dt);
            self.feel_impacts(dt);
            self.drain_batteries(dt);
            self.feel_wind(dt);
            self.carry_load();
            self.pin_parts();
        }
        self.with(|vehicle| vehicle.sense(basis, dt))?;
        self.draw_envelopes();
        self.move_doors(dt);
        self.tell(dt)
    }

    fn tell(&self, dt: f64) -> Option<Needs> {
        self.hold_occupants();
        self.announce();
        self.poll_own_keys();
        let update = self.with(|vehicle| {
            vehicle.run.routine = vehicle.is_routine();
            vehicle.update(dt, true)
        })?;
        update.inspect(|update| self.emit("hs_server_prop_update", update));
        self.with(Vehicle::needs)
    }

    /// Runs between ticks, once for each frame of `dt` seconds that is drawn.
    pub(super) fn frame(&self, dt: f64) -> Option<()> {
        let (replica, pose, seated, shown) = self.with(|vehicle| {
            let runs = vehicle.run.in_tree && vehicle.base().can_process();
            vehicle.run.unseen &= !runs;
            let pose = (runs && vehicle.run.replica).then(|| vehicle.follow(dt)).flatten();
            runs.then(|| {
                (vehicle.run.replica, pose, !vehicle.run.occupants.is_empty(), vehicle.run.presentation.is_some())
            })
        })??;
        if replica {
            self.show(pose);
        } else {
            self.smooth_view();
        }
        if seated {
            self.hold_occupants();
        }
        shown.then(|| self.present(dt))?
    }

    /// Looks for changes that nothing announces: the host's answers, a part's charge, the ground, gravity, loose cargo.
    pub(super) fn look_over(&self, turn: usize) -> Option<()> {
        self.with(|vehicle| {
            vehicle.run.in_tree.then_some(())?;
            vehicle.run.fresh.settings = false;
            vehicle.enlist();
            (!vehicle.run.replica).then(|| vehicle.check_footing(turn))
        })??;
        if let Some(place) = Host::current().rescue_position(&self.node()?) {
            self.right(Some(place));
        }
        self.gather_loose_cargo()
    }
}

impl Vehicle {
    /// The whole tick, if driving or following is all that there is to do.
    fn only_drive(&mut self, beat: &Beat) -> Progress {
        let routine = self.run.routine && !self.run.touched && self.run.fresh == Fresh::ALL && beat.dt > 0.0;
        let is_there = |occupant: &Occupant| occupant.player.get().is_some_and(|player| player.is_inside_tree());
        if !routine
            || !self.run.in_tree
            || !self.run.occupants.iter().all(is_there)
            || !self.exports_hold()
            || !self.base().can_process()
        {
            return Progress::Care;
        }
        let basis = self.advance(beat);
        let more = self.run.touched || self.run.propulsion.flooded;
        if !self.run.replica && (more || self.listens_for_impacts() || !self.drain_quietly(beat.dt)) {
            return Progress::Driven(basis);
        }
        self.sense(basis, beat.dt);
        if self.has_driving_news() {
            return Progress::News;
        }
        let update = self.update(beat.dt, false);
        Progress::Done(self.needs(), update)
    }

    /// Drives an authority. Returns its node's basis.
    fn advance(&mut self, beat: &Beat) -> Basis {
        self.run.unseen |= self.run.presentation.is_some() && self.is_changing();
        self.look_around(beat);
        if self.run.replica {
            return self.base().get_basis();
        }
        let basis = self.note_pose();
        self.simulate(beat);
        basis
    }

    /// Whether it has nothing that needs looking after at every tick.
    fn is_routine(&self) -> bool {
        let run = &self.run;
        self.is_plain()
            && !self.debug_show_cargo_envelopes
            && run.bed.items.is_empty()
            && run.bed.walkers.is_empty()
            && run.harm.is_quiet()
            && !run.smoothing.is_viewed()
            && !run.sync.needs_care()
            && !run.equipment.needs_care()
            && run.doors.iter().all(|door| !door.open && !door.is_moving())
    }

    fn needs(&mut self) -> Needs {
        let changing = self.is_changing();
        let shown = self.run.presentation.as_ref();
        let tick = self.run.in_tree && (changing || shown.is_some_and(|shown| self.run.unseen || shown.is_busy()));
        let frames = tick && (shown.is_some() || self.run.replica || !self.run.occupants.is_empty());
        self.run.listed = tick;
        if !tick {
            self.attach_targets();
        }
        Needs { tick, frames, attended: !self.run.occupants.is_empty() }
    }

    fn is_changing(&self) -> bool {
        let run = &self.run;
        let simulating = || {
            run.motion.is_active()
                || self.is_drowning()
                || !run.harm.is_quiet()
                || !run.bed.walkers.is_empty()
                || run.equipment.is_expecting()
                || self.has_news_to_send()
        };
        (if run.replica { run.following.is_moving() } else { simulating() })
            || run.fresh != Fresh::ALL
            || !run.occupants.is_empty()
            || !run.doing.is_settled()
            || run.doors.iter().any(|door| door.is_moving())
    }
}
