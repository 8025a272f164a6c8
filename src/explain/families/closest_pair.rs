//! The closest pair explained: the line, the best on each side of it, and the strip around it.

use std::ops::Range;

use serde_json::{Value, json};

use super::array::{Array, FIRST_STEPS, WHOLE};
use super::decimals::significant;
use super::plane::Plane;
use crate::algorithms::closest_pair::{Pair, Point, closest};
use crate::algorithms::fork::record;
use crate::error::Error;
use crate::explain::calls::Visit;
use crate::explain::explained::{Explained, raw};
use crate::explain::scene::{Row, Scene, Tone, counted, letters};

/// More points than this are a blot in any drawing.
pub(crate) const MAX_POINTS: usize = 2000;

/// The widths of the sketches: in a close-up, and in a box with no others under it.
const CLOSE_UP: f64 = 340.0;
const LOWEST_BOX: f64 = 170.0;

/// Explains the search for the closest pair of the `given` points.
pub(crate) fn explain(given: &[[f64; 2]], depth: Option<usize>) -> Result<Explained, Error> {
    let n = given.len();
    if !(2..=MAX_POINTS).contains(&n) {
        return Err(Error::invalid(format!(
            "the limit is 2 to {MAX_POINTS} points, and there are {n}"
        )));
    }
    if given.iter().flatten().any(|coordinate| coordinate.abs() > 1e300) {
        return Err(Error::invalid("a coordinate is beyond the limit of 1e300"));
    }
    let named =
        Vec::from_iter(given.iter().enumerate().map(|(index, &[x, y])| Point { x, y, index }));
    let mut points = named.clone();
    points.sort_by(|p, q| p.x.total_cmp(&q.x));
    let (best, recording) = record(|fork| closest(fork, &mut points.clone()));

    let with_place =
        |at: usize| format!("{} ({}, {})", letters(at), exact(given[at][0]), exact(given[at][1]));
    let scene = Scene {
        title: format!("The closest pair of {n} points"),
        captions: vec![
            "The points are first sorted by x, which is not counted here. Each call divides them by \
             a vertical line, and finds the closest pair on each side. Let d be the smaller of the \
             two distances. A closer pair must lie in the strip within d of the line. There, each \
             point is tried only with those that are less than d above it. The comparisons are the \
             pairs that are tried, and those that merge the points into order of y."
                .into(),
            format!("The points are {}.", Array(&with_place).list(0..n)),
        ],
        footnote: "Each box shows the points of a call, its dashed line with the shaded strip, and \
                   its closest pair in blue.",
        ..Scene::default()
    };
    let mut narrator = Narrator { scene, points: &points, named: &named, calls: Vec::new() };
    narrator.scene.start = vec![narrator.plane(0..n).sketch(CLOSE_UP)];
    narrator.call(None, Visit::first(&recording, depth), 0..n);

    let (Narrator { mut scene, calls, .. }, (first, second)) = (narrator, best.indices);
    scene.outcome = apart(best);
    scene.conclusions.push(format!(
        "The closest points are {} and {}, at a distance of {}.",
        with_place(first),
        with_place(second),
        rounded(best.distance)
    ));
    let explained = Explained::new(scene, recording.levels(), "comparisons", &raw(&calls));
    Ok(explained.with_answer(raw(&json!({ "indices": best.indices, "distance": best.distance }))))
}

fn exact(value: f64) -> String {
    significant(value, value.abs(), 15)
}

fn rounded(distance: f64) -> String {
    significant(distance, distance, 4)
}

/// `A–D, 2.236 apart`.
fn apart(Pair { indices: (first, second), distance }: Pair) -> String {
    format!("{}–{}, {} apart", letters(first), letters(second), rounded(distance))
}

fn names(points: &[Point]) -> String {
    Array(&|at| letters(points[at].index)).list(0..points.len())
}

struct Narrator<'a> {
    scene: Scene,
    /// In order of x.
    points: &'a [Point],
    /// In the order of the input.
    named: &'a [Point],
    calls: Vec<Value>,
}

impl<'a> Narrator<'a> {
    fn plane(&self, range: Range<usize>) -> Plane<'a> {
        Plane { points: self.points, range, line: None, strip: None, pairs: Vec::new() }
    }

    fn joined(&self, pair: Pair, tone: Tone) -> ([Point; 2], Tone) {
        ([self.named[pair.indices.0], self.named[pair.indices.1]], tone)
    }

    /// Describes the call on the points in `range`, and returns its closest pair.
    fn call(&mut self, parent: Option<usize>, visit: Visit<'_>, range: Range<usize>) -> Pair {
        let best = *visit.observed::<Pair>().next().expect("every call shows its answer");
        let strip = visit.observed::<Vec<Point>>().next();
        self.calls.push(json!({
            "depth": visit.depth, "start": range.start, "end": range.end, "indices": best.indices,
            "distance": best.distance,
            "strip": strip.map(|strip| Vec::from_iter(strip.iter().map(|point| point.index))),
        }));
        let figure = self.scene.add_call(parent, visit);
        self.scene.figures[figure].since += usize::from(parent.is_some());
        let room = LOWEST_BOX + 50.0 * visit.levels_below().min(4) as f64;
        let (mut plane, own) = (self.plane(range.clone()), &self.points[range.clone()]);
        self.scene.write(figure, 0, plane.sketch(room));

        let words = if let ([low, high], Some(strip)) = (&visit.children()[..], strip) {
            let (half, middle) = (own.len() / 2, range.start + own.len() / 2);
            plane.line = Some(own[half].x);
            let words = format!("divide {} | {}", names(&own[..half]), names(&own[half..]));
            let step = self.scene.step(figure, words).panel(vec![plane.sketch(CLOSE_UP)]);
            step.result(format!("the line is at x = {}", exact(own[half].x)));
            self.scene.write(figure, 0, plane.sketch(room));
            let left = self.call(Some(figure), *low, range.start..middle);
            let right = self.call(Some(figure), *high, middle..range.end);

            let better = left.min(right);
            plane.strip = Some(better.distance);
            plane.pairs = vec![self.joined(left, Tone::Chosen), self.joined(right, Tone::Chosen)];
            let [left, right, d] = [left, right, better].map(|pair| rounded(pair.distance));
            let step = self
                .scene
                .step(figure, format!("the left has {left} and the right {right}, so d = {d}"));
            let held = if strip.is_empty() { "no point".into() } else { names(strip) };
            step.result(format!("the strip holds {held}"))
                .panel(vec![plane.sketch(CLOSE_UP)])
                .indented();
            self.scene.write(figure, 0, plane.sketch(room));
            self.search_strip(figure, &plane, strip, better);
            format!("the closest of {}", names(own))
        } else if visit.is_cut() {
            format!("the closest of {}, by calls that are not shown", names(own))
        } else {
            format!("try every pair of {}", names(own))
        };
        plane.pairs = vec![self.joined(best, Tone::Chosen)];
        self.scene.step(figure, words).result(apart(best)).panel(vec![plane.sketch(CLOSE_UP)]);
        self.scene.write(figure, 0, plane.sketch(room));
        self.scene.write(figure, 1, Row::Text(apart(best), Tone::Chosen));
        best
    }

    /// A step for each pair that is tried in the `strip`, which is in order of y.
    fn search_strip(&mut self, figure: usize, plane: &Plane<'_>, strip: &[Point], mut best: Pair) {
        let (shown, mut tried) =
            (if self.points.len() <= WHOLE { usize::MAX } else { FIRST_STEPS }, 0);
        for (place, p) in strip.iter().enumerate() {
            for q in &strip[place + 1..] {
                if q.y - p.y >= best.distance {
                    break;
                }
                let (pair, before) = (Pair::of(p, q), best);
                (best, tried) = (best.min(pair), tried + 1);
                if tried > shown {
                    continue;
                }
                let result = match best == before {
                    true => "not closer than d".into(),
                    false => format!("closer, so d = {}", rounded(best.distance)),
                };
                let pairs =
                    vec![self.joined(before, Tone::Chosen), self.joined(pair, Tone::Marked)];
                let panel = vec![Plane { pairs, ..plane.clone() }.sketch(CLOSE_UP)];
                self.scene
                    .step(figure, format!("try {}", apart(pair)))
                    .result(result)
                    .panel(panel)
                    .indented();
            }
        }
        if tried > shown {
            self.scene
                .step(figure, format!("… and {}", counted((tried - shown) as u64, "more pair")))
                .indented();
        }
    }
}
