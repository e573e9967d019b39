//! What is seen and heard of a vehicle. It only reads the vehicle's state, and does no work on a headless server.

mod animator;
mod dashboard;
mod rear_camera;
mod screen;
mod sounds;
mod surface;
mod tracks;
mod voice;

pub use animator::Animator;
use godot::classes::{DisplayServer, ProjectSettings};
use godot::prelude::*;
pub use sounds::{Heard, Sound, Sounds, Tuning};
pub use tracks::{Tracks, Tyre};
pub use voice::Voice;

use crate::engine::settings::PRESENT_HEADLESS;

/// Whether anybody can see or hear this process.
pub fn is_presenting() -> bool {
    DisplayServer::singleton().get_name() != "headless"
        || ProjectSettings::singleton().get_setting(PRESENT_HEADLESS).booleanize()
}

/// How far `point` is from the camera that looks at the world of `node`, in m. With no camera nothing is far.
fn viewer_distance_m(node: &Node3D, point: Vector3) -> f64 {
    let camera = node.get_viewport().and_then(|viewport| viewport.get_camera_3d());
    camera.map_or(0.0, |camera| camera.get_global_position().distance_to(point).as_f64())
}
