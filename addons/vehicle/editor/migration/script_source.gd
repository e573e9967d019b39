@tool
extends RefCounted
## What a GDScript file declares, read without compiling it.

const TextFile := preload("text_file.gd")

const ANNOTATIONS := r"(?m)^(?:@\w+(?:\([^\n]*?\))?\s+)*"
const NUMBER := r"-?(?:\d[\d_]*\.?\d*|\.\d+)(?:e[-+]?\d+)?"

static var _noise := RegEx.create_from_string(
	r"(?s)#[^\r\n]*+|(\x22{3}|\x27{3}|[\x22\x27])(?<inside>(?:[^\\\x22\x27]++|\\.|(?!\1).)*+)\1"
)
static var _name := RegEx.create_from_string(
	ANNOTATIONS + r"(?:extends\s[^\n]*?)?class_name\s+(\w+)"
)
static var _base := RegEx.create_from_string(
	ANNOTATIONS + r"(?:class_name\s+\w+\s+)?extends\s+(?<base>[\w.]+|[\x22\x27] *[\x22\x27])"
)
static var _member := RegEx.create_from_string(
	ANNOTATIONS + r"(?:static\s+)?(?<kind>var|func|const|signal|enum|class)\s+(?<name>\w+)"
)
static var _default := RegEx.create_from_string(
	(
		r"\G[^=\r\n]*=[ \t]*(?<value>true|false|%s|\x22 *\x22|" % NUMBER
		+ r"Vector[234]i?\((?:\s*%s\s*,?)+\))[ \t]*(?::|\r?\n|$)" % NUMBER
	)
)

## Its place in the project, or for a script in a backup its place before it was retired.
var path: String
var file: TextFile
var uid := ""
## The text with comments and the insides of strings blanked, so that offsets match.
var code := ""
var global_name := ""
var name_at := 0
## A class, or the path or uid of a script, and its span in the text.
var base := ""
var base_span := Vector2i.ZERO
## Where each variable, function, constant, signal, enum and inner class is declared.
var members: Dictionary[String, int] = {}
## The exports whose default is a plain literal.
var defaults: Dictionary[String, Variant] = {}
## Each string, by the offset of its first quote.
var strings: Dictionary[int, String] = {}


func _init(res_path: String, text: String) -> void:
	path = res_path
	_blank(text)
	var found := _name.search(code)
	if found:
		global_name = found.get_string(1)
		name_at = found.get_start(1)
	found = _base.search(code)
	if found:
		base_span = Vector2i(found.get_start("base"), found.get_end("base"))
		base = strings.get(base_span.x, found.get_string("base"))
	for member: RegExMatch in _member.search_all(code):
		members[member.get_string("name")] = member.get_start("name")
		if "@export" in member.get_string() and member.get_string("kind") == "var":
			_read_default(member)


func extends_a_path() -> bool:
	return base_span.x in strings


func _blank(text: String) -> void:
	var pieces := PackedStringArray()
	var done := 0
	for found: RegExMatch in _noise.search_all(text):
		var span := Vector2i(found.get_start(), found.get_end())
		if not found.get_string().begins_with("#"):
			strings[span.x] = found.get_string("inside")
			span += Vector2i(1, -1)
		pieces.append(text.substr(done, span.x - done) + " ".repeat(span.y - span.x))
		done = span.y
	code = "".join(pieces) + text.substr(done)


func _read_default(member: RegExMatch) -> void:
	var found := _default.search(code, member.get_end())
	if found == null:
		return
	var literal := Expression.new()
	if found.get_start("value") in strings:
		defaults[member.get_string("name")] = strings[found.get_start("value")].c_unescape()
	elif literal.parse(found.get_string("value").replace("_", "")) == OK:
		defaults[member.get_string("name")] = literal.execute()
