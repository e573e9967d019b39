extends TestCase
## A copy of the demo project is imported and played, each in a Godot process of its own.

const ENGINE_SETTING := "physics/3d/physics_engine"
const ErrorLog := preload("res://runner/error_log.gd")
const SCRIPTS := ["newcomer.gd", "first_drive.gd"]


func test_a_newcomer_boards_drives_and_leaves_both_trucks() -> void:
	var scratch := DirAccess.create_temp("vehicle_demo")
	var project := scratch.get_current_dir()
	_write_project(project)
	_run(project, ["--import"])
	_run(project, ["--fixed-fps", "60", "--quit-after", "15000", "--script", "first_drive.gd"])
	var report := project.path_join("seen.txt")
	if not check(FileAccess.file_exists(report), "the drive came to its end"):
		return

	var seen: Dictionary = str_to_var(FileAccess.get_file_as_string(report))
	check_eq(seen.engine, ProjectSettings.get_setting_with_override(ENGINE_SETTING), "physics")
	for truck: String in ["truck", "blockout"]:
		var drive: Dictionary = seen[truck]
		check(drive.seated, "%s: boarded" % truck)
		check_eq(drive.hint, "Press I to start the engine.", "%s: hint" % truck)
		check(drive.distance_m > 80.0, "%s: drove %.1f m" % [truck, drive.distance_m])
		check("position" in drive.stream, "%s: the stream shows %s" % [truck, drive.stream])
		check(drive.on_foot, "%s: got out" % truck)
		var cells: PackedStringArray = drive.table.get_slice("\n", 2).split(" ", false)
		check_eq(cells[0], "Acceleration,", "%s: the row" % truck)
		var predicted := cells[-2].to_float()
		check_near(cells[-1].to_float(), predicted, 0.05 * predicted, "%s: measured" % truck)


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
