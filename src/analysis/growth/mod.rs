//! Which growth class the data support.

use crate::results::{Class, Count, Growth, Point};

/// The verdict on timings whose medians are filled in.
pub(crate) fn of_times(points: &[Point]) -> Growth {
    nearest(points.iter().map(|point| (point.n as f64, point.median_s)).collect())
}

/// The verdict on exact counts.
pub(crate) fn of_counts(counts: &[Count]) -> Growth {
    nearest(counts.iter().map(|count| (count.n as f64, count.operations as f64)).collect())
}

/// The usual class that changes most nearly as the upper half of the curve does.
fn nearest(mut curve: Vec<(f64, f64)>) -> Growth {
    curve.retain(|&(n, value)| n > 0.0 && value > 0.0);
    if curve.len() < 4 {
        return Growth::default();
    }
    let ((from, low), (to, high)) = (curve[curve.len() / 3], curve[curve.len() - 1]);
    let rise = (high / low).ln();
    let miss = |class: &Class| (class.ln_at(to) - class.ln_at(from) - rise).abs();
    let usual = [
        Class::CONSTANT,
        Class::LOG_N,
        Class::SQRT_N,
        Class::N,
        Class::N_LOG_N,
        Class::N_SQUARED,
        Class::N_CUBED,
        Class::TWO_TO_THE_N,
    ];
    let best = usual.into_iter().min_by(|a, b| miss(a).total_cmp(&miss(b)));
    Growth {
        best,
        plausible: best.into_iter().collect(),
        exponent: Some(rise / (to / from).ln()),
        clean: Some((from as u64, to as u64)),
        ..Growth::default()
    }
}
