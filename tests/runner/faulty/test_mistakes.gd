extends TestCase
## Every test here must fail. xtask runs them to prove that the runner notices.


func test_false_check():
	check(false, "wanted")


func test_unequal_types():
	check_eq("1", 1)


func test_nan_is_near_nothing():
	check_near(NAN, 0.0, INF)


func test_far_vector():
	check_near(Vector3.ONE, Vector3.ZERO, 1.7)


func test_unexpected_error():
	expect_error("one thing")
	push_error("one thing")
	push_error("another thing")


func test_unexpected_warning():
	check(true)
	push_warning("a warning")


func test_error_while_freed():
	check(true)
	tree_exiting.connect(func(): push_error("on the way out"))


func test_missing_error():
	expect_error("never logged")


func test_no_check():
	await ticks(1)


func test_script_error():
	check(true)
	await ticks(2)
	var nothing = null
	nothing.explode()


func test_expected_panic():
	expect_error("boom")
	push_error("[panic src/lib.rs:1] boom")


func test_skip_hides_no_failure():
	check(false, "before the skip")
	skip("too late")


func test_endless_wait():
	tick_limit = 50
	check(true)
	await renamed
