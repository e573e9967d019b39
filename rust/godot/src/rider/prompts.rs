//! The default look of prompts and refusals: two lines of plain text under the middle of the screen.

use godot::builtin::Side;
use godot::classes::control::{LayoutPreset, MouseFilter};
use godot::classes::node::{AutoTranslateMode, InternalMode};
use godot::classes::{CanvasLayer, Label};
use godot::global::HorizontalAlignment;
use godot::prelude::*;

use crate::engine::Link;

/// How long a refusal stays on the screen, in s.
const REFUSAL_S: f64 = 2.5;

#[derive(Default)]
pub struct Prompts {
    pub prompt: String,
    refusal: String,
    refusal_left_s: f64,
    labels: [Link<Label>; 2],
}

impl Prompts {
    /// Makes the labels under `rider`.
    pub fn add_to(rider: &mut Node) -> [Link<Label>; 2] {
        let mut layer = CanvasLayer::new_alloc();
        let labels = [(0.56, Color::WHITE), (0.62, Color::from_rgb(1.0, 0.78, 0.35))].map(|(height, color)| {
            let mut label = Label::new_alloc();
            label.set_anchors_preset(LayoutPreset::FULL_RECT);
            label.set_anchor(Side::TOP, height);
            label.set_horizontal_alignment(HorizontalAlignment::CENTER);
            label.set_mouse_filter(MouseFilter::IGNORE);
            label.set_auto_translate_mode(AutoTranslateMode::DISABLED);
            label.add_theme_font_size_override("font_size", 22);
            label.add_theme_color_override("font_color", color);
            label.add_theme_color_override("font_outline_color", Color::BLACK);
            label.add_theme_constant_override("outline_size", 6);
            layer.add_child(&label);
            Link::to(&label)
        });
        rider.add_child_ex(&layer).internal(InternalMode::BACK).done();
        labels
    }

    pub fn has_labels(&self) -> bool {
        self.labels[0].id().is_some()
    }

    pub fn use_labels(&mut self, labels: [Link<Label>; 2]) {
        self.labels = labels;
    }

    /// Says why a request was refused. An empty text clears it.
    pub fn refuse(&mut self, text: String) {
        (self.refusal, self.refusal_left_s) = (text, REFUSAL_S);
    }

    /// Brings the labels up to date, `dt` seconds on.
    pub fn draw(&mut self, shown: bool, dt: f64) {
        self.refusal_left_s -= dt;
        let refusal = if self.refusal_left_s > 0.0 { self.refusal.as_str() } else { "" };
        let prompt = if self.prompt == refusal { "" } else { self.prompt.as_str() };
        for (label, text) in self.labels.into_iter().zip([prompt, refusal]) {
            if let Some(mut label) = label.get() {
                label.set_text(if shown { text } else { "" });
            }
        }
    }
}
