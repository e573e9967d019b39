use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use godot::classes::notify::NodeNotification;
use godot::classes::{Json, ProjectSettings};
use godot::prelude::*;
use vehicle_core::net::{Field, Wire};
use vehicle_core::save::{Entry, World};

use super::census::{self, NAMED_AT_RANDOM};
use super::object::Object3D;
use crate::engine::{Link, ToCore, in_editor, report};
use crate::net::{role, write_value};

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
    /// The automatic load has been done.
    started: bool,
    /// It has been a client since it last loaded, so what it has is not its own world.
    foreign: bool,
    waited_s: f64,
    base: Base<Node>,
}

/// What a save must hold besides the objects that are there.
#[derive(Clone, Default)]
struct Memory {
    /// The uuids that the level starts with.
    level: Option<BTreeSet<String>>,
    /// The entries that could not be made.
    kept: Vec<Entry>,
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
        let client = !role::is_server(&this);
        this.bind_mut().foreign = client;
        let mut found = false;
        let problem = Self::attempt(&this, "was not loaded", |path, world, memory| {
            let saved = World::read(path)
                .map_err(|cause| format!("{cause}. It stays as it is until it is mended or moved away"))?;
            found = saved.map(|saved| rebuild(world, saved, memory)).is_some();
            Ok(())
        });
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
            (save.file_path.clone(), census::world_of(this, save.world), save.memory.clone(), save.foreign)
        };
        let file = PathBuf::from(ProjectSettings::singleton().globalize_path(&path).to_string());
        let result = match world {
            _ if foreign || !role::is_server(this) => Err("this is a client, and the world is the server's".into()),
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
        if this.bind().automatic && role::is_server(&this) {
            let failed = !Self::load_world(this.clone()).is_empty();
            if this.is_instance_valid() {
                this.bind_mut().started = !failed;
            }
        }
    }

    fn save_if_automatic(&mut self) {
        if self.automatic && self.started && !self.foreign {
            let this = self.to_gd();
            let _reentrant = self.base_mut();
            Self::save_world(this);
        }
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
                self.base_mut().set_physics_process_internal(true);
            }
            NodeNotification::INTERNAL_PHYSICS_PROCESS => {
                self.foreign |= !role::is_server(&self.base());
                self.waited_s += self.base().get_physics_process_delta_time();
                if self.interval_s > 0.0 && self.waited_s >= self.interval_s {
                    self.waited_s = 0.0;
                    self.save_if_automatic();
                }
            }
            NodeNotification::EXIT_TREE => self.save_if_automatic(),
            _ => {}
        }
    }
}

/// Whether the next run would give `object`, or the vehicle that it came with, another uuid.
fn is_random(object: Object3D) -> bool {
    crate::engine::tree::lineage(object.root.get().map(Gd::upcast)).any(|node| node.has_meta(NAMED_AT_RANDOM))
}

fn gather(world: &Gd<Node>, memory: &Memory) -> Result<World, String> {
    let (mut objects, mut present) = (Vec::new(), BTreeSet::new());
    for object in census::take(world) {
        let (Some(root), uuid) = (object.root.get(), object.text("uuid")) else { continue };
        if !present.insert(uuid.clone()) {
            report(
                &root,
                format_args!("another object has the uuid '{uuid}' too, so this one is not saved. Give it its own."),
            );
            continue;
        }
        let parent = root.get_parent().unwrap_or_else(|| world.clone());
        let parent_id = Object3D::of(parent.clone())
            .filter(|_| parent != *world)
            .map(|parent| parent.text("uuid"))
            .unwrap_or_default();
        let parent_path = if parent_id.is_empty() { census::path_to(world, &parent) } else { String::new() };
        let mut state = object.state();
        state.remove("parent_id");
        for (key, value) in state.duplicate_shallow().iter_shared() {
            value.try_to::<Vector3>().inspect(|vector| state.set(&key, &write_value(&vector.core().to_wire(0.0)))).ok();
        }
        let json = Json::stringify_ex(&state.to_variant()).full_precision(true).done().to_string();
        let entry = Entry { uuid, scenename: object.scenename(), parent_id, parent_path, ..Entry::default() };
        objects.push(
            entry
                .with_state(&json)
                .map_err(|cause| format!("a key of '{}' has no JSON form: {cause}", root.get_name()))?,
        );
    }
    objects.extend(memory.kept.iter().filter(|entry| present.insert(entry.uuid.clone())).cloned());
    let removed = memory.level.iter().flatten().filter(|uuid| !present.contains(*uuid)).cloned().collect();
    Ok(World { objects, removed })
}

fn rebuild(world: &Gd<Node>, saved: World, memory: &mut Memory) {
    let listed: BTreeSet<&String> = saved.objects.iter().map(|entry| &entry.uuid).collect();
    let found: Vec<(String, Object3D)> =
        census::take(world).into_iter().map(|object| (object.text("uuid"), object)).collect();
    let is_gone = |(uuid, object): &(String, Object3D)| {
        !listed.contains(uuid) && (saved.removed.contains(uuid) || is_random(*object))
    };
    let (gone, staying): (Vec<_>, Vec<_>) = found.into_iter().partition(is_gone);
    staying.iter().filter(|(uuid, _)| listed.contains(uuid)).for_each(|(_, object)| _ = object.set_loose());
    gone.iter().rev().for_each(|(_, object)| object.remove());

    let mut present: HashMap<String, Object3D> =
        staying.into_iter().filter(|(_, object)| object.root.get().is_some()).collect();
    let (mut waiting, mut placed) = (saved.objects.clone(), BTreeSet::new());
    memory.kept.clear();
    loop {
        let is_due = |entry: &mut Entry| !listed.contains(&entry.parent_id) || placed.contains(&entry.parent_id);
        let due: Vec<Entry> = waiting.extract_if(.., is_due).collect();
        if due.is_empty() {
            break;
        }
        for entry in due {
            match place(world, &entry, &present) {
                Some(object) => {
                    present.insert(entry.uuid.clone(), object);
                    placed.insert(entry.uuid);
                }
                None => {
                    godot_warn!(
                        "The saved '{}' is kept, but not shown: '{}' is no scene of a vehicle or a prop.",
                        entry.uuid,
                        entry.scenename
                    );
                    memory.kept.push(entry);
                }
            }
        }
    }
    // What hangs from a missing one waits with it.
    memory.kept.extend(waiting);
    present.values().for_each(|object| object.review(false));
}

fn place(world: &Gd<Node>, entry: &Entry, present: &HashMap<String, Object3D>) -> Option<Object3D> {
    let state = Json::parse_string(&entry.state_json().replace("\\u0000", ""));
    let holder = present.get(&entry.parent_id).and_then(|parent| parent.root.get());
    let parent = holder.map_or_else(|| census::node_at(world, &entry.parent_path), Gd::upcast);
    if let Some(&object) = present.get(&entry.uuid) {
        object.move_under(&parent);
        object.restore(&state);
        return Some(object);
    }
    let object = Object3D::make(&Object3D::load_source(&entry.scenename)?)?;
    object.restore(&state);
    object.set_uuid(
        Some(&entry.uuid)
            .filter(|uuid| uuid.len() <= Wire::MAX_TEXT && !uuid.contains('\0'))
            .map_or("", String::as_str),
    );
    // It is this save's to take away again.
    object.root.get()?.set_meta(NAMED_AT_RANDOM, &true.to_variant());
    object.move_under(&parent);
    Some(object)
}
