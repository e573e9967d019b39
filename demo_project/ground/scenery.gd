@tool
extends StaticBody3D
## Scatters pines and rings the grounds with hills, the same way on every run.

const HILLS: int = 38
const HILL_RING_M: float = 680.0
const ROAD_MARGIN_M: float = 13.0

@export var road: Path3D
## Where pines grow, in X and Z.
@export var woods: Rect2 = Rect2(-200.0, -680.0, 340.0, 840.0)
## Where they do not.
@export var clearings: Array[Rect2] = []
@export var pines: int = 520

var _random: RandomNumberGenerator = RandomNumberGenerator.new()


func _ready() -> void:
	_random.seed = 7
	_plant_pines()
	_raise_hills()


func _plant_pines() -> void:
	var poses: Array[Transform3D] = []
	var trunk: CylinderShape3D = CylinderShape3D.new()
	trunk.radius = 0.35
	trunk.height = 8.0
	for attempt: int in pines:
		var spot: Vector2 = woods.position + woods.size * Vector2(_random.randf(), _random.randf())
		var foot: Vector3 = Vector3(spot.x, 0.0, spot.y)
		var size: float = _random.randf_range(0.9, 1.7)
		if _is_free(foot):
			poses.append(Transform3D(Basis(Vector3.UP, attempt) * size, foot))
			_collide(trunk, foot)
	_draw(_cone(0.26, 0.2, 2.0), poses, 1.0, Color("6b4a32"))
	_draw(_cone(2.1, 0.5, 2.6), poses, 2.9, Color("2f5f3c"))
	_draw(_cone(1.6, 0.25, 2.3), poses, 4.6, Color("376c42"))
	_draw(_cone(1.05, 0.0, 2.1), poses, 6.2, Color("417a48"))


func _is_free(foot: Vector3) -> bool:
	for clearing: Rect2 in clearings:
		if clearing.has_point(Vector2(foot.x, foot.z)):
			return false
	return road.curve.get_closest_point(foot).distance_to(foot) > ROAD_MARGIN_M


func _raise_hills() -> void:
	var cone: Mesh = _cone(1.0, 0.08, 1.0)
	var corners: PackedVector3Array = cone.create_convex_shape().points
	var centre: Vector3 = Vector3(woods.get_center().x, -1.0, woods.get_center().y)
	var poses: Array[Transform3D] = []
	for i: int in HILLS:
		var out: Vector3 = Vector3.FORWARD.rotated(Vector3.UP, TAU * i / HILLS)
		var foot: Vector3 = centre + out * HILL_RING_M * _random.randf_range(1.0, 1.15)
		var radius: float = _random.randf_range(130.0, 190.0)
		var size: Vector3 = Vector3(radius, radius * _random.randf_range(0.25, 0.6), radius)
		var pose: Transform3D = Transform3D(Basis(Vector3.UP, i).scaled(size), foot)
		poses.append(pose)
		var hull: ConvexPolygonShape3D = ConvexPolygonShape3D.new()
		hull.points = Transform3D(pose.basis, Vector3.UP * size.y / 2.0) * corners
		_collide(hull, foot)
	_draw(cone, poses, 0.5, Color("45634d"))


## A cone with flat facets.
func _cone(foot_radius: float, top_radius: float, height: float) -> Mesh:
	var cone: CylinderMesh = CylinderMesh.new()
	cone.bottom_radius = foot_radius
	cone.top_radius = top_radius
	cone.height = height
	cone.radial_segments = 7
	cone.rings = 0
	cone.cap_top = top_radius > 0.0
	var facets: SurfaceTool = SurfaceTool.new()
	facets.begin(Mesh.PRIMITIVE_TRIANGLES)
	facets.set_smooth_group(-1)
	for corner: Vector3 in cone.get_faces():
		facets.add_vertex(corner)
	facets.generate_normals()
	return facets.commit()


func _draw(mesh: Mesh, poses: Array[Transform3D], lift: float, colour: Color) -> void:
	var batch: MultiMesh = MultiMesh.new()
	batch.transform_format = MultiMesh.TRANSFORM_3D
	batch.mesh = mesh
	batch.instance_count = poses.size()
	for i: int in poses.size():
		batch.set_instance_transform(i, poses[i].translated_local(Vector3.UP * lift))
	var material: StandardMaterial3D = StandardMaterial3D.new()
	material.albedo_color = colour
	material.specular_mode = BaseMaterial3D.SPECULAR_DISABLED
	var visual: MultiMeshInstance3D = MultiMeshInstance3D.new()
	visual.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	visual.multimesh = batch
	visual.material_override = material
	add_child(visual)


func _collide(shape: Shape3D, at: Vector3) -> void:
	var collider: CollisionShape3D = CollisionShape3D.new()
	collider.shape = shape
	collider.position = at
	add_child(collider)
