extends TestCase
## Must fail: the process dies in the middle of a test.


func test_dies():
	check(true)
	OS.kill(OS.get_process_id())
	await renamed
