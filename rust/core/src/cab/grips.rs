use glam::{DQuat, DVec3};

/// Where the left and the right hand hold a steering wheel of `radius_m`, from its hub, in the vehicle's frame.
/// `column` is its axis, and it is `turned_rad` about that. The hands are `grip_rad` from the top, and follow the
/// wheel for `follow_rad` before it slides through them.
pub fn steering_grips(column: DVec3, radius_m: f64, turned_rad: f64, grip_rad: f64, follow_rad: f64) -> [DVec3; 2] {
    let toward_driver = column * column.dot(DVec3::new(0.0, 1.0, 1.0)).signum();
    let top = toward_driver.cross(DVec3::X).normalize_or(DVec3::Y);
    let followed = DQuat::from_axis_angle(column, turned_rad.min(follow_rad).max(-follow_rad));
    [grip_rad, -grip_rad].map(|angle| followed * DQuat::from_axis_angle(toward_driver, angle) * top * radius_m)
}

#[cfg(test)]
mod tests {
    use std::f64::consts::FRAC_PI_2;

    use super::*;

    #[test]
    fn the_left_hand_is_on_the_left_whichever_way_the_column_points() {
        for column in [DVec3::Z, DVec3::NEG_Z, DVec3::Y, DVec3::new(0.0, 0.6, 0.8)] {
            let [left, right] = steering_grips(column, 0.2, 0.0, FRAC_PI_2, 1.0);
            assert!(left.abs_diff_eq(DVec3::NEG_X * 0.2, 1e-9) && right.abs_diff_eq(-left, 1e-9), "{column}");
        }
    }

    #[test]
    fn the_hands_follow_only_so_far() {
        let [left, _] = steering_grips(DVec3::Z, 1.0, 5.0, FRAC_PI_2, FRAC_PI_2);
        assert!(left.abs_diff_eq(DVec3::NEG_Y, 1e-9));
    }
}
