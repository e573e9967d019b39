extends RefCounted
## A bad line between one client and a server on this machine. Its time is the test's ticks.

var latency_s := 0.0
var jitter_s := 0.0
var loss := 0.0
## While it is, nothing reaches the client. Afterwards all that waited arrives at once.
var stalled := false

var _client := PacketPeerUDP.new()
var _server := PacketPeerUDP.new()
var _dice := RandomNumberGenerator.new()
var _now_s := 0.0
var _in_flight := []


func _init(server_port: int, dice_seed: int) -> void:
	_dice.seed = dice_seed
	_client.bind(0, "127.0.0.1", 1 << 22)
	_server.bind(0, "127.0.0.1", 1 << 22)
	_server.set_dest_address("127.0.0.1", server_port)


func port() -> int:
	return _client.get_local_port()


func pump(dt: float) -> void:
	_now_s += dt
	for way in [[_client, _server], [_server, _client]]:
		while way[0].get_available_packet_count() > 0:
			var packet: PackedByteArray = way[0].get_packet()
			if way[0] == _client:
				_client.set_dest_address("127.0.0.1", _client.get_packet_port())
			if _dice.randf() >= loss:
				var delay_s := latency_s + _dice.randf_range(-jitter_s, jitter_s)
				# It has waited for this tick already.
				_in_flight.append([_now_s + delay_s - dt, way[1], packet])
	for flight in _in_flight.filter(_is_due):
		flight[1].put_packet(flight[2])
	_in_flight = _in_flight.filter(func(one): return not _is_due(one))


func _is_due(flight: Array) -> bool:
	return flight[0] <= _now_s and not (stalled and flight[1] == _client)
