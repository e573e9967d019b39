extends TestCase
## Each test finds the engine as it was and leaves it changed, so the second proves the restore.

const FPS = 144


func test_first_finds_the_defaults():
	await _check_defaults_then_change_them()


func test_second_finds_the_defaults():
	await _check_defaults_then_change_them()


func test_an_expected_error_passes():
	expect_error("on purpose")
	push_error("logged on purpose")


func test_frames_and_ticks_keep_their_own_rates():
	await ticks(1)
	var first_frame := Engine.get_process_frames()
	await seconds(2.0)
	check_near(Engine.get_process_frames() - first_frame, 2 * FPS, 1, "frames in 2 s")


func _check_defaults_then_change_them():
	check_eq(Engine.physics_ticks_per_second, 60, "tick rate")
	check(not get_tree().paused, "not paused")
	check(not get_tree().physics_interpolation, "no interpolation")
	check(not Input.is_physical_key_pressed(KEY_W), "key released")
	check(not Input.is_action_pressed("ui_accept"), "action released")
	check_eq(Input.get_joy_axis(0, JOY_AXIS_LEFT_X), 0.0, "stick centred")
	var body := RigidBody3D.new()
	add_child(body)
	await ticks(3)
	check_near(body.get_gravity(), Vector3(0, -9.8, 0), 0.001, "default gravity")

	set_gravity(Vector3(3, 0, 0))
	set_tick_rate(30)
	var key := InputEventKey.new()
	key.physical_keycode = KEY_W
	key.pressed = true
	Input.parse_input_event(key)
	var stick := InputEventJoypadMotion.new()
	stick.axis = JOY_AXIS_LEFT_X
	stick.axis_value = 1.0
	Input.parse_input_event(stick)
	Input.action_press("ui_accept")
	await ticks(3)
	check_near(body.get_gravity(), Vector3(3, 0, 0), 0.001, "changed gravity")
	check_near(get_physics_process_delta_time(), 1.0 / 30.0, 0.0001, "changed step")
	check(Input.is_physical_key_pressed(KEY_W), "key held")
	get_tree().physics_interpolation = true
	get_tree().paused = true
