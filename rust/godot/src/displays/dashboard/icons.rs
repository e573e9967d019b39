//! The pictograms: white, to be tinted.

use std::collections::hash_map::{Entry, HashMap};

use godot::classes::{Image, ImageTexture, Texture2D};
use godot::prelude::*;

/// The side of a pictogram's drawing, in its own units.
const GRID: f64 = 24.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    Headlights,
    Handbrake,
    Doors,
    Limiter,
    Load,
    Engine,
    Battery,
    Tank,
}

const DRAWINGS: [&str; 8] = [
    include_str!("icons/headlights.svg"),
    include_str!("icons/handbrake.svg"),
    include_str!("icons/doors.svg"),
    include_str!("icons/limiter.svg"),
    include_str!("icons/load.svg"),
    include_str!("icons/engine.svg"),
    include_str!("icons/battery.svg"),
    include_str!("icons/tank.svg"),
];

/// The pictograms at the sizes at which they have been drawn. A canvas does not keep its textures alive.
#[derive(Default)]
pub struct Icons(HashMap<(usize, i64), Gd<Texture2D>>);

impl Icons {
    /// Call between two drawings, so that a screen that is being resized does not pile them up.
    pub fn trim(&mut self) {
        if self.0.len() > 4 * DRAWINGS.len() {
            self.0.clear();
        }
    }

    pub fn texture(&mut self, icon: Icon, pixels: f64) -> Option<Gd<Texture2D>> {
        let key = (icon as usize, (pixels as i64).clamp(8, 1024));
        if let Entry::Vacant(place) = self.0.entry(key) {
            let mut image = Image::new_gd();
            image.load_svg_from_string_ex(DRAWINGS[key.0]).scale((key.1 as f64 / GRID) as f32).done();
            place.insert(ImageTexture::create_from_image(&image)?.upcast());
        }
        self.0.get(&key).cloned()
    }
}
