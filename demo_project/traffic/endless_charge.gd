extends Timer
## Fills the batteries of the vehicles beside it at each timeout, so that traffic never stops.


func _ready() -> void:
	timeout.connect(_fill)


func _fill() -> void:
	if not multiplayer.is_server():
		return
	for node: Node in get_parent().get_children():
		if node is Vehicle:
			for slot: VehicleComponentSlot in (node as Vehicle).bays.all():
				var part: VehiclePart = slot.occupant as VehiclePart
				if part and part.capacity_j() > 0.0:
					part.charge_j = part.capacity_j()
