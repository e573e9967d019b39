//! The pictograms: white, to be tinted.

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

/// Each pictogram at the size at which it was last drawn.
#[derive(Default)]
pub struct Icons([Option<(i64, Gd<Texture2D>)>; DRAWINGS.len()]);

impl Icons {
    pub fn texture(&mut self, icon: Icon, pixels: f64) -> Option<Gd<Texture2D>> {
        let (kept, pixels) = (&mut self.0[icon as usize], (pixels as i64).clamp(8, 1024));
        if kept.as_ref().is_none_or(|(size, _)| *size < pixels || *size > 2 * pixels) {
            let mut image = Image::new_gd();
            image.load_svg_from_string_ex(DRAWINGS[icon as usize]).scale((pixels as f64 / GRID) as f32).done();
            *kept = Some((pixels, ImageTexture::create_from_image(&image)?.upcast()));
        }
        kept.as_ref().map(|(_, texture)| texture.clone())
    }
}
