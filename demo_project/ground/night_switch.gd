extends WorldEnvironment
## Swaps day and night at a key.

@export var night: Environment
@export var sun: Light3D
@export var moon: Light3D

@onready var _day: Environment = environment


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("toggle_night"):
		sun.visible = not sun.visible
		moon.visible = not sun.visible
		environment = _day if sun.visible else night
