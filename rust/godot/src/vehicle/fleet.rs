//! The one tick that steps every vehicle with something to do, and the slow watch over the others.

use std::cell::RefCell;
use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use godot::classes::Engine;
use godot::prelude::*;

use super::{Vehicle, VehicleRef};
use crate::drive::note_node_removed;
use crate::engine::Link;

/// Each vehicle is looked over once in this many ticks, for changes that nothing announces.
const WATCH_TICKS: usize = 30;

#[derive(Default)]
struct Fleet {
    tree: Link<SceneTree>,
    /// Every vehicle that has been in the tree.
    all: Vec<Link<Vehicle>>,
    listed: Vec<Link<Vehicle>>,
    /// The ground that sleeping vehicles stand on.
    supports: HashSet<InstanceId>,
    support_removed: bool,
}

thread_local! {
    static FLEET: RefCell<Fleet> = RefCell::default();
}

/// Takes in a vehicle that has entered the tree.
pub fn join(vehicle: &mut Vehicle) {
    let mut tree = vehicle.base().get_tree();
    FLEET.with_borrow_mut(|fleet| {
        if !std::mem::replace(&mut fleet.tree, Link::to(&tree)).is(&tree) {
            tree.connect("physics_frame", &Callable::from_fn("vehicle_tick", |_| tick()));
            tree.connect("process_frame", &Callable::from_fn("vehicle_frame", |_| frame()));
            tree.connect("node_removed", &Callable::from_fn("vehicle_node_removed", node_removed));
        }
        if !std::mem::replace(&mut vehicle.run.watched, true) {
            fleet.all.push(vehicle.link());
        }
    });
}

/// Has sleeping vehicles looked over if one of `supports` leaves the tree.
pub fn rely_on(supports: impl Iterator<Item = Link<Node>>) {
    FLEET.with_borrow_mut(|fleet| fleet.supports.extend(supports.filter_map(Link::id)));
}

impl Vehicle {
    /// Has the fleet tick it until it has nothing more to do.
    pub(super) fn enlist(&mut self) {
        self.run.unseen = true;
        if self.run.watched && !self.run.listed && godot::init::is_main_thread() {
            self.run.listed = true;
            FLEET.with_borrow_mut(|fleet| fleet.listed.push(self.link()));
        }
    }
}

fn node_removed(arguments: &[&Variant]) {
    note_node_removed();
    if let Some(id) = arguments.first().and_then(|node| node.object_id()) {
        FLEET.with_borrow_mut(|fleet| fleet.support_removed |= fleet.supports.remove(&id));
    }
}

fn tick() {
    let number = Engine::singleton().get_physics_frames();
    watch(number as usize);
    let mut listed = FLEET.with_borrow_mut(|fleet| std::mem::take(&mut fleet.listed));
    // A panic is logged by its hook, and must not take the other vehicles down with it.
    let tick = |vehicle: VehicleRef| catch_unwind(AssertUnwindSafe(|| vehicle.tick(number))).unwrap_or(true);
    listed.retain(|&link| VehicleRef::of(link).is_some_and(tick));
    FLEET.with_borrow_mut(|fleet| {
        listed.append(&mut fleet.listed);
        fleet.listed = listed;
    });
}

fn watch(number: usize) {
    let due: Vec<_> = FLEET.with_borrow_mut(|fleet| {
        if number.is_multiple_of(WATCH_TICKS) {
            fleet.all.retain(|vehicle| vehicle.id().is_some_and(InstanceId::lookup_validity));
        }
        let every = if std::mem::take(&mut fleet.support_removed) { 1 } else { WATCH_TICKS };
        fleet.all.iter().copied().skip(number % every).step_by(every).collect()
    });
    for vehicle in due.into_iter().filter_map(VehicleRef::of) {
        vehicle.look_over(number / WATCH_TICKS);
    }
}

fn frame() {
    for vehicle in FLEET.with_borrow(|fleet| fleet.listed.clone()).into_iter().filter_map(VehicleRef::of) {
        vehicle.frame();
    }
}
