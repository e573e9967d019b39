extends Vehicle
## A game's own vehicle script, which defines the engine's callbacks and calls the vehicle in them.

var calls := {"ready": 0, "physics": 0, "forces": 0}
var seats_at_ready := 0
var throttle := 0.0


func _ready() -> void:
	calls.ready += 1
	seats_at_ready = get_seats().size()
	toggle_engine()


func _physics_process(_delta: float) -> void:
	calls.physics += 1
	set_drive_input(throttle, 0.0, false)


func _integrate_forces(_state: PhysicsDirectBodyState3D) -> void:
	calls.forces += 1
	full_state()


func _notification(what: int) -> void:
	if what in [NOTIFICATION_CHILD_ORDER_CHANGED, NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE]:
		is_engine_on()
