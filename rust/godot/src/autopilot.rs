//! `VehicleAutopilot`.

use glam::DVec3;
use godot::classes::Path3D;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use vehicle_core::KMH;
use vehicle_core::autopilot::{Bearings, Driver, Intent, Manners, Route};

use crate::engine::limits::mend;
use crate::engine::{Link, ToCore, report, tree};
use crate::vehicle::{Vehicle, VehicleRef};

/// The most points in a route.
const MAX_POINTS: usize = 100_000;

/// Drives the `Vehicle` above it along `points` or a `route_path`, with the same controls as a player. It starts the engine,
/// brakes for corners, reverses out when it is stuck, and parks at the last point. While a person is in the driver's
/// seat it does nothing, and afterwards it goes on. It finds no way round an obstacle: the route is yours.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct VehicleAutopilot {
    /// Whether it drives. It turns itself off on arriving; setting a route turns it on again.
    #[export]
    #[init(val = true)]
    enabled: bool,
    /// The route, in the world, in m. An aircraft flies at the points' heights. Setting it starts from the first.
    #[export]
    #[var(set)]
    points: PackedVector3Array,
    /// The route, in place of `points`, as it lies when driving begins. With `loop` it is joined at its nearest point.
    #[export]
    #[var(set)]
    route_path: Link<Path3D>,
    /// Whether it goes from the last point to the first again, and never arrives.
    #[export]
    #[var(rename = loop)]
    loops: bool,
    /// Its speed on the straight, in km/h.
    #[export]
    #[init(val = 40.0)]
    speed_kmh: f64,
    /// The sideways acceleration that it takes a bend at, in m/s². Lower it on ice.
    #[export]
    #[init(val = 4.0)]
    cornering: f64,
    /// The deceleration that it plans with, in m/s². Keep it under what the vehicle's brakes give.
    #[export]
    #[init(val = 3.0)]
    braking: f64,
    /// How near to the last point it stops, in m.
    #[export]
    #[init(val = 2.0)]
    arrive_radius_m: f64,

    driver: Option<Driver>,
    /// The vehicle whose controls it holds.
    driven: Link<Vehicle>,
    base: Base<Node>,
}

#[godot_api]
impl VehicleAutopilot {
    /// It has stopped at the last point.
    #[signal]
    fn arrived();
    /// It was going nowhere, and begins to reverse out.
    #[signal]
    fn stuck();

    /// Sets `points`.
    #[func]
    fn set_points(&mut self, points: PackedVector3Array) {
        self.points = points;
        self.restart();
    }

    /// Sets `route_path`.
    #[func]
    fn set_route_path(&mut self, path: Option<Gd<Path3D>>) {
        self.route_path = path.into();
        self.restart();
    }
}

impl VehicleAutopilot {
    fn restart(&mut self) {
        // A scene's own `enabled` stands as it loads.
        self.enabled |= self.base().is_node_ready();
        self.driver = None;
    }

    fn plan(&self, start: DVec3) -> Result<Option<Route>, &'static str> {
        let path =
            self.route_path.get().and_then(|path| Some((tree::world_pose(&path.clone().upcast()), path.get_curve()?)));
        let (pose, points) =
            path.map_or((Transform3D::IDENTITY, self.points.clone()), |(pose, curve)| (pose, curve.get_baked_points()));
        let mut points: Vec<DVec3> =
            points.as_slice().iter().take(MAX_POINTS + 1).map(|&point| (pose * point).core()).collect();
        if points.len() > MAX_POINTS || !points.iter().all(|point| point.is_finite()) {
            return Err(
                "its route has over 100,000 points, or one that is not finite. It is now off: give it another.",
            );
        }
        let nearest =
            (0..points.len()).min_by(|&a, &b| points[a].distance(start).total_cmp(&points[b].distance(start)));
        points.rotate_left(nearest.filter(|_| self.loops && self.route_path.id().is_some()).unwrap_or(0));
        Ok(nearest.map(|_| Route::new(start, &points, self.loops)))
    }

    fn decide(&mut self, now: &Bearings, dt: f64) -> Option<Intent> {
        let mut faults = mend! { self,
            0.0..=5000.0 => speed_kmh;
            0.1..=1000.0 => cornering braking arrive_radius_m;
        };
        if self.driver.is_none() {
            let route = self.plan(now.pose.translation).inspect_err(|&fault| faults.push(fault.into()));
            self.enabled &= route.is_ok();
            self.driver = route.ok().flatten().map(Driver::new);
        }
        faults.into_iter().for_each(|fault| report(&self.to_gd(), fault));
        let Self { cornering, braking, arrive_radius_m: arrive_m, .. } = *self;
        let manners = Manners { speed: self.speed_kmh / KMH, cornering, braking, arrive_m };
        let driver = self.driver.as_mut()?;
        Some(if manners.speed > 0.0 { driver.step(now, &manners, dt) } else { Intent::default() })
    }

    fn tick(mut this: Gd<Self>) -> Option<()> {
        let dt = this.get_physics_process_delta_time();
        let link = Link::from(tree::vehicle_of(&this).and_then(|vehicle| vehicle.try_cast::<Vehicle>().ok()));
        if link.id().is_none() && std::mem::take(&mut this.bind_mut().enabled) {
            report(&this, "it has no Vehicle above it, and is now off. Make it a child of one.");
        }
        let (own, enabled) = (Link::to(&this), this.bind().enabled);
        let now = VehicleRef::of(link).filter(|_| enabled).and_then(|vehicle| vehicle.free_helm());
        let Some(intent) = now.and_then(|now| own.get()?.bind_mut().decide(&now, dt)) else {
            return Self::let_go(own.get()?, false);
        };
        this.bind_mut().driven = link;
        let moves = VehicleRef::of(link)?.take_helm(&intent, dt)?;
        if intent.arrived {
            let mut autopilot = own.get()?;
            autopilot.bind_mut().enabled = false;
            autopilot.bind_mut().driver = None;
            Self::let_go(autopilot, true);
            own.get()?.emit_signal("arrived", &[]);
        } else if intent.stuck && moves {
            own.get()?.emit_signal("stuck", &[]);
        }
        Some(())
    }

    fn let_go(mut this: Gd<Self>, park: bool) -> Option<()> {
        let driven = std::mem::take(&mut this.bind_mut().driven);
        VehicleRef::of(driven)?.leave_helm(park)
    }
}

#[godot_api]
impl INode for VehicleAutopilot {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::READY => self.base_mut().set_physics_process_internal(true),
            NodeNotification::INTERNAL_PHYSICS_PROCESS | NodeNotification::EXIT_TREE => {
                let this = self.to_gd();
                let _reentrant = self.base_mut();
                if what == NodeNotification::EXIT_TREE {
                    Self::let_go(this, false)
                } else {
                    Self::tick(this)
                };
            }
            _ => {}
        }
    }
}
