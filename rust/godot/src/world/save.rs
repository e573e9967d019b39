use std::path::PathBuf;

use godot::classes::ProjectSettings;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use vehicle_core::save::World;

use super::census::{self, Arrivals};
use super::snapshot::{Memory, gather, is_random, rebuild};
use crate::engine::{Link, in_editor, peer, report, tree};

const FOREIGN: &str = "the level is or was a client's, so the world is a server's. Load the level again once offline";

/// Keeps a level's vehicles, parts and props in a file, so that they are there again after a restart.
///
/// Add one to the level. It saves all that has a `Vehicle` or a `PropSynchronizer` under `world`, on the server or in a
/// single-player game. A file that it cannot read is reported and never overwritten.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct VehicleWorldSave {
    /// The JSON file.
    #[export]
    #[init(val = "user://vehicle_world.json".into())]
    file_path: GString,
    /// The node under which things are saved. Unset, it is this node's parent.
    #[export]
    world: Link<Node>,
    /// Whether it loads as the level starts, and saves every `interval_s` and as the level ends.
    #[export]
    #[init(val = true)]
    automatic: bool,
    /// The time between automatic saves, in seconds. 0 saves only at the end.
    #[export]
    #[init(val = 30.0)]
    interval_s: f64,

    memory: Memory,
    arrivals: Arrivals,
    /// The world that was last loaded, which is the only one that is saved automatically.
    started: Link<Node>,
    /// It has been a client since it last loaded, so what it has is not its own world.
    foreign: bool,
    waited_s: f64,
    base: Base<Node>,
}

#[godot_api]
impl VehicleWorldSave {
    /// The world was loaded from the file.
    #[signal]
    fn loaded();

    /// Writes the file in one step. Returns why it could not, which is logged too, or `""`.
    #[func(gd_self)]
    fn save_world(this: Gd<Self>) -> GString {
        Self::attempt(&this, "was not saved", |path, world, memory| {
            World::read(path).map_err(|cause| format!("{cause}. Mend the file or move it away"))?;
            gather(world, memory)?.write(path).map_err(|error| error.to_string())
        })
    }

    /// Makes the world as the file has it. With no file it does nothing. Returns why it could not, which is logged
    /// too, or `""`.
    #[func(gd_self)]
    fn load_world(mut this: Gd<Self>) -> GString {
        let was_foreign = std::mem::replace(&mut this.bind_mut().foreign, false);
        let (serving, mut found, mut loaded) = (peer::is_server(&this), false, Link::default());
        let problem = Self::attempt(&this, "was not loaded", |path, world, memory| {
            serving.then_some(()).ok_or(FOREIGN)?;
            let saved = World::read(path)
                .map_err(|cause| format!("{cause}. It stays as it is. Mend it or move it away, then load again"))?;
            loaded = Link::to(world);
            found = saved.map(|saved| rebuild(world, saved, memory)).is_some();
            Ok(())
        });
        if let Some(mut this) = Link::to(&this).get() {
            let mut save = this.bind_mut();
            (save.foreign, save.started) = (was_foreign && !found, loaded);
        }
        if found && this.is_instance_valid() {
            this.emit_signal("loaded", &[]);
        }
        problem
    }
}

impl VehicleWorldSave {
    fn attempt(
        this: &Gd<Self>,
        failure: &str,
        work: impl FnOnce(&PathBuf, &Gd<Node>, &mut Memory) -> Result<(), String>,
    ) -> GString {
        let (path, world, mut memory, foreign) = {
            let save = this.bind();
            (save.file_path.clone(), tree::world_of(this, save.world), save.memory.clone(), save.foreign)
        };
        let file = PathBuf::from(ProjectSettings::singleton().globalize_path(&path).to_string());
        let result = match world {
            _ if foreign => Err(FOREIGN.into()),
            None => Err("it has no `world`. Add it to the level".into()),
            Some(world) => {
                memory.level.get_or_insert_with(|| {
                    census::take(&world)
                        .into_iter()
                        .filter(|&object| !is_random(object))
                        .map(|object| object.text("uuid"))
                        .collect()
                });
                work(&file, &world, &mut memory)
            }
        };
        let Some(mut this) = Link::to(this).get() else { return GString::new() };
        this.bind_mut().memory = memory;
        let problem = result.err().map(|cause| format!("'{path}' {failure}: {cause}."));
        problem.inspect(|problem| report(&this, problem)).unwrap_or_default().as_str().into()
    }

    fn start(mut this: Gd<Self>) {
        this.bind_mut().foreign = !peer::is_server(&this);
        let (link, world) = (Link::to(&this), tree::world_of(&this, this.bind().world));
        if let Some(mut world) = world.filter(|world| !world.is_ancestor_of(&this)) {
            let ends = move |_: &[&Variant]| _ = link.get().map(Self::save_if_automatic);
            world.connect("tree_exiting", &this.linked_callable("save_world", ends));
        }
        if this.bind().automatic && !this.bind().foreign {
            Self::load_world(this);
        }
    }

    fn save_if_automatic(this: Gd<Self>) {
        let due = {
            let save = this.bind();
            let world = tree::world_of(&this, save.world);
            save.automatic && !save.foreign && world.is_some_and(|world| save.started.is(&world))
        };
        if due {
            Self::save_world(this);
        }
    }

    fn tick(mut this: Gd<Self>) {
        let (joined, dt) = (peer::is_online(&this) && !peer::is_server(&this), this.get_physics_process_delta_time());
        let due = {
            let mut save = this.bind_mut();
            save.waited_s += dt;
            let due = save.interval_s > 0.0 && save.waited_s >= save.interval_s;
            save.waited_s = if due { 0.0 } else { save.waited_s };
            due
        };
        Self::drop_doubles(&this);
        let link = Link::to(&this);
        // On joining, this comes before the network's tick, which gives the world over to the server.
        if let Some(this) = link.get().filter(|_| due || joined) {
            Self::save_if_automatic(this);
        }
        if let Some(mut this) = link.get() {
            this.bind_mut().foreign |= joined;
        }
    }

    /// A part of the level that comes after the load brings again what the load has made.
    fn drop_doubles(this: &Gd<Self>) -> Option<()> {
        let (world, arrivals) = (tree::world_of(this, this.bind().world)?, this.bind().arrivals.clone());
        for object in arrivals.take(&world) {
            if object.root.get().is_none_or(|root| root.get_owner().is_none()) {
                continue;
            }
            census::name(object, &world);
            let made = Link::to(this).get()?.bind().memory.made.get(&object.text("uuid")).copied();
            if made.is_some_and(|made| made.root != object.root && made.root.get().is_some()) {
                object.remove();
            }
        }
        Some(())
    }
}

#[godot_api]
impl INode for VehicleWorldSave {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::READY if !in_editor() => {
                let link = Link::to(&self.to_gd());
                // Once the whole level is ready.
                Callable::from_fn("load_world", move |_| _ = link.get().map(Self::start)).call_deferred(&[]);
                self.arrivals.watch(&self.to_gd().upcast());
                self.base_mut().set_physics_process_internal(true);
            }
            NodeNotification::INTERNAL_PHYSICS_PROCESS | NodeNotification::EXIT_TREE => {
                let this = self.to_gd();
                let _reentrant = self.base_mut();
                if what == NodeNotification::EXIT_TREE { Self::save_if_automatic(this) } else { Self::tick(this) }
            }
            _ => {}
        }
    }
}
