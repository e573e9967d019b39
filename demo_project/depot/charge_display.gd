extends Label3D
## The charge of each battery on a charger's pad.

const ROWS: int = 3

@export var pad: VehicleChargingZone


func _process(_delta: float) -> void:
	var rows: PackedStringArray = []
	for body: Node3D in pad.get_overlapping_bodies():
		var part: VehiclePart = body as VehiclePart
		if part and part.capacity_j() > 0.0:
			rows.append(_row(part))
	text = "\n".join(rows.slice(0, ROWS)) if rows else "Ready\nNo battery on the pad"


func _row(battery: VehiclePart) -> String:
	if battery.fraction() >= 1.0:
		return "Full"
	return "Charging %.1f %%" % (100.0 * battery.fraction())
