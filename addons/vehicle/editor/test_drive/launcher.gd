@tool
extends Button
## The 3D toolbar's button. It plays a copy of the open scene from the editor's cache, so that
## unsaved changes count and the project gains no file.

const Focus := preload("../focus.gd")
const Drive := preload("drive.gd")
const SCENE := "res://addons/vehicle/editor/test_drive/drive.tscn"

var _copy := EditorInterface.get_editor_paths().get_cache_dir().path_join(
	"vehicle_test_drive_%d.scn" % OS.get_process_id()
)
var _vehicle_path: NodePath


func _init() -> void:
	name = "VehicleTestDrive"
	text = "Test Drive"
	tooltip_text = "Drive the selected vehicle, or else the scene's first, on a test ground."
	theme_type_variation = &"FlatButton"
	pressed.connect(_play)


func _ready() -> void:
	icon = EditorInterface.get_editor_theme().get_icon(&"Play", &"EditorIcons")


func _exit_tree() -> void:
	if FileAccess.file_exists(_copy):
		DirAccess.remove_absolute(_copy)


## Shows the button only for a scene that holds a vehicle.
func refresh() -> void:
	visible = _vehicle() != null


## What to add to the command line of a game that starts with `scene`.
func arguments_for(scene: String) -> PackedStringArray:
	if ResourceUID.ensure_path(scene) != SCENE or _vehicle_path.is_empty():
		return []
	return [
		Drive.SCENE_OPTION + _copy.uri_encode(),
		Drive.VEHICLE_OPTION + str(_vehicle_path).uri_encode(),
	]


func _vehicle() -> Vehicle:
	var root := EditorInterface.get_edited_scene_root()
	if root == null:
		return null
	var focused := Focus.vehicles()
	return focused[0] if focused else Focus.first_in(root)


func _play() -> void:
	var vehicle := _vehicle()
	if vehicle == null:
		return
	var root := EditorInterface.get_edited_scene_root()
	var packed := PackedScene.new()
	var error := packed.pack(root)
	if error == OK:
		error = ResourceSaver.save(packed, _copy)
	if error != OK:
		push_error("Test Drive cannot write %s: %s." % [_copy, error_string(error)])
		return
	_vehicle_path = root.get_path_to(vehicle)
	EditorInterface.play_custom_scene(SCENE)
