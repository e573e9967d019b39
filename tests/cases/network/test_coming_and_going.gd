extends SessionCase
## Peers, levels and scenes that come and go.

const CRATE := "res://support/net/crate.tscn"


func test_levels_are_loaded_after_connecting_and_again_in_either_order() -> void:
	start_server(false, false)
	var game := _launch()
	game.ask("level.queue_free()")
	step(5)
	game.order("join", [_port, false])
	step(30)
	for reloading in [game, server, game]:
		reloading.order("load_level")
		_check_same(game, "after a load")


func test_a_failed_join_and_each_reconnection_hide_and_double_nothing() -> void:
	start_server()
	var game := _launch()
	step(5)
	var alone: Array = game.order("census")
	var silent := PacketPeerUDP.new()
	silent.bind(0, "127.0.0.1")
	game.order("join", [silent.get_local_port(), false])
	step(40)
	game.order("leave")
	step(5)
	check_eq(game.order("census"), alone)
	check_eq(game.ask('[truck().freeze, node("Crate").freeze]'), [false, false])
	server.order("add", [CRATE, Vector3(5, 0.25, 0)])
	for ticks_away in [0, 30, 0]:
		game.order("join", [_port, false])
		_check_same(game, "on joining")
		game.ask('player().set("position", Vector3(0, 0, 180))')
		wait_for(game, 'not node("Crate").visible')
		game.order("leave")
		step(ticks_away)


func test_props_inside_added_scenes_do_not_double() -> void:
	start_server()
	var game := _launch()
	game.order("register", ["res://support/net/laden.tscn"])
	game.order("join", [_port, false])
	server.order("add", ["res://support/net/laden.tscn", Vector3(9, 0, 0)])
	_check_same(game, "a truck with a crate")
	server.order("add", ["res://support/net/yard.tscn", Vector3.ZERO])
	step(15)
	game.order("add", ["res://support/net/yard.tscn", Vector3.ZERO])
	_check_same(game, "a part of the level")


func test_a_client_that_has_freed_its_own_truck_sees_the_servers() -> void:
	start_server()
	var game := _launch()
	step(5)
	game.ask("truck().queue_free()")
	step(5)
	game.order("join", [_port, false])
	_check_same(game, "joined")


func test_what_a_dropped_peer_carried_can_be_picked_up() -> void:
	start_server()
	var carrier := join()
	carrier.ask('rider().pick_up(node("Crate"))')
	var other := join()
	check(other.ask('node("Crate/PropSync").carried'))
	carrier.order("leave")
	wait_for(other, 'not node("Crate/PropSync").carried')
	step(90)
	check_eq(other.ask('rider().pick_up(node("Crate"))'), "")
	wait_for(other, 'rider().get_carried() == node("Crate")')


func test_a_paced_key_ends_at_its_last_value() -> void:
	start_server()
	var game := join()
	step(120)
	for fuel in ["2.5", "0.5", "0"]:
		server.ask('node("Crate/PropSync").server_prop_update({"fuel": %s})' % fuel)
		step()
	step(60)
	check_eq(game.ask('node("Crate/PropSync").full_state().fuel'), 0)


func _check_same(game: Game, message: String) -> void:
	step(150)
	check(server.order("census").size() >= 6)
	check_eq(game.order("census"), server.order("census"), message)
