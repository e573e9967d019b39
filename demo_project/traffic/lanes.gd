extends Node3D
## Fills ring roads, from the middle outward, with trucks under autopilot.

const Road = preload("res://ground/road.gd")
const FIRST_RADIUS_M: float = 30.0
const LANE_M: float = 7.0
## The least from one truck's middle to the next one's.
const SPACING_M: float = 16.0
const SPEED_KMH: float = 30.0
const CORNERS: int = 12

@export var truck_scene: PackedScene
@export var road_material: Material

## That of the outermost lane.
var radius_m: float = FIRST_RADIUS_M
var trucks: Array[Vehicle] = []

var _lanes: Array[Path3D] = []


## Replaces the traffic with `count` trucks.
func fill(count: int) -> void:
	for node: Node in trucks + _lanes:
		node.free()
	trucks.clear()
	_lanes.clear()
	while trucks.size() < count:
		radius_m = FIRST_RADIUS_M + LANE_M * _lanes.size()
		var lane: Path3D = _add_lane()
		var share: int = mini(count - trucks.size(), int(TAU * radius_m / SPACING_M))
		for i: int in share:
			_add_truck(lane, TAU * i / share)


func _add_lane() -> Path3D:
	var lane: Road = Road.new()
	lane.curve = Curve3D.new()
	lane.curve.bake_interval = 2.0
	var handle_m: float = radius_m * 4.0 / 3.0 * tan(TAU / CORNERS / 4.0)
	for i: int in CORNERS:
		var pose: Transform3D = _pose_at(TAU * i / CORNERS)
		lane.curve.add_point(pose.origin, pose.basis.z * handle_m, -pose.basis.z * handle_m)
	lane.curve.closed = true
	lane.width_m = LANE_M - 2.0
	lane.material = road_material
	add_child(lane)
	_lanes.append(lane)
	return lane


func _add_truck(lane: Path3D, angle: float) -> void:
	var autopilot: VehicleAutopilot = VehicleAutopilot.new()
	autopilot.route_path = lane
	autopilot.loop = true
	autopilot.speed_kmh = SPEED_KMH
	var truck: Vehicle = truck_scene.instantiate()
	truck.transform = _pose_at(angle)
	truck.add_child(autopilot)
	add_child(truck)
	trucks.append(truck)


func _pose_at(angle: float) -> Transform3D:
	return Transform3D(Basis(), Vector3.RIGHT * radius_m).rotated(Vector3.UP, angle)
