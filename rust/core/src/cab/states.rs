/// One thing that a vehicle can be doing, in the order in which animations and sounds are chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// No wheel is on the ground.
    Airborne,
    /// It goes backwards.
    Reversing,
    /// Its body is coming round.
    Turning,
    /// It goes forwards or sideways.
    Moving,
    /// It stands.
    Idle,
    /// It is in water.
    Submerged,
}

impl State {
    /// Every state, in order.
    pub const ALL: [Self; 6] =
        [Self::Airborne, Self::Reversing, Self::Turning, Self::Moving, Self::Idle, Self::Submerged];

    /// Its name for scripts.
    pub fn name(self) -> &'static str {
        ["airborne", "reversing", "turning", "moving", "idle", "submerged"][self as usize]
    }
}

/// The states that hold. One of them is always reversing, moving or idle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct States([bool; 6]);

impl Default for States {
    fn default() -> Self {
        Self(State::ALL.map(|state| state == State::Idle))
    }
}

impl States {
    /// Whether `state` holds.
    pub fn has(self, state: State) -> bool {
        self.0[state as usize]
    }

    /// Each that holds, in order.
    pub fn iter(self) -> impl Iterator<Item = State> {
        State::ALL.into_iter().filter(move |&state| self.has(state))
    }

    /// The first that holds and is `mapped` to something. Reversing falls through to moving, and moving to idle.
    pub fn choose(self, mapped: impl Fn(State) -> bool) -> Option<State> {
        let stands_in = |state| state == State::Idle || state == State::Moving && self.has(State::Reversing);
        State::ALL.into_iter().find(|&state| (self.has(state) || stands_in(state)) && mapped(state))
    }
}

/// Works the states out from the motion, with enough slack that none flickers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sense {
    /// What holds.
    pub states: States,
    aloft_s: f64,
}

impl Sense {
    /// Takes in `dt` more seconds at `speed_kmh` over the ground, of which `ahead_kmh` is toward the nose, while the
    /// body turns at `yaw_rad_s`.
    pub fn update(&mut self, speed_kmh: f64, ahead_kmh: f64, yaw_rad_s: f64, grounded: bool, submerged: bool, dt: f64) {
        let was = self.states;
        self.aloft_s = if grounded || submerged { 0.0 } else { self.aloft_s + dt };
        let goes = speed_kmh > if was.has(State::Idle) { 1.5 } else { 0.5 };
        let backs = goes && ahead_kmh < if was.has(State::Reversing) { -0.3 } else { -1.0 };
        let turns = yaw_rad_s.abs() > if was.has(State::Turning) { 0.08 } else { 0.15 };
        self.states = States([self.aloft_s > 0.15 && speed_kmh > 0.0, backs, turns, goes && !backs, !goes, submerged]);
    }
}

/// How far through its loop a vehicle's animation is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Playhead {
    /// 0 to 1.
    pub phase: f64,
    state: Option<State>,
}

impl Playhead {
    /// Plays `cycles` more of the animation of `state`. One that `keeps_phase` goes on from where the last one was;
    /// moving and reversing, drawn as one cycle in opposite directions, always do.
    pub fn advance(&mut self, state: State, cycles: f64, keeps_phase: bool) {
        let before = self.state.replace(state).unwrap_or(state);
        let turned_round = (before == State::Reversing) != (state == State::Reversing);
        let in_gear = |state| matches!(state, State::Moving | State::Reversing);
        if before != state && !keeps_phase && !(in_gear(before) && in_gear(state)) {
            self.phase = 0.0;
        } else if turned_round {
            self.phase = 1.0 - self.phase;
        }
        self.phase = (self.phase + cycles).rem_euclid(1.0);
    }
}

#[cfg(test)]
mod tests {
    use super::State::*;
    use super::*;

    fn sensed(ahead_kmh: f64, yaw_rad_s: f64, grounded: bool) -> States {
        let mut sense = Sense::default();
        sense.update(ahead_kmh.abs(), ahead_kmh, yaw_rad_s, grounded, false, 0.2);
        sense.states
    }

    #[test]
    fn a_car_off_a_kerb_mid_corner_is_in_three_states() {
        assert_eq!(sensed(30.0, 0.5, false).iter().collect::<Vec<_>>(), [Airborne, Turning, Moving]);
    }

    #[test]
    fn a_state_that_is_left_out_falls_through_and_stops_at_idle() {
        let only = |mapped: &'static [State]| move |state| mapped.contains(&state);
        assert_eq!(sensed(30.0, 0.5, true).choose(only(&[Moving, Idle])), Some(Moving));
        assert_eq!(sensed(-9.0, 0.0, true).choose(only(&[Turning, Moving])), Some(Moving));
        assert_eq!(sensed(30.0, 0.0, true).choose(only(&[Reversing, Idle])), Some(Idle));
        assert_eq!(sensed(0.0, 0.0, true).choose(only(&[Moving, Submerged])), None);
    }

    #[test]
    fn reversing_picks_the_cycle_up_where_it_was() {
        let mut playhead = Playhead::default();
        playhead.advance(Moving, 0.25, false);
        playhead.advance(Reversing, 0.0, false);
        assert_eq!(playhead.phase, 0.75);
        playhead.advance(Idle, 0.0, true);
        assert_eq!(playhead.phase, 0.25);
        playhead.advance(Airborne, 0.0, false);
        assert_eq!(playhead.phase, 0.0);
    }
}
