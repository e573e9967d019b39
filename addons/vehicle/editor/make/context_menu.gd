@tool
extends EditorContextMenuPlugin
## Offers Make Vehicle in a dock's context menu, when one thing that suits it is selected.

const ITEM := "Make Vehicle"
const ICON := "res://addons/vehicle/icons/VehicleRigger.svg"

var _suits: Callable
var _make: Callable


## `suits` takes the selected path. `make` takes the file's path, or the node.
func _init(suits := Callable(), make := Callable()) -> void:
	_suits = suits
	_make = make


func _popup_menu(paths: PackedStringArray) -> void:
	if paths.size() == 1 and _suits.call(paths[0]):
		# Not preloaded: the plugin starts before a fresh project's first import.
		add_context_menu_item(ITEM, _chosen, load(ICON))


func _chosen(selection: Variant) -> void:
	_make.call(selection[0])
