extends VehicleHost
## A game's host, whose answers a test sets and whose calls it reads.

static var authority := true
static var density := 1.26
static var delay_s := 0.0
static var calls := []
static var water_y := -INF
static var keys := PackedStringArray()
static var defaults := true
static var banned: Node


static func reset() -> void:
	authority = true
	density = 1.26
	delay_s = 0.0
	calls = []
	water_y = -INF
	keys = []
	defaults = true
	banned = null


func _is_authority(_node: Node) -> bool:
	return authority


func _player_id(player: Node3D) -> String:
	return "host:" + player.name


func _air_density(vehicle: Vehicle) -> float:
	# A real host asks the vehicle things in turn.
	vehicle.full_state()
	return density


func _water_depth(_vehicle: Vehicle, point: Vector3) -> float:
	return water_y - point.y


func _may_enter(_vehicle: Vehicle, player: Node3D, _seat: VehicleSeat) -> bool:
	return player != banned


func _may_bail(_vehicle: Vehicle, player: Node3D) -> bool:
	return player != banned


func _extra_keys() -> PackedStringArray:
	return keys


func _uses_default_sounds() -> bool:
	return defaults


func _uses_default_effects() -> bool:
	return defaults


func _factory_delay_s() -> float:
	return delay_s


func _spawn_part(vehicle: Vehicle, spec: Resource, data: Dictionary) -> void:
	calls.append(["part", spec, data])
	var part := VehiclePart.new()
	part.spec = spec
	part.uuid = data.uuid
	part.slot_id = data.slot_id
	part.freeze = true
	vehicle.add_child(part)


func _player_seated(player: Node3D, seat: VehicleSeat) -> void:
	calls.append(["seated", player, seat, seat.vehicle().is_occupied_by(player)])


func _player_unseated(player: Node3D, vehicle: Vehicle) -> void:
	calls.append(["unseated", player, vehicle, vehicle.is_occupied_by(player)])
