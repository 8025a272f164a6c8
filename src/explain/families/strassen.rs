//! Strassen's multiplication explained: the seven products, and the quadrants that they add up to.

use serde_json::{Value, json};

use super::decimals::significant;
use crate::algorithms::fork::{Sequential, record};
use crate::algorithms::strassen::textbook;
use crate::error::Error;
use crate::explain::calls::Visit;
use crate::explain::explained::{Explained, raw};
use crate::explain::scene::{Cell, Row, Scene, Tone, counted};

/// Within these limits, whole entries give sums and products that a float holds exactly.
pub(crate) const MAX_SIDE: usize = 16;
const MAX_ENTRY: f64 = 1e6;

/// The digits that are shown of an entry that is not whole: fewer than rounding errors reach.
const DIGITS: i32 = 10;

/// The seven products, in the order of the recursion.
const PRODUCTS: [&str; 7] = [
    "M1 = (A11 + A22)(B11 + B22)",
    "M2 = (A21 + A22) B11",
    "M3 = A11 (B12 − B22)",
    "M4 = A22 (B21 − B11)",
    "M5 = (A11 + A12) B22",
    "M6 = (A21 − A11)(B11 + B12)",
    "M7 = (A12 − A22)(B21 + B22)",
];

/// For each quadrant of the answer, the products that are added, or if negative subtracted.
const QUADRANTS: [(&str, &[i32]); 4] =
    [("C11", &[1, 4, -5, 7]), ("C12", &[3, 5]), ("C21", &[2, 4]), ("C22", &[1, -2, 3, 6])];

/// Explains the product of two matrices of `side` × `side` entries, given row after row.
pub(crate) fn explain(
    side: usize,
    a: &[f64],
    b: &[f64],
    depth: Option<usize>,
) -> Result<Explained, Error> {
    if side > MAX_SIDE || a.iter().chain(b).any(|entry| entry.abs() > MAX_ENTRY) {
        return Err(Error::invalid(format!(
            "Strassen's multiplication is explained for up to {MAX_SIDE} rows, with entries from \
             −{MAX_ENTRY} to {MAX_ENTRY}"
        )));
    }
    let (product, recording) = record(|fork| textbook(fork, side, a, b));
    let product = product.map_err(Error::invalid)?;
    let mut scene = Scene {
        title: format!("Strassen's multiplication of two {side} × {side} matrices"),
        outcome: counted(recording.operations(), "multiplication"),
        captions: vec![
            "Each call cuts A and B into four quadrants, such as A12 at the top right. It makes \
             seven products M1 to M7 of sums of them, in place of eight, and adds those up to the \
             quadrants of C = A B. An odd size is first filled up with zeros."
                .into(),
        ],
        footnote: "Each box shows the two factors of a call, and under them its product.",
        ..Scene::default()
    };
    let mut calls = Vec::new();
    // Forty-nine boxes side by side fit no screen, so they are shown only if they are asked for.
    narrate(&mut scene, &mut calls, None, Visit::first(&recording, depth.or(Some(1))));
    scene.conclusions.push(format!("C = {}", Matrix::new(&product).text()));
    scene.conclusions.push(format!(
        "That took {} of numbers. Multiplying each row by each column takes {}.",
        scene.outcome,
        side.pow(3)
    ));
    let explained = Explained::new(scene, recording.levels(), "multiplications", &raw(&calls));
    Ok(explained.with_answer(raw(&Vec::from_iter(product.chunks(side)))))
}

/// A square matrix, with its entries as text.
struct Matrix(Vec<Vec<String>>);

impl Matrix {
    fn new(entries: &[f64]) -> Self {
        let largest = entries.iter().fold(0.0, |most: f64, entry| most.max(entry.abs()));
        let row =
            |row: &[f64]| row.iter().map(|&entry| significant(entry, largest, DIGITS)).collect();
        Self(entries.chunks(entries.len().isqrt()).map(row).collect())
    }

    /// `[1 2; 3 4]`, or a number alone.
    fn text(&self) -> String {
        let rows = Vec::from_iter(self.0.iter().map(|row| row.join(" "))).join("; ");
        if self.0.len() == 1 { rows } else { format!("[{rows}]") }
    }

    /// The same, bracketed where it would follow another sign.
    fn operand(&self) -> String {
        let text = self.text();
        if text.starts_with('-') { format!("({text})") } else { text }
    }

    fn grid(&self, tone: &dyn Fn(usize, usize) -> Tone) -> Row {
        let cells = |(i, row): (usize, &Vec<String>)| {
            let cells = row.iter().enumerate().map(|(j, text)| Cell::new(text.clone(), tone(i, j)));
            (String::new(), cells.collect())
        };
        Row::Grid(self.0.iter().enumerate().map(cells).collect())
    }
}

/// The factors of a call, and its product.
fn matrices(visit: Visit<'_>) -> [Vec<f64>; 3] {
    let [a, b] = Vec::from_iter(visit.observed::<Vec<f64>>())[..] else {
        unreachable!("every call shows its two factors")
    };
    let product = textbook(Sequential, a.len().isqrt(), a, b).expect("the factors are square");
    [a.clone(), b.clone(), product]
}

fn narrate(
    scene: &mut Scene,
    calls: &mut Vec<Value>,
    parent: Option<(usize, usize)>,
    visit: Visit<'_>,
) {
    let entries = matrices(visit);
    calls.push(
        json!({ "depth": visit.depth, "a": entries[0], "b": entries[1], "product": entries[2] }),
    );
    let [a, b, c] = entries.map(|entries| Matrix::new(&entries));
    let (plain, chosen) = (|_, _| Tone::Plain, |_, _| Tone::Chosen);
    let sign = |sign: &str| Row::Text(sign.into(), Tone::Plain);
    let factors = vec![a.grid(&plain), sign("×"), b.grid(&plain)];
    let with_product = |c: Row| vec![Row::Beside([factors.clone(), vec![sign("="), c]].concat())];

    let figure = scene.add_call(parent.map(|parent| parent.0), visit);
    scene.figures[figure].since += usize::from(parent.is_some());
    let formula = parent.map_or("C = A B", |parent| PRODUCTS[parent.1]);
    let name = formula.split(' ').next().unwrap_or_default();
    scene.write(figure, 0, Row::Text(name.into(), Tone::Plain));
    scene.write(figure, 1, Row::Beside(factors.clone()));

    let (children, task) =
        (visit.children(), format!("{formula} = {} × {}", a.text(), b.operand()));
    let step = scene.step(figure, task);
    if children.is_empty() {
        let how = if visit.is_cut() { ", by calls that are not shown" } else { "" };
        step.result(format!("= {}{how}", c.text())).panel(with_product(c.grid(&chosen)));
    } else {
        step.panel(vec![Row::Beside(factors.clone())]);
        for (index, &child) in children.iter().enumerate() {
            narrate(scene, calls, Some((figure, index)), child);
        }
        let products =
            Vec::from_iter(children.iter().map(|&child| Matrix::new(&matrices(child)[2])));
        let (side, half) = (c.0.len(), c.0.len().div_ceil(2));
        for (index, (quadrant, terms)) in QUADRANTS.into_iter().enumerate() {
            let spelled = |term: &dyn Fn(usize) -> String| {
                let signed = |&m: &i32| {
                    format!(
                        " {} {}",
                        if m < 0 { '−' } else { '+' },
                        term(m.unsigned_abs() as usize)
                    )
                };
                String::from_iter(terms.iter().map(signed)).split_off(" + ".len())
            };
            let (names, values) =
                (spelled(&|m| format!("M{m}")), spelled(&|m| products[m - 1].operand()));
            let span = |second: bool| if second { half..side } else { 0..half };
            let part = c.0[span(index >= 2)].iter().map(|row| row[span(index % 2 == 1)].to_vec());
            let quadrant_of = |i: usize, j: usize| i / half * 2 + j / half;
            let mut so_far = Matrix(c.0.clone());
            for (i, j) in (0..side * side).map(|at| (at / side, at % side)) {
                if quadrant_of(i, j) > index {
                    so_far.0[i][j].clear();
                }
            }
            let tone = |i, j| if quadrant_of(i, j) == index { Tone::Chosen } else { Tone::Plain };
            let step = scene.step(figure, format!("{quadrant} = {names} = {values}")).indented();
            step.result(format!("= {}", Matrix(part.collect()).text()))
                .panel(with_product(so_far.grid(&tone)));
        }
    }
    scene.write(figure, 2, c.grid(&chosen));
}
