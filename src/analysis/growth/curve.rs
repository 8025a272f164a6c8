//! The data as the fit sees them: a few sizes, in order, with the logarithm of their cost.

use super::model::Model;
use super::{erratic, fitted, staircase};
use crate::results::{Cost, Jump, Point, Quantity, Series};

/// A series with more sizes than this has neighbouring sizes pooled. More would slow the fit and
/// add little, since neighbours share their errors.
const MOST_SIZES: usize = 24;

/// Up to this many sizes, one odd time can decide a verdict.
const SHORT_SERIES: usize = 7;

/// The standard error of a time, in ticks of its clock, which may round or cut.
const TICK_ERROR: f64 = 0.4;

/// A clock is too coarse if no time lasts more ticks than this.
const FEWEST_TICKS: f64 = 2.5;

/// No process starts in less than this many seconds.
const QUICKEST_START: f64 = 4e-4;

/// The costs of one quantity, and what is known of how they were taken.
#[derive(Clone, Debug, Default)]
pub(super) struct Curve {
    pub(super) costs: Vec<Cost>,
    /// They are counts, not times.
    pub(super) exact: bool,
    /// The fixed cost that was subtracted from each count beforehand.
    pub(super) fixed: f64,
    /// Most sizes were measured more than once.
    pub(super) repeated: bool,
    pub(super) parallel: bool,
    /// The clock's step is too long for these times.
    pub(super) coarse: bool,
    /// If the costs are [`erratic`], their largest jump.
    pub(super) jump: Option<Jump>,
    /// If the costs are a [`staircase`], their curve at doubling sizes alone.
    pub(super) stairs: Option<Box<Curve>>,
}

impl Curve {
    pub(super) fn of(series: &Series, quantity: Quantity) -> Self {
        if quantity == Quantity::Time {
            return Self::of_times(&series.points, series.threads > 1);
        }
        let points = series.by_size(quantity).map_or_else(Vec::new, |counts| counts.points);
        let counts = points.iter().map(|&(n, count)| (n, count.value));
        // A count of 0 has no logarithm, and belongs to every class.
        Self::of_counts(&Vec::from_iter(counts.filter(|&(_, count)| count > 0.0)))
    }

    pub(super) fn of_times(points: &[Point], parallel: bool) -> Self {
        let tick = tick(points);
        let cost = |point: &Point| {
            let (seconds, error) = typical_time(point);
            let error = if error.is_finite() { error.max(0.0) } else { 0.0 };
            Cost {
                n: point.n,
                ln_value: seconds.ln(),
                error: error.hypot(TICK_ERROR * tick / seconds),
            }
        };
        let is_repeated = |point: &&Point| point.time().high > point.time().low;
        let longest = points.iter().map(|point| point.time().value).fold(0.0, f64::max);
        let costs = Vec::from_iter(points.iter().map(cost));
        let stairs = staircase::thinned(points, &costs);
        let costs = usable(costs);
        Self {
            jump: erratic::jump(&costs),
            costs: pooled(costs),
            stairs: stairs.map(|few| Box::new(Self::of_times(&few, parallel))),
            exact: false,
            fixed: 0.0,
            repeated: 2 * points.iter().filter(is_repeated).count() > points.len(),
            parallel,
            coarse: longest < FEWEST_TICKS * tick,
        }
    }

    /// `counts` are by increasing size.
    pub(super) fn of_counts(counts: &[(u64, f64)]) -> Self {
        let fixed = surely_fixed(counts).unwrap_or(0.0);
        let cost =
            |&(n, count): &(u64, f64)| Cost { n, ln_value: (count - fixed).ln(), error: 0.0 };
        let costs = Vec::from_iter(counts.iter().map(cost));
        let stairs = staircase::thinned(counts, &costs).map(|few| Box::new(Self::of_counts(&few)));
        let costs = usable(costs);
        let (jump, costs) = (erratic::jump(&costs), pooled(costs));
        Self { costs, exact: true, fixed, repeated: true, jump, stairs, ..Self::default() }
    }

    pub(super) fn model(&self) -> &'static Model {
        if self.exact { &fitted::COUNTS } else { &fitted::TIMES }
    }

    pub(super) fn may_be_start_up(&self) -> bool {
        !self.exact && self.first().ln_value >= QUICKEST_START.ln()
    }

    pub(super) fn is_short(&self) -> bool {
        !self.exact && self.costs.len() <= SHORT_SERIES
    }

    pub(super) fn first(&self) -> &Cost {
        &self.costs[0]
    }

    pub(super) fn last(&self) -> &Cost {
        &self.costs[self.costs.len() - 1]
    }
}

/// The time of a point, and the error of its logarithm.
///
/// Other work on the machine only ever slows a sample down, and may hit most of a few. So of up to
/// five samples that were not corrected for the machine's speed, this is nearly the least. Of more
/// it is the median, because a low quantile of many would flip between the speeds of a core.
fn typical_time(point: &Point) -> (f64, f64) {
    let (time, mut times) = (point.time(), point.times().to_vec());
    if times.is_empty() {
        return (time.value, (time.high / time.low).ln() / 4.0);
    }
    times.sort_by(f64::total_cmp);
    let count = times.len();
    if (2..=5).contains(&count) && times[0] > 0.0 && time.value == point.median_s {
        let lowest_octile = times[0] + (times[1] - times[0]) * (count - 1) as f64 / 8.0;
        return (lowest_octile, (time.value / times[0]).ln() / 2.0);
    }
    let quartiles = times[count - 1 - count / 4] / times[count / 4];
    (time.value, quartiles.ln() / (count as f64).sqrt())
}

/// The step of the clock, or of the digits that the times were printed with; 0 if none shows.
fn tick(points: &[Point]) -> f64 {
    let times = || {
        points
            .iter()
            .flat_map(|p| p.samples_s.iter().chain(p.samples_s.is_empty().then_some(&p.median_s)))
    };
    let least = times().copied().filter(|&time| time > 0.0).fold(f64::INFINITY, f64::min);
    if least.is_infinite() {
        return 0.0;
    }
    let divides =
        |tick: &f64| times().all(|time| (time / tick - (time / tick).round()).abs() < 1e-4);
    // A clock may step by anything, such as 1/64 s. Then several sizes take the same time.
    let ties = points.windows(2).any(|pair| pair[0].median_s == pair[1].median_s);
    let varies = points.iter().any(|point| point.median_s != least);
    let any_step = (ties && varies).then_some(least);
    let decimal =
        (0..3).map(|finer| 10_f64.powf((least * 1.001).log10().floor() - f64::from(finer)));
    any_step.into_iter().chain(decimal).find(divides).unwrap_or(0.0)
}

/// The part of a steadily rising count that must be a fixed cost, such as most of a process's
/// start-up. Of all classes, log n does the most work before the first size, so whatever log n
/// cannot explain is fixed.
fn surely_fixed(counts: &[(u64, f64)]) -> Option<f64> {
    let (&(first, at_first), &(third, at_third)) = (counts.first()?, counts.get(2)?);
    let (first, third) = (first.max(2) as f64, third as f64);
    let most_work = 2.0 * (at_third - at_first) * first.ln() / (third / first).ln();
    (counts.is_sorted_by(|a, b| a.1 < b.1) && most_work > 0.0)
        .then(|| (at_first - most_work).max(0.0))
}

/// The costs that have logarithms, by increasing size.
fn usable(mut costs: Vec<Cost>) -> Vec<Cost> {
    costs.retain(|cost| cost.n > 0 && cost.ln_value.is_finite());
    costs.sort_by_key(|cost| cost.n);
    costs
}

fn pooled(mut costs: Vec<Cost>) -> Vec<Cost> {
    let ln_n = |cost: &Cost| (cost.n as f64).ln();
    let width = match &costs[..] {
        [first, .., last] if costs.len() > MOST_SIZES => {
            (ln_n(last) - ln_n(first)) / (MOST_SIZES - 1) as f64
        }
        _ => 0.0,
    };
    // The last size is never pooled, so that a steep rise that only begins there is not averaged
    // away.
    let last = costs.pop();
    let (mut pooled, mut rest) = (Vec::new(), &mut costs[..]);
    while let Some(end) = rest.first().map(|first| ln_n(first) + width) {
        let (pool, later) = rest.split_at_mut(rest.partition_point(|cost| ln_n(cost) <= end));
        pooled.push(middle(pool));
        rest = later;
    }
    pooled.extend(last);
    pooled
}

/// The middle size with the middle cost, which on a rising curve is a point of that curve.
fn middle(pool: &mut [Cost]) -> Cost {
    let middle = pool.len() / 2;
    let n = pool[middle].n;
    Cost { n, ..*pool.select_nth_unstable_by(middle, |a, b| a.ln_value.total_cmp(&b.ln_value)).1 }
}
