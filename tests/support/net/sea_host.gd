extends VehicleHost

static var water_y := -INF


func _water_depth(_vehicle: Vehicle, point: Vector3) -> float:
	return water_y - point.y
