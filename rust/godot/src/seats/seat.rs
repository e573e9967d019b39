use godot::builtin::AnyArray;
use godot::classes::notify::Node3DNotification;
use godot::classes::{Area3D, IArea3D, Marker3D, VehicleBody3D};
use godot::prelude::*;
use vehicle_core::seats::REACH_M;

use crate::engine::{Link, ToEngine, target, tree};

const GROUP: &str = "vehicle_seat";

/// A place for one player. Make it a child of a `Vehicle`, with a `CollisionShape3D` around the seat, which players
/// look at to board, and a `Marker3D` named `SitPoint` at the occupant's eye, facing -Z.
#[derive(GodotClass)]
#[class(init, base = Area3D)]
pub struct VehicleSeat {
    /// The driver controls the vehicle; a passenger rides along.
    #[export(enum = (Driver, Passenger))]
    #[init(val = Self::PASSENGER)]
    role: i64,
    /// The occupant's eye. Unset, it is the child named `SitPoint`, else the seat itself.
    #[export]
    sit_point: Link<Marker3D>,
    /// The `door_id` of the door that must be open to get in or out. Empty means no door.
    #[export]
    pub door_id: GString,
    /// Where the occupant's feet may go on leaving, best first. Empty tries the seat's own side of the vehicle,
    /// the other side, behind, in front and on top. With no room at any, the exit is refused.
    #[export]
    exit_points: Array<Option<Gd<Node3D>>>,
    /// The seated player, or null. Always null on a replica.
    #[var(no_set)]
    pub occupant: Link<Node3D>,
    /// The seated player's id; empty when the seat is free.
    #[var(no_set)]
    pub occupant_uuid: GString,

    base: Base<Area3D>,
}

#[godot_api]
impl VehicleSeat {
    /// A `role`: it controls the vehicle.
    #[constant]
    const DRIVER: i64 = 0;
    /// A `role`: it rides along.
    #[constant]
    const PASSENGER: i64 = 1;
    /// How far from a seat or a door handle a player's eye may be, in m.
    #[constant]
    const REACH_M: i64 = REACH_M as i64;

    /// The `Vehicle` that this seat belongs to, or null.
    #[func]
    fn vehicle(&self) -> Option<Gd<VehicleBody3D>> {
        tree::vehicle_of(&self.base())
    }

    /// Whether its `role` is the driver's.
    #[func]
    pub fn is_driver_seat(&self) -> bool {
        self.role == Self::DRIVER
    }

    /// Whether nobody has it.
    #[func]
    pub fn is_free(&self) -> bool {
        self.occupant_uuid.is_empty()
    }

    /// The middle of its first shape, in the world.
    #[func]
    pub fn aim_point(&self) -> Vector3 {
        target::aim_point(&self.to_gd().upcast())
    }

    /// Whether an `eye` at this point of the world is within `REACH_M` of `aim_point()`.
    #[func]
    fn within_reach(&self, eye: Vector3) -> bool {
        self.aim_point().distance_to(eye).as_f64() <= REACH_M
    }

    /// The occupant's eye and facing, in the world.
    #[func]
    pub fn sit_transform(&self) -> Transform3D {
        tree::world_pose(&self.sit_node())
    }

    /// The occupant's eye and facing, in the frame of `ancestor`, such as the vehicle.
    #[func]
    pub fn sit_in(&self, ancestor: Variant) -> Transform3D {
        let ancestor = ancestor.try_to::<Gd<Node>>();
        ancestor.map_or_else(|_| self.sit_transform(), |ancestor| tree::pose_in(&self.sit_node(), &ancestor).engine())
    }
}

impl VehicleSeat {
    fn sit_node(&self) -> Gd<Node3D> {
        let named = || self.base().try_get_node_as::<Node3D>("SitPoint");
        self.sit_point.get().map(Gd::upcast).or_else(named).unwrap_or_else(|| self.to_gd().upcast())
    }

    /// The `exit_points` that exist, in the world.
    pub fn exit_positions(&self) -> Vec<Vector3> {
        let points: AnyArray = self.exit_points.clone().upcast_any_array();
        points
            .iter_shared()
            .filter_map(|point| point.try_to::<Gd<Node3D>>().ok())
            .map(|point| target::position(&point))
            .collect()
    }
}

#[godot_api]
impl IArea3D for VehicleSeat {
    fn on_notification(&mut self, what: Node3DNotification) {
        use Node3DNotification as N;
        match what {
            N::POSTINITIALIZE => target::set_up(&mut self.base.to_init_gd(), GROUP),
            N::READY => target::set_up(&mut self.base_mut(), GROUP),
            N::ENTER_TREE | N::EXIT_TREE | N::PATH_RENAMED => {
                tree::tell_vehicle(&self.base_mut(), tree::LAYOUT_CHANGED)
            }
            _ => {}
        }
    }
}
