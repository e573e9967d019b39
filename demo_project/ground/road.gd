@tool
extends Path3D
## Paints a road along this path. It is only a picture: vehicles drive on the ground under it.

const STEP_M: float = 3.0

@export var width_m: float = 10.0
@export var material: Material

var _surface: MeshInstance3D


func _ready() -> void:
	_surface = MeshInstance3D.new()
	_surface.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	_surface.material_override = material
	add_child(_surface)
	curve_changed.connect(_build)
	_build()


func _build() -> void:
	var length: float = curve.get_baked_length()
	var steps: int = ceili(length / STEP_M)
	var strip: SurfaceTool = SurfaceTool.new()
	strip.begin(Mesh.PRIMITIVE_TRIANGLE_STRIP)
	strip.set_normal(Vector3.UP)
	for step: int in steps + 1:
		var along: float = length * step / steps
		var ahead: Vector3 = _point_at(along + 1.0)
		var behind: Vector3 = _point_at(along - 1.0)
		var right: Vector3 = behind.direction_to(ahead).cross(Vector3.UP)
		for across: float in [width_m / 2.0, -width_m / 2.0]:
			strip.set_uv(Vector2(across, along))
			strip.add_vertex(curve.sample_baked(along) + right * across)
	_surface.mesh = strip.commit()


func _point_at(along: float) -> Vector3:
	return curve.sample_baked(fposmod(along, curve.get_baked_length()) if curve.closed else along)
