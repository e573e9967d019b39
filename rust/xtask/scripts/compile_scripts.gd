extends SceneTree
## Compiles the scripts named after [code]--[/code]. Exits with 1 if Godot refuses any.


func _initialize() -> void:
	var refused := false
	for path: String in OS.get_cmdline_user_args():
		var script := load(path) as GDScript
		if script == null or script.reload(true) != OK:
			refused = true
	quit(1 if refused else 0)
