extends SceneTree
## Compiles the scripts named after [code]--[/code], so that Godot logs what it refuses.


func _initialize() -> void:
	for path: String in OS.get_cmdline_user_args():
		load(path)
	quit()
