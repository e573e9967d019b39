@tool
extends RefCounted
## The sections of a scene, a resource or project.godot, with the place of each thing in the text.

const TextFile := preload("text_file.gd")

const STRING := r'"(?:[^"\\]++|\\.)*+"'
const GRAMMAR := (
	r"(?s)(?(DEFINE)(?<text>%s)" % STRING
	+ r'(?<nest>[\[({](?:[^"\[\](){}]++|(?&text)|(?&nest))*+[\])}]))'
)
const GAP := r"\G(?:\s++|;[^\r\n]*+)*+"
const HEADER := r"(?<header>(?=\[\s*(?<tag>[^\s\]]++))(?&nest))"
const PROPERTY := (
	r'(?<key>(?&text)|[^\s=\["][^=\r\n]*?)\s*=\s*'
	+ r'(?<value>(?:[ \t]*+(?:[^"\[\](){}\s;]++|(?&text)|(?&nest)))++)'
)
const ATTRIBUTE := r'(?<key>\w++)\s*=\s*(?<value>(?:[^"\[\](){}\s]++|(?&text)|(?&nest))++)'

static var _statement := RegEx.create_from_string(
	"%s%s(?:%s|%s)" % [GRAMMAR, GAP, HEADER, PROPERTY]
)
static var _attribute := RegEx.create_from_string(GRAMMAR + ATTRIBUTE)
static var _gap := RegEx.create_from_string(GAP)

var file: TextFile
var all: Array[Section] = []
## The offset of the first thing that is no header and no property, or -1.
var broken_at := -1


func _init(source: TextFile) -> void:
	file = source
	var section := Section.new()
	var end := 0
	for found: RegExMatch in _statement.search_all(file.text):
		end = found.get_end()
		if found.get_string("header"):
			section = _open(found)
			all.append(section)
		else:
			var pair := Pair.new(found)
			section.properties[pair.key] = pair
		section.end = end
	var rest := _gap.search(file.text, end)
	if rest and rest.get_end() < file.text.length():
		broken_at = rest.get_end()


func tagged(tag: String) -> Array[Section]:
	return all.filter(func(section: Section) -> bool: return section.tag == tag)


func _open(found: RegExMatch) -> Section:
	var section := Section.new()
	section.tag = found.get_string("tag")
	section.from = found.get_start("header")
	section.to = found.get_end("header")
	for attribute: RegExMatch in _attribute.search_all(file.text, found.get_end("tag"), section.to):
		var pair := Pair.new(attribute)
		section.attributes[pair.key] = pair
	return section


## A `key = value`.
class Pair:
	var key: String
	var value: String
	var from: int
	var value_from: int
	var to: int

	func _init(found: RegExMatch) -> void:
		key = found.get_string("key")
		value = found.get_string("value")
		from = found.get_start("key")
		value_from = found.get_start("value")
		to = found.get_end("value")

	## What `"text"`, `ExtResource("text")` or `ExtResource( 1 )` holds.
	func text() -> String:
		var inner := value
		if inner.ends_with(")"):
			inner = inner.substr(inner.find("(") + 1).trim_suffix(")").strip_edges()
		return str_to_var(inner) if inner.begins_with('"') and inner.ends_with('"') else inner


## A `[tag attributes]` and the properties under it.
class Section:
	var tag := ""
	var from := 0
	var to := 0
	## Where its last property ends.
	var end := 0
	var attributes: Dictionary[String, Pair] = {}
	var properties: Dictionary[String, Pair] = {}

	func attribute(key: String) -> String:
		return attributes[key].text() if key in attributes else ""

	## A node's path from the scene's root.
	func node_path() -> String:
		if "parent" not in attributes:
			return "."
		return attribute("parent").path_join(attribute("name")).trim_prefix("./")
