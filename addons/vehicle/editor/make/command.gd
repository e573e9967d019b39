@tool
extends Node
## Make Vehicle, for a model file or a node of the open scene. It shows the outcome in a dialog.

const Focus := preload("../focus.gd")
const Inheritance := preload("inheritance.gd")
const ModelFile := preload("model_file.gd")
const Replacement := preload("replacement.gd")
const TITLE := "Make Vehicle"
const MADE_LOCAL := """This scene had changed the nodes of %s, so it now holds copies of them, \
which a new import does not update.\n\n"""

var _dialog := AcceptDialog.new()
var _view := TextEdit.new()
var _picker := EditorFileDialog.new()


func _init() -> void:
	name = "MakeVehicle"
	_dialog.title = TITLE
	_view.editable = false
	_view.wrap_mode = TextEdit.LINE_WRAPPING_BOUNDARY
	_dialog.add_child(_view)
	add_child(_dialog)
	_picker.file_mode = EditorFileDialog.FILE_MODE_OPEN_FILE
	_picker.title = "Make a Vehicle from a Model"
	_picker.add_filter("*." + ", *.".join(ModelFile.EXTENSIONS), "3D Models")
	_picker.file_selected.connect(from_file, CONNECT_DEFERRED)
	add_child(_picker)


## Takes the selected node if it suits, and otherwise asks for a file.
func from_selection() -> void:
	var nodes := EditorInterface.get_selection().get_selected_nodes()
	if nodes.size() == 1 and suits(nodes[0]):
		from_node(nodes[0])
		return
	if ModelFile.is_model(EditorInterface.get_current_path()):
		_picker.current_path = EditorInterface.get_current_path()
	_picker.popup_file_dialog()


## Writes a new scene beside the model, and opens it.
func from_file(path: String) -> void:
	var made := ModelFile.new(path)
	if made.scene_path.is_empty():
		_show(made.report)
		return
	EditorInterface.get_resource_filesystem().update_file(made.scene_path)
	EditorInterface.open_scene_from_path(made.scene_path)
	EditorInterface.set_main_screen_editor("3D")
	EditorInterface.edit_node(EditorInterface.get_edited_scene_root())
	_show("Saved as %s\n\n%s" % [made.scene_path, made.report])


## Replaces `node` with a vehicle that holds it, as one step of the undo history.
func from_node(node: Node3D) -> void:
	var root := EditorInterface.get_edited_scene_root()
	# A model file that is open as a scene cannot be saved.
	if node == root and ModelFile.is_model(root.scene_file_path):
		from_file(root.scene_file_path)
		return
	if node == root and not Replacement.can_replace_root():
		_show("This Godot cannot replace a scene's root. Select a node below it.")
		return
	var inheritance := Inheritance.new(root)
	if node != root and (node.owner != root or inheritance.provides(root.get_path_to(node))):
		_show("%s belongs to another scene. Make the vehicle in that one." % node.name)
		return
	var stand_in: Node3D
	var preface := ""
	if node == root and inheritance.is_unchanged():
		# Only a root can inherit. An instance keeps the link to the model's file.
		stand_in = ModelFile.instantiate(inheritance.base.resource_path)
	elif node == root and inheritance.base:
		preface = MADE_LOCAL % inheritance.base.resource_path

	var replacement := Replacement.new(node, stand_in)
	if not replacement.build():
		if stand_in:
			stand_in.free()
		_show("%s holds no mesh with a volume." % node.name)
		return
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action(TITLE, UndoRedo.MERGE_DISABLE, replacement.vehicle)
	history.add_do_method(replacement, &"redo")
	history.add_undo_method(replacement, &"undo")
	history.add_do_reference(replacement.vehicle)
	if stand_in:
		history.add_undo_reference(node)
	history.commit_action(false)
	_show(preface + replacement.vehicle.rig_report)


## Whether the node at `path` in the open scene could be a vehicle's model.
func suits_path(path: String) -> bool:
	return suits(EditorInterface.get_edited_scene_root().get_node_or_null(path))


static func suits(node: Node) -> bool:
	if node is not Node3D or Focus.around(node) or Focus.first_in(node):
		return false
	return ModelFile.holds_mesh(node)


func _show(text: String) -> void:
	_view.text = text
	_dialog.popup_centered_clamped(Vector2(640.0, 400.0) * EditorInterface.get_editor_scale())
