extends TestCase
## Must fail: the test passes, but Godot reports the leak as it quits.


func test_leaks_a_node():
	check(Node.new() != null)
