extends Node3D
## Shows what a chosen number of the demo's trucks cost a physics tick.

const Lanes = preload("res://traffic/lanes.gd")
const Options = preload("res://options.gd")
const CHOICES: PackedInt32Array = [10, 50, 100, 250, Options.MAX_TRUCKS]
const MOVING_KMH: float = 5.0

@onready var _camera: Camera3D = $Camera3D
@onready var _lanes: Lanes = $Lanes
@onready var _figures: Label = %Figures


func _ready() -> void:
	var options: Options = Options.new(OS.get_cmdline_user_args())
	if options.problem:
		printerr(options.problem)
		get_tree().quit(1)
		return
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	for count: int in CHOICES:
		var button: Button = Button.new()
		button.name = str(count)
		button.text = str(count)
		button.size_flags_horizontal = Control.SIZE_EXPAND_FILL
		button.pressed.connect(_choose.bind(count))
		%Choices.add_child(button)
	_choose(options.trucks)


func _choose(count: int) -> void:
	_lanes.fill(count)
	var radius_m: float = _lanes.radius_m
	var eye: Vector3 = Vector3(0.0, 8.0 + radius_m * 0.35, radius_m * 1.2 + 14.0)
	_camera.look_at_from_position(eye, Vector3.BACK * radius_m * 0.35)
	_show_figures()


func _show_figures() -> void:
	var moving: int = 0
	for truck: Vehicle in _lanes.trucks:
		moving += int(truck.get_forward_speed_kmh() > MOVING_KMH)
	# Godot keeps the longest tick of the last second.
	var tick_ms: float = Performance.get_monitor(Performance.TIME_PHYSICS_PROCESS) * 1000.0
	var rows: PackedStringArray = [
		"Trucks        %7d" % _lanes.trucks.size(),
		"Moving        %7d" % moving,
		"Longest tick  %7.2f ms of %.1f" % [tick_ms, 1000.0 / Engine.physics_ticks_per_second],
		"Frames        %7.0f a second" % Engine.get_frames_per_second(),
	]
	_figures.text = "\n".join(rows)


func _on_back_pressed() -> void:
	get_tree().change_scene_to_file(ProjectSettings.get_setting("application/run/main_scene"))
