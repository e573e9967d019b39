//! A vehicle's sounds, animation and dust. They are handed its state, and do no work on a headless server.

mod animator;
mod sounds;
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
