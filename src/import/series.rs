//! The figures of one series, from the order in which they came to points by size.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::text::Failure;
use crate::results::{Count, Counts, Gap, Point, Reason, Series};

/// Times in seconds whose squares and ratios cannot overflow.
pub(super) const SANE: RangeInclusive<f64> = 1e-18..=1e18;

/// Two groups of samples further apart than this are taken for two things. A shared machine was
/// seen to flip between two speeds that lie about 2× apart.
const FAR_APART: f64 = 2.25;

/// What tells one series from another. An empty name is filled in with that of the file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Label {
    pub(super) experiment: String,
    pub(super) input: String,
    pub(super) variant: String,
    pub(super) threads: usize,
    /// What the figures count; empty if they are seconds.
    pub(super) counted: String,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Figure {
    Sample(f64),
    /// A sample that recurve took.
    Paired {
        seconds: f64,
        round: u32,
        batch: u32,
    },
    Summary {
        median: f64,
        low: f64,
        high: f64,
    },
}

impl Figure {
    /// A `median` that is known to within `reach`. Times scatter by factors, which also keeps the
    /// lower end above zero.
    pub(super) fn around(median: f64, reach: f64) -> Self {
        let factor = 1.0 + reach / median;
        Self::Summary { median, low: median / factor, high: median * factor }
    }

    pub(super) fn value(self) -> f64 {
        match self {
            Self::Sample(value) | Self::Paired { seconds: value, .. } => value,
            Self::Summary { median, .. } => median,
        }
    }
}

#[derive(Default)]
pub(super) struct Gathered {
    pub(super) label: Label,
    pub(super) figures: Vec<(u64, Figure)>,
    pub(super) failures: BTreeMap<u64, Failure>,
    /// Why it failed, where the size is not known.
    pub(super) aborted: Option<&'static str>,
}

impl Gathered {
    pub(super) fn is_empty(&self) -> bool {
        self.figures.is_empty() && self.failures.is_empty() && self.aborted.is_none()
    }

    /// Puts the figures in order of size, and says how many sizes there are.
    pub(super) fn sort(&mut self) -> usize {
        self.figures.sort_by_key(|&(n, _)| n);
        self.figures.chunk_by(|a, b| a.0 == b.0).count()
    }

    /// The series, once the figures are sorted.
    pub(super) fn into_series(self, variant: String) -> Series {
        let sizes = self.figures.chunk_by(|a, b| a.0 == b.0);
        let (threads, gaps) = (self.label.threads.max(1), self.gaps());
        let mut series = Series { variant, threads, gaps, ..Series::default() };
        if self.label.counted.is_empty() {
            series.points.reserve_exact(sizes.clone().count());
            series.points.extend(sizes.map(point));
        } else {
            let (unit, points) = (self.label.counted, sizes.map(count).collect());
            series.counts = Some(Counts { unit, points, ..Counts::default() });
        }
        series
    }

    fn gaps(&self) -> Vec<Gap> {
        let at_sizes = self.failures.iter().map(|(&n, how)| match how {
            Failure::Timeout => Gap::new(n, Reason::TimedOut),
            Failure::Error => Gap::new(n, Reason::Failed),
        });
        let aborted = self.aborted.map(|why| Gap::new(None, Reason::Failed).because(why));
        at_sizes.chain(aborted).collect()
    }
}

/// Of several summaries at one size, each median counts as a sample.
fn point(figures: &[(u64, Figure)]) -> Point {
    if let [(n, Figure::Summary { median, low, high })] = *figures {
        let low_s = if SANE.contains(&low) { low.min(median) } else { median };
        let high_s = if SANE.contains(&high) { high.max(median) } else { median };
        return Point { n, median_s: median, low_s, high_s, ..Point::default() };
    }
    let pairing = figures.iter().map(|&(_, figure)| match figure {
        Figure::Paired { round, batch, .. } => Some((round, batch)),
        _ => None,
    });
    let (rounds, batches) = pairing.collect::<Option<(Vec<u32>, Vec<u32>)>>().unwrap_or_default();
    let samples_s = figures.iter().map(|(_, figure)| figure.value()).collect();
    Point { n: figures[0].0, samples_s, rounds, batches, ..Point::default() }
}

/// Counts on several inputs of one size give their mean.
fn count(figures: &[(u64, Figure)]) -> Count {
    let sum: f64 = figures.iter().map(|(_, figure)| figure.value()).sum();
    Count { n: figures[0].0, operations: (sum / figures.len() as f64).round() as u64 }
}

/// The largest size whose samples fall into two groups, and the factor between them, if that holds
/// at half of the sizes with several samples, or at the last two: two curves may meet at first.
pub(super) fn two_groups(points: &[Point]) -> Option<(u64, f64)> {
    let imported = points.iter().filter(|p| p.samples_s.len() > 1 && p.rounds.is_empty());
    let gaps: Vec<(u64, f64)> = imported.map(|p| (p.n, widest_gap(&p.samples_s))).collect();
    let is_wide = |gap: &&(u64, f64)| gap.1 > FAR_APART;
    let often = 2 * gaps.iter().filter(is_wide).count() >= gaps.len();
    let at_the_end = gaps.iter().rev().take(2).all(|gap| is_wide(&gap));
    gaps.iter().rfind(is_wide).copied().filter(|_| often || at_the_end)
}

/// The largest factor between two neighbours with a quarter of the samples on either side, so that
/// a cold start or a stray interruption is no group.
fn widest_gap(samples: &[f64]) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    let outer = sorted.len().div_ceil(4) - 1;
    let inner = &sorted[outer..sorted.len() - outer];
    inner.windows(2).map(|pair| pair[1] / pair[0]).fold(1.0, f64::max)
}
