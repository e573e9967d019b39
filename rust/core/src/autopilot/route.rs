use glam::DVec3;

/// The length of road over which a bend is judged, in m.
const BEND_M: f64 = 8.0;
/// The time that is taken over the speed of the road ahead is bounded by this many looks.
const MOST_LOOKS: usize = 100;

/// A line of points.
#[derive(Clone, Debug, Default)]
pub struct Route {
    points: Vec<DVec3>,
    /// How far along it each point is, in m.
    marks: Vec<f64>,
    /// How far along it the lap begins that repeats, if one does.
    lap_from: Option<f64>,
}

impl Route {
    /// From `start` through `points`, and round them again if it `loops`.
    pub fn new(start: DVec3, points: &[DVec3], loops: bool) -> Self {
        let again = points.first().filter(|_| loops);
        let points: Vec<DVec3> = [start].iter().chain(points).chain(again).copied().collect();
        let mut marks = vec![0.0];
        points.windows(2).for_each(|pair| marks.push(marks[marks.len() - 1] + pair[0].distance(pair[1])));
        let lap_from = again.map(|_| marks[1]).filter(|&from| marks[marks.len() - 1] > from + 1.0);
        Self { points, marks, lap_from }
    }

    /// Where it ends, in m; infinite if it loops.
    pub fn length_m(&self) -> f64 {
        if self.lap_from.is_some() { f64::INFINITY } else { self.marks.last().copied().unwrap_or_default() }
    }

    /// The point `along_m` from its start.
    pub fn at(&self, along_m: f64) -> DVec3 {
        let Some((&end_m, &last)) = self.marks.last().zip(self.points.last()) else { return DVec3::ZERO };
        let along_m = match self.lap_from {
            Some(from) if along_m > from => from + (along_m - from) % (end_m - from),
            _ => along_m.max(0.0),
        };
        let next = self.marks.partition_point(|&mark| mark <= along_m);
        let (Some(&to), Some(before)) = (self.points.get(next), next.checked_sub(1)) else { return last };
        self.points[before].lerp(to, (along_m - self.marks[before]) / (self.marks[next] - self.marks[before]))
    }

    /// How far along it the nearest place to `position` is, from `from_m` to `within_m` further, heights aside.
    pub fn progress(&self, position: DVec3, up: DVec3, from_m: f64, within_m: f64) -> f64 {
        let places = (0..=16).map(|step| (from_m + within_m * (f64::from(step) / 16.0).powi(2)).min(self.length_m()));
        let away = |along_m: &f64| (self.at(*along_m) - position).reject_from_normalized(up).length_squared();
        places
            .map(|along_m| (away(&along_m), along_m))
            .reduce(|a, b| if b.0 < a.0 { b } else { a })
            .map_or(from_m, |it| it.1)
    }

    /// The highest speed at `from_m`, up to `top`, from which `braking` slows it for each bend to be taken at
    /// `cornering`, both in m/s².
    pub fn safe_speed(&self, from_m: f64, up: DVec3, top: f64, cornering: f64, braking: f64) -> f64 {
        let reach_m = top * top / (2.0 * braking) + BEND_M;
        let allowed = |ahead_m: f64| {
            let [a, b, c] = [-0.5, 0.0, 0.5].map(|share| self.at(from_m + ahead_m + share * BEND_M));
            let [into, out] = [b - a, c - b].map(|leg| leg.reject_from_normalized(up));
            let turn = if into.length().min(out.length()) < 0.1 { 0.0 } else { into.angle_between(out) };
            (cornering * BEND_M / 2.0 / turn + 2.0 * braking * (ahead_m - BEND_M / 2.0).max(0.0)).sqrt()
        };
        let step_m = (reach_m / MOST_LOOKS as f64).max(2.0);
        (0..=(reach_m / step_m) as usize).map(|look| allowed(look as f64 * step_m)).fold(top, f64::min)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SQUARE: [DVec3; 3] =
        [DVec3::new(100.0, 0.0, 0.0), DVec3::new(100.0, 0.0, 100.0), DVec3::new(0.0, 0.0, 100.0)];

    #[test]
    fn a_lap_repeats_and_a_route_ends() {
        assert_eq!(Route::new(DVec3::ZERO, &SQUARE, false).at(900.0), SQUARE[2]);
        let lap_m = 200.0 + SQUARE[0].distance(SQUARE[2]);
        assert!(Route::new(DVec3::ZERO, &SQUARE, true).at(200.0 + 3.0 * lap_m).abs_diff_eq(SQUARE[1], 1e-6));
    }

    #[test]
    fn it_slows_ahead_of_a_corner_and_not_on_the_straight() {
        let speeds = [0.0, 80.0, 100.0]
            .map(|at| Route::new(DVec3::ZERO, &SQUARE, false).safe_speed(at, DVec3::Y, 20.0, 4.0, 3.0));
        assert!(speeds[0] == 20.0 && speeds[1] < 12.0 && speeds[2] < 4.0, "{speeds:?}");
    }
}
