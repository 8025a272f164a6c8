//! A scene as a drawing for a slide or a handout, or for the page to step through.

use super::canvas::{Area, Canvas, FADED, Font, Point};
use super::key;
use super::layout::{Layout, PADDING, line_sizes};
use crate::explain::scene::{FOREVER, Figure, Focus, Scene, Shape, Style};

const MARGIN: f64 = 24.0;
/// Between the ends of a band, its words and the tree.
const GAP: f64 = 10.0;
/// From one baseline to the next.
const LINE: f64 = 20.0;
/// Enough for a line of prose.
const MIN_WIDTH: f64 = 720.0;

const TITLE: Font = Font { size: 20.0, ..Font::LARGE.bold() };
const BAND_NAME: Font = Font::SMALL.bold().coloured(FADED);
const COST: Font = Font::SMALL.bold();
const CONCLUSION: Font = Font::SMALL.bold();

/// The finished drawing, with its title.
pub(crate) fn svg(scene: &Scene) -> String {
    Drawing::new(scene, false).svg()
}

pub(super) struct Drawing<'a> {
    scene: &'a Scene,
    /// For the page, which has the title and the captions itself.
    stepped: bool,
    layout: Layout,
    captions: Vec<String>,
    conclusions: Vec<String>,
    footnote: Vec<String>,
    /// Where the layout's (0, 0) lies.
    origin: Point,
    /// Where the costs of the levels start.
    costs: f64,
    /// The bottom of the tree and what hangs from it.
    bottom: f64,
    pub(super) size: Point,
}

impl<'a> Drawing<'a> {
    pub(super) fn new(scene: &'a Scene, stepped: bool) -> Self {
        let layout = Layout::of(&scene.figures);
        let (mut left, mut right) = (GAP, GAP);
        for band in &scene.bands {
            left = left.max(BAND_NAME.width(&band.name) + 2.0 * GAP);
            right = right.max(COST.width(&band.cost) + 3.0 * GAP);
        }
        let drawn = left + layout.width + right;
        let least = MIN_WIDTH.max(TITLE.width(&scene.title)).max(key::width(&scene.key));
        let width = drawn.max(least).ceil();

        let captions = wrap(&scene.captions, Font::SMALL, width);
        let conclusions = wrap(&scene.conclusions, CONCLUSION, width);
        let footnote = wrap(&[scene.footnote.into()], Font::SMALL, width);
        let top = if stepped { MARGIN } else { MARGIN + LINE * (captions.len() as f64 + 2.5) };
        let origin = (MARGIN + left + (width - drawn) / 2.0, top);
        let (last, height) = layout.levels[layout.levels.len() - 1];
        let bottom = top + last + height + 1.5 * LINE;
        let key_lines = if scene.key.is_empty() { 0.0 } else { 2.0 };
        let lines = (conclusions.len() + footnote.len()) as f64 + key_lines;
        let size = (width + 2.0 * MARGIN, bottom + LINE * lines + MARGIN);
        let costs = MARGIN + width - right + 2.0 * GAP;
        Self {
            scene,
            stepped,
            layout,
            captions,
            conclusions,
            footnote,
            origin,
            costs,
            bottom,
            size,
        }
    }

    pub(super) fn svg(&self) -> String {
        let Scene { title, figures, steps, key, .. } = self.scene;
        let mut canvas = Canvas::new(self.size, title, self.stepped);
        if !self.stepped {
            canvas.text((MARGIN, MARGIN + 14.0), TITLE, title);
            paragraph(&mut canvas, MARGIN + 18.0, Font::SMALL, &self.captions);
        }
        self.bands(&mut canvas);
        // The best path goes on top.
        for best in [false, true] {
            let edges = (0..figures.len()).filter(|&at| figures[at].style.0.is_best() == best);
            edges.for_each(|at| self.in_each_style(&mut canvas, at, Self::edge));
        }
        for at in 0..figures.len() {
            self.in_each_style(&mut canvas, at, Self::outline);
            self.rows(&mut canvas, at);
        }
        canvas.during(steps.len()..FOREVER, &|canvas| {
            paragraph(canvas, self.bottom, CONCLUSION, &self.conclusions);
        });
        let mut y = self.bottom + LINE * self.conclusions.len() as f64;
        if !key.is_empty() {
            key::draw(&mut canvas, (MARGIN, y + LINE), key);
            y += 2.0 * LINE;
        }
        paragraph(&mut canvas, y, Font::SMALL, &self.footnote);
        if self.stepped {
            canvas.put(format_args!(r#"<rect id="cursor" rx="9" fill="none"/>"#));
        }
        canvas.finish()
    }

    /// What the page's cursor goes around.
    pub(super) fn area(&self, focus: Focus) -> Area {
        match focus {
            Focus::Figure(at) => Area::under(self.top(at), self.layout.sizes[at]),
            Focus::Level(depth) => {
                let (top, height) = self.layout.levels[depth];
                let (top, width) = (self.origin.1 + top - 6.0, self.size.0 - 2.0 * MARGIN);
                Area { left: MARGIN, top, width, height: height + 13.0 }
            }
        }
    }

    /// The middle of a figure's top edge.
    fn top(&self, at: usize) -> Point {
        let (level, _) = self.layout.levels[self.scene.figures[at].depth];
        (self.origin.0 + self.layout.x[at], self.origin.1 + level)
    }

    fn bottom(&self, at: usize) -> Point {
        let (x, y) = self.top(at);
        (x, y + self.layout.sizes[at].1)
    }

    fn bands(&self, canvas: &mut Canvas) {
        for (depth, band) in self.scene.bands.iter().enumerate().take(self.layout.levels.len()) {
            let area = self.area(Focus::Level(depth));
            canvas.rectangle(area, 6.0, format_args!(r##"fill="#f4f4f4""##));
            let baseline = area.top + area.height / 2.0 + 5.0;
            canvas.text((MARGIN + GAP, baseline), BAND_NAME, &band.name);
            if !band.cost.is_empty() {
                canvas.during(band.since..FOREVER, &|canvas| {
                    canvas.text((self.costs, baseline), COST, &band.cost);
                });
            }
        }
    }

    /// Draws a part of a figure plain until the figure gets its style, and then in that.
    fn in_each_style(
        &self,
        canvas: &mut Canvas,
        at: usize,
        part: fn(&Self, &mut Canvas, usize, Style),
    ) {
        let Figure { since, style: (style, styled), .. } = self.scene.figures[at];
        let styled = styled.max(since);
        canvas.during(since..styled, &|canvas| part(self, canvas, at, Style::Plain));
        canvas.during(styled..FOREVER, &|canvas| part(self, canvas, at, style));
    }

    fn edge(&self, canvas: &mut Canvas, at: usize, style: Style) {
        let Some(parent) = self.scene.figures[at].parent else { return };
        let (from, to) = (self.bottom(parent), self.top(at));
        canvas.edge(from, to, style);
        if style.is_pruned() && !self.scene.figures[parent].style.0.is_pruned() {
            canvas.cut_off(from, to, "cut");
        }
    }

    fn outline(&self, canvas: &mut Canvas, at: usize, style: Style) {
        let Figure { shape, hides_subtree, .. } = &self.scene.figures[at];
        let (area, (x, y)) = (self.area(Focus::Figure(at)), self.top(at));
        let kind = match shape {
            Shape::Card => "call",
            Shape::Leaf { .. } => "leaf",
            Shape::Triangle { points_up: true, .. } => "max",
            Shape::Triangle { points_up: false, .. } => "min",
        };
        let pruned = if style.is_pruned() { " pruned" } else { "" };
        let best = if style.is_best() { " best" } else { "" };
        canvas.put(format_args!(r#"<g class="{kind}{pruned}{best}" fill="{}">"#, style.ink()));
        if *hides_subtree {
            canvas.ellipsis(self.bottom(at));
        }
        match shape {
            Shape::Card => canvas.card(area, style),
            Shape::Leaf { number, value } => {
                canvas.square(area, style);
                canvas.text((x, y + 22.0), Font::LARGE.centred(), value);
                let font = Font { size: 11.0, ..Font::SMALL.centred().coloured(FADED) };
                canvas.text((x, y + area.height + 16.0), font, &number.to_string());
            }
            Shape::Triangle { points_up, name } => {
                canvas.triangle(area, *points_up, style);
                let baseline = y + if *points_up { 38.0 } else { 20.0 };
                canvas.text((x, baseline), Font::MEDIUM.centred(), name);
            }
        }
        canvas.put(format_args!("</g>"));
    }

    fn rows(&self, canvas: &mut Canvas, at: usize) {
        let figure = &self.scene.figures[at];
        let inside = matches!(figure.shape, Shape::Card);
        let (mut x, mut y) = self.top(at);
        if inside {
            y += PADDING + 1.0;
        } else {
            x += self.layout.sizes[at].0 / 2.0 + PADDING;
        }
        for (line, (_, height)) in line_sizes(figure).enumerate() {
            for (steps, row) in figure.line(line) {
                canvas.during(steps, &|canvas| row.draw(canvas, (x, y), inside));
            }
            y += height;
        }
    }
}

/// Lines of text, the first with its baseline one line below `top`.
fn paragraph(canvas: &mut Canvas, top: f64, font: Font, lines: &[String]) {
    for (index, line) in lines.iter().enumerate() {
        canvas.text((MARGIN, top + LINE * (index + 1) as f64), font, line);
    }
}

/// Breaks each of `texts` into lines that fit `width`, even if their letters are a tenth wider
/// than that text's are on average.
fn wrap(texts: &[String], font: Font, width: f64) -> Vec<String> {
    let columns = |text: &str| 0.9 * text.chars().count() as f64 * width / font.width(text);
    let texts = texts.iter().filter(|text| !text.is_empty());
    texts.flat_map(|text| textwrap::wrap(text, columns(text) as usize)).map(String::from).collect()
}
