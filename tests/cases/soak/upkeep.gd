extends RefCounted
## What a server does in the soak. Each deed returns what it did, or "" if it came to nothing.

const World := preload("world.gd")
const Ledger := preload("ledger.gd")

## What a hand-over or a load did not bring back.
var losses: Array[String] = []

var _world: World
var _saved_roll := {}
var _saved_holdings := {}


func _init(world: World) -> void:
	_world = world


func reparent() -> String:
	var loose := _world.props().filter(func(prop): return not prop.freeze)
	var body: Node3D = _world.pick(loose if loose and _world.chance(0.2) else _world.vehicles())
	var frame: Node3D = _world.pick(_world.frames.filter(func(it): return it != body.get_parent()))
	body.reparent(frame)
	return "%s moves under %s" % [Ledger.uuid_of(body), frame.name]


## Unloads a vehicle with all that it holds, and makes it again as the next server would.
func hand_over() -> String:
	var old: Vehicle = _world.pick(_world.vehicles())
	var before := holdings()
	var uuid := old.uuid
	var parent := old.get_parent()
	var crew := old.get_occupants()
	var data: Dictionary = _world.ledger.rows[uuid].duplicate(true)
	data.seats = old.full_state().seats
	var held := (World.parts_of(old) + Array(old.get_cargo())).map(_copy_of)
	var vehicle: Vehicle = load(old.scene_file_path).instantiate()
	old.server_reparenting = true
	old.free()

	vehicle.client_channel_data_update(data)
	vehicle.uuid = uuid
	parent.add_child(vehicle)
	vehicle.server_adopt_state(data)
	vehicle.server_adopt_velocity(data)
	for prop in held:
		vehicle.add_child(prop)
	for player in crew:
		var seat := vehicle.seat_name_of(player.client_uuid)
		if seat.is_empty() or vehicle.server_enter(player, seat, true):
			losses.append("%s lost its seat in the hand-over of %s" % [player.name, uuid])
	_compare(before, "a hand-over")
	return "%s is handed over" % uuid


func save() -> String:
	_saved_roll = _world.roll.duplicate()
	_saved_holdings = holdings()
	return "" if _world.save.save_world() else "the world is saved"


## Saves, frees the level and loads it again.
func restart() -> String:
	save()
	for player in _world.players:
		if player.get_parent() != _world:
			player.reparent(_world)
	_world.level.free()
	_world.build_level()
	_world.ledger.rows.clear()
	_compare(_saved_holdings, "a restart")
	for vehicle in _world.vehicles():
		for player in _world.players:
			var seat: String = vehicle.seat_name_of(player.client_uuid)
			if seat and _world.chance(0.7):
				vehicle.server_enter(player, seat, true)
	return "the level is restarted"


## Loads the last save over the running level. What is newer than that would stay, so it goes first.
func reload() -> String:
	for body in _world.ledger.bodies():
		if is_instance_valid(body) and Ledger.uuid_of(body) not in _saved_roll:
			_world.destroy(body)
	_world.roll = _saved_roll.duplicate()
	if _world.save.load_world():
		return ""
	_compare(_saved_holdings, "a reload")
	return "the last save is loaded"


## Frees a vehicle with whatever is in it, and spawns another of its kind.
func free_vehicle() -> String:
	var vehicle: Vehicle = _world.pick(_world.vehicles())
	var uuid := vehicle.uuid
	_world.spawn(vehicle.scene_file_path)
	_world.destroy(vehicle, _world.chance(0.5))
	return "%s is freed" % uuid


## Frees a prop wherever it is. A crate or a spare takes its place while there are few.
func free_prop(wanted_count: int) -> String:
	var props := _world.props()
	var prop: Node = _world.pick(props)
	var uuid := Ledger.uuid_of(prop)
	if prop is not VehiclePart:
		_world.spawn(World.CRATE)
	elif props.size() <= wanted_count:
		_world.spawn(_world.pick(World.SPARES))
	_world.destroy(prop, _world.chance(0.5))
	return "%s is freed" % uuid


func free_player() -> String:
	var player: Node = _world.pick(_world.players)
	var id: String = player.client_uuid
	_world.players.erase(player)
	player.free()
	_world.add_player()
	return "%s is freed" % id


## The parts and the load of each vehicle.
func holdings() -> Dictionary:
	var found := {}
	for vehicle in _world.vehicles():
		var parts := Array(vehicle.bays.all()).map(
			func(slot): return slot.occupant.uuid if slot.occupant else ""
		)
		found[vehicle.uuid] = [parts, Wire.sorted(Array(vehicle.get_cargo()).map(Ledger.uuid_of))]
	return found


func _compare(before: Dictionary, event: String) -> void:
	var after := holdings()
	for uuid in before:
		if before[uuid] != after.get(uuid):
			losses.append(
				"%s held %s, and after %s %s" % [uuid, before[uuid], event, after.get(uuid)]
			)


static func _copy_of(prop: Node) -> Node:
	var copy: Node = load(prop.scene_file_path).instantiate()
	var receiver := copy if copy is VehiclePart else Ledger.speaker_of(copy)
	receiver.client_channel_data_update(Ledger.speaker_of(prop).full_state())
	receiver.uuid = Ledger.uuid_of(prop)
	return copy
