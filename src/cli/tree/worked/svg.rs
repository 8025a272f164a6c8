//! The searched tree as a drawing for a slide or a handout.
//!
//! Colour only repeats what shape, weight and dashes say, so the drawing survives grey print. Its
//! blue and vermilion are from Okabe and Ito's palette for colour-blind readers.

use std::fmt::{self, Display, Formatter};

use super::layout::{
    INNER_HEIGHT, LARGE, LEAF_HEIGHT, Layout, NOTE_GAP, SMALL, half_width, text_width,
};
use super::scene::{self, Figure, Shape, typeset};
use super::{Worked, number};
use crate::minimax::tree::Player;
use crate::minimax::tree::walk::Token;
use crate::report;

/// Some 30 MB of SVG, and far more than anyone can read.
pub(crate) const MAX_DRAWN_NODES: usize = 100_000;

const INK: &str = "#1a1a1a";
const FADED: &str = "#6e6e6e";
const BLUE: &str = "#0072b2";
const PALE_BLUE: &str = "#d6ebf7";
const VERMILION: &str = "#d55e00";

const MARGIN: f64 = 24.0;
/// The column that names each level's player.
const GUTTER: f64 = 56.0;
/// Between the tree and the right end of the levels' bands.
const PADDING: f64 = 10.0;
const LINE: f64 = 20.0;
/// What the key needs.
const MIN_WIDTH: f64 = 720.0;
const KEY_HEIGHT: f64 = 3.0 * LINE;

type Point = (f64, f64);

/// How an edge or a node is drawn.
#[derive(Clone, Copy)]
struct Style {
    visited: bool,
    best: bool,
}

impl Style {
    const PLAIN: Self = Self { visited: true, best: false };

    fn fill(self) -> &'static str {
        if self.best { PALE_BLUE } else { "#fff" }
    }

    fn ink(self) -> &'static str {
        if self.visited { INK } else { FADED }
    }

    fn stroke(self) -> String {
        let (colour, width) = if self.best { (BLUE, 4.0) } else { (self.ink(), 1.4) };
        let dashes = if self.visited { "" } else { r#" stroke-dasharray="5 4""# };
        format!(r#"stroke="{colour}" stroke-width="{width}"{dashes}"#)
    }
}

pub(crate) struct Svg {
    title: String,
    captions: Vec<String>,
    root: Player,
    figures: Vec<Figure>,
    layout: Layout,
    /// Where the layout's (0, 0) lies.
    origin: Point,
    size: Point,
}

impl Svg {
    /// `None` if the tree has more than [`MAX_DRAWN_NODES`].
    pub(crate) fn new(worked: &Worked) -> Option<Self> {
        let Worked { tree, answer, .. } = worked;
        if tree.walk().filter(|&token| token != Token::Close).nth(MAX_DRAWN_NODES).is_some() {
            return None;
        }
        let (value, pruned) = (typeset(&number(answer.value)), answer.pruned_leaves.len());
        let leaves = tree.leaf_count();
        let noun = if leaves == 1 { "leaf" } else { "leaves" };
        let title = format!("Alpha-beta: value {value}, with {pruned} of {leaves} {noun} pruned");
        let captions = [Some(worked.rules_in_words()), worked.caveat()];
        let captions: Vec<String> = captions.iter().flatten().map(|line| typeset(line)).collect();
        let figures = scene::figures(worked);
        let layout = Layout::of(&figures);

        let lines = captions.iter().map(|line| text_width(line, SMALL));
        let heading = lines.fold(text_width(&title, 24.0), f64::max);
        let drawn = GUTTER + layout.width + PADDING;
        let width = drawn.max(heading).max(MIN_WIDTH).ceil();
        let left = MARGIN + GUTTER + (width - drawn) / 2.0;
        let top = MARGIN + LINE * (captions.len() as f64 + 2.5);
        let bottom = top + layout.y[layout.y.len() - 1] + LEAF_HEIGHT + 2.5 * LINE;
        let size = (width + 2.0 * MARGIN, bottom + KEY_HEIGHT + MARGIN / 2.0);
        Some(Self {
            title,
            captions,
            root: tree.player(),
            figures,
            layout,
            origin: (left, top),
            size,
        })
    }

    /// The middle of a figure's top edge.
    fn top(&self, at: usize) -> Point {
        (self.origin.0 + self.layout.x[at], self.origin.1 + self.layout.y[self.figures[at].depth])
    }

    fn levels(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let width = self.size.0 - 2.0 * MARGIN;
        // The lowest level has only leaves, where nobody chooses.
        for (depth, y) in self.layout.y[..self.layout.y.len() - 1].iter().enumerate() {
            let (y, height) = (self.origin.1 + y - 6.0, INNER_HEIGHT + 14.0);
            let band = format!(r#"x="{MARGIN}" y="{y}" width="{width}" height="{height}" rx="6""#);
            writeln!(f, r##"<rect {band} fill="#f4f4f4"/>"##)?;
            let (player, look) = (self.root.after(depth), format!(r#"{BOLD} fill="{FADED}""#));
            text(f, (MARGIN + 10.0, y + height / 2.0 + 5.0), SMALL, &look, &player.to_string())?;
        }
        Ok(())
    }

    fn edges(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut edges: Vec<_> = (self.figures.iter().enumerate())
            .filter_map(|(at, figure)| Some((figure.parent?, at, figure)))
            .collect();
        // The best path goes on top.
        edges.sort_by_key(|(.., figure)| figure.best);
        for (parent, at, &Figure { visited, best, .. }) in edges {
            let (from, to) = (self.top(parent), self.top(at));
            let from = (from.0, from.1 + INNER_HEIGHT);
            edge(f, from, to, Style { visited, best })?;
            if self.figures[parent].visited && !visited {
                cut(f, from, to, "cut")?;
            }
        }
        Ok(())
    }

    fn node(&self, f: &mut Formatter<'_>, at: usize) -> fmt::Result {
        let Figure { ref shape, visited, best, .. } = self.figures[at];
        let (style, (x, y), half) = (Style { visited, best }, self.top(at), half_width(shape));
        let kind = match shape {
            Shape::Leaf { .. } => "leaf",
            Shape::Inner { player: Player::Max, .. } => "max",
            Shape::Inner { player: Player::Min, .. } => "min",
        };
        let state =
            [if visited { "" } else { " pruned" }, if best { " best" } else { "" }].concat();
        writeln!(f, r#"<g class="{kind}{state}" fill="{}">"#, style.ink())?;
        match shape {
            Shape::Leaf { number, value } => {
                square(f, (x, y), (half, LEAF_HEIGHT), style)?;
                text(f, (x, y + 22.0), LARGE, CENTRED, value)?;
                let look = format!(r#"{CENTRED} fill="{FADED}""#);
                text(f, (x, y + LEAF_HEIGHT + 16.0), SMALL - 2.0, &look, &number.to_string())?;
            }
            Shape::Inner { player, name, notes } => {
                triangle(f, (x, y), (half, INNER_HEIGHT), *player, style)?;
                let baseline = if *player == Player::Max { 38.0 } else { 20.0 };
                text(f, (x, y + baseline), LARGE - 2.0, CENTRED, name)?;
                if let Some([value, alpha, beta]) = notes {
                    let x = x + half + NOTE_GAP;
                    text(f, (x, y + 14.0), LARGE, BOLD, value)?;
                    text(f, (x, y + 30.0), SMALL, "", alpha)?;
                    text(f, (x, y + 45.0), SMALL, "", beta)?;
                }
            }
        }
        writeln!(f, "</g>")
    }

    fn key(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let y = self.size.1 - MARGIN / 2.0 - KEY_HEIGHT;
        let labels = ["MAX", "MIN", "leaf, over its number", "best path", "cut", "never visited"];
        let mut x = MARGIN;
        for (item, label) in labels.into_iter().enumerate() {
            let (top, size) = ((x + 18.0, y), (9.0, 16.0));
            let (from, to) = ((x, y + 8.0), (x + 28.0, y + 8.0));
            let pruned = Style { visited: false, best: false };
            match item {
                0 => triangle(f, top, size, Player::Max, Style::PLAIN),
                1 => triangle(f, top, size, Player::Min, Style::PLAIN),
                2 => square(f, top, size, Style::PLAIN),
                3 => edge(f, from, to, Style { visited: true, best: true }),
                4 => edge(f, from, to, pruned).and(cut(f, from, to, "key")),
                _ => edge(f, from, to, pruned),
            }?;
            text(f, (x + 35.0, y + 13.0), SMALL, "", label)?;
            x += 48.0 + text_width(label, SMALL);
        }
        let notes = "Beside a node: its value, or the bound (≤, ≥) that the cuts leave, and α and β \
                     as they change.";
        text(f, (MARGIN, y + 2.0 * LINE), SMALL, "", notes)
    }
}

impl Display for Svg {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (width, height) = self.size;
        writeln!(
            f,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="'DejaVu Sans', Helvetica, Arial, sans-serif" fill="{INK}" stroke-linejoin="round">
<title>{}</title>
<rect width="{width}" height="{height}" fill="#fff"/>"##,
            self.title
        )?;
        text(f, (MARGIN, MARGIN + 14.0), 20.0, BOLD, &self.title)?;
        for (line, caption) in self.captions.iter().enumerate() {
            text(f, (MARGIN, MARGIN + 18.0 + LINE * (line + 1) as f64), SMALL, "", caption)?;
        }
        self.levels(f)?;
        self.edges(f)?;
        (0..self.figures.len()).try_for_each(|at| self.node(f, at))?;
        self.key(f)?;
        writeln!(f, "</svg>")
    }
}

const BOLD: &str = r#" font-weight="bold""#;
const CENTRED: &str = r#" text-anchor="middle""#;

fn text(f: &mut Formatter<'_>, (x, y): Point, size: f64, look: &str, words: &str) -> fmt::Result {
    let words = report::markup(words);
    writeln!(f, r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}"{look}>{words}</text>"#)
}

fn edge(f: &mut Formatter<'_>, (x, y): Point, (to_x, to_y): Point, style: Style) -> fmt::Result {
    writeln!(f, r#"<path d="M{x:.1} {y:.1}L{to_x:.1} {to_y:.1}" {}/>"#, style.stroke())
}

/// Two strokes across an edge.
fn cut(f: &mut Formatter<'_>, from: Point, to: Point, class: &str) -> fmt::Result {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    // Nearer the child, where the edges of a fan have drawn apart.
    let (x, y, angle) = (from.0 + 0.6 * dx, from.1 + 0.6 * dy, dy.atan2(dx).to_degrees());
    writeln!(
        f,
        r#"<path class="{class}" d="M-3-8v16M3-8v16" transform="translate({x:.1} {y:.1}) rotate({angle:.0})" stroke="{VERMILION}" stroke-width="3"/>"#
    )
}

fn square(
    f: &mut Formatter<'_>,
    (x, y): Point,
    (half, height): Point,
    style: Style,
) -> fmt::Result {
    let place =
        format!(r#"x="{:.1}" y="{y:.1}" width="{}" height="{height}""#, x - half, 2.0 * half);
    writeln!(f, r#"<rect {place} rx="3" fill="{}" {}/>"#, style.fill(), style.stroke())
}

/// MAX points up and MIN down.
fn triangle(
    f: &mut Formatter<'_>,
    (x, y): Point,
    (half, height): Point,
    player: Player,
    style: Style,
) -> fmt::Result {
    let (tip, base) = if player == Player::Max { (y, y + height) } else { (y + height, y) };
    let outline = format!("M{x:.1} {tip:.1}L{:.1} {base:.1}H{:.1}Z", x - half, x + half);
    writeln!(f, r#"<path d="{outline}" fill="{}" {}/>"#, style.fill(), style.stroke())
}
