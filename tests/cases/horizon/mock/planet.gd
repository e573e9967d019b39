class_name Planet
extends Node3D
## A sphere with the members that the host reads on the game's planets.

const RADIUS_M := 500.0

var planet_data := Terrain.new()


static func of(node: Node) -> Planet:
	while node and node is not Planet:
		node = node.get_parent()
	return node


func elevation_of(point: Vector3) -> float:
	return to_local(point).length() - RADIUS_M


class Air:
	func air_density(elevation_m: float) -> float:
		return 1.0 - elevation_m / 1000.0


class Terrain:
	var atmosphere_profile := Air.new()
	var cutting_m := 0.0

	func crack_aware_surface_dist(_direction: Vector3) -> float:
		return RADIUS_M

	func carved_surface_dist(_direction: Vector3) -> float:
		return RADIUS_M - cutting_m
