//! All that a full tick does, in order.
//!
//! A borrow of the vehicle costs more than most steps do. So steps share one, up to the next that is due and may run a script.

use std::ops::ControlFlow;

use godot::prelude::*;

use super::beat::Beat;
use super::running::Fresh;
use super::{Vehicle, VehicleRef};

type IsDue = fn(&mut Vehicle, f64) -> bool;
type Run = fn(&VehicleRef, f64) -> Option<()>;

pub enum Step {
    /// It runs no script.
    Borrowed(fn(&mut Vehicle, &Beat)),
    /// It runs with nothing borrowed, if it is due in a tick of that many seconds.
    When(IsDue, Run),
    /// The same, but never on a replica.
    OnAuthority(IsDue, Run),
}

use Step::{Borrowed, OnAuthority, When};

const REFRESH: Step = When(|it, _| it.run.fresh != Fresh::ALL, |it, _| it.refresh());

/// Catching up with what was done to it, and then driving.
pub const DRIVING: &[Step] = &[
    Borrowed(|it, _| it.run.touched = false),
    When(|it, _| it.run.smoothing.is_viewed(), |it, _| it.settle_view()),
    When(|it, _| it.has_faults(), |it, _| it.mend()),
    When(|it, _| !it.drop_resources(), |it, _| it.read_resources()),
    REFRESH,
    Borrowed(|it, _| it.weigh()),
    When(|it, _| !it.is_built(), |it, _| it.build()),
    When(|it, _| !it.has_its_occupants(), |it, _| it.check_occupants()),
    Borrowed(|it, beat| it.expire_claims(beat.dt)),
    OnAuthority(|it, _| it.run.equipment.is_expecting(), VehicleRef::await_factory_parts),
    REFRESH,
    Borrowed(|it, beat| _ = it.advance(beat)),
];

/// What follows from its motion.
pub const FOLLOWING: &[Step] = &[
    OnAuthority(|it, _| it.run.propulsion.pushes(), VehicleRef::propel),
    OnAuthority(|it, _| it.has_stunts(), VehicleRef::do_stunts),
    OnAuthority(|it, _| it.feels_impacts(), VehicleRef::feel_impacts),
    OnAuthority(|it, dt| !it.drain_quietly(dt), VehicleRef::drain_batteries),
    OnAuthority(Vehicle::is_wind_due, |it, _| it.feel_wind()),
    OnAuthority(|it, _| !it.run.bed.is_empty(), |it, _| it.carry_load()),
    OnAuthority(|it, _| it.run.equipment.has_drifted(), |it, _| it.pin_parts()),
    Borrowed(|it, beat| it.sense(it.base().get_basis(), beat.dt)),
    When(|it, _| it.debug_show_cargo_envelopes || it.run.envelopes, |it, _| it.draw_envelopes()),
    When(|it, _| it.run.doors.iter().any(|door| door.is_moving()), VehicleRef::move_doors),
];

/// Telling scripts, and asking them for their keys.
pub const TELLING: &[Step] = &[
    When(|it, _| !it.run.occupants.is_empty(), |it, _| it.hold_occupants()),
    When(|it, _| it.has_news(), |it, _| it.announce()),
    OnAuthority(|it, _| it.run.sync.has_parts, |it, _| it.poll_own_keys()),
];

impl VehicleRef {
    /// Takes the steps of `stages`, and then `last`, which runs no script.
    pub(super) fn take_steps<R>(&self, stages: &[&[Step]], beat: &Beat, last: impl Fn(&mut Vehicle) -> R) -> Option<R> {
        let mut steps = stages.iter().copied().flatten();
        loop {
            let next = |vehicle: &mut Vehicle| match steps.find_map(|step| step.begin(vehicle, beat)) {
                Some(run) => ControlFlow::Continue(run),
                None => ControlFlow::Break(last(vehicle)),
            };
            match self.with(next)? {
                ControlFlow::Continue(run) => _ = run(self, beat.dt),
                ControlFlow::Break(result) => return Some(result),
            }
        }
    }
}

impl Step {
    /// Does its borrowed part, and returns what is left to run.
    fn begin(&self, vehicle: &mut Vehicle, beat: &Beat) -> Option<Run> {
        match *self {
            Borrowed(work) => {
                work(vehicle, beat);
                None
            }
            When(is_due, run) => is_due(vehicle, beat.dt).then_some(run),
            OnAuthority(is_due, run) => (!vehicle.run.replica && is_due(vehicle, beat.dt)).then_some(run),
        }
    }
}
