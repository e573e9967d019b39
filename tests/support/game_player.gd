extends CharacterBody3D
## A player with every member that the vehicle reads or writes on the host game's.

var client_uuid := ""
var mass := 90.0
var hands_item: Node
var piloting := false
var seated_calls: Array[bool] = []
var stow_count := 0
var reparent_targets: Array[Node] = []
var _seat_node: Node
var _seat_vehicle_uuid := ""


func set_seated(seated: bool) -> void:
	seated_calls.append(seated)


func server_stow_tools() -> void:
	stow_count += 1


func _safe_reparent_and_sync(target: Node) -> void:
	reparent_targets.append(target)
	reparent(target)
