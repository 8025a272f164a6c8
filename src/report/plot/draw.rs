//! Sets a chart as SVG.

use std::fmt::Write;

use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::axis::Axis;
use super::chart::{Chart, Dot, Layer, Role};
use super::legend::{self, Entry};
use super::look::Look;
use crate::report::escape::{markup, shorten};
use crate::report::files::MARK;

/// plotters rounds to whole units, which makes curves wobble; a unit here is a quarter pixel.
const ZOOM: f64 = 4.0;
const WIDTH: f64 = 680.0;
const MARGIN: f64 = 16.0;
/// Where the axes begin and end, from the top.
const TOP: f64 = 56.0;
const BOTTOM: f64 = 440.0;
const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";
const INK: RGBColor = RGBColor(30, 30, 30);

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;
type Spot = (i32, i32);

pub(super) fn svg(chart: &Chart) -> Result<String, Box<dyn std::error::Error>> {
    let entries = legend::lay_out(chart, WIDTH - 2.0 * MARGIN);
    let rows = entries.last().map_or(0, |entry| entry.row + 1);
    let height = BOTTOM + rows as f64 * legend::ROW + MARGIN;
    let (mut body, mut tips) = (String::new(), String::new());
    {
        let size = (units(WIDTH) as u32, units(height) as u32);
        let page = SVGBackend::with_string(&mut body, size).into_drawing_area();
        page.fill(&WHITE)?;
        headings(&page, chart)?;
        let x = chart.x.spanning(chart.data().map(|dot| dot.x));
        let y = chart.y.spanning(chart.data().flat_map(|dot| [dot.low, dot.high]));
        let place = axes(&page, &x, &y, height)?;
        for layer in &chart.layers {
            draw(&page, layer, (&x, &y), &place)?;
            for dot in layer.dots.iter().filter(|dot| !dot.tip.is_empty()) {
                let ((cx, cy), r, tip) = (place(dot.x, dot.y), units(7.0), markup(&dot.tip));
                writeln!(
                    tips,
                    r#"<circle cx="{cx}" cy="{cy}" r="{r}"><title>{tip}</title></circle>"#
                )?;
            }
        }
        entries.iter().try_for_each(|entry| key(&page, entry))?;
        page.present()?;
    }
    // plotters knows nothing of zoom, titles or tips, so its outer element is replaced.
    let inner =
        body.split_once('>').map_or("", |(_, rest)| rest).trim_end().trim_end_matches("</svg>");
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
         viewBox=\"0 0 {} {}\" role=\"img\" stroke-linejoin=\"round\"\n data-origin=\"{MARK}\"\n aria-label=\"{}\">\
         {}<g class=\"tips\" fill-opacity=\"0\">\n{tips}</g>\n</svg>\n",
        units(WIDTH),
        units(height),
        markup(&chart.title),
        inner.replace(" opacity=\"1\"", ""),
    ))
}

fn units(pixels: f64) -> i32 {
    (pixels * ZOOM).round() as i32
}

fn font(pixels: f64) -> TextStyle<'static> {
    // The SVG back end divides every font size by this.
    const SHRINK: f64 = 1.24;
    (FAMILY, pixels * ZOOM * SHRINK).into_font().color(&INK)
}

fn write(page: &Area, text: &str, pixels: f64, (x, y): (f64, f64)) -> Drawn {
    page.draw_text(
        text,
        &font(pixels).pos(Pos::new(HPos::Left, VPos::Center)),
        (units(x), units(y)),
    )
}

fn headings(page: &Area, chart: &Chart) -> Drawn {
    for (text, largest, y) in [(&chart.title, 16.0, 20.0), (&chart.subtitle, 11.5, 40.0)] {
        let text = shorten(text, 100);
        let fitting = (WIDTH - 2.0 * MARGIN) / legend::text_width(&text, 1.0).max(1.0);
        write(page, &text, fitting.min(largest), (MARGIN, y))?;
    }
    Ok(())
}

/// Draws the grid and the labels, and returns where a pair of values lies on the page.
fn axes(
    page: &Area,
    x: &Axis,
    y: &Axis,
    height: f64,
) -> Result<impl Fn(f64, f64) -> Spot + use<>, DrawingAreaErrorKind<std::io::Error>> {
    let mut frame = ChartBuilder::on(page)
        .margin_top(units(TOP))
        .margin_bottom(units(height - BOTTOM + 8.0))
        .margin_left(units(MARGIN - 4.0))
        .margin_right(units(MARGIN + 8.0))
        .x_label_area_size(units(44.0))
        .y_label_area_size(units(76.0))
        .build_cartesian_2d(x.clone(), y.clone())?;
    frame
        .configure_mesh()
        .bold_line_style(RGBColor(226, 226, 226).stroke_width(units(1.0) as u32))
        .axis_style(RGBColor(120, 120, 120).stroke_width(units(1.0) as u32))
        .set_all_tick_mark_size(units(4.0))
        .label_style(font(12.5))
        .axis_desc_style(font(13.5))
        .x_desc(shorten(&x.title, 60))
        .y_desc(shorten(&y.title, 44))
        .draw()?;
    let coordinates = frame.as_coord_spec().clone();
    Ok(move |x: f64, y: f64| coordinates.translate(&(x, y)))
}

fn draw(
    page: &Area,
    layer: &Layer,
    (x, y): (&Axis, &Axis),
    place: &dyn Fn(f64, f64) -> Spot,
) -> Drawn {
    let Layer { look, role, dots, .. } = layer;
    let along = |value: fn(&Dot) -> f64| dots.iter().map(move |dot| place(dot.x, value(dot)));
    match role {
        Role::Guide => line(
            page,
            clipped(dots, x, y).into_iter().map(|(x, y)| place(x, y)).collect(),
            look,
            1.2,
        ),
        Role::Band => {
            band(page, along(|dot| dot.high).chain(along(|dot| dot.low).rev()).collect(), look)
        }
        Role::Rings | Role::Bars => {
            along(|dot| dot.y).try_for_each(|spot| mark(page, *role, spot, look))
        }
        Role::Data => {
            line(page, along(|dot| dot.y).collect(), look, 1.7)?;
            // Markers that would merge into a bar are drawn small.
            let radius = if dots.len() > 40 { 1.6 } else { 3.6 };
            dots.iter().try_for_each(|dot| {
                whiskers(page, place(dot.x, dot.low), place(dot.x, dot.high), look)?;
                marker(
                    page,
                    place(dot.x, dot.y),
                    look,
                    if dot.faint { radius * 0.55 } else { radius },
                )
            })
        }
    }
}

/// The part of a monotonic guide within the axes. plotters would draw the rest along the edge.
fn clipped(dots: &[Dot], x: &Axis, y: &Axis) -> Vec<(f64, f64)> {
    let mut inside = Vec::new();
    for pair in dots.windows(2) {
        let [from, to] = [&pair[0], &pair[1]].map(|dot| [x.share(dot.x), y.share(dot.y)]);
        let (mut enter, mut leave) = (0.0f64, 1.0f64);
        for (from, to) in from.into_iter().zip(to) {
            let [a, b] = [0.0, 1.0].map(|edge: f64| (edge - from) / (to - from));
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        }
        let at = |part: f64, axis: usize| from[axis] + part * (to[axis] - from[axis]);
        if enter <= leave {
            inside.extend(
                [enter, leave].map(|part| (x.value_at(at(part, 0)), y.value_at(at(part, 1)))),
            );
        }
    }
    inside
}

fn line(page: &Area, mut spots: Vec<Spot>, look: &Look, width: f64) -> Drawn {
    spots.dedup();
    let style = look.colour.stroke_width(units(width) as u32);
    match look.dashes {
        _ if spots.len() < 2 => Ok(()),
        Some((dash, gap)) => {
            page.draw(&DashedPathElement::new(spots, units(dash.into()), units(gap.into()), style))
        }
        None => page.draw(&PathElement::new(spots, style)),
    }
}

fn band(page: &Area, mut outline: Vec<Spot>, look: &Look) -> Drawn {
    page.draw(&Polygon::new(outline.clone(), look.colour.mix(0.25)))?;
    outline.extend(outline.first().copied());
    line(page, outline, &Look { dashes: None, ..*look }, 0.8)
}

fn whiskers(page: &Area, (x, low): Spot, (_, high): Spot, look: &Look) -> Drawn {
    let cap = units(2.5);
    if low - high < units(4.0) {
        return Ok(());
    }
    let path =
        vec![(x - cap, low), (x + cap, low), (x, low), (x, high), (x - cap, high), (x + cap, high)];
    line(page, path, &Look { dashes: None, ..*look }, 1.0)
}

fn marker(page: &Area, (x, y): Spot, look: &Look, radius: f64) -> Drawn {
    let (corners, turn) = look.marker;
    let fill = if look.hollow { WHITE } else { look.colour }.filled();
    let edge = look.colour.stroke_width(units(1.3) as u32);
    if corners > 8 {
        page.draw(&Circle::new((x, y), units(radius), fill))?;
        return if look.hollow {
            page.draw(&Circle::new((x, y), units(radius), edge))
        } else {
            Ok(())
        };
    }
    // Fewer corners need a longer reach to look as large.
    let reach = radius * (1.0 + 1.0 / f64::from(corners));
    let corner = |i: u32| {
        let (sin, cos) = (turn + 360.0 * f64::from(i) / f64::from(corners)).to_radians().sin_cos();
        (x + units(reach * sin), y - units(reach * cos))
    };
    page.draw(&Polygon::new((0..corners).map(corner).collect::<Vec<_>>(), fill))?;
    if look.hollow {
        page.draw(&PathElement::new((0..=corners + 1).map(corner).collect::<Vec<_>>(), edge))?;
    }
    Ok(())
}

fn mark(page: &Area, role: Role, (x, y): Spot, look: &Look) -> Drawn {
    match role {
        Role::Rings => {
            page.draw(&Circle::new((x, y), units(8.0), look.colour.stroke_width(units(1.3) as u32)))
        }
        _ => line(
            page,
            vec![(x - units(10.0), y), (x + units(10.0), y)],
            &Look { dashes: None, ..*look },
            2.5,
        ),
    }
}

fn key(page: &Area, entry: &Entry) -> Drawn {
    let (left, y) = (MARGIN + entry.x, BOTTOM + (entry.row as f64 + 0.5) * legend::ROW + 4.0);
    let at = |dx: f64, dy: f64| (units(left + dx), units(y + dy));
    let Layer { look, role, .. } = entry.layer;
    let length = legend::KEY - 6.0;
    match role {
        Role::Data | Role::Guide => {
            line(
                page,
                vec![at(0.0, 0.0), at(length, 0.0)],
                look,
                if *role == Role::Data { 1.7 } else { 1.2 },
            )?;
        }
        Role::Band => {
            band(page, vec![at(0.0, -5.0), at(length, -5.0), at(length, 5.0), at(0.0, 5.0)], look)?
        }
        Role::Rings | Role::Bars => mark(page, *role, at(length / 2.0, 0.0), &Look::plain(None))?,
    }
    if *role == Role::Data {
        marker(page, at(length / 2.0, 0.0), look, 3.6)?;
    }
    write(page, &entry.label, legend::FONT, (left + legend::KEY, y))
}
