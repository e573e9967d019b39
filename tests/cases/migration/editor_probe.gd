extends SceneTree
## Runs in the editor: picks the migration in the Tools menu, confirms it, and writes seen.txt.


func _initialize() -> void:
	var dialog: ConfirmationDialog
	while dialog == null or EditorInterface.get_resource_filesystem().is_scanning():
		await process_frame
		dialog = root.find_child("VehicleMigration", true, false)
	for menu: PopupMenu in root.find_children("*", "PopupMenu", true, false):
		for index in menu.item_count:
			if menu.get_item_text(index).begins_with("Migrate GDScript"):
				menu.index_pressed.emit(index)
	var view: TextEdit = dialog.find_children("*", "TextEdit", false, false)[0]
	var seen := {"preview": view.text}
	seen.untouched = FileAccess.file_exists("res://vehicles/vehicle.gd")
	dialog.get_ok_button().pressed.emit()
	seen.result = view.text
	seen.button = dialog.ok_button_text
	ProjectSettings.save()
	FileAccess.open("res://seen.txt", FileAccess.WRITE).store_string(var_to_str(seen))
	quit()
