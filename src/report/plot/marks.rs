//! The lines, markers and bands of a layer, and their samples for the legend.

use super::chart::{Dot, Layer, Role};
use super::frame::Frame;
use super::look::Look;
use super::picture::{Fill, INK, Outline, PAPER, Pen, Picture, Spot};

const DATA_WIDTH: f64 = 1.7;
const GUIDE_WIDTH: f64 = 1.2;
const MARKER_RADIUS: f64 = 3.6;
/// Half the length of the bar that ends an interval.
const CAP: f64 = 2.5;

pub(super) fn layer(picture: &mut Picture, layer: &Layer, frame: &Frame) {
    let Layer { look, role, dots, .. } = layer;
    let along = |value: fn(&Dot) -> f64| -> Vec<Spot> {
        dots.iter().map(|dot| frame.place(dot.x, value(dot))).collect()
    };
    let (spots, lows, highs) = (along(|dot| dot.y), along(|dot| dot.low), along(|dot| dot.high));
    match role {
        Role::Guide => line(picture, &clipped(dots, frame), look, GUIDE_WIDTH),
        Role::Band => {
            let outline: Vec<Spot> = highs.into_iter().chain(lows.into_iter().rev()).collect();
            band(picture, &outline, look);
        }
        Role::Rings => rings(picture, &spots, look),
        Role::Bars => bars(picture, &spots, look),
        Role::Spans => spans(picture, &spots),
        Role::Data => {
            line(picture, &spots, look, DATA_WIDTH);
            whiskers(picture, &lows, &highs, look);
            // Markers that would merge into a bar are drawn small.
            let radius = if dots.len() > 40 { 1.6 } else { MARKER_RADIUS };
            let radii = dots.iter().map(|dot| if dot.unused { 0.55 * radius } else { radius });
            markers(picture, &spots.iter().copied().zip(radii).collect::<Vec<_>>(), look);
        }
    }
    for (tip, spot) in dots.iter().zip(spots).filter_map(|(dot, at)| Some((dot.tip.as_ref()?, at)))
    {
        picture.tip(spot, tip.sentence(&frame.x.symbol));
    }
}

/// A sample of `layer`, `length` pixels long, from `(left, y)`.
pub(super) fn sample(picture: &mut Picture, layer: &Layer, (left, y): Spot, length: f64) {
    let (look, right) = (&layer.look, left + length);
    let [start, middle, end] = [left, left.midpoint(right), right].map(|x| (x, y));
    match layer.role {
        Role::Data => {
            line(picture, &[start, end], look, DATA_WIDTH);
            markers(picture, &[(middle, MARKER_RADIUS)], look);
        }
        Role::Guide => line(picture, &[start, end], look, GUIDE_WIDTH),
        Role::Band => {
            let (top, bottom) = (y - 5.0, y + 5.0);
            band(picture, &[(left, top), (right, top), (right, bottom), (left, bottom)], look);
        }
        Role::Rings => rings(picture, &[middle], &Look::plain(None)),
        Role::Bars => bars(picture, &[middle], &Look::plain(None)),
        Role::Spans => spans(picture, &[start, middle, end]),
    }
}

/// The part of a monotonic guide that lies within the axes.
fn clipped(dots: &[Dot], frame: &Frame) -> Vec<Spot> {
    let mut inside = Vec::new();
    for pair in dots.windows(2) {
        let [from, to] =
            [&pair[0], &pair[1]].map(|dot| [frame.x.share(dot.x), frame.y.share(dot.y)]);
        let (mut enter, mut leave) = (0.0f64, 1.0f64);
        for (from, to) in from.into_iter().zip(to) {
            let [a, b] = [0.0, 1.0].map(|edge: f64| (edge - from) / (to - from));
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        }
        let at = |part: f64, axis: usize| from[axis] + part * (to[axis] - from[axis]);
        if enter <= leave {
            inside.extend([enter, leave].map(|part| frame.at_shares(at(part, 0), at(part, 1))));
        }
    }
    inside
}

fn line(picture: &mut Picture, spots: &[Spot], look: &Look, width: f64) {
    if spots.len() > 1 {
        let pen = Pen { colour: look.colour, width, dashes: look.dashes };
        picture.stroke(Outline::default().line(spots), pen);
    }
}

fn band(picture: &mut Picture, corners: &[Spot], look: &Look) {
    let (fill, pen) = (Fill { colour: look.colour, opacity: 0.25 }, Pen::solid(look.colour, 0.8));
    picture.paint(Outline::default().polygon(corners), Some(fill), Some(pen));
}

/// The intervals that are too long for their markers to hide.
fn whiskers(picture: &mut Picture, lows: &[Spot], highs: &[Spot], look: &Look) {
    let mut outline = Outline::default();
    for (&(x, low), &(_, high)) in lows.iter().zip(highs).filter(|(low, high)| low.1 - high.1 > 4.0)
    {
        let (left, right) = (x - CAP, x + CAP);
        outline.line(&[
            (left, low),
            (right, low),
            (x, low),
            (x, high),
            (left, high),
            (right, high),
        ]);
    }
    picture.stroke(&outline, Pen::solid(look.colour, 1.0));
}

fn markers(picture: &mut Picture, markers: &[(Spot, f64)], look: &Look) {
    let (corners, turn) = look.marker;
    let mut outline = Outline::default();
    for &((x, y), radius) in markers {
        // Fewer corners need a longer reach to look as large.
        let reach = radius * (1.0 + 1.0 / f64::from(corners));
        let corner = |place: u32| {
            let angle = (turn + 360.0 * f64::from(place) / f64::from(corners)).to_radians();
            (x + reach * angle.sin(), y - reach * angle.cos())
        };
        match corners {
            ..=8 => outline.polygon(&(0..corners).map(corner).collect::<Vec<_>>()),
            _ => outline.circle((x, y), radius),
        };
    }
    let fill = Fill { colour: if look.hollow { PAPER } else { look.colour }, opacity: 1.0 };
    picture.paint(&outline, Some(fill), look.hollow.then(|| Pen::solid(look.colour, 1.3)));
}

fn rings(picture: &mut Picture, spots: &[Spot], look: &Look) {
    for &spot in spots {
        picture.stroke(Outline::default().circle(spot, 8.0), Pen::solid(look.colour, 1.3));
    }
}

fn bars(picture: &mut Picture, spots: &[Spot], look: &Look) {
    for &(x, y) in spots {
        let bar = [(x - 10.0, y), (x + 10.0, y)];
        picture.stroke(Outline::default().line(&bar), Pen::solid(look.colour, 2.5));
    }
}

fn spans(picture: &mut Picture, spots: &[Spot]) {
    const REACH: f64 = 4.0;
    for &[(left, _), (x, y), (right, _)] in spots.as_chunks().0 {
        let mut outline = Outline::default();
        outline.line(&[(left, y), (right, y)]);
        for end in [left, right] {
            outline.line(&[(end, y - CAP), (end, y + CAP)]);
        }
        picture.stroke(&outline, Pen::solid(INK, 1.0));
        let mut cross = Outline::default();
        for rise in [REACH, -REACH] {
            cross.line(&[(x - REACH, y - rise), (x + REACH, y + rise)]);
        }
        picture.stroke(&cross, Pen::solid(INK, 1.8));
    }
}
