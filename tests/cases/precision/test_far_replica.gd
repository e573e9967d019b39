extends NetCase
## A replica 3e10 m from the origin, where single precision has steps of 1 to 2 km.

const FAR := Vector3(2e10, 1e10, -2e10)
const SURFACE := Vector3(4e6, 4e6, 2e6)
const SPEED_M_S := 20.0
## Moves the surface at over 100 km/s.
const SPIN_RAD_S := 0.02
const FRAME_S := 1.0 / 60.0


func test_it_follows_evenly_on_a_spinning_planet() -> void:
	await _follow(NetFrame.add(self, "planet", FAR), SURFACE, SPIN_RAD_S)


func test_it_follows_evenly_when_its_own_position_is_that_far() -> void:
	await _follow(NetFrame.add(self, "system"), FAR, 0.0)


## Sends a straight drive from `start` at 30 Hz, through JSON, and watches it in `frame`.
func _follow(frame: NetFrame, start: Vector3, spin_rad_s: float) -> void:
	if not OS.has_feature("double"):
		skip("needs a double-precision Godot")
		return
	var turn := Vector3(0.9, 0.7, 0.2)
	var forward := -Basis.from_euler(turn).z
	truck = Cab.truck({"uuid": Cab.UUID, "net_role": Vehicle.NET_REPLICA})
	truck.client_channel_data_update(_pose(start, turn, 0.0))
	frame.add_child(truck)
	await frames(5)
	var hub := truck.to_local(truck.get_tyres()[0].global_position)

	var worst := {"step": 0.0, "aside": 0.0, "behind": 0.0, "hub": 0.0}
	var last_m := 0.0
	for i in 360:
		var driven_m := SPEED_M_S * FRAME_S * i
		if i % 2 == 0:
			truck.client_channel_data_update(_pose(start + forward * driven_m, turn, SPEED_M_S))
		frame.rotate_y(spin_rad_s * FRAME_S)
		await frames(1)
		var offset := frame.to_local(truck.global_position) - start
		var shown_m := offset.dot(forward)
		var errors := {
			"step": absf(shown_m - last_m - SPEED_M_S * FRAME_S) if i > 60 else 0.0,
			"aside": offset.distance_to(forward * shown_m),
			"behind": absf(driven_m - shown_m),
			"hub": truck.to_local(truck.get_tyres()[0].global_position).distance_to(hub),
		}
		for key in errors:
			worst[key] = maxf(worst[key], errors[key])
		last_m = shown_m
	note("at most, in m: step %.6f, aside %.6f, behind %.2f, hub %.6f" % worst.values())
	check_near(truck.global_position.length(), 3e10, 1e7)
	check_near(worst.step, 0.0, 0.005, "the error of a frame's step")
	check_near(worst.aside, 0.0, 0.001, "the distance from the line")
	check_near(worst.behind, 0.0, SPEED_M_S * 0.25, "the lag")
	check_near(worst.hub, 0.0, 0.001, "a wheel's shake")


func _pose(at: Vector3, turn: Vector3, speed_m_s: float) -> Dictionary:
	var data := {
		"position": Wire.xyz(at),
		"rotation": Wire.xyz(turn),
		"velocity_local": Wire.xyz(Vector3.FORWARD * speed_m_s),
		"wheel_kmh": speed_m_s * 3.6,
	}
	return Wire.through_json(data)
