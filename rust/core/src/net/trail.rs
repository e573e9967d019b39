use std::collections::VecDeque;

use glam::{DQuat, DVec3};

/// The least and the most that a replica is shown behind what has arrived, in s.
const DELAY_S: (f64, f64) = (0.09, 0.3);
/// The time between poses on a fast channel, in s.
const INTERVAL_S: f64 = 1.0 / 30.0;
/// How long a replica goes on at its last velocity when poses are late, in s.
const EXTRAPOLATION_S: f64 = 0.25;
/// After a silence this long, it had stopped where it was last seen, in s.
const SILENCE_S: f64 = 0.6;
/// How much faster or slower the shown time may run to keep its delay.
const SLEW: f64 = 0.1;
/// A pose further than this from where the last one was heading is a teleport, in m.
const TELEPORT_M: f64 = 25.0;
const MAX_POSES: usize = 64;

/// Where something was, in its parent's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Snapshot {
    /// m.
    pub position: DVec3,
    /// Its turn.
    pub rotation: DQuat,
    /// m/s.
    pub velocity: DVec3,
}

/// The poses that a replica was sent, played back a little late so that it moves evenly.
#[derive(Clone, Debug, Default)]
pub struct Trail {
    poses: VecDeque<(f64, Snapshot)>,
    /// The sender's time, as poses arrive on average.
    arriving_s: f64,
    /// The sender's time that is shown now.
    shown_s: f64,
    /// How much longer than `INTERVAL_S` poses have been apart.
    sparseness_s: f64,
}

impl Trail {
    /// Forgets all, and stands at `pose`.
    pub fn reset(&mut self, pose: Snapshot) {
        self.poses = [(f64::NEG_INFINITY, Snapshot { velocity: DVec3::ZERO, ..pose })].into();
    }

    /// The last pose that came.
    pub fn latest(&self) -> Option<Snapshot> {
        self.poses.back().map(|(_, pose)| *pose)
    }

    /// Whether it has played all that it has, and stands still.
    pub fn is_spent(&self) -> bool {
        self.poses.back().is_none_or(|(time_s, _)| *time_s == f64::NEG_INFINITY)
    }

    /// Takes a pose that was true at the sender's `time_s`; with none, it is timed by its arrival.
    pub fn push(&mut self, pose: Snapshot, time_s: Option<f64>) {
        let Some(&(last_s, last)) = self.poses.back() else { return self.reset(pose) };
        if time_s.is_none() && (last.position, last.rotation) == (pose.position, pose.rotation) {
            self.poses.back_mut().into_iter().for_each(|(_, last)| last.velocity = pose.velocity);
            return;
        }
        let time_s = time_s.unwrap_or(self.arriving_s.max(last_s + INTERVAL_S / 4.0));
        let gap_s = time_s - last_s;
        if gap_s > SILENCE_S || (time_s - self.arriving_s).abs() > 2.0 * SILENCE_S {
            self.poses = [(time_s - INTERVAL_S, Snapshot { velocity: DVec3::ZERO, ..last })].into();
            (self.arriving_s, self.shown_s) = (time_s, time_s - self.delay_s());
        } else if gap_s > 0.0 {
            self.arriving_s += 0.05 * (time_s - self.arriving_s);
            self.sparseness_s += 0.1 * ((gap_s - INTERVAL_S).max(0.0) - self.sparseness_s);
        }
        if (last.position + last.velocity * gap_s.min(SILENCE_S)).distance(pose.position) > TELEPORT_M && gap_s > 0.0 {
            self.poses.clear();
        }
        if let Err(index) = self.poses.binary_search_by(|(known_s, _)| known_s.total_cmp(&time_s)) {
            self.poses.insert(index, (time_s, pose));
        }
        self.poses.drain(..self.poses.len().saturating_sub(MAX_POSES));
    }

    fn delay_s(&self) -> f64 {
        (DELAY_S.0 + 1.5 * self.sparseness_s).min(DELAY_S.1)
    }

    /// The pose to show `dt` seconds on.
    pub fn advance(&mut self, dt: f64) -> Option<Snapshot> {
        self.arriving_s += dt;
        let lag_s = self.arriving_s - self.delay_s() - (self.shown_s + dt);
        self.shown_s += dt + (lag_s * 2.0 * dt).clamp(-SLEW * dt, SLEW * dt);
        while self.poses.get(1).is_some_and(|(time_s, _)| *time_s <= self.shown_s) {
            self.poses.pop_front();
        }
        let (from_s, from) = *self.poses.front()?;
        let since_s = (self.shown_s - from_s).max(0.0);
        Some(match self.poses.get(1) {
            Some(&(to_s, to)) => {
                let share = since_s / (to_s - from_s);
                let (position, rotation) =
                    (from.position.lerp(to.position, share), from.rotation.slerp(to.rotation, share));
                Snapshot { position, rotation, ..to }
            }
            None if since_s > SILENCE_S => {
                self.reset(from);
                from
            }
            None => Snapshot { position: from.position + from.velocity * since_s.min(EXTRAPOLATION_S), ..from },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME_S: f64 = 1.0 / 60.0;

    fn at(x: f64, speed: f64) -> Snapshot {
        Snapshot { position: DVec3::X * x, rotation: DQuat::IDENTITY, velocity: DVec3::X * speed }
    }

    fn play(trail: &mut Trail, seconds: f64) -> Vec<f64> {
        (0..(seconds / FRAME_S) as usize).map(|_| trail.advance(FRAME_S).unwrap().position.x).collect()
    }

    #[test]
    fn late_lost_and_shuffled_poses_play_evenly() {
        let mut arrivals: Vec<(f64, f64)> = (0..300_u32)
            .filter(|n| n % 17 != 5 && n % 41 != 6)
            .map(|n| (f64::from(n) / 30.0, 0.07 + f64::from(n * 7919 % 61) / 1000.0))
            .collect();
        let (mut trail, mut last) = (Trail::default(), 0.0);
        trail.reset(at(0.0, 0.0));
        for frame in 0..580 {
            let now_s = f64::from(frame) * FRAME_S;
            for (sent_s, _) in arrivals.extract_if(.., |(sent_s, lag_s)| *sent_s + *lag_s <= now_s) {
                trail.push(at(20.0 * sent_s, 20.0), Some(sent_s));
            }
            let x = trail.advance(FRAME_S).unwrap().position.x;
            if now_s > 0.5 {
                assert!((x - last - 20.0 * FRAME_S).abs() < 0.04, "a step of {} at {now_s}", x - last);
                assert!((x - 20.0 * trail.shown_s).abs() < 1e-6 && now_s - trail.shown_s < 0.25);
            }
            last = x;
        }
    }

    #[test]
    fn with_no_more_poses_it_runs_on_briefly_and_ends_at_the_last() {
        let mut trail = Trail::default();
        trail.reset(at(0.0, 0.0));
        trail.push(at(0.3, 10.0), None);
        let shown = play(&mut trail, 1.0);
        assert!((shown.iter().copied().fold(0.0, f64::max) - 2.8).abs() < 1e-9);
        assert!(trail.is_spent() && shown.last() == Some(&0.3));
    }

    #[test]
    fn a_teleport_is_not_slid_through() {
        let mut trail = Trail::default();
        trail.reset(at(0.0, 0.0));
        trail.push(at(500.0, 0.0), None);
        assert!(play(&mut trail, 0.5).iter().all(|&x| x == 500.0));
    }
}
