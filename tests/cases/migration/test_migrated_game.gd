extends "migration_case.gd"
## The game with the addon in, migrated and played in Godot processes of its own.

const ErrorLog := preload("res://runner/error_log.gd")
const ADDON := "addons/vehicle"
const MIGRATE := ["--script", "res://addons/vehicle/editor/migrate.gd", "--"]
const ENGINE_SETTING := "physics/3d/physics_engine"


func test_the_command_migrates_a_game_that_then_loads_and_drives() -> void:
	_install()
	write(TRUCK, "efbbbf".hex_decode() + read(TRUCK).replace("\n", "\r\n").to_utf8_buffer())
	var before := snapshot()
	check("Unknown option" in _run(MIGRATE + ["--dryrun"], 1))
	check("no project.godot" in _run(MIGRATE + ["--project=" + project.path_join("parts")], 1))
	check("Dry run" in _run(MIGRATE + ["--dry-run"], 2))
	check_eq(snapshot(), before)
	var said := _run(MIGRATE, 2)
	check("Migrated" in said and "The game has started" not in said, said)
	check("Nothing to change" in _run(MIGRATE, 0))

	_add_probe("drive_probe.gd")
	_run(["--import"], 0)
	_run(["--fixed-fps", "60", "--quit-after", "2000", "--script", "probe.gd"], 0)
	var seen: Dictionary = str_to_var(read("seen.txt"))
	var wanted := {
		"classes":
		["Vehicle", "VehicleSeat", "VehicleDoorHandle", "RearCamera", "VehicleDashboard"],
		"references": ["Eye", "CollisionShapeIn", "ScreenL_Retro", "ScreenFront", "Truck"],
		"vehicle": [1.0, 0.125, 900.0, Vector3.DOWN, 100.0, true],
		"metadata": ["Société [nord]", Color(1, 0.5, 0), 0.5, false],
		"camera": [5.0, Vector2i(320, 320), true, true],
		"overrides": ["paint", 0, "beep", 0.75],
		"roles": [VehicleSeat.DRIVER, VehicleSeat.PASSENGER],
		"tanker": ["Vehicle", 900.0],
		"notice_lines": 3,
		"engines": [0, 2],
		"mass": 1500.0,
		"refusals": ["", ""],
	}
	for key: String in wanted:
		check_eq(seen.get(key), wanted[key], key)
	check(seen.distance_m > 10.0, "it drove %.1f m" % seen.distance_m)


func test_the_editor_shows_the_dry_run_and_migrates_when_it_is_confirmed() -> void:
	_install()
	var plugin := '\n[editor_plugins]\n\nenabled=PackedStringArray("res://%s/plugin.cfg")\n' % ADDON
	write("project.godot", read("project.godot") + plugin)
	_add_probe("editor_probe.gd")
	var output := []
	var arguments := ["--headless", "--editor", "--path", project, "--quit-after", "3000"]
	OS.execute(OS.get_executable_path(), arguments + ["--script", "probe.gd"], output, true)
	# The old scripts do not parse, and the editor says so.
	check("res://addons/vehicle/editor" not in output[0] and "panic" not in output[0], output[0])
	var seen: Dictionary = str_to_var(read("seen.txt"))
	check(seen.preview.begins_with("Dry run") and "cab_tint" in seen.preview, seen.preview)
	check(seen.untouched, "the preview writes nothing")
	check("Migrated" in seen.result, seen.result)
	check_eq(seen.button, "Restart the Editor")
	check('type="Vehicle"' in read(TRUCK))
	check("horizon_host.gd" in read("project.godot"), "the host outlives the editor's own save")


## The library stays where it is, since it is large.
func _install() -> void:
	var addon := ProjectSettings.globalize_path("res://" + ADDON)
	for path in files_in(addon):
		if not path.begins_with("bin/"):
			write(ADDON.path_join(path), FileAccess.get_file_as_bytes(addon.path_join(path)))
	var manifest := ADDON.path_join("vehicle.gdextension")
	write(manifest, read(manifest).replace('"bin/', '"%s/bin/' % addon))
	for path in ["truck/truck.glb", "truck/truck.glb.import"]:
		write(path, FileAccess.get_file_as_bytes("res://" + path))
	var engine: String = ProjectSettings.get_setting_with_override(ENGINE_SETTING)
	write("override.cfg", '[physics]\n3d/physics_engine="%s"\n' % engine)


func _add_probe(script: String) -> void:
	write("probe.gd", FileAccess.get_file_as_string("res://cases/migration/" + script))
	# A first run that has to discover the extension crashes on its way out.
	write(".godot/extension_list.cfg", "res://%s/vehicle.gdextension\n" % ADDON)


func _run(arguments: Array, status: int) -> String:
	var output := []
	var common := ["--headless", "--path", project]
	var got := OS.execute(OS.get_executable_path(), common + arguments, output, true)
	check_eq(got, status, "exit status of %s" % [arguments])
	for line: String in output[0].split("\n"):
		var complaint := "ERROR" in line or "WARNING" in line or "panic" in line
		check(not complaint or ErrorLog.HARMLESS in line, line)
	return output[0]
