extends Node
## An autoload of the test drive's game: holds the accelerator, and writes how far that took it.


func _ready() -> void:
	await get_tree().create_timer(1.0).timeout
	Input.action_press("vehicle_accelerate")
	await get_tree().create_timer(4.0).timeout
	var rider: VehicleRider = get_tree().root.find_children("*", "VehicleRider", true, false)[0]
	var vehicle := rider.get_vehicle()
	var driven := {"position": vehicle.global_position, "edit": vehicle.steer_speed}
	FileAccess.open("res://driven.txt", FileAccess.WRITE).store_string(var_to_str(driven))
	get_tree().quit()
