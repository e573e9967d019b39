extends RefCounted
## Writes a value of an update so that it fits on one short line.

const ID_LENGTH: int = 4


## `before` is the last value of the same key, which decides what a table shows.
static func of(value: Variant, before: Variant = null) -> String:
	match typeof(value):
		TYPE_FLOAT:
			return String.num(value, 2)
		TYPE_STRING:
			return str(value).left(ID_LENGTH) + "…" if value else '""'
		TYPE_VECTOR3:
			return _vector(value)
		TYPE_DICTIONARY:
			return _table(value, before if before is Dictionary else {})
	return str(value)


static func _vector(vector: Vector3) -> String:
	var rounded: Vector3 = vector.snappedf(0.01) + Vector3.ZERO
	return "%.2f %.2f %.2f" % [rounded.x, rounded.y, rounded.z]


## A table is sent whole. This gives the first entry that changed, or else its size.
static func _table(table: Dictionary, before: Dictionary) -> String:
	if table.has_all(["x", "y", "z"]):
		return _vector(Vector3(table.x, table.y, table.z))
	for key: String in table:
		if table[key] != before.get(key):
			return "{%s: %s, …}" % [key, of(table[key])]
	return "{%d entries}" % table.size()
