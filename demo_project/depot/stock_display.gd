extends Label3D
## How much a container has locked.

@export var container: StorageContainer3D


func _process(_delta: float) -> void:
	var locked: Array[RigidBody3D] = container.get_locked()
	var mass_kg: float = 0.0
	for prop: RigidBody3D in locked:
		mass_kg += prop.mass
	text = "%d locked, %.0f kg" % [locked.size(), mass_kg] if locked else "Empty"
