//! The axes on the page. plotters sets their grid, ticks and titles, with a picture as its back
//! end.

use std::convert::Infallible;
use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use plotters::prelude::{ChartBuilder, Color, IntoDrawingArea, IntoFont, RGBColor};
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontTransform,
};

use super::axis::Axis;
use super::picture::{Anchor, Colour, Outline, Pen, Picture, Spot, Text, ZOOM, font, units};

/// The font size of the ticks' labels.
pub(super) const TICKS: f64 = 12.5;
/// The room for the x axis' ticks and heading.
pub(super) const BELOW: f64 = 44.0;
/// The room to the left of the y axis' heading.
const MARGIN: f64 = 12.0;

/// Two axes that span their data, and the corners of the area between them.
pub(super) struct Frame {
    pub(super) x: Axis,
    pub(super) y: Axis,
    pub(super) top_left: Spot,
    pub(super) bottom_right: Spot,
}

impl Frame {
    /// The frame for two axes that span their data, between `top` and a corner.
    pub(super) fn new(x: Axis, y: Axis, top: f64, bottom_right: Spot) -> Self {
        const HEADING: f64 = 30.0;
        let left = (MARGIN + HEADING + y.label_width(TICKS)).ceil();
        Self { x, y, top_left: (left, top), bottom_right }
    }

    /// Where a pair of values lies on the page.
    pub(super) fn place(&self, x: f64, y: f64) -> Spot {
        self.at_shares(self.x.share(x), self.y.share(y))
    }

    pub(super) fn at_shares(&self, across: f64, up: f64) -> Spot {
        let ((left, top), (right, bottom)) = (self.top_left, self.bottom_right);
        (left + across * (right - left), bottom + up * (top - bottom))
    }

    pub(super) fn draw(&self, picture: &mut Picture) {
        const TITLES: f64 = 13.5;
        let ((left, top), (right, bottom)) = (self.top_left, self.bottom_right);
        let (width, height) = picture.size;
        let page = Backend(picture).into_drawing_area();
        let grey = |level: u8| Color::stroke_width(&RGBColor(level, level, level), ZOOM as u32);
        let drawn = ChartBuilder::on(&page)
            .margin_top(units(top))
            .margin_bottom(units(height - bottom - BELOW))
            .margin_left(units(MARGIN))
            .margin_right(units(width - right))
            .x_label_area_size(units(BELOW))
            .y_label_area_size(units(left - MARGIN))
            .build_cartesian_2d(self.x.clone(), self.y.clone())
            .and_then(|mut axes| {
                axes.configure_mesh()
                    .bold_line_style(grey(226))
                    .axis_style(grey(120))
                    .set_all_tick_mark_size(units(4.0))
                    .label_style(("", TICKS * ZOOM).into_font())
                    .axis_desc_style(("", TITLES * ZOOM).into_font())
                    .x_desc(font::fit(&self.x.heading(), TITLES, right - left))
                    .y_desc(font::fit(&self.y.heading(), TITLES, bottom - top))
                    .draw()
            });
        drawn.expect("a picture takes any shape");
    }
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (start, end): (i32, i32)) -> i32 {
        start + (self.share(*value) * f64::from(end - start)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { Vec::new() } else { self.ticks().to_vec() }
    }

    fn range(&self) -> Range<f64> {
        self.value_at(0.0)..self.value_at(1.0)
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        self.label(*value)
    }
}

struct Backend<'a>(&'a mut Picture);

type Drawn<T = ()> = Result<T, DrawingErrorKind<Infallible>>;

fn spot((x, y): BackendCoord) -> Spot {
    (f64::from(x) / ZOOM, f64::from(y) / ZOOM)
}

impl Backend<'_> {
    fn stroke(&mut self, spots: &[Spot], colour: BackendColor, width: u32) -> Drawn {
        let (red, green, blue) = colour.rgb;
        let pen = Pen::solid(Colour(red, green, blue), f64::from(width) / ZOOM);
        self.0.stroke(Outline::default().line(spots), pen);
        Ok(())
    }
}

impl DrawingBackend for Backend<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        (units(self.0.size.0) as u32, units(self.0.size.1) as u32)
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Drawn {
        self.stroke(&[spot((x, y)), spot((x + 1, y))], colour, 1)
    }

    fn draw_line<S: BackendStyle>(&mut self, a: BackendCoord, b: BackendCoord, style: &S) -> Drawn {
        self.stroke(&[spot(a), spot(b)], style.color(), style.stroke_width())
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        let spots: Vec<Spot> = path.into_iter().map(spot).collect();
        self.stroke(&spots, style.color(), style.stroke_width())
    }

    fn draw_text<S: BackendTextStyle>(
        &mut self,
        words: &str,
        style: &S,
        at: BackendCoord,
    ) -> Drawn {
        let (size, (x, y)) = (style.size() / ZOOM, spot(at));
        let anchor = match style.anchor().h_pos {
            HPos::Left => Anchor::Start,
            HPos::Center => Anchor::Middle,
            HPos::Right => Anchor::End,
        };
        let to_baseline = match style.anchor().v_pos {
            VPos::Top => font::CAPITALS * size,
            VPos::Center => font::CAPITALS * size / 2.0,
            VPos::Bottom => 0.0,
        };
        let turned = matches!(style.transform(), FontTransform::Rotate270);
        let at = if turned { (x + to_baseline, y) } else { (x, y + to_baseline) };
        self.0.write(Text { words: words.into(), at, anchor, size, turned });
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(&self, words: &str, style: &S) -> Drawn<(u32, u32)> {
        Ok((font::width(words, style.size()) as u32, style.size() as u32))
    }
}
