@tool
extends EditorPlugin
## Adds the migration to Project > Tools and, unless a game's scripts await it, the other tools.

const MigrationDialog := preload("migration/dialog.gd")
const Native := preload("migration/native.gd")
const MIGRATE := "Migrate GDScript Vehicles..."
## Not preloaded: it cannot work while a game's script has the name of one of the addon's classes.
const TOOLS := "res://addons/vehicle/editor/tools.gd"

var _migration: MigrationDialog
var _tools: EditorPlugin


func _enter_tree() -> void:
	if not ProjectSettings.get_global_class_list().any(_hides_a_class):
		_tools = load(TOOLS).new()
		add_child(_tools)
	_migration = MigrationDialog.new()
	add_child(_migration)
	add_tool_menu_item(MIGRATE, _migration.preview)


func _exit_tree() -> void:
	remove_tool_menu_item(MIGRATE)
	_migration.queue_free()
	if _tools:
		_tools.queue_free()


func _run_scene(scene: String, arguments: PackedStringArray) -> PackedStringArray:
	return _tools.arguments_for(scene) + arguments if _tools else arguments


static func _hides_a_class(script: Dictionary) -> bool:
	return Native.registers(script["class"])
