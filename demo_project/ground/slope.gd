@tool
extends StaticBody3D
## A hill along -Z whose two faces have an exact angle. Its foot and crest are rounded, so that
## bumpers and sills clear them.

const BEND_STEP_DEG: float = 3.0
const BEND_RADIUS_M: float = 12.0
const TOP_M: float = 8.0

@export_range(1.0, 40.0) var angle_deg: float = 8.0:
	set(value):
		angle_deg = value
		if is_node_ready():
			_build()
## The length of the part that has the exact angle.
@export var face_m: float = 20.0
@export var width_m: float = 7.0
@export var deck: Material
@export var wall: Material

var _made: Array[Node] = []


func _ready() -> void:
	_build()


func _build() -> void:
	for node: Node in _made:
		node.queue_free()
	var line: PackedVector3Array = _centre_line()
	var top: SurfaceTool = SurfaceTool.new()
	var sides: SurfaceTool = SurfaceTool.new()
	top.begin(Mesh.PRIMITIVE_TRIANGLES)
	sides.begin(Mesh.PRIMITIVE_TRIANGLES)
	top.set_material(deck)
	sides.set_material(wall)
	var half: Vector3 = Vector3.RIGHT * width_m / 2.0
	for i: int in line.size() - 1:
		var near: Vector3 = line[i]
		var far: Vector3 = line[i + 1]
		var near_foot: Vector3 = Vector3(0.0, -0.1, near.z)
		var far_foot: Vector3 = Vector3(0.0, -0.1, far.z)
		_quad(top, [near - half, far - half, far + half, near + half])
		_quad(sides, [near + half, far + half, far_foot + half, near_foot + half])
		_quad(sides, [far - half, near - half, near_foot - half, far_foot - half])
	var visual: MeshInstance3D = MeshInstance3D.new()
	visual.mesh = sides.commit(top.commit())
	var collider: CollisionShape3D = CollisionShape3D.new()
	collider.shape = visual.mesh.create_trimesh_shape()
	_made = [visual, collider]
	for node: Node in _made:
		add_child(node)


func _centre_line() -> PackedVector3Array:
	var line: PackedVector3Array = [Vector3.ZERO]
	var angle: float = deg_to_rad(angle_deg)
	var steps: int = ceili(angle_deg / BEND_STEP_DEG)
	for step: int in range(1, 2 * steps):
		var pitch: float = angle * (steps - absi(steps - step)) / steps
		var length: float = face_m if step == steps else BEND_RADIUS_M * angle / steps
		line.append(line[-1] + Vector3.FORWARD.rotated(Vector3.RIGHT, pitch) * length)
	var middle: float = line[-1].z - TOP_M / 2.0
	for i: int in range(line.size() - 1, -1, -1):
		line.append(Vector3(0.0, line[i].y, 2.0 * middle - line[i].z))
	return line


func _quad(surface: SurfaceTool, corners: PackedVector3Array) -> void:
	surface.set_normal(Plane(corners[0], corners[1], corners[2]).normal)
	for i: int in [0, 1, 2, 0, 2, 3]:
		surface.set_uv(Vector2(corners[i].x, corners[i].z))
		surface.add_vertex(corners[i])
