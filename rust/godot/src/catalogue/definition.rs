use godot::prelude::*;

/// One kind of vehicle in a `VehicleCatalogue`: a scene, and the exports that it differs from that scene by.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct VehicleDefinition {
    /// What it is spawned and saved by. Keep it once players have saves.
    #[export]
    pub id: GString,
    /// The name that players see.
    #[export]
    display_name: GString,
    /// A scene whose root is a `Vehicle`.
    #[export]
    pub scene: Option<Gd<PackedScene>>,
    /// Exports by name, over the scene's own, such as `{"max_steer_deg": 40, "chassis": {"top_speed_kmh": 90}}`.
    #[export]
    pub tuning: VarDictionary,
    /// A JSON file of the same form, over `tuning`. `VehicleSpawner.reload()` reads it again. Under `user://` it may be
    /// missing.
    #[export(file = "*.json")]
    pub tuning_file: GString,
    /// The most of them that a `VehicleSpawner` allows at once. 0 is no limit.
    #[export]
    pub max_count: i64,
}

/// The `VehicleDefinition`s that a `VehicleSpawner` can spawn.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct VehicleCatalogue {
    /// Each needs an `id` of its own.
    #[export]
    definitions: Array<Option<Gd<VehicleDefinition>>>,
}

#[godot_api]
impl VehicleCatalogue {
    /// The definition with this `id`, or null.
    #[func]
    pub fn find(&self, id: GString) -> Option<Gd<VehicleDefinition>> {
        self.all().into_iter().find(|definition| !id.is_empty() && definition.bind().id == id)
    }
}

impl VehicleCatalogue {
    pub fn all(&self) -> Vec<Gd<VehicleDefinition>> {
        self.definitions.iter_shared().flatten().collect()
    }

    pub fn scenes(&self) -> Array<Option<Gd<Resource>>> {
        self.all().iter().map(|definition| definition.bind().scene.clone().map(Gd::upcast)).collect()
    }
}
