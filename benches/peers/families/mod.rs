//! Karatsuba, Strassen, the FFT and the closest pair against the best libraries, and on two threads.

mod fftw;
mod gmp;
mod openblas;

use kdtree::KdTree;
use kdtree::distance::squared_euclidean;
use recurve::fft::Complex;
use recurve::{Experiment, closest_pair, fft, karatsuba, strassen};

pub(crate) use self::fftw::fft;
pub(crate) use self::gmp::karatsuba;
pub(crate) use self::openblas::strassen;
use crate::row::Row;
use crate::{measure, random};

const OURS: &str = "`tuned`";

pub(crate) fn on_two_threads() -> Vec<Row> {
    fn row<I: Send + Sync + 'static>(work: &str, experiment: Experiment<I>) -> Row {
        let run = measure(experiment.parallel_of(OURS), 4);
        Row::new(work, &run, PARALLEL, OURS)
    }
    const PARALLEL: &str = "par";
    let products = long_products()
        .sizes([2048, 16_384])
        .reads(PARALLEL, |[a, b]| karatsuba::par_tuned(a, b, karatsuba::CUTOFF));
    let matrices = matrix_products().sizes([256, 1024]).reads(PARALLEL, |[a, b]| {
        strassen::par_tuned(a.len().isqrt(), a, b, strassen::CUTOFF).unwrap()
    });
    let transforms = Experiment::new("fft", signal)
        .sizes([1 << 16, 1 << 20])
        .input_bytes(|n| 16 * n)
        .changes(OURS, |points| fft::tuned(points, fft::CUTOFF).unwrap())
        .changes(PARALLEL, |points| fft::par_tuned(points, fft::CUTOFF).unwrap());
    let pairs = closest_pairs().sizes([10_000, 1_000_000]).reads(PARALLEL, |points| {
        closest_pair::par_tuned(points, closest_pair::CUTOFF).unwrap().distance
    });
    vec![
        row("`karatsuba::par_tuned`, 2,048 and 16,384 limbs", products),
        row("`strassen::par_tuned`, sides 256 and 1,024", matrices),
        row("`fft::par_tuned`, 2¹⁶ and 2²⁰ points", transforms),
        row("`closest_pair::par_tuned`, 10⁴ and 10⁶ points", pairs),
    ]
}

fn long_products() -> Experiment<[Vec<u64>; 2]> {
    Experiment::new("karatsuba", |n, seed| [seed, !seed].map(|seed| random(n, seed, |bits| bits)))
        .reads(OURS, |[a, b]| karatsuba::tuned(a, b, karatsuba::CUTOFF))
}

fn matrix_products() -> Experiment<[Vec<f64>; 2]> {
    Experiment::new("strassen", |n, seed| [seed, !seed].map(|seed| random(n * n, seed, fraction)))
        .input_bytes(|n| 16 * n * n)
        .agree_if(|a: &Vec<f64>, b| a.iter().zip(b).all(|(x, y)| (x - y).abs() < 1e-9))
        .reads(OURS, |[a, b]| strassen::tuned(a.len().isqrt(), a, b, strassen::CUTOFF).unwrap())
}

fn signal(n: usize, seed: u64) -> Vec<Complex> {
    random(2 * n, seed, fraction).as_chunks().0.iter().map(|&[re, im]| Complex { re, im }).collect()
}

fn closest_pairs() -> Experiment<Vec<[f64; 2]>> {
    Experiment::new("closest-pair", |n, seed| random(2 * n, seed, fraction).as_chunks().0.to_vec())
        .input_bytes(|n| 16 * n)
        .agree_if(|a: &f64, b| (a - b).abs() <= 4.0 * f64::EPSILON * a)
        .reads(OURS, |points| closest_pair::tuned(points, closest_pair::CUTOFF).unwrap().distance)
}

pub(crate) fn closest_pair() -> Vec<Row> {
    let peer = "the kdtree crate";
    let experiment = closest_pairs().sizes([100_000]).reads(peer, |points| by_kdtree(points));
    vec![Row::new("`closest_pair::tuned`, 10⁵ points", &measure(experiment, 3), OURS, peer)]
}

/// Each point asks only about those before it, and only within the least distance so far.
fn by_kdtree(points: &[[f64; 2]]) -> f64 {
    let mut tree = KdTree::new(2);
    let mut least = f64::MAX;
    for point in points {
        let near = tree.nearest_within_radius(point, 1, Some(least), &squared_euclidean).unwrap();
        least = near.first().map_or(least, |&(square, _)| square.min(least));
        tree.add(*point, ()).unwrap();
    }
    least.sqrt()
}

/// From −1 up to 1.
fn fraction(bits: u64) -> f64 {
    (bits >> 11) as f64 * f64::EPSILON - 1.0
}
