//! The `closest-pair` experiment. The answer is the distance, on which all methods agree exactly.

use super::fractions::fractions;
use super::{Entry, Steps};
use crate::algorithms::closest_pair::{CUTOFF, GRAIN, Pair, par_tuned, textbook, tuned};
use crate::algorithms::fork::Sequential;
use crate::algorithms::{ShapeError, mergesort};
use crate::error::Error;
use crate::experiment::Experiment;
use crate::harness::Job;
use crate::recursion;
use crate::seeded::Seeded;

pub(super) const ENTRY: Entry = Entry {
    name: "closest-pair",
    unit: "points",
    inputs: &["random", "repeated", "collinear"],
    steps: Steps::Doubling,
    sizes: 1 << 4..=1 << 17,
    allowed: 2..=1 << 26,
    budget_s: 11,
    by_default: false,
    headline: "textbook",
    build,
};

const HALVES: &str = "T(n) = 2T(n/2) + n";

#[rustfmt::skip]
fn build(kind: &'static str) -> Result<Job, Error> {
    Experiment::new(ENTRY.name, move |n, seed| points(kind, n, seed))
        .input_bytes(|n| n * size_of::<[f64; 2]>())
        .oracle(|points| Some(along_the_diagonal(points)))
        .reads("all-pairs", |points| distance(tuned(points, usize::MAX)))
            .describe("Tries every pair of points.")
            .theory("T(n) = T(n-1) + n").bench_up_to(1 << 11).colour(4)
        .recursion("textbook", GRAIN, recursion!(|fork, points| distance(textbook(fork, points))))
            .describe("Solves both sides of a vertical line, and then checks the strip along that line.")
            .theory(HALVES).operations("comparisons").bench_up_to(1 << 15).colour(0)
        .with_cutoff("tuned", CUTOFF, |points, cutoff| distance(tuned(points, cutoff)))
            .describe("Our fastest search: the recursion, which passes on the best distance so far and sorts less.")
            .theory(HALVES).bench_up_to(1 << 15).colour(1)
        .changes("tuned-par", |points| distance(par_tuned(points, CUTOFF)))
            .theory(HALVES).bench_up_to(1 << 15).parallel_form_of("tuned")
        .into_job()
}

fn distance(found: Result<Pair, ShapeError>) -> Option<f64> {
    Some(found.ok()?.distance)
}

fn points(kind: &str, n: usize, seed: u64) -> Vec<[f64; 2]> {
    let mut points = fractions(2 * n, seed).as_chunks().0.to_vec();
    match kind {
        // On the dividing line itself, so that every point is in every strip of `textbook`.
        "collinear" => points.iter_mut().for_each(|[x, _]| *x = 0.0),
        "repeated" => {
            let mut random = Seeded::new(!seed);
            points = (0..n).map(|_| points[random.below(n.div_ceil(4))]).collect();
        }
        _ => {}
    }
    points
}

/// Sorts by x + y, in which two points differ by at most √2 times their distance, and tries the
/// pairs that are near enough in that order. For these inputs there are few.
fn along_the_diagonal(points: &[[f64; 2]]) -> f64 {
    let along = |[x, y]: [f64; 2]| x + y;
    let mut points = points.to_vec();
    mergesort::textbook_by(Sequential, &mut points, |&p, &q| along(p).total_cmp(&along(q)));
    let mut least = f64::INFINITY;
    for (place, &p) in points.iter().enumerate() {
        for &q in &points[place + 1..] {
            // The last term allows for the rounding of the sums.
            if along(q) - along(p) > 1.5 * least + 4.0 * f64::EPSILON {
                break;
            }
            least = least.min((p[0] - q[0]).hypot(p[1] - q[1]));
        }
    }
    least
}
