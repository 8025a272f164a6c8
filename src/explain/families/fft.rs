//! The fast Fourier transform explained: the even and the odd points, and each butterfly.

use serde_json::{Value, json};

use super::array::{Array, FIRST_STEPS, WHOLE, plain};
use super::decimals::significant;
use crate::algorithms::fft::{Complex, textbook};
use crate::algorithms::fork::record;
use crate::error::Error;
use crate::explain::calls::Visit;
use crate::explain::explained::{Explained, raw};
use crate::explain::scene::{Cell, Mark, Row, Scene, Tone};

/// The digits that are shown of the largest number that a transform can give. More than the most
/// would show rounding errors.
const LEAST_DIGITS: i32 = 4;
const MOST_DIGITS: i32 = 12;

/// The largest number that may occur, and how many of its digits are shown.
type Rounding = (f64, i32);

/// Explains the transform of the real `signal`.
pub(crate) fn explain(signal: &[f64], depth: Option<usize>) -> Result<Explained, Error> {
    let scale: f64 = signal.iter().map(|point| point.abs()).sum();
    if scale > 1e300 {
        return Err(Error::invalid("the numbers add up to more than the limit of 1e300"));
    }
    let points = Vec::from_iter(signal.iter().map(|&re| Complex { re, im: 0.0 }));
    let (spectrum, recording) = record(|fork| textbook(fork, &points));
    let (spectrum, n) = (spectrum.map_err(Error::invalid)?, signal.len());
    let butterflies = recording.operations();
    let scene = Scene {
        title: format!("The fast Fourier transform of {n} point{}", if n == 1 { "" } else { "s" }),
        outcome: format!("{butterflies} {}", if butterflies == 1 { "butterfly" } else { "butterflies" }),
        captions: vec![
            "A call splits its n points into those at even and at odd places, counted from 0. Their \
             transforms are E and O. For each k below n/2, a butterfly then makes two outputs: \
             X[k] = E[k] + w·O[k] and X[k + n/2] = E[k] − w·O[k], where w = e^(−2πik/n). Results \
             are shown rounded."
                .into(),
        ],
        footnote: "Each box shows the points that the call is given, with those at even places in \
                   blue, and under them its transform.",
        ..Scene::default()
    };
    let rounding = rounding(signal, scale);
    let mut narrator = Narrator { scene, rounding, calls: Vec::new() };
    let first = Visit::first(&recording, depth);
    let root = narrator.open(None, first, signal);
    narrator.call(root, first, signal);

    let Narrator { mut scene, calls, .. } = narrator;
    scene.conclusions.push(format!("X = {}", Array(&|k| spell(spectrum[k], rounding)).list(0..n)));
    let explained = Explained::new(scene, recording.levels(), "butterflies", &raw(&calls));
    Ok(explained.with_answer(raw(&pairs(&spectrum))))
}

/// Keeps two more decimals than the `signal` has, so that a small point shows beside a large one.
fn rounding(signal: &[f64], scale: f64) -> Rounding {
    let decimals =
        |point: &f64| point.to_string().split_once('.').map_or(0, |(_, rest)| rest.len());
    let decimals = signal.iter().map(decimals).max().unwrap_or(0) + 2;
    let digits = scale.log10().floor() + 1.0 + decimals as f64;
    (scale, (digits as i32).clamp(LEAST_DIGITS, MOST_DIGITS))
}

fn pairs(spectrum: &[Complex]) -> Vec<[f64; 2]> {
    spectrum.iter().map(|point| [point.re, point.im]).collect()
}

/// `3`, `-i`, `1.41-2i`.
fn spell(Complex { re, im }: Complex, (scale, digits): Rounding) -> String {
    let [re, size] = [re, im.abs()].map(|part| significant(part, scale, digits));
    let sign = if im < 0.0 {
        "-"
    } else if re == "0" {
        ""
    } else {
        "+"
    };
    match (&*re, &*size) {
        (_, "0") => re,
        ("0", "1") => format!("{sign}i"),
        ("0", _) => format!("{sign}{size}i"),
        (_, "1") => format!("{re}{sign}i"),
        _ => format!("{re}{sign}{size}i"),
    }
}

/// What the call on `signal` returned. A single point is its own transform.
fn spectrum(visit: Visit<'_>, signal: &[f64]) -> Vec<Complex> {
    let recorded = visit.observed::<Vec<Complex>>().next().cloned();
    recorded.unwrap_or_else(|| vec![Complex { re: signal[0], im: 0.0 }])
}

struct Narrator {
    scene: Scene,
    rounding: Rounding,
    calls: Vec<Value>,
}

impl Narrator {
    /// Adds the box of a call, with what it is given.
    fn open(&mut self, parent: Option<usize>, visit: Visit<'_>, signal: &[f64]) -> usize {
        let figure = self.scene.add_call(parent, visit);
        let tone = |at| if at % 2 == 0 && signal.len() > 1 { Tone::Chosen } else { Tone::Plain };
        let text = |at: usize| significant(signal[at], signal[at].abs(), 15);
        self.scene.write(
            figure,
            0,
            Row::Cells("", Array(&text).in_box(visit, 0..signal.len(), None, &tone)),
        );
        figure
    }

    fn call(&mut self, figure: usize, visit: Visit<'_>, signal: &[f64]) {
        let (n, rounding, outputs) = (signal.len(), self.rounding, spectrum(visit, signal));
        let listed = (n <= WHOLE).then(|| pairs(&outputs));
        self.calls.push(json!({ "depth": visit.depth, "size": n, "transform": listed }));
        if n == 1 {
            return;
        }
        let list = |signal: &[f64]| {
            Array(&|at| significant(signal[at], signal[at].abs(), 15)).list(0..signal.len())
        };
        let mut how = ", by calls that are not shown,";
        if let [left, right] = visit.children()[..] {
            let [even, odd] =
                [0, 1].map(|first| Vec::from_iter(signal[first..].iter().step_by(2).copied()));
            let step = self.scene.step(figure, format!("split {}", list(signal)));
            step.result(format!("even: {} | odd: {}", list(&even), list(&odd)));
            let figures =
                (self.open(Some(figure), left, &even), self.open(Some(figure), right, &odd));
            self.call(figures.0, left, &even);
            self.call(figures.1, right, &odd);
            self.butterflies(figure, [&spectrum(left, &even), &spectrum(right, &odd), &outputs]);
            how = "";
        }
        let text = |k: usize| spell(outputs[k], rounding);
        let step = self.scene.step(figure, format!("the transform of {}{how} is", list(signal)));
        step.result(Array(&text).list(0..n));
        self.scene.write(figure, 1, Row::Cells("", Array(&text).in_box(visit, 0..n, None, &plain)));
    }

    fn butterflies(&mut self, figure: usize, [even, odd, outputs]: [&[Complex]; 3]) {
        let (half, text) = (even.len(), |value| spell(value, self.rounding));
        let shown = if outputs.len() <= WHOLE { half } else { FIRST_STEPS };
        for k in 0..shown {
            let root = Complex::root_of_unity(k, 2 * half);
            let [e, turned, sum, difference] =
                [even[k], root * odd[k], outputs[k], outputs[k + half]].map(text);
            let words = format!(
                "k = {k}: E = {e}, O = {}, w = {}, w·O = {turned}",
                text(odd[k]),
                spell(root, (1.0, LEAST_DIGITS))
            );
            let result = format!("X[{k}] = {sum}, X[{}] = {difference}", k + half);
            let column = |lines: [(String, String); 2], tone| {
                Row::Grid(lines.map(|(name, value)| (name, vec![Cell::new(value, tone)])).into())
            };
            let panel = Row::Beside(vec![
                column([(format!("E[{k}]"), e), (format!("w·O[{k}]"), turned)], Tone::Plain),
                wings(),
                column(
                    [(format!("X[{k}]"), sum), (format!("X[{}]", k + half), difference)],
                    Tone::Chosen,
                ),
            ]);
            self.scene.step(figure, words).result(result).panel(vec![panel]).indented();
        }
        if shown < half {
            self.scene.step(figure, format!("… and {} more butterflies", half - shown)).indented();
        }
    }
}

/// The crossing lines between two inputs and their sum and difference.
fn wings() -> Row {
    let (width, [upper, lower]) = (56.0, [13.0, 39.0]);
    let ends = [(upper, upper), (upper, lower), (lower, upper), (lower, lower)];
    let mut marks =
        Vec::from(ends.map(|(from, to)| Mark::Line((0.0, from), (width, to), Tone::Plain)));
    for (y, sign) in [(upper, "+"), (lower, "−")] {
        marks.extend([
            Mark::Dot((width, y), Tone::Plain),
            Mark::Label((width + 10.0, y + 4.0), sign.into()),
        ]);
    }
    Row::Sketch((width + 14.0, 52.0), marks)
}
