//! Draws a face.

use godot::classes::{Control, Font, StyleBoxFlat, Texture2D};
use godot::global::HorizontalAlignment;
use godot::prelude::*;
use vehicle_core::cab::{Rect, zones};

use super::face::{AMBER, Face, Fitting, GREEN, Lamp, RED};
use super::icons::{Icon, Icons};

const BACK: Color = Color::from_rgb(0.02, 0.03, 0.045);
const ZONE: Color = Color::from_rgb(0.06, 0.085, 0.115);
const TEXT: Color = Color::from_rgb(0.93, 0.97, 1.0);
const DIM: Color = Color::from_rgb(0.55, 0.63, 0.7);
const FAINT: Color = Color::from_rgb(0.19, 0.23, 0.28);
const BLUE: Color = Color::from_rgb(0.25, 0.7, 1.0);

pub struct Painter<'a> {
    pub canvas: Gd<Control>,
    pub font: Gd<Font>,
    pub icons: &'a mut Icons,
}

fn rect2(rect: Rect) -> Rect2 {
    let vector = |vector: glam::DVec2| Vector2::new(vector.x as real, vector.y as real);
    Rect2::new(vector(rect.min), vector(rect.size))
}

impl Painter<'_> {
    /// With no `face`, the screen is dark.
    pub fn paint(&mut self, face: Option<&Face>) {
        self.icons.trim();
        let size = self.canvas.get_size();
        self.canvas.draw_rect(Rect2::new(Vector2::ZERO, size), if face.is_some() { BACK } else { Color::BLACK });
        let Some(face) = face.filter(|_| size.x.min(size.y) >= 16.0) else { return };
        let [driving, warnings, bays, energy] = zones(glam::DVec2::new(size.x.as_f64(), size.y.as_f64())).map(|zone| {
            self.fill(zone, ZONE, 0.06);
            zone.inset(zone.size.min_element() * 0.07)
        });
        self.driving(driving.fit(1.45), face);
        warnings
            .cells(face.lamps.len(), 0.8)
            .into_iter()
            .zip(&face.lamps)
            .for_each(|(cell, lamp)| self.lamp(cell, lamp));
        bays.cells(face.bays.len(), 1.0)
            .into_iter()
            .zip(&face.bays)
            .for_each(|(cell, fitting)| self.bay(cell, fitting));
        self.energy(energy, face);
    }

    fn driving(&mut self, zone: Rect, face: &Face) {
        if let Some(speed_kmh) = face.speed_kmh {
            self.text(zone.part([0.0, 0.0], [0.74, 0.72]), &speed_kmh.to_string(), TEXT);
            self.text(zone.part([0.74, 0.44], [1.0, 0.64]), "km/h", DIM);
        }
        self.text(zone.part([0.74, 0.06], [1.0, 0.42]), &face.gear, BLUE);
        let line = |from: f64, to: f64| zone.part([from, 0.76], [to, 1.0]);
        self.text(line(0.0, if face.cruise_kmh.is_some() { 0.62 } else { 1.0 }), &face.odometer, DIM);
        if let Some(cruise_kmh) = face.cruise_kmh {
            self.text(line(0.66, 1.0), &format!("SET {cruise_kmh}"), GREEN);
        }
    }

    fn lamp(&mut self, cell: Rect, Lamp(icon, color, figure): &Lamp) {
        self.icon(cell.part([0.08, 0.0], [0.92, 0.72]), *icon, color.unwrap_or(FAINT));
        self.text(cell.part([0.0, 0.73], [1.0, 1.0]), figure, color.unwrap_or(DIM));
    }

    fn bay(&mut self, cell: Rect, fitting: &Fitting) {
        let cell = cell.inset(cell.size.x * 0.05);
        self.fill(cell, if *fitting == Fitting::Free { FAINT } else { GREEN.darkened(0.6) }, 0.14);
        let inside = cell.inset(cell.size.x * 0.12);
        match fitting {
            Fitting::Free => {}
            Fitting::Plain(icon) => self.icon(inside, *icon, GREEN),
            Fitting::Pictured(texture) => self.picture(inside, texture, GREEN),
        }
    }

    fn energy(&mut self, zone: Rect, face: &Face) {
        let zone = zone.fit((zone.size.x / zone.size.y).max(1.2));
        self.text(zone.part([0.0, 0.1], [0.22, 0.42]), &face.drive, TEXT);
        self.icon(zone.part([0.0, 0.42], [0.22, 0.9]), Icon::Engine, TEXT);
        let rows = 2 + face.battery_percents.len();
        let row =
            |index: usize| zone.part([0.27, index as f64 / rows as f64], [1.0, (index as f64 + 0.86) / rows as f64]);
        self.gauge(row(0), face.power_percent, BLUE);
        self.text(row(1).part([0.0, 0.08], [1.0, 0.92]), &format!("{} rpm", face.rpm), DIM);
        for (index, &percent) in face.battery_percents.iter().enumerate() {
            let color = [(10, RED), (20, AMBER)]
                .into_iter()
                .find(|(under, _)| percent <= *under)
                .map_or(GREEN, |(_, color)| color);
            self.icon(row(index + 2).part([0.0, 0.0], [0.2, 1.0]), Icon::Battery, color);
            self.gauge(row(index + 2).part([0.23, 0.0], [1.0, 1.0]), percent, color);
        }
    }

    fn gauge(&mut self, row: Rect, percent: i64, color: Color) {
        let bar = row.part([0.0, 0.25], [0.56, 0.75]);
        self.fill(bar, FAINT, 0.2);
        if percent > 0 {
            self.fill(bar.part([0.0, 0.0], [percent.min(100) as f64 / 100.0, 1.0]), color, 0.2);
        }
        self.text(row.part([0.6, 0.08], [1.0, 0.92]), &format!("{percent}%"), TEXT);
    }

    fn fill(&mut self, rect: Rect, color: Color, roundness: f64) {
        let mut style = StyleBoxFlat::new_gd();
        style.set_bg_color(color);
        style.set_corner_radius_all((rect.size.min_element() * roundness) as i32);
        self.canvas.draw_style_box(&style, rect2(rect));
    }

    fn icon(&mut self, rect: Rect, icon: Icon, color: Color) {
        if let Some(texture) = self.icons.texture(icon, rect.size.min_element()) {
            self.picture(rect, &texture, color);
        }
    }

    fn picture(&mut self, rect: Rect, texture: &Gd<Texture2D>, color: Color) {
        self.canvas.draw_texture_rect_ex(texture, rect2(rect.fit(1.0)), false).modulate(color).done();
    }

    /// One line in the middle of `rect`, as large as fits.
    fn text(&mut self, rect: Rect, text: &str, color: Color) {
        const SAMPLE_PX: i32 = 32;
        let width_per_px =
            self.font.get_string_size_ex(text).font_size(SAMPLE_PX).done().x.as_f64() / f64::from(SAMPLE_PX);
        let pixels = rect.size.y.min(rect.size.x / width_per_px.max(0.1)) as i32;
        let area = rect2(rect);
        let baseline = Vector2::new(area.position.x - 8.0, area.center().y + 0.36 * pixels as real);
        let line = self.canvas.draw_string_ex(&self.font, baseline, text).font_size(pixels.max(1)).modulate(color);
        line.alignment(HorizontalAlignment::CENTER).width((rect.size.x + 16.0) as _).done();
    }
}
