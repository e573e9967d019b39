extends VBoxContainer
## The menu's buttons for the catalogue's vehicles, and for the places of the level.

const Garage = preload("res://fleet/garage.gd")
## The group of the markers that a player can go to. Each is listed by its name.
const DESTINATIONS: StringName = &"destination"


func list(garage: Garage) -> void:
	for definition: VehicleDefinition in garage.spawner.catalogue.definitions:
		_add(%Vehicles, definition.display_name, garage.ask_to_spawn.bind(definition.id))
	_add(%Care, "Repair mine", garage.ask_to_repair)
	_add(%Care, "Remove mine", garage.ask_to_clear)
	for place: Node in get_tree().get_nodes_in_group(DESTINATIONS):
		_add(%Places, place.name, garage.travel_to.bind(place))


func _add(row: Container, title: String, action: Callable) -> void:
	var button: Button = Button.new()
	button.name = title.to_pascal_case()
	button.text = title
	button.focus_mode = Control.FOCUS_NONE
	button.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	button.pressed.connect(action)
	row.add_child(button)
