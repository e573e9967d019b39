@tool
extends RefCounted
## Mends `extends "old script"` in the scripts that stay, and lists their lines that will break.

const Native := preload("native.gd")
const Report := preload("report.gd")
const ScriptIndex := preload("script_index.gd")
const ScriptSource := preload("script_source.gd")
const TextFile := preload("text_file.gd")

var _scripts: ScriptIndex
var _native: Native
var _report: Report


func _init(scripts: ScriptIndex, native: Native, report: Report) -> void:
	_scripts = scripts
	_native = native
	_report = report


func run(script: ScriptSource) -> void:
	for at: int in script.strings:
		var old := _scripts.find(script.strings[at], "", script.path)
		if not _scripts.is_old(old):
			continue
		if at == script.base_span.x:
			script.file.replace(at, script.base_span.y, old.global_name)
			_report.change(script.file.where(at), "extend %s by name" % old.global_name)
		else:
			_list_path(script.file, at, old)
	for type: String in _scripts.old_by_name:
		if type in script.code:
			_list_uses(script, type)
	if _scripts.old_base(script):
		_list_inherited(script, _scripts.old_base(script))


## For a file that is no GDScript.
func list_paths(file: TextFile) -> void:
	for found: RegExMatch in _search(r'(?:res|uid)://[^"\r\n]+', file.text):
		var old := _scripts.find(found.get_string())
		if _scripts.is_old(old):
			_list_path(file, found.get_start(), old)


func _list_path(file: TextFile, at: int, old: ScriptSource) -> void:
	var advice := "use the class %s instead" % old.global_name
	_report.leave(file.where(at), "it names the retired %s: %s" % [old.path, advice])


## Members reached through the class, a cast to it, or a variable of its type.
func _list_uses(script: ScriptSource, type: String) -> void:
	var holders: Array[String] = [type, r"as\s+%s\s*\)" % type]
	var declared := r"(?|(\w+)\s*:\s*%s\b(?!\.)|var\s+(\w+)[^\n]*(?:\bas\s+%s\s*?\n|\b%s\.new\())"
	for found: RegExMatch in _search(declared % [type, type, type], script.code):
		holders.append(found.get_string(1))
	for found: RegExMatch in _search(r"\b(?:%s)\.(\w+)" % "|".join(holders), script.code):
		var member := found.get_string(1)
		if member == "new" and not ClassDB.can_instantiate(type):
			_report.leave(script.file.where(found.get_start()), "only a vehicle makes a " + type)
		elif _scripts.had(_scripts.old_by_name[type], member) and not _native.has(type, member):
			_list_missing(script, found.get_start(), type, member)


func _list_inherited(script: ScriptSource, old: ScriptSource) -> void:
	var type := old.global_name
	for member: String in script.members:
		if _native.has(type, member):
			var clash := "the native %s has its own `%s`, which a script cannot replace"
			_report.leave(script.file.where(script.members[member]), clash % [type, member])
	for found: RegExMatch in _search(r"(?<![\w.$%])(self\.|super\.)?(\w+)", script.code):
		var member := found.get_string(2)
		if member == "super":
			_report.leave(script.file.where(found.get_start()), "`super()` has no script to call")
		elif not _scripts.had(old, member) or _native.has(type, member):
			continue
		elif found.get_string(1) == "super." or not _scripts.keeps(script, member):
			_list_missing(script, found.get_start(), type, member)
		elif found.get_start(2) == script.members.get(member) and not _is_callback(type, member):
			var unused := "the native %s never calls `%s`" % [type, member]
			_report.leave(script.file.where(found.get_start()), unused)


func _list_missing(script: ScriptSource, at: int, type: String, member: String) -> void:
	_report.leave(script.file.where(at), "the native %s has no `%s`" % [type, member])


static func _is_callback(type: String, method: String) -> bool:
	var is_named := func(entry: Dictionary) -> bool: return entry.name == method
	return ClassDB.class_get_method_list(type).any(is_named)


static func _search(pattern: String, text: String) -> Array[RegExMatch]:
	return RegEx.create_from_string(pattern).search_all(text)
