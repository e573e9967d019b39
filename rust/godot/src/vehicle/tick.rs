//! What one vehicle does at a tick, and between ticks.

use godot::prelude::*;

use super::running::Fresh;
use super::{Vehicle, VehicleRef};
use crate::host::Host;

impl VehicleRef {
    /// Runs the tick `number`. Returns whether it needs the next one too.
    pub(super) fn tick(&self, number: u64) -> bool {
        let Some(body) = self.body() else { return false };
        let present = body.is_inside_tree();
        let dt = body.get_physics_process_delta_time();
        if !present {
            self.abandon_seats();
        } else if body.can_process() && dt > 0.0 {
            self.with(|vehicle| vehicle.run.unseen |= vehicle.is_changing());
            self.step(number, dt);
        } else {
            return true;
        }
        let stay = |vehicle: &mut Vehicle| {
            vehicle.run.listed = vehicle.base().is_inside_tree() && vehicle.is_busy();
            vehicle.run.listed
        };
        self.with(stay).unwrap_or(false)
    }

    fn step(&self, number: u64, dt: f64) -> Option<()> {
        self.settle_view();
        // The vehicle's own script writes its exports unannounced.
        self.mend();
        self.read_resources();
        self.refresh();
        self.with(Vehicle::weigh)?;
        self.build();
        self.check_occupants();
        if !self.with(|vehicle| vehicle.run.replica)? {
            self.count_down(dt);
            self.with(|vehicle| vehicle.simulate(number, dt))?;
            self.propel(dt);
            self.do_stunts(dt);
            self.feel_impacts(dt);
            self.drain_batteries(dt);
            self.feel_wind(dt);
            self.carry_load();
            self.pin_parts();
        }
        self.hold_occupants();
        self.with(|vehicle| vehicle.sense(dt))?;
        self.draw_envelopes();
        self.move_doors(dt);
        self.announce();
        self.send(dt)
    }

    fn count_down(&self, dt: f64) {
        self.with(|vehicle| vehicle.expire_claims(dt));
        self.await_factory_parts(dt);
        self.refresh();
    }

    /// Runs between ticks, once for each frame that is drawn.
    pub(super) fn frame(&self) -> Option<()> {
        let body = self.body().filter(|body| body.is_inside_tree() && body.can_process())?;
        let dt = body.get_process_delta_time();
        if self.with(|vehicle| vehicle.run.replica)? {
            self.follow(dt);
        } else {
            self.smooth_view();
        }
        self.hold_occupants();
        self.with(|vehicle| vehicle.run.unseen = false)?;
        self.present(dt)
    }

    /// Looks for changes that nothing announces: the host's answers, a part's charge, the ground, gravity, loose cargo.
    pub(super) fn look_over(&self, turn: usize) -> Option<()> {
        self.node().filter(|vehicle| vehicle.is_inside_tree())?;
        self.with(|vehicle| {
            vehicle.run.fresh.settings = false;
            vehicle.enlist();
            (!vehicle.run.replica).then(|| vehicle.check_footing(turn))
        })??;
        if let Some(place) = Host::current().rescue_position(self.node()?) {
            self.right(Some(place));
        }
        self.gather_loose_cargo()
    }
}

impl Vehicle {
    fn is_busy(&self) -> bool {
        self.is_changing() || self.run.presentation.as_ref().is_some_and(|shown| self.run.unseen || shown.is_busy())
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
        run.fresh != Fresh::ALL
            || !run.occupants.is_empty()
            || !run.doing.is_settled()
            || run.doors.iter().any(|door| door.is_moving())
            || if run.replica { run.following.is_moving() } else { simulating() }
    }
}
