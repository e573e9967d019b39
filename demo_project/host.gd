extends VehicleHost
## Tells the addon where the demo's water is. The project setting `vehicle/host` names this script.

const Lake = preload("res://places/lake.gd")


func _water_depth(_vehicle: Vehicle, point: Vector3) -> float:
	return Lake.depth_at(point)
