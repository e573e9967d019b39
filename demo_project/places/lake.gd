@tool
extends StaticBody3D
## Digs the lake's basin, in a square that the field leaves open.

## That square, in the world's X and Z.
const PLOT: Rect2 = Rect2(70.0, -160.0, 200.0, 200.0)
const LEVEL_M: float = -0.6
const BED_M: float = -4.0
## From the rim to the flat of the bed.
const BANK_M: float = 36.0
const CELLS: int = 50

@export var material: Material


## How far `point` is under the surface: negative over it, and 0 away from the lake.
static func depth_at(point: Vector3) -> float:
	return LEVEL_M - point.y if PLOT.has_point(Vector2(point.x, point.z)) else 0.0


func _ready() -> void:
	position = Vector3(PLOT.get_center().x, 0.0, PLOT.get_center().y)
	var surface: SurfaceTool = SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	for row: int in CELLS + 1:
		for column: int in CELLS + 1:
			var spot: Vector2 = (Vector2(column, row) / CELLS - Vector2(0.5, 0.5)) * PLOT.size
			var inside_m: float = _rim_m(spot.angle()) - spot.length()
			surface.set_uv(Vector2(inside_m, 0.0))
			surface.add_vertex(Vector3(spot.x, BED_M * smoothstep(0.0, BANK_M, inside_m), spot.y))
			if row < CELLS and column < CELLS:
				for step: int in [0, 1, CELLS + 1, 1, CELLS + 2, CELLS + 1]:
					surface.add_index(row * (CELLS + 1) + column + step)
	surface.generate_normals()
	var basin: MeshInstance3D = MeshInstance3D.new()
	basin.mesh = surface.commit()
	basin.material_override = material
	basin.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	# As low as the field's grass.
	basin.position.y = -0.02
	add_child(basin)
	var collider: CollisionShape3D = CollisionShape3D.new()
	collider.shape = basin.mesh.create_trimesh_shape()
	add_child(collider)


func _rim_m(angle: float) -> float:
	return 84.0 + 6.0 * sin(2.0 * angle) + 4.0 * sin(3.0 * angle + 1.0)
