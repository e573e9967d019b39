extends Logger
## Collects the engine's errors and warnings, script errors and Rust panics, from any thread.

## Jolt says this on a busy machine, whatever the scene.
const HARMLESS := "exceeded the maximum number of jobs"

var _mutex := Mutex.new()
var _errors: Array[String] = []
var _faults: Array[String] = []


## Errors and warnings, which a test may expect.
func errors() -> Array[String]:
	return _copy(_errors)


## Script errors and panics. They cut a function short, so no test may expect one.
func faults() -> Array[String]:
	return _copy(_faults)


func _log_error(
	_function: String,
	file: String,
	line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	var text := ("%s %s" % [rationale, code]).strip_edges()
	if text.contains(HARMLESS):
		return
	_mutex.lock()
	if error_type == ERROR_TYPE_SCRIPT or text.contains("[panic") or text.contains("panicked"):
		_faults.append("%s:%d: %s" % [file.get_file(), line, text])
	else:
		_errors.append(text)
	_mutex.unlock()


func _copy(entries: Array[String]) -> Array[String]:
	_mutex.lock()
	var copy := entries.duplicate()
	_mutex.unlock()
	return copy
