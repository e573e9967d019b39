extends CharacterBody3D
## A game's own controller, reduced to counting the callbacks that it gets.

var calls := {"process": 0, "physics": 0, "input": 0, "unhandled": 0, "key": 0}


func _process(_delta: float) -> void:
	calls.process += 1


func _physics_process(_delta: float) -> void:
	calls.physics += 1


func _input(_event: InputEvent) -> void:
	calls.input += 1


func _unhandled_input(_event: InputEvent) -> void:
	calls.unhandled += 1


func _unhandled_key_input(_event: InputEvent) -> void:
	calls.key += 1
