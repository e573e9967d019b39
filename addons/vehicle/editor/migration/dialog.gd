@tool
extends ConfirmationDialog
## Shows the dry run's report, migrates once that is confirmed, and then offers a restart.

const Migration := preload("migration.gd")
const HostSetting := preload("host_setting.gd")
const RESTART := """Scenes that are open still hold the old classes: do not save them.
Restarting discards unsaved changes.\n\n"""

var _migration: Migration
var _view := TextEdit.new()


func _init() -> void:
	name = "VehicleMigration"
	title = "Migrate GDScript Vehicles"
	dialog_hide_on_ok = false
	_view.editable = false
	_view.wrap_mode = TextEdit.LINE_WRAPPING_BOUNDARY
	add_child(_view)
	confirmed.connect(_go_on)


func preview() -> void:
	_migration = Migration.new("res://")
	_show("", "Migrate", _migration.has_work())
	popup_centered_ratio(0.7)


func _go_on() -> void:
	if _migration.report.backup:
		EditorInterface.restart_editor(false)
		return
	_migration.apply()
	var done := _migration.report.failure.is_empty()
	# The editor writes project.godot from memory, which would take the new line out again.
	if done and _migration.sets_host:
		ProjectSettings.set_setting(HostSetting.SETTING, HostSetting.HOST)
	_show(RESTART if done else "", "Restart the Editor", done)


func _show(preface: String, action: String, possible: bool) -> void:
	_view.text = preface + _migration.report.text()
	ok_button_text = action
	get_ok_button().disabled = not possible
