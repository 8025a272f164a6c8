//! The strokes that drawings are made of, as SVG.
//!
//! Colour only repeats what shape, weight and dashes say, so a drawing survives grey print. Its
//! blue and vermilion are from Okabe and Ito's palette for colour-blind readers.

use std::fmt::{Arguments, Write};
use std::ops::Range;

use crate::explain::scene::{FOREVER, Style, Tone};
use crate::report::escape::markup;

pub(super) const INK: &str = "#1a1a1a";
pub(super) const FADED: &str = "#6e6e6e";
pub(super) const BLUE: &str = "#0072b2";
pub(super) const PALE_BLUE: &str = "#d6ebf7";
pub(super) const VERMILION: &str = "#d55e00";
pub(super) const WHITE: &str = "#fff";

pub(super) use crate::explain::scene::Point;

#[derive(Clone, Copy)]
pub(super) struct Area {
    pub(super) left: f64,
    pub(super) top: f64,
    pub(super) width: f64,
    pub(super) height: f64,
}

impl Area {
    /// Of a `size`, below the middle of its top edge.
    pub(super) fn under((x, top): Point, (width, height): Point) -> Self {
        Self { left: x - width / 2.0, top, width, height }
    }

    /// The smallest area that holds both.
    pub(super) fn with(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        let right = (self.left + self.width).max(other.left + other.width);
        let bottom = (self.top + self.height).max(other.top + other.height);
        Self { left, top, width: right - left, height: bottom - top }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Font {
    pub(super) size: f64,
    pub(super) bold: bool,
    pub(super) centred: bool,
    pub(super) colour: &'static str,
}

impl Font {
    pub(super) const SMALL: Self = Self { size: 13.0, bold: false, centred: false, colour: INK };
    pub(super) const MEDIUM: Self = Self { size: 15.0, ..Self::SMALL };
    pub(super) const LARGE: Self = Self { size: 17.0, ..Self::SMALL };

    pub(super) const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub(super) const fn centred(self) -> Self {
        Self { centred: true, ..self }
    }

    pub(super) const fn coloured(self, colour: &'static str) -> Self {
        Self { colour, ..self }
    }

    /// Room for `text` in DejaVu Sans, the widest of the usual sans-serif fonts.
    pub(super) fn width(self, text: &str) -> f64 {
        let ems = text.chars().map(|c| match c {
            ' ' | '.' | ',' | ':' | '-' | '(' | ')' | '[' | ']' | '/' | '|' => 0.38,
            'f' | 'i' | 'j' | 'l' | 'r' | 't' => 0.38,
            'm' | 'w' | 'M' | 'W' | '…' | '@' | '%' | '\u{2e80}'.. => 1.0,
            '0'..='9' | 'a'..='z' | 'α' | 'β' => 0.66,
            _ => 0.84,
        });
        (self.size * if self.bold { 1.12 } else { 1.0 } * ems.sum::<f64>()).ceil()
    }
}

impl Tone {
    pub(super) fn ink(self) -> &'static str {
        match self {
            Self::Plain => INK,
            Self::Chosen => BLUE,
            Self::Marked => VERMILION,
            Self::Faded => FADED,
        }
    }
}

impl Style {
    pub(super) fn ink(self) -> &'static str {
        if self.is_pruned() { FADED } else { INK }
    }

    fn fill(self) -> &'static str {
        if self.is_best() { PALE_BLUE } else { WHITE }
    }

    fn stroke(self) -> String {
        let (colour, width) = if self.is_best() { (BLUE, 4.0) } else { (self.ink(), 1.4) };
        let dashes = if self.is_pruned() { r#" stroke-dasharray="5 4""# } else { "" };
        format!(r#"stroke="{colour}" stroke-width="{width}"{dashes}"#)
    }
}

pub(super) struct Canvas {
    svg: String,
    /// Whether the page's script will step through it. If not, only the end is drawn.
    stepped: bool,
}

impl Canvas {
    pub(super) fn new((width, height): Point, title: &str, stepped: bool) -> Self {
        let mut canvas = Self { svg: String::new(), stepped };
        canvas.put(format_args!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" preserveAspectRatio="xMinYMin" font-family="'DejaVu Sans', Helvetica, Arial, sans-serif" fill="{INK}" stroke-linejoin="round">"#
        ));
        canvas.put(format_args!("<title>{}</title>", markup(title)));
        canvas.put(format_args!(r#"<rect width="{width}" height="{height}" fill="{WHITE}"/>"#));
        canvas
    }

    pub(super) fn finish(self) -> String {
        self.svg + "</svg>\n"
    }

    /// A line of markup, which must hold no text of the user's.
    pub(super) fn put(&mut self, markup: Arguments<'_>) {
        writeln!(self.svg, "{markup}").expect("a string takes all text");
    }

    /// Draws what is only seen during `steps`.
    pub(super) fn during(&mut self, steps: Range<usize>, draw: &dyn Fn(&mut Self)) {
        let Range { start, end } = steps;
        match (self.stepped, start, end) {
            (false, _, FOREVER) | (true, 0, FOREVER) => return draw(self),
            (true, _, FOREVER) => self.put(format_args!(r#"<g data-from="{start}">"#)),
            (true, ..) if start < end => self
                .put(format_args!(r#"<g data-from="{start}" data-until="{end}" display="none">"#)),
            _ => return,
        }
        draw(self);
        self.put(format_args!("</g>"));
    }

    /// Text on the baseline through the point.
    pub(super) fn text(&mut self, (x, y): Point, font: Font, words: &str) {
        let Font { size, colour, .. } = font;
        let weight = if font.bold { r#" font-weight="bold""# } else { "" };
        let anchor = if font.centred { r#" text-anchor="middle""# } else { "" };
        let fill = if colour == INK { String::new() } else { format!(r#" fill="{colour}""#) };
        self.put(format_args!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}"{weight}{anchor}{fill}>{}</text>"#,
            markup(words)
        ));
    }

    pub(super) fn rectangle(&mut self, area: Area, radius: f64, paint: Arguments<'_>) {
        let Area { left, top, width, height } = area;
        self.put(format_args!(
            r#"<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}" rx="{radius}" {paint}/>"#
        ));
    }

    pub(super) fn square(&mut self, area: Area, style: Style) {
        self.rectangle(area, 3.0, format_args!(r#"fill="{}" {}"#, style.fill(), style.stroke()));
    }

    /// White whatever its style, because what it holds has colours of its own.
    pub(super) fn card(&mut self, area: Area, style: Style) {
        self.rectangle(area, 6.0, format_args!(r#"fill="{WHITE}" {}"#, style.stroke()));
    }

    pub(super) fn triangle(&mut self, area: Area, points_up: bool, style: Style) {
        let Area { left, top, width, height } = area;
        let (tip, base) = if points_up { (top, top + height) } else { (top + height, top) };
        self.put(format_args!(
            r#"<path d="M{:.1} {tip:.1}L{left:.1} {base:.1}h{width:.1}Z" fill="{}" {}/>"#,
            left + width / 2.0,
            style.fill(),
            style.stroke()
        ));
    }

    pub(super) fn edge(&mut self, (x, y): Point, (to_x, to_y): Point, style: Style) {
        let stroke = style.stroke();
        self.put(format_args!(r#"<path d="M{x:.1} {y:.1}L{to_x:.1} {to_y:.1}" {stroke}/>"#));
    }

    /// Two strokes across an edge.
    pub(super) fn cut_off(&mut self, from: Point, to: Point, class: &str) {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        // Nearer the child, where the edges of a fan have drawn apart.
        let (x, y, angle) = (from.0 + 0.6 * dx, from.1 + 0.6 * dy, dy.atan2(dx).to_degrees());
        self.put(format_args!(
            r#"<path class="{class}" d="M-3-8v16M3-8v16" transform="translate({x:.1} {y:.1}) rotate({angle:.0})" stroke="{VERMILION}" stroke-width="3"/>"#
        ));
    }

    /// The dotted start of a subtree that is not drawn.
    pub(super) fn ellipsis(&mut self, (x, y): Point) {
        self.put(format_args!(
            r#"<path class="more" d="M{x:.1} {y:.1}l-11 22M{x:.1} {y:.1}l11 22" stroke="{FADED}" stroke-width="2.4" stroke-linecap="round" stroke-dasharray="0 6"/>"#
        ));
    }
}
