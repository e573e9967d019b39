@tool
extends MarginContainer
## A table of the performance that a vehicle's parts and exports predict.

var _vehicle: Vehicle
var _grid := GridContainer.new()
var _top_speed := _add_row("Top Speed")
var _sprint := _add_row("0 to 100 km/h")
var _slope := _add_row("Steepest Slope")


func _init(vehicle: Vehicle = null) -> void:
	name = "VehiclePredictions"
	tooltip_text = "Predicted from the vehicle's factory components, mass and wheels, with a driver."
	add_theme_constant_override(&"margin_left", roundi(8.0 * EditorInterface.get_editor_scale()))
	_vehicle = vehicle
	_grid.columns = 2
	add_child(_grid)
	refresh()


func refresh() -> void:
	if not is_instance_valid(_vehicle) or not _vehicle.is_inside_tree():
		return
	var preview: Dictionary = _vehicle._preview()
	var sprint_s: float = preview.get("zero_to_100_s", INF)
	_top_speed.text = "%.0f km/h" % preview.get("top_speed_kmh", 0.0)
	_sprint.text = "%.1f s" % sprint_s if is_finite(sprint_s) else "Never"
	_slope.text = "%.0f°" % preview.get("steepest_slope_deg", 0.0)


## Returns the cell for the figure.
func _add_row(title: String) -> Label:
	var cell: Label
	for text: String in [title, ""]:
		cell = Label.new()
		cell.text = text
		cell.size_flags_horizontal = Control.SIZE_EXPAND_FILL
		cell.clip_text = true
		_grid.add_child(cell)
	return cell
