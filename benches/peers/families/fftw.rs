//! The FFT against FFTW and against rustfft.
//!
//! The peers get their plans and their buffers ready off the clock. FFTW measures a plan that works
//! in place and one that does not, on arrays that start a cache line, and the faster counts.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_uint};

use recurve::Experiment;
use recurve::fft::{CUTOFF, Complex, tuned};
use rustfft::FftPlanner;
use rustfft::num_complex::Complex64;

use super::{OURS, signal};
use crate::library::Library;
use crate::measure;
use crate::row::Row;

const PLANS: [&str; 2] = ["in place", "out of place"];
const RUSTFFT: &str = "the rustfft crate";
const FORWARD: c_int = -1;
/// `FFTW_MEASURE | FFTW_DESTROY_INPUT`
const MEASURE: c_uint = 1;

/// A plan is the address of something that only FFTW reads.
type Plan = usize;
type MakePlan = unsafe extern "C" fn(c_int, *mut Line, *mut Line, c_int, c_uint) -> Plan;
type Execute = unsafe extern "C" fn(Plan, *mut Line, *mut Line);

#[derive(Clone, Copy, PartialEq)]
#[repr(C, align(64))]
struct Line([Complex; 4]);

pub(crate) fn fft() -> Vec<Row> {
    let Some(fftw) = Library::find("FFTW", &["libfftw3.so.3", "libfftw3.dylib"]) else {
        return vec![];
    };
    // SAFETY: These are the functions' types.
    let (make_plan, execute): (MakePlan, Execute) =
        unsafe { (fftw.function("fftw_plan_dft_1d"), fftw.function("fftw_execute_dft")) };
    let rows = |n: usize| {
        let [mut from, mut to] = [(); 2].map(|()| in_lines(&signal(n, 1)));
        let (from, to) = (from.as_mut_ptr(), to.as_mut_ptr());
        // SAFETY: Both arrays have `n` points.
        let plans =
            [from, to].map(|to| unsafe { make_plan(n as c_int, from, to, FORWARD, MEASURE) });
        let rustfft = FftPlanner::new().plan_fft_forward(n);
        let scratch = rustfft.get_inplace_scratch_len();
        let for_rustfft = move |signal: &Vec<Complex>| {
            let points = Vec::from_iter(signal.iter().map(|z| Complex64::new(z.re, z.im)));
            (points, vec![Complex64::ONE; scratch])
        };
        let experiment = Experiment::new("fft", signal)
            .sizes([n])
            .input_bytes(|n| 16 * n)
            .agree_if(Spectrum::agrees)
            .consumes(OURS, |mut points| {
                tuned(&mut points, CUTOFF).unwrap();
                Spectrum::Ours(points)
            })
            .prepares(
                PLANS[0],
                |signal| in_lines(signal),
                move |points| {
                    // SAFETY: The array is as long and as well aligned as the one that was planned for.
                    unsafe { execute(plans[0], points.as_mut_ptr(), points.as_mut_ptr()) };
                    Spectrum::Fftw(std::mem::take(points))
                },
            )
            .prepares(
                PLANS[1],
                |signal| [in_lines(signal), in_lines(signal)],
                move |[from, to]| {
                    // SAFETY: The same, for both arrays.
                    unsafe { execute(plans[1], from.as_mut_ptr(), to.as_mut_ptr()) };
                    Spectrum::Fftw(std::mem::take(to))
                },
            )
            .prepares(RUSTFFT, for_rustfft, move |(points, scratch)| {
                rustfft.process_with_scratch(points, scratch);
                Spectrum::Rustfft(std::mem::take(points))
            });
        let run = measure(experiment, if n < 1 << 20 { 1 } else { 4 });
        let work = "`fft::tuned`, 2¹², 2¹⁶ and 2²⁰ points";
        let mut against_fftw = Row::against_quickest(work, &run, OURS, &PLANS);
        against_fftw.peer = "FFTW, a measured plan".into();
        [against_fftw, Row::new(work, &run, OURS, RUSTFFT)]
    };
    let joined = |[a, b]: [Row; 2], [c, d]: [Row; 2]| [a.followed_by(c), b.followed_by(d)];
    [1 << 12, 1 << 16, 1 << 20].into_iter().map(rows).reduce(joined).into_iter().flatten().collect()
}

fn in_lines(signal: &[Complex]) -> Vec<Line> {
    signal.as_chunks().0.iter().copied().map(Line).collect()
}

/// Each side's own type, so that none converts on the clock.
#[derive(PartialEq)]
enum Spectrum {
    Ours(Vec<Complex>),
    Fftw(Vec<Line>),
    Rustfft(Vec<Complex64>),
}

impl Spectrum {
    fn agrees(&self, other: &Self) -> bool {
        self.points().zip(other.points()).all(|(x, y)| (x - y).norm_sqr() < 1e-18)
    }

    fn points(&self) -> Box<dyn Iterator<Item = Complex64> + '_> {
        let convert = |z: &Complex| Complex64::new(z.re, z.im);
        match self {
            Self::Ours(points) => Box::new(points.iter().map(convert)),
            Self::Fftw(lines) => Box::new(lines.iter().flat_map(|line| &line.0).map(convert)),
            Self::Rustfft(points) => Box::new(points.iter().copied()),
        }
    }
}
