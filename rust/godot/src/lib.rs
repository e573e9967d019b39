//! Classes.
use godot::prelude::*;

struct VehicleExtension;

#[gdextension]
unsafe impl ExtensionLibrary for VehicleExtension {}
