extends TestCase
## Must fail: it names something that does not exist.


func test_anything():
	check(undeclared)
