extends RefCounted
## Fills a world, deals it random deeds, and audits it until its time is up or something is wrong.

const World := preload("world.gd")
const Play := preload("play.gd")
const Upkeep := preload("upkeep.gd")
const Invariants := preload("invariants.gd")
const ReplayCheck := preload("replay_check.gd")

const AUDIT_TICKS := 20
## No deed comes this soon before an audit, so that the last one has taken effect.
const QUIET_TICKS := 2
## The run starts with a deed at each tick, so that the shortest gets through a deck. Then it calms
## down to two for each audit, so that vehicles have time to travel and to fall asleep.
const RUSH_TICKS := 240
const CALM_DEED_TICKS := 10
const REMEMBERED_DEEDS := 8
## A test that prints nothing for ten minutes is taken to hang.
const SIGN_OF_LIFE_TICKS := 600

## How often each deed came to something.
var tally := {}
var last_deeds: Array[String] = []
var tick := 0

var _world: World
var _play: Play
var _upkeep: Upkeep
var _replay: ReplayCheck
## Each deed, with how many of its cards a deck has.
var _shares := {}
var _deck := []


func _init(world: World, vehicle_count: int, player_count: int) -> void:
	_world = world
	_play = Play.new(world)
	_upkeep = Upkeep.new(world)
	_replay = ReplayCheck.new(world.ledger)
	for index in vehicle_count:
		world.spawn(World.KINDS[index % World.KINDS.size()])
		world.spawn(World.CRATE if index % 5 < 3 else World.SPARES[index % 2])
	for index in player_count:
		world.add_player()
	_upkeep.save()
	_shares = {
		_play.drive: 30,
		_play.park: 15,
		_play.work_a_switch: 15,
		_play.board: 30,
		_play.leave: 12,
		_play.load_cargo: 20,
		_play.unload_cargo: 6,
		_play.carry: 12,
		_play.swap_part: 12,
		_play.swap_seat: 6,
		_play.crash: 8,
		_play.recover: 6,
		_upkeep.reparent: 10,
		_upkeep.hand_over: 6,
		_upkeep.save: 2,
		_upkeep.reload: 1,
		_upkeep.restart: 1,
		_upkeep.free_vehicle: 3,
		_upkeep.free_prop.bind(world.props().size()): 6,
		_upkeep.free_player: 2,
	}
	for deed in _shares:
		tally[deed.get_method()] = 0


## Returns the first breaches, or nothing after `tick_count` ticks.
func run(tick_count: int) -> Array:
	var tree := _world.get_tree()
	while tick < tick_count:
		await tree.physics_frame
		# The runner ends a test at a panic or a script error.
		if not is_instance_valid(_world):
			break
		tick += 1
		var is_due := tick < RUSH_TICKS or tick % CALM_DEED_TICKS == 0
		if is_due and tick % AUDIT_TICKS < AUDIT_TICKS - QUIET_TICKS:
			_deal()
		await tree.process_frame
		var breaches := _replay.follow_up() + _upkeep.losses
		if (tick + 1) % AUDIT_TICKS == 0:
			breaches += Invariants.all(_world)
			_replay.begin()
		if breaches:
			return breaches
		if tick % SIGN_OF_LIFE_TICKS == 0:
			print("tick %d of %d" % [tick, tick_count])
	return []


## Draws from a deck, so that even a short run meets the rare deeds.
func _deal() -> void:
	if _deck.is_empty():
		for deed in _shares:
			for card in _shares[deed]:
				_deck.append(deed)
	var deed: Callable = _deck.pop_at(_world.random.randi() % _deck.size())
	var done: String = deed.call()
	tally[deed.get_method()] += 1 if done else 0
	last_deeds.append("%d: %s" % [tick, done if done else "%s came to nothing" % deed.get_method()])
	last_deeds = last_deeds.slice(-REMEMBERED_DEEDS)
