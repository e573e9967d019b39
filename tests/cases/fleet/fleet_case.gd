extends TestCase
## Builds a vehicle of each kind, with a host that has water.

const Host := preload("res://support/scripted_host.gd")
const KINDS := ["hover", "boat", "helicopter", "aeroplane", "scripted"]


func _enter_tree() -> void:
	Host.reset()
	ProjectSettings.set_setting("vehicle/host", "res://support/scripted_host.gd")


func _exit_tree() -> void:
	ProjectSettings.set_setting("vehicle/host", "")
	ProjectSettings.set_setting("vehicle/present_when_headless", false)


static func chassis_of(kind: String) -> Resource:
	if kind == "scripted":
		return load("res://cases/fleet/sledge.gd").new()
	var made: Resource = (
		{"hover": VehicleHoverChassis, "boat": VehicleBoatChassis}
		. get(kind, VehicleAirChassis)
		. new()
	)
	if kind == "aeroplane":
		made.takeoff_speed_kmh = 70.0
		made.has_wheels = true
	return made


## One of `kind` on the ground at y = 0, or afloat on water there, with its engine running.
func craft(kind: String, exports := {}) -> Vehicle:
	if kind == "boat":
		Host.water_y = 0.0
	var vehicle := Build.truck(exports.merged({"chassis": chassis_of(kind)}))
	vehicle.position.y = 1.0 if kind == "aeroplane" else 0.25
	add_child(vehicle, true)
	vehicle.toggle_engine()
	return vehicle


## The reference truck with these exports of a VehicleHandling, and its engine running.
func stunt_truck(tricks: Dictionary, exports := {}, on := Transform3D()) -> Vehicle:
	var handling := VehicleHandling.new()
	for key in tricks:
		handling.set(key, tricks[key])
	var vehicle := Build.place(self, Build.truck(exports.merged({"handling": handling})), on)
	vehicle.toggle_engine()
	return vehicle


## Lets a settled vehicle roll free at `velocity`.
func launch(vehicle: Vehicle, velocity: Vector3) -> void:
	if vehicle.is_handbraked():
		vehicle.toggle_handbrake()
	await ticks(1)
	vehicle.linear_velocity = velocity


## The arguments of each emission of `source`, as they come.
func record(source: Signal) -> Array:
	var heard := []
	source.connect(func(...arguments): heard.append(arguments))
	return heard


## A spawner with a definition for each kind, which gives it a top speed of 30 km/h and health.
static func spawner_of_kinds() -> VehicleSpawner:
	var spawner := VehicleSpawner.new()
	spawner.name = "Fleet"
	spawner.catalogue = VehicleCatalogue.new()
	for kind in KINDS:
		var definition := VehicleDefinition.new()
		definition.id = kind
		definition.scene = load("res://cases/fleet/kinds/%s.tscn" % kind)
		definition.tuning = {"chassis": {"top_speed_kmh": 30}, "damage": {"safe_speed": 20}}
		spawner.catalogue.definitions.append(definition)
	return spawner
