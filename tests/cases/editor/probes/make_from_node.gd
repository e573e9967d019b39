@tool
extends "probe.gd"
## In each scene, makes a vehicle of a node, undoes and redoes that, and reopens the scene.

const MODELS := {
	"level": "Yard/Lorry", "inherited": ".", "changed": ".", "plain": ".", "wheelless": "Box"
}


func _run() -> void:
	for title: String in MODELS:
		await open("res://%s.tscn" % title)
		var steps := {"text_before": save(), "stood": _mesh_pose()}
		steps.said = await make(scene().get_node(MODELS[title]))
		steps.made = outline()
		steps.text_made = save()
		steps.stands = _mesh_pose()
		await choose("Undo")
		steps.text_undone = save()
		await choose("Redo")
		steps.text_redone = save()
		await reopen()
		steps.reopened = outline()
		seen[title] = steps
	await open("res://borrowed.tscn")
	seen.borrowed = await make(scene().get_node("Truck").find_children("*", "MeshInstance3D")[0])


## Where the model's first mesh is in the world.
func _mesh_pose() -> Transform3D:
	return scene().find_children("*", "MeshInstance3D")[0].global_transform
