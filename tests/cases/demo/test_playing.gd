extends TestCase
## A copy of the demo project is imported and played, each in a Godot process of its own.

const ENGINE_SETTING := "physics/3d/physics_engine"
const ErrorLog := preload("res://runner/error_log.gd")
const SCRIPTS := ["newcomer.gd", "first_drive.gd", "first_delivery.gd"]


func test_a_newcomer_boards_drives_and_leaves_both_trucks() -> void:
	var seen := _play("first_drive.gd")
	if not check(not seen.is_empty(), "the drive came to its end"):
		return

	check_eq(seen.engine, ProjectSettings.get_setting_with_override(ENGINE_SETTING), "physics")
	check(seen.night, "N brings the night")
	check(not seen.truck.instruments_before, "no HUD dashboard in a cab with its own")
	for truck: String in ["truck", "blockout"]:
		var drive: Dictionary = seen[truck]
		check(drive.seated, "%s: boarded" % truck)
		check_eq(drive.hint, "Press I to start the engine.", "%s: hint" % truck)
		check(drive.distance_m > 80.0, "%s: drove %.1f m" % [truck, drive.distance_m])
		check("position" in drive.stream, "%s: the stream shows %s" % [truck, drive.stream])
		check(drive.instruments_after, "%s: the HUD has a dashboard" % truck)
		check("Cruise control" in drive.keys, "%s: the keys are %s" % [truck, drive.keys])
		check(drive.on_foot, "%s: got out" % truck)
		var cells: PackedStringArray = drive.table.get_slice("\n", 2).split(" ", false)
		check_eq(cells[0], "Acceleration,", "%s: the row" % truck)
		var predicted := cells[-2].to_float()
		check_near(cells[-1].to_float(), predicted, 0.05 * predicted, "%s: measured" % truck)


func test_a_newcomer_swaps_an_engine_charges_a_battery_and_delivers_crates() -> void:
	var seen := _play("first_delivery.gd")
	if not check(not seen.is_empty(), "the delivery came to its end"):
		return

	check_eq(seen.engines_after_removal, 1, "engines with one taken out")
	check(seen.spare_fitted, "the spare is in the bay")
	check_eq(seen.engines_after_fitting, 2, "engines with the spare")
	check("empty" in seen.battery_hint, "the hint reads %s" % seen.battery_hint)
	check(seen.charge_j > 0.0, "the empty battery charges")
	check("Charging" in seen.charger, "the charger shows %s" % seen.charger)
	check_near(seen.loaded_kg, 80.0, 0.01, "payload of two crates")
	check("80/1200 kg" in seen.status, "the readout shows %s" % seen.status)
	check_near(seen.standing_kg, 155.0, 0.01, "payload with the player in the bed")
	check_near(seen.left_kg, 0.0, 0.01, "payload after unloading")
	check_eq(seen.stock, "2 locked, 80 kg", "the container's display")
	if check(seen.heights_m.size() == 2, "both crates made the trip"):
		check_near(seen.heights_m[1] - seen.heights_m[0], 0.5, 0.03, "one stands on the other")


## What `script` saw, or nothing if it did not finish.
func _play(script: String) -> Dictionary:
	var scratch := DirAccess.create_temp("vehicle_demo")
	var project := scratch.get_current_dir()
	_write_project(project)
	_run(project, ["--import"])
	_run(project, ["--fixed-fps", "60", "--quit-after", "15000", "--script", script])
	var report := project.path_join("seen.txt")
	return str_to_var(FileAccess.get_file_as_string(report)) if FileAccess.file_exists(report) else {}


func _run(project: String, arguments: Array) -> void:
	var output := []
	var common := ["--headless", "--path", project]
	var status := OS.execute(OS.get_executable_path(), common + arguments, output, true)
	check_eq(status, 0, "exit status of %s" % [arguments])
	for line: String in output[0].split("\n"):
		var complaint := "ERROR" in line or "WARNING" in line or "panic" in line
		check(not complaint or ErrorLog.HARMLESS in line, line)


func _write_project(project: String) -> void:
	var tests := ProjectSettings.globalize_path("res://")
	_copy(tests.path_join("../demo_project"), project)
	for script: String in SCRIPTS:
		DirAccess.copy_absolute("res://cases/demo/" + script, project.path_join(script))
	# A first run that has to discover the extension crashes on its way out.
	DirAccess.make_dir_absolute(project.path_join(".godot"))
	var extensions := ".godot/extension_list.cfg"
	DirAccess.copy_absolute(tests.path_join(extensions), project.path_join(extensions))
	var settings := ConfigFile.new()
	var engine: String = ProjectSettings.get_setting_with_override(ENGINE_SETTING)
	settings.set_value("physics", ENGINE_SETTING.trim_prefix("physics/"), engine)
	settings.set_value("debug", "file_logging/enable_file_logging.pc", false)
	settings.save(project.path_join("override.cfg"))


func _copy(from: String, to: String) -> void:
	DirAccess.make_dir_recursive_absolute(to)
	for file in DirAccess.get_files_at(from):
		DirAccess.copy_absolute(from.path_join(file), to.path_join(file))
	for folder in DirAccess.get_directories_at(from):
		if not folder.begins_with("."):
			_copy(from.path_join(folder), to.path_join(folder))
