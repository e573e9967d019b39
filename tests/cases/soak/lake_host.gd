extends VehicleHost
## Floods the east of the soak's ground.

const SHORE_X := 50.0
const LEVEL_Y := 1.5


func _water_depth(_vehicle: Vehicle, point: Vector3) -> float:
	return LEVEL_Y - point.y if point.x > SHORE_X else 0.0
