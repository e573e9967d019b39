extends RiderCase
## At 144 frames a second over 60 Hz physics, the view moves in every frame, and the cab with it.

const FPS = 144

var _views: Array[Transform3D] = []
var _cabs: Array[Transform3D] = []
var _recording := false


func _process(_delta: float) -> void:
	if _recording:
		# Deferred, so that every node has had its say on this frame.
		_record_frame.call_deferred()


func test_the_cab_view_without_interpolation() -> void:
	await _cruise(false, VehicleRider.VIEW_CAB)
	_check_even_steps()
	_check_cab_still(0.001)


func test_the_cab_view_with_interpolation() -> void:
	await _cruise(true, VehicleRider.VIEW_CAB)
	_check_even_steps()
	_check_cab_still(0.001)


func test_the_chase_view_without_interpolation() -> void:
	await _cruise(false, VehicleRider.VIEW_CHASE)
	_check_even_steps()
	_check_cab_still(0.01)


func test_the_chase_view_with_interpolation() -> void:
	await _cruise(true, VehicleRider.VIEW_CHASE)
	_check_even_steps()
	_check_cab_still(0.01)


func test_smoothing_does_not_change_the_drive() -> void:
	var twin := Build.place(self, Cab.truck(), Transform3D(Basis(), Vector3(60, 0, 0)))
	twin.server_enter(person("bo"))
	await ride()
	await seconds(2)
	for vehicle in [truck, twin]:
		vehicle.toggle_engine()
		vehicle.set_drive_input(1.0, 0.1, false)
	await seconds(4)
	check_eq(truck.server_exit(player), "")
	await ticks(2)
	check(twin.position.z < -5.0)
	check_near(truck.position, twin.position - Vector3(60, 0, 0), 0.1)


func _cruise(interpolated: bool, view: int) -> void:
	get_tree().physics_interpolation = interpolated
	await ride(null, {"view": view})
	await tap(KEY_I)
	launch(72)
	await key(KEY_W)
	await tap(KEY_A)
	await seconds(1.5)
	_recording = true
	await frames(FPS / 2)
	_recording = false


func _record_frame() -> void:
	_views.append(camera().get_camera_transform())
	_cabs.append(leaf().get_global_transform_interpolated())


## Unsmoothed, a step would be 0 or 2.4 times the mean.
func _check_even_steps() -> void:
	var steps := []
	for i in range(1, _views.size()):
		steps.append(_views[i].origin.distance_to(_views[i - 1].origin))
	var mean: float = steps.reduce(func(sum, step): return sum + step) / steps.size()
	note("steps %.4f to %.4f m" % [steps.min(), steps.max()])
	check_near(mean * FPS, truck.linear_velocity.length(), 2.0, "the view keeps pace")
	check_near(steps.min(), mean, mean * 0.1, "the shortest step")
	check_near(steps.max(), mean, mean * 0.1, "the longest step")


func _check_cab_still(tolerance_m: float) -> void:
	var worst := 0.0
	for i in range(1, _views.size()):
		var now := _views[i].affine_inverse() * _cabs[i].origin
		var before := _views[i - 1].affine_inverse() * _cabs[i - 1].origin
		worst = maxf(worst, now.distance_to(before))
	check_near(worst, 0.0, tolerance_m, "the cab's move in the view between frames")
