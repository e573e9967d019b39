@tool
extends EditorPlugin
## Adds Make Vehicle, Test Drive, the gizmos and the predictions to the editor.

const ContextMenu := preload("make/context_menu.gd")
const Gizmos := preload("preview/gizmos.gd")
const Inspector := preload("preview/inspector.gd")
const Launcher := preload("test_drive/launcher.gd")
const MakeCommand := preload("make/command.gd")
const ModelFile := preload("make/model_file.gd")
const MAKE := "Make Vehicle..."
## A preview depends on nodes and resources that announce no change, so it is polled.
const POLL_S := 0.25

var _file_menu: ContextMenu
var _node_menu: ContextMenu
var _gizmos: Gizmos
var _inspector: Inspector
var _launcher: Launcher


func _enter_tree() -> void:
	_add_make_command()
	var poll := Timer.new()
	add_child(poll)
	poll.start(POLL_S)
	_gizmos = Gizmos.new()
	add_node_3d_gizmo_plugin(_gizmos)
	poll.timeout.connect(_gizmos.refresh)
	_inspector = Inspector.new(poll.timeout)
	add_inspector_plugin(_inspector)
	_launcher = Launcher.new()
	add_control_to_container(CONTAINER_SPATIAL_EDITOR_MENU, _launcher)
	poll.timeout.connect(_launcher.refresh)


func _exit_tree() -> void:
	remove_tool_menu_item(MAKE)
	remove_context_menu_plugin(_file_menu)
	remove_context_menu_plugin(_node_menu)
	remove_node_3d_gizmo_plugin(_gizmos)
	remove_inspector_plugin(_inspector)
	remove_control_from_container(CONTAINER_SPATIAL_EDITOR_MENU, _launcher)
	_launcher.queue_free()


## What to add to the command line of a game that starts with `scene`.
func arguments_for(scene: String) -> PackedStringArray:
	return _launcher.arguments_for(scene)


func _add_make_command() -> void:
	var make := MakeCommand.new()
	add_child(make)
	add_tool_menu_item(MAKE, make.from_selection)
	_file_menu = ContextMenu.new(ModelFile.is_model, make.from_file)
	add_context_menu_plugin(EditorContextMenuPlugin.CONTEXT_SLOT_FILESYSTEM, _file_menu)
	_node_menu = ContextMenu.new(make.suits_path, make.from_node)
	add_context_menu_plugin(EditorContextMenuPlugin.CONTEXT_SLOT_SCENE_TREE, _node_menu)
