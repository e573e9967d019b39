extends PartsCase
## `bays.drive_spec()` against the design sheet, to the sheet's last digit.

const M := 1500.0


func test_one_engine_matches_the_sheet():
	await _check_row(1, [57.6, 600.0, 2000.0, 1.26, 22.0, 10.6, 31.7])


func test_two_engines_match_the_sheet():
	await _check_row(2, [115.2, 1200.0, 4000.0, 2.60, 10.7, 22.2, 45.4])


func test_three_engines_match_the_sheet():
	await _check_row(3, [172.8, 1800.0, 6000.0, 3.93, 7.1, 34.9, 55.9])


func test_with_no_engine_everything_is_zero_and_takes_for_ever():
	var spec = await _spec(0)
	check(not spec.is_valid(), "it is not valid")
	check_eq(spec.motor_count(), 0, "motors")
	for figure in [spec.mech_power_w(), spec.tractive_force_n(), spec.net_force_n(M)]:
		check_eq(figure, 0.0, "power and force")
	check_eq(spec.v_max_ms(M), 0.0, "top speed")
	check_eq(spec.time_to_speed(M, 10.0), INF, "time to speed")
	check_eq(spec.limiting_factor(M).to_upper(), "NONE", "limit")


func test_a_bluff_body_is_limited_by_the_air():
	var spec = await _spec(1, {"frontal_area_m2": 6.0, "drag_coefficient": 2.0})
	check_near(spec.v_max_ms(M), 31.7 / 2, 0.05, "top speed")
	check_eq(spec.limiting_factor(M).to_upper(), "AERO", "limit")


func test_with_no_air_only_the_motor_limits_it():
	var spec = await _spec(1, {"frontal_area_m2": 60.0, "air_density": 0.0})
	check_near(spec.v_max_ms(M), 28.8, 0.01, "top speed")
	check_eq(spec.limiting_factor(M).to_upper(), "MOTOR", "limit")


func test_the_chassis_scales_power_torque_and_rolling():
	var chassis := {
		"pump_efficiency": 0.5,
		"hydraulic_efficiency": 0.9,
		"torque_factor": 2.0,
		"rolling_coefficient": 0.02,
		"rolling_factor": 3.0,
	}
	var spec = await _spec(1, chassis)
	check_near(spec.mech_power_w(), 90000.0 * 0.45, 0.1, "power")
	check_near(spec.mech_torque_nm(), 1200.0, 0.01, "torque, with no efficiency in it")
	check_near(spec.rolling_force_n(M), 6 * 103.0, 0.1, "rolling force")


func test_a_load_too_heavy_to_roll_leaves_no_net_force():
	var spec = await _spec(1)
	check_eq(spec.net_force_n(40000.0), 0.0, "net force")
	check_eq(spec.max_slope_rad(40000.0), 0.0, "slope")
	check_near(spec.max_slope_rad(100.0), PI / 2, 0.001, "a feather climbs a wall")


func test_it_uses_the_gravity_that_the_truck_is_in():
	var truck := await parked_truck()
	check_near(truck.bays.drive_spec().rolling_force_n(M), 147.0, 0.1, "rolling force at g 9.8")


func _spec(engines: int, exports := {}):
	set_gravity(Build.SHEET_GRAVITY)
	var truck := Build.place(self, bay_truck(Build.parts(engines), exports))
	await ticks(3)
	return truck.bays.drive_spec()


## `row` is kW, N·m, N, m/s², seconds to 100 km/h, degrees of slope and the aero ceiling in m/s.
func _check_row(engines: int, row: Array) -> void:
	var spec = await _spec(engines)
	check(spec.is_valid(), "it is valid")
	check_eq(spec.motor_count(), engines, "motors")
	check_near(spec.mech_power_w() / 1000, row[0], 0.05, "power")
	check_near(spec.mech_torque_nm(), row[1], 0.5, "torque")
	check_near(spec.tractive_force_n(), row[2], 0.5, "tractive force")
	check_near(spec.rolling_force_n(M), 103.0, 0.5, "rolling force")
	check_near(spec.net_force_n(M), row[2] - 103.0, 0.5, "net force")
	check_near(spec.max_acceleration(M), row[3], 0.005, "acceleration")
	check_near(spec.time_to_speed(M, 100 / 3.6), row[4], 0.05, "time to 100 km/h")
	check_near(rad_to_deg(spec.max_slope_rad(M)), row[5], 0.05, "slope")
	check_near(spec.v_max_aero_ms(M), row[6], 0.05, "aero ceiling")
	check_near(spec.motor_rpm_max(), 917.0, 0.5, "shaft speed")
	check_near(spec.v_max_motor_ms() * 3.6, 103.7, 0.05, "motor ceiling")
	check_near(spec.v_max_ms(M) * 3.6, 103.7, 0.05, "top speed")
	check_eq(spec.limiting_factor(M).to_upper(), "MOTOR", "limit")
