extends VehiclePart
## A battery that shows its charge on both sides.

const EMPTY: Color = Color(1.0, 0.35, 0.3)
const FULL: Color = Color(0.6, 1.0, 0.78)

var _percent: int = -1

@onready var _gauges: Array[Label3D] = [$GaugeL, $GaugeR]


func _ready() -> void:
	set_process(DisplayServer.get_name() != "headless")


func _process(_delta: float) -> void:
	var percent: int = roundi(100.0 * fraction())
	if percent != _percent:
		_percent = percent
		for gauge: Label3D in _gauges:
			gauge.text = "%d %%" % percent
			gauge.modulate = EMPTY.lerp(FULL, percent / 100.0)
