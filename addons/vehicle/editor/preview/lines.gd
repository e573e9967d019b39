@tool
extends RefCounted
## Collects the pairs of points that a gizmo draws as lines.

const STEP_RAD := TAU / 32.0

var points: PackedVector3Array = []


func line(from: Vector3, to: Vector3) -> void:
	points.append_array([from, to])


## The path of `centre + arm` as it turns by `angle` about `axis`, which is normalised.
func arc(centre: Vector3, axis: Vector3, arm: Vector3, angle := TAU) -> void:
	var steps := ceili(absf(angle) / STEP_RAD)
	for step: int in steps:
		var from := arm.rotated(axis, angle * step / steps)
		line(centre + from, centre + from.rotated(axis, angle / steps))


## Its head lies in the plane of `across`, which is normalised.
func arrow(from: Vector3, to: Vector3, across: Vector3) -> void:
	line(from, to)
	for side: float in [-0.15, 0.15]:
		line(to, to.lerp(from, 0.3) + across * side * from.distance_to(to))


func ball(centre: Vector3, radius: float) -> void:
	arc(centre, Vector3.RIGHT, Vector3.UP * radius)
	arc(centre, Vector3.UP, Vector3.BACK * radius)
	arc(centre, Vector3.BACK, Vector3.RIGHT * radius)


func cross(centre: Vector3, reach: float) -> void:
	for axis: Vector3 in [Vector3.RIGHT, Vector3.UP, Vector3.BACK]:
		line(centre - axis * reach, centre + axis * reach)


func box(bounds: AABB) -> void:
	for corner: int in 8:
		for axis_bit: int in [1, 2, 4]:
			if not corner & axis_bit:
				line(bounds.get_endpoint(corner), bounds.get_endpoint(corner | axis_bit))
