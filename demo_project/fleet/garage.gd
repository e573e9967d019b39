extends Node
## Spawns, repairs and removes vehicles for players. Any peer asks, and the server decides.

## The server's answer to this peer: why not, or "" if it is done.
signal answered(problem: String)

const Parking = preload("res://fleet/parking.gd")
const Player = preload("res://player/player.gd")
const SERVER: int = MultiplayerPeer.TARGET_PEER_SERVER

@export var spawner: VehicleSpawner
## Holds a player for each peer, named by its id.
@export var players: Node


func ask_to_spawn(id: String) -> void:
	_spawn.rpc_id(SERVER, id)


## For the vehicle that this peer's player is in, and those that it owns.
func ask_to_repair() -> void:
	_repair.rpc_id(SERVER)


## For the empty vehicles that this peer's player owns, and those whose owner has left.
func ask_to_clear() -> void:
	_clear.rpc_id(SERVER)


## Takes this peer's player to `place`. A peer moves its own player, so the server is not asked.
func travel_to(place: Node3D) -> void:
	var player: Player = _player_of(multiplayer.get_unique_id())
	var refusal: String = _check_on_foot(player)
	if not refusal:
		player.move_to(place.global_transform)
	answered.emit(Vehicle.reason_text(refusal) if refusal else "")


@rpc("any_peer", "call_local")
func _spawn(id: Variant) -> void:
	var player: Player = _asker()
	if not player:
		return
	var peer_id: int = player.get_multiplayer_authority()
	var refusal: String = _check_on_foot(player) if id is String else "bad_action"
	if not refusal:
		refusal = spawner.check_spawn(id, player.client_uuid)
	if refusal:
		_answer.rpc_id(peer_id, Vehicle.reason_text(refusal))
		return
	var parking: Parking = Parking.new(id, player)
	if not parking.find():
		_answer.rpc_id(peer_id, "There is no room for it")
		return
	spawner.spawn(id, parking.pose, player.client_uuid)
	_answer.rpc_id(peer_id, "", get_path_to(parking.stand) if parking.stand else ^"")


@rpc("any_peer", "call_local")
func _repair() -> void:
	var player: Player = _asker()
	if not player:
		return
	for vehicle: Vehicle in spawner.get_vehicles():
		if vehicle.get_owner_id() == player.client_uuid or vehicle == Vehicle.vehicle_of(player):
			vehicle.repair()
	_answer.rpc_id(player.get_multiplayer_authority(), "")


@rpc("any_peer", "call_local")
func _clear() -> void:
	var player: Player = _asker()
	if not player:
		return
	var others: PackedStringArray = []
	for other: Player in players.get_children():
		if other != player:
			others.append(other.client_uuid)
	for vehicle: Vehicle in spawner.get_vehicles():
		if vehicle.get_owner_id() not in others and vehicle.get_occupants().is_empty():
			for prop: Node in vehicle.get_cargo():
				vehicle.release_cargo(prop)
			vehicle.queue_free()
	_answer.rpc_id(player.get_multiplayer_authority(), "")


@rpc("authority", "call_local")
func _answer(problem: String, stand: NodePath = ^"") -> void:
	if stand:
		travel_to(get_node(stand))
	else:
		answered.emit(problem)


## The player whose request this is; null anywhere but on the server.
func _asker() -> Player:
	return _player_of(multiplayer.get_remote_sender_id()) if multiplayer.is_server() else null


func _player_of(peer_id: int) -> Player:
	return players.get_node_or_null(str(peer_id))


func _check_on_foot(player: Player) -> String:
	if not player:
		return "no_player"
	var rider: VehicleRider = player.get_node("VehicleRider")
	if rider.get_seat():
		return "already_seated"
	return "hands_full" if rider.get_carried() else ""
