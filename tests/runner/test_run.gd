extends RefCounted
## Runs one test method and judges it.

const EngineState := preload("engine_state.gd")
const ErrorLog := preload("error_log.gd")
const SETTLING_FRAMES := 30

var failures: Array[String] = []
var skip_reason := ""

var _log := ErrorLog.new()
var _returned := false


## Waits out the uneven frames that follow start-up or a change of tick rate.
static func settle(tree: SceneTree) -> void:
	for i in SETTLING_FRAMES:
		await tree.process_frame


func run(tree: SceneTree, script: GDScript, method: String) -> void:
	var state := EngineState.new(tree)
	OS.add_logger(_log)
	var case: TestCase = script.new()
	tree.root.add_child(case)
	await _play(tree, case, method)

	var expected := case._expected_errors
	skip_reason = case._skip_reason
	failures.append_array(case._failures)
	if _returned and case._check_count == 0 and not skip_reason and _log.faults().is_empty():
		failures.append("the test checked nothing")

	# What the test's nodes log on their way out is the test's too.
	case.free()
	state.restore()
	await settle(tree)
	OS.remove_logger(_log)
	_judge_log(expected)


func _play(tree: SceneTree, case: TestCase, method: String) -> void:
	var first_tick := Engine.get_physics_frames()
	_call(case, method)
	# Ends on a frame's edge, never inside a signal that the test awaited.
	await tree.process_frame
	while not _returned and _log.faults().is_empty():
		if Engine.get_physics_frames() - first_tick > case.tick_limit:
			failures.append("still running after %d ticks" % case.tick_limit)
			return
		await tree.process_frame


func _call(case: TestCase, method: String) -> void:
	await case.call(method)
	_returned = true


func _judge_log(expected: Array[String]) -> void:
	var errors := _log.errors()
	for fault in _log.faults():
		_fail_once("script error or panic: " + fault)
	for error in errors:
		if not expected.any(func(part: String) -> bool: return error.contains(part)):
			_fail_once("unexpected error: " + error)
	for part in expected:
		if not errors.any(func(error: String) -> bool: return error.contains(part)):
			_fail_once("expected error never came: " + part)


func _fail_once(failure: String) -> void:
	if failure not in failures:
		failures.append(failure)
