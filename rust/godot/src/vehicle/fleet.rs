//! The one tick that steps every vehicle with something to do, and the slow watch over the others.

use std::cell::RefCell;
use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use godot::classes::{Engine, PhysicsServer3D};
use godot::prelude::*;

use super::beat::Beat;
use super::tick::Needs;
use super::{Vehicle, VehicleRef, targets};
use crate::drive::note_node_removed;
use crate::engine::Link;

/// Each vehicle is looked over once in this many ticks, for changes that nothing announces.
const WATCH_TICKS: usize = 30;
/// But no more than this many are in one tick, so a large fleet takes longer over each round.
const WATCHED_AT_ONCE: usize = 2;

#[derive(Default)]
struct Fleet {
    tree: Link<SceneTree>,
    /// Every vehicle that has been in the tree.
    all: Vec<Link<Vehicle>>,
    /// How far through them the watch is, in 1/`WATCH_TICKS` of a vehicle, and how many rounds it has made.
    watched: (usize, usize),
    /// Those that are ticked, each with what it needs until the next tick.
    listed: Vec<(VehicleRef, Needs)>,
    /// Those that were replicas at the last tick, and so must not skip the next.
    promoted: HashSet<InstanceId>,
    /// Those that have somebody aboard.
    attended: Vec<Link<Vehicle>>,
    /// The ground that sleeping vehicles stand on.
    supports: HashSet<InstanceId>,
    support_removed: bool,
}

impl Fleet {
    /// Drops all freed vehicles when the watch comes to one, or they would use up the turns of the living.
    fn forget_freed(&mut self) {
        let lives = |vehicle: &Link<Vehicle>| vehicle.id().is_some_and(InstanceId::lookup_validity);
        let next = self.watched.0 / WATCH_TICKS;
        if !self.all.iter().skip(next).take(WATCHED_AT_ONCE).all(lives) {
            self.watched.0 -= WATCH_TICKS * self.all.iter().take(next).filter(|vehicle| !lives(vehicle)).count();
            self.all.retain(lives);
        }
    }
}

thread_local! {
    static FLEET: RefCell<Fleet> = RefCell::default();
}

/// Takes in a vehicle that has entered the tree.
pub fn join(vehicle: &mut Vehicle) {
    let mut tree = vehicle.base().get_tree();
    FLEET.with_borrow_mut(|fleet| {
        if !std::mem::replace(&mut fleet.tree, Link::to(&tree)).is(&tree) {
            tree.connect("physics_frame", &Callable::from_fn("vehicle_tick", |_| _ = tick()));
            tree.connect("process_frame", &Callable::from_fn("vehicle_frame", |_| _ = frame()));
            tree.connect("node_removed", &Callable::from_fn("vehicle_node_removed", node_removed));
        }
        if !std::mem::replace(&mut vehicle.run.watched, true) {
            vehicle.run.turn = fleet.all.len() as u64;
            fleet.all.push(vehicle.link());
        }
    });
}

/// Has sleeping vehicles looked over if one of `supports` leaves the tree.
pub fn rely_on(supports: impl Iterator<Item = Link<Node>>) {
    FLEET.with_borrow_mut(|fleet| fleet.supports.extend(supports.filter_map(Link::id)));
}

impl Vehicle {
    /// Has the fleet look at all of it at the next tick, and tick it until it has nothing more to do.
    pub(super) fn enlist(&mut self) {
        self.run.touched = true;
        self.keep_ticking();
    }

    /// Takes back its leave to skip the next tick, which only a replica can do without.
    pub(super) fn cancel_skip(&mut self) {
        if std::mem::take(&mut self.run.doing.skipped) {
            FLEET.with_borrow_mut(|fleet| fleet.promoted.insert(self.base().instance_id()));
        }
    }

    /// Has the fleet tick it, for a change of its motion alone.
    pub(super) fn keep_ticking(&mut self) {
        self.run.unseen = true;
        if self.run.watched && !self.run.listed && godot::init::is_main_thread() {
            self.run.listed = true;
            FLEET.with_borrow_mut(|fleet| fleet.listed.push((VehicleRef(self.to_gd()), Needs::WAITING)));
        }
    }
}

fn node_removed(arguments: &[&Variant]) {
    note_node_removed();
    if let Some(id) = arguments.first().and_then(|node| node.object_id()) {
        FLEET.with_borrow_mut(|fleet| fleet.support_removed |= fleet.supports.remove(&id));
    }
}

fn tick() -> Option<()> {
    let tree = FLEET.with_borrow(|fleet| fleet.tree.get())?;
    let (number, dt) = (Engine::singleton().get_physics_frames(), tree.get_root()?.get_physics_process_delta_time());
    watch(number as usize);
    let beat = Beat {
        number,
        dt,
        paused: tree.is_paused(),
        server: PhysicsServer3D::singleton(),
        people: targets::people(&tree),
    };
    let mut attended = Vec::new();
    let promoted = FLEET.with_borrow_mut(|fleet| std::mem::take(&mut fleet.promoted));
    go_through(|vehicle, needs| {
        let skips = needs.skips && !promoted.contains(&vehicle.0.instance_id_unchecked());
        *needs = if skips { Needs { skips: false, ..*needs } } else { vehicle.tick(&beat) };
        attended.extend(needs.attended.then(|| Link::to(&vehicle.0)));
        needs.tick
    });
    FLEET.with_borrow_mut(|fleet| fleet.attended = attended);
    Some(())
}

/// Runs `step` on each listed vehicle, and keeps those for which it is true. It may list others.
fn go_through(mut step: impl FnMut(&VehicleRef, &mut Needs) -> bool) {
    let mut listed = FLEET.with_borrow_mut(|fleet| std::mem::take(&mut fleet.listed));
    // A panic is logged by its hook, and must not take the other vehicles down with it.
    listed.retain_mut(|(vehicle, needs)| catch_unwind(AssertUnwindSafe(|| step(vehicle, needs))).unwrap_or(true));
    FLEET.with_borrow_mut(|fleet| {
        listed.append(&mut fleet.listed);
        fleet.listed = listed;
    });
}

fn watch(number: usize) {
    let (due, round, unsupported) = FLEET.with_borrow_mut(|fleet| {
        fleet.forget_freed();
        let (count, (from, round)) = (fleet.all.len(), fleet.watched);
        let to = from + count.min(WATCHED_AT_ONCE * WATCH_TICKS);
        let due: Vec<_> = fleet.all.iter().copied().take(to / WATCH_TICKS).skip(from / WATCH_TICKS).collect();
        fleet.watched = if to < count * WATCH_TICKS { (to, round) } else { (0, round + 1) };
        // Those that people are in never wait for a long round.
        let crowded = count > WATCHED_AT_ONCE * WATCH_TICKS;
        let attended =
            fleet.attended.iter().copied().skip(number % WATCH_TICKS).step_by(WATCH_TICKS).filter(|_| crowded);
        (
            [due, attended.collect()].concat(),
            round,
            std::mem::take(&mut fleet.support_removed).then(|| fleet.all.clone()),
        )
    });
    for vehicle in unsupported.into_iter().flatten().filter_map(VehicleRef::of) {
        vehicle.with(|vehicle| (vehicle.run.in_tree && !vehicle.run.replica).then(|| vehicle.check_footing(round)));
    }
    for vehicle in due.into_iter().filter_map(VehicleRef::of) {
        vehicle.look_over(round);
    }
}

fn frame() -> Option<()> {
    let dt = FLEET.with_borrow(|fleet| fleet.tree.get())?.get_root()?.get_process_delta_time();
    go_through(|vehicle, needs| {
        needs.frames.then(|| vehicle.frame(dt));
        true
    });
    Some(())
}
