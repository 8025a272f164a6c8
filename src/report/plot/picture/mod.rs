//! A drawing as a list of shapes. SVG and PNG are both made from it, so they show the same.

pub(super) mod font;
mod png;
mod svg;

use std::fmt::Write;

/// plotters rounds to whole units, which makes curves wobble; a unit is a quarter of a pixel.
pub(super) const ZOOM: f64 = 4.0;

/// Pixels from the left and from the top.
pub(super) type Spot = (f64, f64);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Colour(pub(super) u8, pub(super) u8, pub(super) u8);

pub(super) const INK: Colour = Colour(30, 30, 30);
pub(super) const PAPER: Colour = Colour(255, 255, 255);

pub(in crate::report) struct Picture {
    pub(super) size: Spot,
    /// What a screen reader says.
    pub(super) title: String,
    shapes: Vec<Shape>,
}

enum Shape {
    Path { outline: Outline, fill: Option<Fill>, pen: Option<Pen> },
    Text(Text),
    Tip { at: Spot, text: String },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Fill {
    pub(super) colour: Colour,
    pub(super) opacity: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pen {
    pub(super) colour: Colour,
    pub(super) width: f64,
    /// The lengths of a dash and a gap.
    pub(super) dashes: Option<(u32, u32)>,
}

pub(super) struct Text {
    pub(super) words: String,
    /// A point of the baseline.
    pub(super) at: Spot,
    pub(super) anchor: Anchor,
    pub(super) size: f64,
    /// It reads from the bottom up.
    pub(super) turned: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

/// Lines and closed figures, in units, in the notation of an SVG path.
#[derive(Clone, Default)]
pub(super) struct Outline(String);

pub(super) fn units(pixels: f64) -> i32 {
    (pixels * ZOOM).round() as i32
}

impl Outline {
    pub(super) fn line(&mut self, spots: &[Spot]) -> &mut Self {
        let mut last = None;
        for (x, y) in spots.iter().map(|&(x, y)| (units(x), units(y))) {
            // Relative coordinates are shorter to write than absolute ones, and make up most of a
            // plot's file.
            let _ = match last.replace((x, y)) {
                None => write!(self.0, "M{x} {y}"),
                Some(from) if from == (x, y) => Ok(()),
                Some((from_x, from_y)) => write!(self.0, "l{} {}", x - from_x, y - from_y),
            };
        }
        self
    }

    pub(super) fn polygon(&mut self, corners: &[Spot]) -> &mut Self {
        self.line(corners).0.push('z');
        self
    }

    pub(super) fn circle(&mut self, (x, y): Spot, radius: f64) -> &mut Self {
        let (left, y, r) = (units(x) - units(radius), units(y), units(radius));
        let _ = write!(self.0, "M{left} {y}a{r} {r} 0 0 0 {d} 0a{r} {r} 0 0 0 -{d} 0z", d = 2 * r);
        self
    }
}

impl Pen {
    pub(super) fn solid(colour: Colour, width: f64) -> Self {
        Self { colour, width, dashes: None }
    }
}

impl Text {
    /// Horizontal text that starts at `x`, with the middle of its capitals at `y`.
    pub(super) fn from((x, y): Spot, words: String, size: f64) -> Self {
        let at = (x, y + font::CAPITALS * size / 2.0);
        Self { words, at, anchor: Anchor::Start, size, turned: false }
    }
}

impl Picture {
    pub(super) fn new(size: Spot, title: String) -> Self {
        Self { size, title, shapes: Vec::new() }
    }

    pub(super) fn stroke(&mut self, outline: &Outline, pen: Pen) {
        // Strokes of one pen, such as the grid's, make one path.
        match self.shapes.last_mut() {
            Some(Shape::Path { outline: earlier, fill: None, pen: used }) if *used == Some(pen) => {
                earlier.0.push_str(&outline.0);
            }
            _ => self.paint(outline, None, Some(pen)),
        }
    }

    pub(super) fn paint(&mut self, outline: &Outline, fill: Option<Fill>, pen: Option<Pen>) {
        if !outline.0.is_empty() {
            self.shapes.push(Shape::Path { outline: outline.clone(), fill, pen });
        }
    }

    pub(super) fn write(&mut self, text: Text) {
        if !text.words.is_empty() {
            self.shapes.push(Shape::Text(text));
        }
    }

    /// Shows `text` while the pointer is near `at`.
    pub(super) fn tip(&mut self, at: Spot, text: String) {
        self.shapes.push(Shape::Tip { at, text });
    }

    /// The picture for the page, whose script has tooltips of its own.
    pub(in crate::report) fn without_tips(mut self) -> Self {
        self.shapes.retain(|shape| !matches!(shape, Shape::Tip { .. }));
        self
    }
}
