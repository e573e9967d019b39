//! With physics interpolation off, a vehicle would move at ticks only, and judder for whoever rides in it. So between
//! ticks its node is drawn on the way from its last pose to its present one, and the physics engine is not told.

use glam::DVec3;
use godot::classes::{Engine, VehicleBody3D};
use godot::prelude::*;

use super::VehicleRef;

#[derive(Default)]
pub struct Smoothing {
    /// How many riders look through it.
    viewers: usize,
    /// Its poses at the last two ticks, in its parent's frame.
    ticks: Option<[Transform3D; 2]>,
    /// The pose that it was left in, if that is not the true one.
    drawn: Option<Transform3D>,
}

impl Smoothing {
    pub fn is_viewed(&self) -> bool {
        self.viewers > 0 || self.ticks.is_some() || self.drawn.is_some()
    }

    pub fn forget(&mut self) {
        (self.ticks, self.drawn) = (None, None);
    }
}

impl VehicleRef {
    /// Counts a rider in or out of those for whom it is smoothed.
    pub fn set_viewed(&self, viewed: bool) {
        self.with(|vehicle| {
            let viewers = &mut vehicle.run.smoothing.viewers;
            *viewers = viewers.saturating_add_signed(if viewed { 1 } else { -1 });
            vehicle.enlist();
        });
    }

    /// Against its gravity, and the middle of its hull in its own frame.
    pub fn bearings(&self) -> Option<(DVec3, DVec3)> {
        self.with(|vehicle| (vehicle.run.gravity.up(), vehicle.run.layout.hull.centre()))
    }

    /// At the start of a tick: puts it back in its true pose, unless the physics engine or a script has moved it.
    pub(super) fn settle_view(&self) -> Option<()> {
        let (viewed, ticks, drawn) = self.with(|vehicle| {
            let smoothing = &mut vehicle.run.smoothing;
            (smoothing.viewers > 0, smoothing.ticks.take(), smoothing.drawn.take())
        })?;
        let mut body = self.body().filter(|_| viewed || drawn.is_some())?;
        let last = ticks.map(|[_, last]| last);
        if let Some(last) = last.filter(|_| drawn == Some(body.get_transform())) {
            pose_unseen(&mut body, last);
        }
        let now = body.get_transform();
        let smoothed = viewed && !body.is_physics_interpolated_and_enabled() && !body.is_freeze_enabled();
        self.with(|vehicle| vehicle.run.smoothing.ticks = smoothed.then(|| [last.unwrap_or(now), now]))
    }

    pub(super) fn smooth_view(&self) -> Option<()> {
        let (ticks, drawn) = self.with(|vehicle| (vehicle.run.smoothing.ticks, vehicle.run.smoothing.drawn))?;
        let ([before, now], mut body) = (ticks.filter(|[before, now]| before != now)?, self.body()?);
        if body.get_transform() != drawn.unwrap_or(now) {
            return self.with(|vehicle| vehicle.run.smoothing.forget());
        }
        let fraction = Engine::singleton().get_physics_interpolation_fraction();
        let pose = before.interpolate_with(&now, fraction as real);
        pose_unseen(&mut body, pose);
        self.with(|vehicle| vehicle.run.smoothing.drawn = Some(pose))
    }
}

fn pose_unseen(body: &mut Gd<VehicleBody3D>, pose: Transform3D) {
    body.set_ignore_transform_notification(true);
    body.set_transform(pose);
    body.set_ignore_transform_notification(false);
}
