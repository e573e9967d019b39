@tool
extends Node3D
## A board on two posts, read from +Z.

@export var title: String = "":
	set(value):
		title = value
		_write()
@export var detail: String = "":
	set(value):
		detail = value
		_write()


func _ready() -> void:
	_write()


func _write() -> void:
	if is_node_ready():
		($Title as Label3D).text = title
		($Detail as Label3D).text = detail
