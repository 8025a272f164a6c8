//! The built-in font, so that the machine needs none: its widths for layout, its shapes for PNG.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId, OutlineBuilder};
use unicode_width::UnicodeWidthChar;
use zeno::Command;

use crate::report::escape::shorten;

/// Verdana has nearly the same widths.
pub(super) const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";
/// The height of a capital letter, in ems.
pub(in crate::report::plot) const CAPITALS: f64 = 0.73;

static FACE: LazyLock<Face<'static>> =
    LazyLock::new(|| Face::parse(dejavu::sans::regular(), 0).expect("the font is built in"));

/// The width of `text` at a font size.
pub(in crate::report::plot) fn width(text: &str, size: f64) -> f64 {
    text.chars().map(advance).sum::<f64>() * size
}

/// `text`, shortened until it fits into `room`.
pub(in crate::report::plot) fn fit(text: &str, size: f64, room: f64) -> String {
    const NARROWEST: f64 = 0.25;
    let most = text.chars().count().min((room / size / NARROWEST) as usize);
    let mut shorter = (1..=most).rev().map(|length| shorten(text, length));
    shorter.find(|text| width(text, size) <= room).unwrap_or_default()
}

/// In ems. A browser takes what this font lacks from another, at half an em for each column.
fn advance(character: char) -> f64 {
    match FACE.glyph_index(character).and_then(|glyph| FACE.glyph_hor_advance(glyph)) {
        Some(advance) => f64::from(advance) / f64::from(FACE.units_per_em()),
        None => 0.5 * character.width().unwrap_or(0) as f64,
    }
}

/// The shapes of `text` in ems, from `start` on its baseline, with y pointing down.
pub(super) fn outline(text: &str, start: f64) -> Vec<Command> {
    let mut tracer = Tracer { path: Vec::new(), start: start as f32 };
    for character in text.chars() {
        FACE.outline_glyph(FACE.glyph_index(character).unwrap_or(GlyphId(0)), &mut tracer);
        tracer.start += advance(character) as f32;
    }
    tracer.path
}

struct Tracer {
    path: Vec<Command>,
    /// Where the glyph begins.
    start: f32,
}

impl Tracer {
    fn point(&self, x: f32, y: f32) -> zeno::Point {
        let em = f32::from(FACE.units_per_em());
        zeno::Point::new(self.start + x / em, -y / em)
    }
}

impl OutlineBuilder for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.push(Command::MoveTo(self.point(x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.push(Command::LineTo(self.point(x, y)));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.push(Command::QuadTo(self.point(x1, y1), self.point(x, y)));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.push(Command::CurveTo(self.point(x1, y1), self.point(x2, y2), self.point(x, y)));
    }

    fn close(&mut self) {
        self.path.push(Command::Close);
    }
}
