extends ShownCase
## What really reaches the screen. It needs a display.

const RENDERS = true


## Field report 12.
func test_a_marker_behind_on_the_left_is_left_in_a_mirror_and_right_in_the_camera() -> void:
	if _has_no_display():
		return
	var marker := Build.box_mesh(self, "Marker", Vector3.ONE * 0.6, Vector3(-1, 2.6, 5))
	marker.material_override = StandardMaterial3D.new()
	marker.material_override.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	marker.material_override.albedo_color = Color.MAGENTA
	var vehicle := Cab.truck()
	var mirror := add_feed(vehicle, Vector3(0, 8.6, -2), {"mirror": true})
	var reversing := add_feed(vehicle, Vector3(0, 7.4, -2))
	await park(vehicle)
	var eyes := add_eyes(Vector3(0, 8, 0))
	check_eq([await _marker_in(mirror), await _marker_in(reversing)], [null, null], "off")
	truck.toggle_engine()
	var seen := [await _marker_in(mirror), await _marker_in(reversing)]
	if not check(not seen.has(null), "both show it"):
		return
	note("%.2f and %.2f m from the middle of the screens" % seen)
	check_near(seen[0], -0.13, 0.04, "in the mirror")
	check_near(seen[1], 0.13, 0.04, "in the reversing camera")

	mirror.max_distance = eyes.position.distance_to(mirror.screen.global_position) - 0.5
	await frames(2)
	marker.position.x = 1.0
	check_near(await _marker_in(mirror), -0.13, 0.04, "a far feed keeps its last picture")
	check_near(await _marker_in(reversing), -0.13, 0.04, "a near one moves on")


func test_the_dashboard_lights_up_on_its_mesh() -> void:
	if _has_no_display():
		return
	var vehicle := Cab.truck()
	var screen := VehicleScreen.new()
	screen.screen = add_quad(vehicle, Vector3(0, 8, -2), Vector2(3.9, 0.6))
	vehicle.add_child(screen)
	await park(vehicle)
	add_eyes(Vector3(0, 8, 0))
	var is_red := func(color): return color.r > 0.7 and color.g < 0.3
	check_eq(await _find(screen.screen, is_red), null, "dark")
	truck.toggle_engine()
	check_near(await _find(screen.screen, is_red), -0.65, 0.15, "the hand brake's light")


func _has_no_display() -> bool:
	if DisplayServer.get_name() == "headless":
		skip("there is no display")
	return DisplayServer.get_name() == "headless"


func _marker_in(feed: RearCamera) -> Variant:
	return await _find(feed.screen, func(color): return color.r > 0.7 and color.g < 0.3)


## How far right of the middle of `quad` its pixels that are `wanted` lie, in m, or null.
func _find(quad: MeshInstance3D, wanted: Callable) -> Variant:
	await frames(9)
	await RenderingServer.frame_post_draw
	var image := get_viewport().get_texture().get_image()
	var scale_px := Vector2(image.get_size()) / get_viewport().get_visible_rect().size
	var found := []
	for column in 200:
		for row in 30:
			var local: Vector2 = (
				(Vector2(column / 200.0, row / 30.0) - Vector2(0.5, 0.5)) * quad.mesh.size
			)
			var point := quad.to_global(Vector3(local.x, local.y, 0))
			var pixel := get_viewport().get_camera_3d().unproject_position(point) * scale_px
			if wanted.call(image.get_pixelv(pixel)):
				found.append(local.x)
	return found.reduce(func(sum, x): return sum + x) / found.size() if found else null
