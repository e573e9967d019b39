extends Node3D
## What a player looks like to the others, and to itself in the chase view.

## Steps round the colour wheel so that no two peers are likely to look alike.
const HUE_STEP: float = 0.618034

@export var rider: VehicleRider

@onready var _legs: Node3D = $Legs


func _ready() -> void:
	var jacket: StandardMaterial3D = StandardMaterial3D.new()
	var hue: float = fposmod(get_multiplayer_authority() * HUE_STEP, 1.0)
	jacket.albedo_color = Color.from_hsv(hue, 0.75, 0.85)
	for part: MeshInstance3D in [$Torso, $ArmL, $ArmR]:
		part.material_override = jacket


func _process(_delta: float) -> void:
	var seated: bool = rider.get_seat() != null
	visible = seated or not is_multiplayer_authority()
	# They would hang through the cab's floor.
	_legs.visible = not seated
