@tool
extends EditorPlugin
## Adds the addon's commands to Project > Tools.

const MigrationDialog := preload("migration/dialog.gd")
const MIGRATE := "Migrate GDScript Vehicles..."

var _migration: MigrationDialog


func _enter_tree() -> void:
	_migration = MigrationDialog.new()
	add_child(_migration)
	add_tool_menu_item(MIGRATE, _migration.preview)


func _exit_tree() -> void:
	remove_tool_menu_item(MIGRATE)
	_migration.queue_free()
