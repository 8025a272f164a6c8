use std::f64::consts::PI;

use rustfft::FftPlannerScalar;
use rustfft::num_complex::Complex64;

use super::*;
use crate::algorithms::doubles::BackEnd;
use crate::algorithms::fork::{Parallel, Sequential, trace};
use crate::seeded::Seeded;

/// Each level of the recursion may add a few rounding errors, relative to the whole signal.
fn assert_close(found: &[Complex], wanted: &[Complex]) {
    let square = |z: Complex| z.re * z.re + z.im * z.im;
    let error: f64 = wanted.iter().zip(found).map(|(&x, &y)| square(x - y)).sum();
    let size: f64 = wanted.iter().copied().map(square).sum();
    let (n, error) = (wanted.len(), (error / size).sqrt() / f64::EPSILON);
    assert!(found.len() == n && error <= 2.0 * f64::from(n.ilog2()), "{error} ε for n = {n}");
}

fn by_rustfft(signal: &[Complex]) -> Vec<Complex> {
    let mut points = Vec::from_iter(signal.iter().map(|z| Complex64::new(z.re, z.im)));
    FftPlannerScalar::new().plan_fft_forward(signal.len()).process(&mut points);
    points.iter().map(|z| Complex { re: z.re, im: z.im }).collect()
}

fn every_fast_variant(signal: &[Complex], check: &dyn Fn(&[Complex])) {
    check(&textbook(Sequential, signal).unwrap());
    check(&textbook(Parallel::with_grain(64), signal).unwrap());
    for (lanes, cutoff) in [(2, 0), (4, CUTOFF), (8, 0), (8, usize::MAX)] {
        let mut points = signal.to_vec();
        tuned::transform(Parallel::with_grain(cutoff), &mut points, cutoff, lanes);
        check(&points);
    }
}

/// The ramp x_j = j has X_0 = n(n − 1)/2, and X_k = (n/2)(−1 + i·cot(πk/n)) otherwise.
#[test]
fn a_ramp_has_its_closed_form() {
    // This names the back ends that cannot be tested here.
    BackEnd::all();
    for n in (1..=13).map(|power| 1usize << power) {
        let half = n as f64 / 2.0;
        let ramp = Vec::from_iter((0..n).map(|j| Complex { re: j as f64, im: 0.0 }));
        let point = |k: usize| {
            // The angle is kept away from π, where its rounding would matter.
            let turns = (if k > n / 2 { k as f64 - n as f64 } else { k as f64 }) / n as f64;
            match k {
                0 => Complex { re: half * (n - 1) as f64, im: 0.0 },
                _ => Complex { re: -half, im: half / (PI * turns).tan() },
            }
        };
        let wanted = Vec::from_iter((0..n).map(point));
        every_fast_variant(&ramp, &|found| assert_close(found, &wanted));
    }
}

#[test]
fn random_signals_agree_with_rustfft_and_come_back() {
    let mut random = Seeded::new(1);
    for n in (0..=9).map(|power| 1usize << power) {
        let mut number = || random.next_u64() as i64 as f64;
        let signal = Vec::from_iter((0..n).map(|_| Complex { re: number(), im: number() }));
        let wanted = by_rustfft(&signal);
        every_fast_variant(&signal, &|found| assert_close(found, &wanted));

        let swapped = |points: &[Complex], scale: f64| {
            Vec::from_iter(points.iter().map(|z| Complex { re: z.im / scale, im: z.re / scale }))
        };
        let inverts = |back: &[Complex]| assert_close(&swapped(back, n as f64), &signal);
        every_fast_variant(&swapped(&wanted, 1.0), &inverts);
    }
}

/// From 2^17 points, a column has three levels of eighths and the passes prefetch.
#[test]
fn a_long_signal_has_the_same_transform_on_any_number_of_threads() {
    let mut random = Seeded::new(2);
    let mut number = || random.next_u64() as i64 as f64;
    let mut alone = Vec::from_iter((0..1 << 17).map(|_| Complex { re: number(), im: number() }));
    let (wanted, mut shared) = (by_rustfft(&alone), alone.clone());
    tuned(&mut alone, CUTOFF).unwrap();
    assert_close(&alone, &wanted);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    pool.install(|| par_tuned(&mut shared, 0)).unwrap();
    assert!(shared == alone);
}

#[test]
fn every_level_has_half_as_many_butterflies_as_points() {
    let (_, trace) = trace(0, |fork| textbook(fork, &[Complex::default(); 64]));
    assert_eq!((trace.levels, trace.span), (vec![32; 6], 63));
}

#[test]
fn other_lengths_are_refused() {
    let error = tuned(&mut [Complex::default(); 12], CUTOFF).unwrap_err();
    assert_eq!(error.to_string(), "12 points are not a power of two: the next one is 16");
    assert!(textbook(Sequential, &[]).is_err());
}
