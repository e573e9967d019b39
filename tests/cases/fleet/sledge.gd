extends VehicleChassis
## A game's own chassis: it glides level at the speed that is asked for.


func _step(vehicle: VehicleBody3D, state: PhysicsDirectBodyState3D, input: Dictionary) -> float:
	var throttle: float = input.throttle if input.powered else 0.0
	var wanted: Vector3 = -vehicle.global_basis.z * throttle * input.max_speed_kmh / 3.6
	if throttle != 0.0:
		state.apply_central_force(-state.total_gravity * vehicle.mass)
	state.apply_central_force((wanted - state.linear_velocity) * 2.0 * vehicle.mass)
	state.angular_velocity = input.up * input.steer
	return absf(throttle)
