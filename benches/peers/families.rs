//! Karatsuba, Strassen, the FFT and the closest pair against std and crates.

use kdtree::KdTree;
use kdtree::distance::squared_euclidean;
use num_bigint::BigUint;
use recurve::fft::Complex;
use recurve::{Experiment, closest_pair, fft, karatsuba, strassen};
use rustfft::FftPlanner;
use rustfft::num_complex::Complex64;

use crate::row::Row;
use crate::{measure, random};

const OURS: &str = "tuned";

pub(crate) fn karatsuba() -> Vec<Row> {
    let peer = "num-bigint";
    let factors = |n: usize, seed: u64| [seed, !seed].map(|seed| random(n, seed, |bits| bits));
    let numbers = |factors: &[Vec<u64>; 2]| factors.each_ref().map(|limbs| number(limbs));
    let row = |limbs: usize| {
        let experiment = Experiment::new("karatsuba", factors)
            .sizes([limbs])
            .reads(OURS, |[a, b]| Product::Limbs(karatsuba::tuned(a, b, karatsuba::CUTOFF)))
            .prepares(peer, numbers, |[a, b]| Product::Number(&*a * &*b));
        let kernel = format!("`karatsuba::tuned`, {limbs} limbs");
        Row::new(&kernel, &measure(experiment, 1), OURS, peer)
    };
    vec![row(256), row(8192)]
}

/// Either side's own type, so that neither converts on the clock.
enum Product {
    Limbs(Vec<u64>),
    Number(BigUint),
}

impl PartialEq for Product {
    fn eq(&self, other: &Self) -> bool {
        let value = |product: &Self| match product {
            Self::Limbs(limbs) => number(limbs),
            Self::Number(number) => number.clone(),
        };
        value(self) == value(other)
    }
}

fn number(limbs: &[u64]) -> BigUint {
    BigUint::new(limbs.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
}

pub(crate) fn strassen() -> Vec<Row> {
    const SIDE: usize = 2048;
    let (blocked, peer) = ("our blocked kernel", "matrixmultiply");
    let factors = |n: usize, seed: u64| [seed, !seed].map(|seed| random(n * n, seed, fraction));
    let experiment = Experiment::new("strassen", factors)
        .sizes([SIDE])
        .input_bytes(|n| 16 * n * n)
        .agree_if(|a: &Vec<f64>, b| a.iter().zip(b).all(|(x, y)| (x - y).abs() < 1e-9))
        .reads(OURS, |[a, b]| strassen::tuned(SIDE, a, b, strassen::CUTOFF).unwrap())
        .reads(blocked, |[a, b]| strassen::tuned(SIDE, a, b, usize::MAX).unwrap())
        .reads(peer, |[a, b]| dgemm(SIDE, a, b));
    let (run, kernel) = (measure(experiment, 22), "`strassen::tuned`, side 2,048");
    vec![
        Row::new(kernel, &run, OURS, blocked),
        Row::new(kernel, &run, OURS, peer),
        Row::new("Our blocked kernel, side 2,048", &run, blocked, peer),
    ]
}

#[allow(unsafe_code)]
fn dgemm(side: usize, a: &[f64], b: &[f64]) -> Vec<f64> {
    assert!(a.len() == side * side && b.len() == side * side);
    let (mut c, row) = (vec![0.0; side * side], side as isize);
    let (a, b, out) = (a.as_ptr(), b.as_ptr(), c.as_mut_ptr());
    // SAFETY: All three have `side` rows of `side` entries.
    unsafe { matrixmultiply::dgemm(side, side, side, 1.0, a, row, 1, b, row, 1, 0.0, out, row, 1) };
    c
}

/// Both sides have their roots of unity ready, and both allocate their scratch in each call.
pub(crate) fn fft() -> Vec<Row> {
    let peer = "rustfft";
    let signal = |n: usize, seed: u64| -> Vec<Complex> {
        let parts = random(2 * n, seed, fraction);
        parts.as_chunks().0.iter().map(|&[re, im]| Complex { re, im }).collect()
    };
    let theirs =
        |signal: &Vec<Complex>| Vec::from_iter(signal.iter().map(|z| Complex64::new(z.re, z.im)));
    let row = |power: u32| {
        let plan = FftPlanner::new().plan_fft_forward(1 << power);
        let experiment = Experiment::new("fft", signal)
            .sizes([1 << power])
            .input_bytes(|n| 16 * n)
            .agree_if(|a: &Spectrum, b| {
                a.points().zip(b.points()).all(|(x, y)| (x - y).norm() < 1e-9)
            })
            .consumes(OURS, |mut points| {
                fft::tuned(&mut points, fft::CUTOFF).unwrap();
                Spectrum::Ours(points)
            })
            .prepares(peer, theirs, move |points| {
                plan.process(points);
                Spectrum::Theirs(std::mem::take(points))
            });
        let kernel = format!("`fft::tuned`, 2^{power} points");
        Row::new(&kernel, &measure(experiment, 2), OURS, peer)
    };
    [10, 16, 20].map(row).into()
}

#[derive(PartialEq)]
enum Spectrum {
    Ours(Vec<Complex>),
    Theirs(Vec<Complex64>),
}

impl Spectrum {
    fn points(&self) -> Box<dyn Iterator<Item = Complex64> + '_> {
        match self {
            Self::Ours(points) => Box::new(points.iter().map(|z| Complex64::new(z.re, z.im))),
            Self::Theirs(points) => Box::new(points.iter().copied()),
        }
    }
}

pub(crate) fn closest_pair() -> Vec<Row> {
    let peer = "kdtree";
    let points = |n: usize, seed: u64| random(2 * n, seed, fraction).as_chunks().0.to_vec();
    let experiment = Experiment::new("closest-pair", points)
        .sizes([100_000])
        .agree_if(|a: &f64, b| (a - b).abs() <= 4.0 * f64::EPSILON * a)
        .reads(OURS, |points| closest_pair::tuned(points, closest_pair::CUTOFF).unwrap().distance)
        .reads(peer, |points| by_kdtree(points));
    let kernel = "`closest_pair::tuned`, 10^5 points";
    vec![Row::new(kernel, &measure(experiment, 3), OURS, peer)]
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
