extends Node
## Stands in for GameOrchestrator, NetworkOrchestrator or SettingsManager.

var serving := true
var server: Node
var spawned: Array[Dictionary] = []
var debug := {"cargo_debug": false}


func is_server() -> bool:
	return serving


func spawn_prop_authoritative(data: Dictionary) -> void:
	spawned.append(data)
	server.create(data)
