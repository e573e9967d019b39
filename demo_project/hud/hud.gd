extends CanvasLayer
## Points the panels at the seat and the vehicle that the player is in, or was in last.

const Hint = preload("res://hud/hint.gd")
const Instruments = preload("res://hud/instruments.gd")
const KeyHelp = preload("res://hud/key_help.gd")
const Readout = preload("res://hud/readout.gd")
const UpdateStream = preload("res://hud/update_stream.gd")

@export var rider: VehicleRider
## The vehicle to show until the player boards one.
@export var first_vehicle: Vehicle

@onready var _crosshair: Control = $Crosshair
@onready var _panels: Control = $Panels
@onready var _hint: Hint = %Hint
@onready var _instruments: Instruments = %Instruments
@onready var _keys: KeyHelp = %KeyHelp
@onready var _readout: Readout = %Readout
@onready var _stream: UpdateStream = %Stream


func _ready() -> void:
	_hint.rider = rider
	_instruments.rider = rider
	_show(first_vehicle, null)
	rider.seated.connect(_show)
	rider.unseated.connect(_on_unseated)


func _process(_delta: float) -> void:
	_crosshair.visible = not rider.get_seat() or not rider.get_prompt().is_empty()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("toggle_panels"):
		_panels.visible = not _panels.visible


func _show(vehicle: Vehicle, seat: VehicleSeat) -> void:
	_readout.vehicle = vehicle
	_stream.vehicle = vehicle
	_keys.show_for(vehicle, seat)


func _on_unseated(_vehicle: Vehicle) -> void:
	_keys.show_for(null, null)
