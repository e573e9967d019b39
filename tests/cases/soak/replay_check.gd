extends RefCounted
## Checks that the updates, replayed, equal the state.
##
## A key may wait for its channel, so one that differs is looked at again at each tick. It is a
## breach if it has not been equal once by the time that its channel has had a turn.

const Ledger := preload("ledger.gd")
const FAST_TICKS := 4
const SLOW_TICKS := 64
const SLOW_KEYS := ["suspension", "odometer_km"]
## The keys that are compared with an exact value, and the step in which they are sent.
const STEPS := {
	"position": 0.005, "mass": 0.1, "cargo_mass": 0.1, "odometer_km": 0.1, "charge_j": 360_000.0
}
const ROTATION_SLACK_RAD := 0.01

var _ledger: Ledger
## For each body's instance id, the keys that differ, with the ticks that each has left.
var _doubts := {}


func _init(ledger: Ledger) -> void:
	_ledger = ledger


## Compares every key of every object.
func begin() -> void:
	for body in _ledger.bodies():
		var state := state_of(body)
		var row: Dictionary = _ledger.rows.get(Ledger.uuid_of(body), {})
		for key in state:
			if not _agrees(key, row.get(key), state[key]):
				var doubts: Dictionary = _doubts.get_or_add(body.get_instance_id(), {})
				doubts.get_or_add(key, SLOW_TICKS if key in SLOW_KEYS else FAST_TICKS)


## Call it after each tick. Returns the breaches.
func follow_up() -> Array:
	var found := []
	for id in _doubts.keys():
		var body: Node = instance_from_id(id)
		if body == null or _doubts[id].is_empty():
			_doubts.erase(id)
			continue
		var uuid := Ledger.uuid_of(body)
		var state := state_of(body)
		var row: Dictionary = _ledger.rows.get(uuid, {})
		for key in _doubts[id].keys():
			_doubts[id][key] -= 1
			if _agrees(key, row.get(key), state.get(key)):
				_doubts[id].erase(key)
			elif _doubts[id][key] == 0:
				found.append(
					"%s replays %s as %s, not %s" % [uuid, key, row.get(key), state.get(key)]
				)
	return found


## Its `full_state()`, under all that can be read from the nodes themselves.
static func state_of(body: RigidBody3D) -> Dictionary:
	var state: Dictionary = Ledger.speaker_of(body).full_state()
	state.position = body.position
	state.rotation = body.rotation
	state.parent_id = body.get_parent().uuid if "uuid" in body.get_parent() else ""
	if body is VehiclePart:
		state.slot_id = body.slot_id
		if body.capacity_j() > 0.0:
			state.charge_j = body.charge_j
	elif body is Vehicle:
		state.mass = body.mass
		state.cargo_mass = body.get_cargo_mass()
		state.odometer_km = body.odometer.km()
		state.limiter_on = body.limiter.enabled
		state.limiter_kmh = body.limiter.cap_kmh
		for seat in body.get_seats():
			if seat.occupant:
				state.seats[seat.name.to_snake_case()] = seat.occupant.client_uuid
		for slot in body.bays.all():
			state.components[slot.name.to_snake_case()] = (
				slot.occupant.uuid if slot.occupant else ""
			)
	return state


static func _agrees(key: String, replayed: Variant, actual: Variant) -> bool:
	if replayed == null or actual == null:
		return typeof(replayed) == typeof(actual)
	if key == "rotation":
		var turn := Quaternion.from_euler(replayed).angle_to(Quaternion.from_euler(actual))
		return turn <= ROTATION_SLACK_RAD
	if key == "position":
		return replayed.distance_to(actual) <= STEPS.position * sqrt(3.0)
	return absf(replayed - actual) <= STEPS[key] if key in STEPS else replayed == actual
