//! From a world's objects to a save's entries, and back.

use std::collections::{BTreeSet, HashMap};

use godot::classes::Json;
use godot::prelude::*;
use vehicle_core::net::{Field, Wire};
use vehicle_core::save::{Entry, World};

use super::census::{self, NAMED_AT_RANDOM};
use super::object::Object3D;
use crate::engine::{ToCore, report, tree};
use crate::net::write_value;

/// What a save must hold besides the objects that are there.
#[derive(Clone, Default)]
pub struct Memory {
    /// The uuids that the level starts with.
    pub level: Option<BTreeSet<String>>,
    /// The entries that could not be made.
    kept: Vec<Entry>,
    /// Those that were made, by uuid.
    pub made: HashMap<String, Object3D>,
}

/// Whether the next run would give `object`, or the vehicle that it came with, another uuid.
pub fn is_random(object: Object3D) -> bool {
    tree::lineage(object.root.get().map(Gd::upcast)).any(|node| node.has_meta(NAMED_AT_RANDOM))
}

/// Whether a script built `object`, or the vehicle that it is in, with no scene.
fn is_built(object: Object3D) -> bool {
    tree::lineage(object.root.get().map(Gd::upcast)).filter_map(Object3D::of).any(|it| it.scenename().is_empty())
}

pub fn gather(world: &Gd<Node>, memory: &Memory) -> Result<World, String> {
    let (mut objects, mut present) = (Vec::new(), BTreeSet::new());
    let has_lost_built = memory.kept.iter().any(|entry| entry.scenename.is_empty());
    for object in census::take(world) {
        let (Some(root), uuid) = (object.root.get(), object.text("uuid")) else { continue };
        if !present.insert(uuid.clone()) {
            report(
                &root,
                format_args!("another object has the uuid '{uuid}' too, so this one is not saved. Give it its own."),
            );
            continue;
        }
        // Its entry of an earlier run is kept, and another would be added at every run.
        if has_lost_built && is_random(object) && is_built(object) {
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
        let json =
            |keys: &VarDictionary| Json::stringify_ex(&keys.to_variant()).full_precision(true).done().to_string();
        if Entry::default().with_state(&json(&state)).is_err() {
            for (key, value) in state.duplicate_shallow().iter_shared() {
                if Entry::default().with_state(&json(&vdict! { "key" => &value })).is_err() {
                    report(&root, format_args!("its key '{key}' is not saved. Give it a value that JSON can hold."));
                    state.remove(&key);
                }
            }
        }
        let json = json(&state);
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

pub fn rebuild(world: &Gd<Node>, saved: World, memory: &mut Memory) {
    let listed: BTreeSet<&String> = saved.objects.iter().map(|entry| &entry.uuid).collect();
    let found: Vec<(String, Object3D)> =
        census::take(world).into_iter().map(|object| (object.text("uuid"), object)).collect();
    // What a script built with no scene cannot be made again, so it does not give way to its saved self.
    let is_lost = |entry: &Entry| entry.scenename.is_empty() && found.iter().all(|(uuid, _)| *uuid != entry.uuid);
    let spares = saved.objects.iter().any(is_lost);
    let is_gone = |(uuid, object): &(String, Object3D)| {
        !listed.contains(uuid) && (saved.removed.contains(uuid) || is_random(*object) && !(spares && is_built(*object)))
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
            let Some(object) = place(world, &entry, &present) else {
                memory.kept.push(entry);
                continue;
            };
            if present.insert(entry.uuid.clone(), object).is_none() {
                memory.made.insert(entry.uuid.clone(), object);
                // What came inside its scene has an entry of its own, or is no more.
                for inner in census::inside(object, world) {
                    let uuid = inner.text("uuid");
                    if !listed.contains(&uuid) || present.contains_key(&uuid) {
                        inner.remove();
                    } else {
                        waiting.extend(memory.kept.extract_if(.., |kept| kept.uuid == uuid));
                        present.insert(uuid, inner);
                    }
                }
            }
            placed.insert(entry.uuid);
        }
    }
    for Entry { uuid, scenename, .. } in &memory.kept {
        let cause = match scenename.as_str() {
            "" => "a script built it with no scene. Build it before the load, with the same `uuid` in every run".into(),
            name => format!("'{name}' is no scene of a vehicle or a prop"),
        };
        godot_warn!("The saved '{uuid}' is kept, but not shown: {cause}.");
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
