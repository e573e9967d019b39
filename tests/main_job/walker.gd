extends CharacterBody3D
## The least that a game's player is: a capsule with a camera that walks on W, on Godot's default
## layer and mask. All that it knows of vehicles is its VehicleRider.

const SPEED_MS := 2.0

var camera := Camera3D.new()
var rider := VehicleRider.new()


func _init() -> void:
	name = "Player"
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.3
	capsule.height = 1.8
	var shape := CollisionShape3D.new()
	shape.shape = capsule
	shape.position.y = 0.9
	add_child(shape)
	camera.position.y = 1.65
	add_child(camera)
	add_child(rider)


func _physics_process(delta: float) -> void:
	var walk := -basis.z * SPEED_MS * float(Input.is_physical_key_pressed(KEY_W))
	velocity = Vector3(walk.x, velocity.y, walk.z) + get_gravity() * delta
	move_and_slide()


func face(point: Vector3) -> void:
	look_at(Vector3(point.x, global_position.y, point.z))
	camera.look_at(point)
