//! A scene as a drawing for a slide or a handout, or for the page to step through.

use super::canvas::{Area, Canvas, FADED, Font, Point};
use super::key;
use super::layout::{Layout, PADDING, line_sizes, measure};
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

/// Around the tree alone: enough for the page's cursor.
const BARE_MARGIN: f64 = 12.0;

/// The finished drawing, with its title.
pub(crate) fn svg(scene: &Scene) -> String {
    let tree = Drawing::new(scene, false);
    let heading = scene.heading();
    let least = MIN_WIDTH.max(TITLE.width(&heading)).max(key::width(&scene.key));
    let width = (tree.size.0 - 2.0 * BARE_MARGIN).max(least).ceil();
    let captions = wrap(&scene.captions, Font::SMALL, width);
    let conclusions = wrap(&scene.conclusions, CONCLUSION, width);
    let footnote = wrap(&[scene.footnote.into()], Font::SMALL, width);

    let below = |top: f64, lines: usize| top + LINE * lines as f64;
    let tree_top = below(MARGIN + 18.0, captions.len() + 1);
    let tree_bottom = tree_top + tree.size.1;
    let key_top = below(tree_bottom, conclusions.len());
    let footnote_top = below(key_top, if scene.key.is_empty() { 0 } else { 2 });
    let size = (width + 2.0 * MARGIN, below(footnote_top, footnote.len()) + MARGIN);

    let mut canvas = Canvas::new(size, &heading, false);
    canvas.text((MARGIN, MARGIN + 14.0), TITLE, &heading);
    paragraph(&mut canvas, MARGIN + 18.0, Font::SMALL, &captions);
    let left = (size.0 - tree.size.0) / 2.0;
    canvas.put(format_args!(r#"<g transform="translate({left:.1} {tree_top:.1})">"#));
    tree.draw(&mut canvas);
    canvas.put(format_args!("</g>"));
    paragraph(&mut canvas, tree_bottom, CONCLUSION, &conclusions);
    key::draw(&mut canvas, (MARGIN, key_top + LINE), &scene.key);
    paragraph(&mut canvas, footnote_top, Font::SMALL, &footnote);
    canvas.finish()
}

/// The finished tree alone, for a page that has the words itself.
pub(crate) fn bare_svg(scene: &Scene) -> String {
    Drawing::new(scene, false).svg()
}

/// The tree of a scene, on the bands of its levels.
pub(super) struct Drawing<'a> {
    scene: &'a Scene,
    /// Whether the page's script will step through it.
    stepped: bool,
    layout: Layout,
    /// Where the layout's (0, 0) lies.
    origin: Point,
    size: Point,
}

impl<'a> Drawing<'a> {
    pub(super) fn new(scene: &'a Scene, stepped: bool) -> Self {
        let layout = Layout::of(&scene.figures);
        let (mut left, mut right) = (GAP, GAP);
        for band in &scene.bands {
            left = left.max(BAND_NAME.width(&band.name) + 2.0 * GAP);
            right = right.max(COST.width(&band.cost) + 2.0 * GAP);
        }
        let (last, height) = layout.levels[layout.levels.len() - 1];
        let width = (left + layout.width + right).ceil() + 2.0 * BARE_MARGIN;
        // The numbers of leaves, and the dots for calls that are not shown, hang below the tree.
        let size = (width, BARE_MARGIN + last + height + 1.5 * LINE);
        Self { scene, stepped, layout, origin: (BARE_MARGIN + left, BARE_MARGIN), size }
    }

    pub(super) fn svg(&self) -> String {
        let mut canvas = Canvas::new(self.size, &self.scene.title, self.stepped);
        self.draw(&mut canvas);
        canvas.finish()
    }

    fn draw(&self, canvas: &mut Canvas) {
        let figures = &self.scene.figures;
        self.bands(canvas);
        // The best path goes on top.
        for best in [false, true] {
            let edges = (0..figures.len()).filter(|&at| figures[at].style.0.is_best() == best);
            edges.for_each(|at| self.in_each_style(canvas, at, Self::edge));
        }
        for at in 0..figures.len() {
            self.in_each_style(canvas, at, Self::outline);
            self.rows(canvas, at);
        }
    }

    /// For the step with this `index`: what the page's cursor goes around, and all that must be in
    /// view. Both take in the labels.
    pub(super) fn highlight(&self, index: usize) -> [Area; 2] {
        let labelled = |at: usize| {
            let (mut area, figure) = (self.outline_of(at), &self.scene.figures[at]);
            area.width += measure(figure).1;
            area.height += if let Shape::Leaf { .. } = figure.shape { LINE } else { 0.0 };
            area
        };
        match self.scene.steps[index].focus {
            Focus::Figure(at) => [labelled(at); 2],
            Focus::WithParent(at) => {
                let parent = self.scene.figures[at].parent.unwrap_or(at);
                [labelled(at), labelled(at).with(labelled(parent))]
            }
            Focus::Level(depth) => [self.band_of(depth); 2],
        }
    }

    fn outline_of(&self, at: usize) -> Area {
        Area::under(self.top(at), self.layout.sizes[at])
    }

    fn band_of(&self, depth: usize) -> Area {
        let (top, height) = self.layout.levels[depth];
        let (top, width) = (self.origin.1 + top - 6.0, self.size.0 - 2.0 * BARE_MARGIN);
        Area { left: BARE_MARGIN, top, width, height: height + 13.0 }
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
            let area = self.band_of(depth);
            canvas.rectangle(area, 6.0, format_args!(r##"fill="#f4f4f4""##));
            let baseline = area.top + area.height / 2.0 + 5.0;
            canvas.text((area.left + GAP, baseline), BAND_NAME, &band.name);
            if !band.cost.is_empty() {
                canvas.during(band.since..FOREVER, &|canvas| {
                    canvas.text(
                        (self.origin.0 + self.layout.width + GAP, baseline),
                        COST,
                        &band.cost,
                    );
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
        let (area, (x, y)) = (self.outline_of(at), self.top(at));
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
                let font = Font::SMALL.centred().coloured(FADED);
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
