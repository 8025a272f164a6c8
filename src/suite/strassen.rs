//! The `strassen` experiment: the product of two matrices of side n, with entries within ±1.

use super::fractions::fractions;
use super::{Entry, Steps};
use crate::algorithms::ShapeError;
use crate::algorithms::strassen::{CUTOFF, GRAIN, par_tuned, textbook, tuned};
use crate::error::Error;
use crate::experiment::Experiment;
use crate::harness::Job;
use crate::recursion;

pub(super) const ENTRY: Entry = Entry {
    name: "strassen",
    unit: "rows",
    inputs: &["random"],
    steps: Steps::Doubling,
    sizes: 4..=1 << 10,
    allowed: 1..=1 << 13,
    budget_s: 11,
    by_default: false,
    headline: "textbook",
    build,
};

const SEVEN_HALVES: &str = "T(n) = 7T(n/2) + n^2";

#[derive(Clone, PartialEq)]
struct Factors {
    side: usize,
    a: Vec<f64>,
    b: Vec<f64>,
}

type Product = Result<Vec<f64>, ShapeError>;

#[rustfmt::skip]
fn build(_kind: &'static str) -> Result<Job, Error> {
    Experiment::new(ENTRY.name, Factors::new)
        .input_bytes(|n| 2 * n * n * size_of::<f64>())
        .verify(|f, product: &Product| product.as_ref().is_ok_and(|product| f.give(product)))
        .reads("three-loops", |f| Product::Ok(three_loops(f.side, &f.a, &f.b)))
            .describe("Multiplies by the definition, in three nested loops.")
            .theory("n^3").bench_up_to(256).colour(4)
        .reads("blocked", |f| tuned(f.side, &f.a, &f.b, usize::MAX))
            .describe("Multiplies by the definition, in blocks that fit the caches and with vector instructions.")
            .theory("n^3").bench_up_to(512).colour(2)
        .recursion("textbook", GRAIN, recursion!(|fork, f| textbook(fork, f.side, &f.a, &f.b)))
            .describe("Makes seven products of half the side in place of eight, down to single numbers.")
            .theory(SEVEN_HALVES).operations("multiplications").bench_up_to(32).colour(0)
        .with_cutoff("tuned", CUTOFF, |f, cutoff| tuned(f.side, &f.a, &f.b, cutoff))
            .describe("Our fastest product: Strassen's recursion for large matrices, and blocked for smaller ones.")
            .theory(SEVEN_HALVES).bench_up_to(512).colour(1)
        .changes("tuned-par", |f| par_tuned(f.side, &f.a, &f.b, CUTOFF))
            .theory(SEVEN_HALVES).bench_up_to(512).parallel_form_of("tuned")
        .into_job()
}

/// The product by its definition. The innermost loop runs along rows, which is the fastest of the
/// six orders.
fn three_loops(side: usize, a: &[f64], b: &[f64]) -> Vec<f64> {
    let mut product = vec![0.0; side * side];
    for i in 0..side {
        for k in 0..side {
            let factor = a[i * side + k];
            for (sum, entry) in product[i * side..][..side].iter_mut().zip(&b[k * side..]) {
                *sum += factor * entry;
            }
        }
    }
    product
}

/// How far an entry of a product of random entries within ±1 may be from the true one. The proven
/// bound for any such entries is of the order of n^3.585 ε, too wide to catch a mistake.
fn tolerance(side: usize) -> f64 {
    8.0 * (side * side) as f64 * f64::EPSILON
}

impl Factors {
    fn new(side: usize, seed: u64) -> Self {
        let [a, b] = [seed, !seed].map(|seed| fractions(side * side, seed));
        Self { side, a, b }
    }

    /// Freivalds' check, in n² steps: the product must do to a vector what the factors do in turn.
    /// The vector's entries are ±1, so no entry of the product is missed.
    fn give(&self, product: &[f64]) -> bool {
        let side = self.side;
        let times = |matrix: &[f64], vector: &[f64]| -> Vec<f64> {
            let dot = |row: &[f64]| row.iter().zip(vector).map(|(x, y)| x * y).sum();
            matrix.chunks(side).map(dot).collect()
        };
        let signs: Vec<f64> = fractions(side, 0).into_iter().map(f64::signum).collect();
        let (found, wanted) = (times(product, &signs), times(&self.a, &times(&self.b, &signs)));
        let bound = side as f64 * tolerance(side);
        product.len() == side * side
            && found.iter().zip(wanted).all(|(x, y)| (x - y).abs() <= bound)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_entry_that_is_slightly_off_is_noticed() {
        let factors = Factors::new(9, 1);
        let right = three_loops(9, &factors.a, &factors.b);
        assert!(factors.give(&right));
        for (place, error) in [(0, 1e-10), (40, -1e-10), (80, f64::NAN)] {
            let mut wrong = right.clone();
            wrong[place] += error;
            assert!(!factors.give(&wrong));
        }
    }
}
