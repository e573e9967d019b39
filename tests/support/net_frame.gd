class_name NetFrame
extends Node3D
## A networked parent, such as a planet or a station.

var uuid := ""


static func add(parent: Node, id: String, at := Vector3.ZERO) -> NetFrame:
	var frame := NetFrame.new()
	frame.uuid = id
	frame.position = at
	parent.add_child(frame)
	return frame
