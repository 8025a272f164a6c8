//! Figures between the sizes that were measured.

use crate::results::{BySize, Estimate, Measurement};

/// The scale for n (linear or logarithmic) on which the logarithm of a cost is nearly a straight
/// line.
#[derive(Clone, Copy)]
pub(crate) struct Abscissa {
    exponential: bool,
}

impl Abscissa {
    pub(crate) fn of(measurement: &Measurement) -> Self {
        Self { exponential: measurement.is_exponential() }
    }

    /// Where `n` lies. Size 0 lies one doubling before size 1.
    pub(super) fn place(self, n: u64) -> f64 {
        if self.exponential { n as f64 } else { (n as f64).max(0.5).ln() }
    }

    pub(super) fn size(self, place: f64) -> f64 {
        if self.exponential { place } else { place.exp() }
    }

    /// The figure at `n`: as measured, or on the line between the sizes on either side.
    pub(crate) fn read(self, figures: &BySize, n: u64) -> Option<Estimate> {
        let points = &figures.points;
        let after = points.partition_point(|&(size, _)| size < n);
        let &(to_n, to) = points.get(after)?;
        if to_n == n {
            return Some(to);
        }
        let &(from_n, from) = points.get(after.checked_sub(1)?)?;
        let part = (self.place(n) - self.place(from_n)) / (self.place(to_n) - self.place(from_n));
        let between = |from: f64, to: f64| from.powf(1.0 - part) * to.powf(part);
        Some(Estimate {
            value: between(from.value, to.value),
            low: between(from.low, to.low),
            high: between(from.high, to.high),
        })
    }
}
