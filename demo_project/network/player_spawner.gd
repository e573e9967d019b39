extends MultiplayerSpawner
## Gives each peer a player. The server spawns it and binds it to the VehicleNetwork, and the peer
## moves it.

## The player at this screen has entered the level.
signal local_player_spawned(player: Player)

const Player = preload("res://player/player.gd")
const SPACING_M: float = 1.2

@export var player_scene: PackedScene
@export var network: VehicleNetwork
## Players appear here, or to the right of it if somebody is in the way.
@export var start: Node3D

@onready var _players: Node = get_node(spawn_path)


func _ready() -> void:
	spawn_function = _make_player
	multiplayer.peer_connected.connect(add_player)
	multiplayer.peer_disconnected.connect(remove_player)


func add_player(peer_id: int) -> void:
	if multiplayer.is_server():
		network.bind_player(peer_id, spawn([peer_id, _free_place()]))


func remove_player(peer_id: int) -> void:
	var player: Node = _players.get_node_or_null(str(peer_id))
	if player and multiplayer.is_server():
		player.queue_free()


## Runs on every peer, with what the server passed to `spawn()`.
func _make_player(data: Array) -> Player:
	var peer_id: int = data[0]
	var player: Player = player_scene.instantiate()
	player.name = str(peer_id)
	player.client_uuid = "%08x-3c7d-4b25-8e19-5a0d7c62f3b8" % peer_id
	player.transform = data[1]
	player.set_multiplayer_authority(peer_id)
	if peer_id == multiplayer.get_unique_id():
		player.ready.connect(local_player_spawned.emit.bind(player))
	return player


func _free_place() -> Transform3D:
	var place: Transform3D = start.transform
	while _is_taken(place.origin):
		place = place.translated_local(Vector3.RIGHT * SPACING_M)
	return place


func _is_taken(point: Vector3) -> bool:
	for player: Player in _players.get_children():
		if player.position.distance_to(point) < SPACING_M / 2.0:
			return true
	return false
