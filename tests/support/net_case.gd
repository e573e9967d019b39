class_name NetCase
extends CabCase
## The base of cases that spawn a truck in the order that the game's server or client does.

var wire: Wire


## Stages a truck that has a uuid and a listener.
func serve(vehicle: Vehicle = null) -> void:
	vehicle = vehicle if vehicle else Cab.truck()
	vehicle.uuid = Cab.UUID
	wire = Wire.new(vehicle)
	stage(vehicle)


## Serves a truck until it sleeps and its resend is past, then forgets the updates so far.
func serve_quiet(vehicle: Vehicle = null) -> void:
	serve(vehicle)
	await seconds(2.2)
	check(await until(func(): return truck.sleeping), "the parked truck sleeps")
	await ticks(2)
	wire.updates.clear()


## The server's spawn from the database.
func restore(saved: Dictionary, vehicle: Vehicle = null) -> void:
	if ground == null:
		ground = Build.ground(self)
	truck = vehicle if vehicle else Cab.truck()
	truck.set_physics_process(false)
	truck.client_channel_data_update(saved)
	truck.uuid = Cab.UUID
	wire = Wire.new(truck)
	add_child(truck, true)
	truck.client_channel_data_update(saved)


## The client's spawn.
func spawn_replica(data: Dictionary, vehicle: Vehicle = null) -> Vehicle:
	var replica := vehicle if vehicle else Cab.truck()
	replica.net_role = Vehicle.NET_REPLICA
	replica.freeze = true
	replica.set_physics_process(false)
	replica.uuid = Cab.UUID
	replica.client_channel_data_update(data)
	add_child(replica, true)
	return replica
