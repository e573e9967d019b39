extends CharacterBody3D
## A game's player, who becomes a child of the vehicle that it sits in.

var client_uuid := ""
var mass := 90.0


## The call is deferred, so `target` may be gone.
func _safe_reparent_and_sync(target: Variant) -> void:
	if is_instance_valid(target) and target.is_inside_tree():
		reparent(target)
