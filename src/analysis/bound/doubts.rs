//! Signs that the times cannot show how the code grows, whatever class fits their medians.

use super::Objection;
use crate::analysis::stats::median;
use crate::results::{Class, Doubt, Point, Series, Timed};

/// A time that may be this many times as long as it seems is no evidence for a bound. The interval
/// of a few samples is their whole range, which one pause for garbage collection widens tenfold.
const WIDEST_INTERVAL: f64 = 25.0;

/// No program starts more quickly than this many seconds.
const QUICKEST_START: f64 = 2e-4;
/// The work shows where the time is this many times the start-up.
const SHOWS: f64 = 1.5;
/// Growth can only be told from this many sizes at which the work shows.
const FEWEST_SHOWING: usize = 3;

/// A sample is slow if it takes this many times the median. Caches and other programs slow it by
/// less.
const SLOW: f64 = 8.0;
/// Slow samples must be at least this share of the samples. Stalls of the machine are rarer.
const LEAST_SLOW_SHARE: f64 = 0.05;
/// Slow samples are looked for at this many of the largest sizes.
const SEARCHED_SIZES: usize = 50;

pub(super) fn of(series: &Series, bound: Class) -> Option<Objection<'static>> {
    let points = &series.points;
    slow_inputs(points, bound).or_else(|| wide_interval(points)).or_else(|| start_up(series))
}

/// The larger half of the sizes decides the growth. A cold start may well blur a small one.
fn wide_interval(points: &[Point]) -> Option<Objection<'static>> {
    let is_wide = |point: &&Point| point.time().high > WIDEST_INTERVAL * point.time().value;
    let wide = points[points.len() / 2..].iter().rfind(is_wide)?;
    Some(Objection::WideInterval(wide.n, wide.time()))
}

/// The times begin flat, at what a program's start might take, and too few rise above that.
fn start_up(series: &Series) -> Option<Objection<'static>> {
    let is_closure = series.timed.is_none() && series.points.iter().all(|p| p.adjusted_s.is_some());
    let times = Vec::from_iter(series.points.iter().map(|point| point.time().value));
    let floor = median(times.iter().copied().take(times.len().div_ceil(2)))?;
    let showing = times.iter().rev().take_while(|&&time| time >= SHOWS * floor).count();
    let flat = &times[..times.len() - showing];
    let (first, last) = (series.points[0].n, series.points[flat.len().checked_sub(1)?].n);
    let begins_flat = last / 4 >= first && times[0] * SHOWS >= floor;
    let is_program = series.timed == Some(Timed::WholeProcess);
    // Flat times from elsewhere may be those of code that really takes constant time.
    let may_start = is_program
        || !is_closure
            && series.timed.is_none()
            && series.growth.doubt == Some(Doubt::MayBeStartUp)
        || showing > 0 && floor >= QUICKEST_START;
    (begins_flat && may_start && showing < FEWEST_SHOWING).then_some(Objection::StartUp(floor))
}

/// Some inputs grow faster than the bound, while the median does not. Their samples lie ever
/// further above the median as n grows, which sets them apart from stalls of the machine.
fn slow_inputs(points: &[Point], bound: Class) -> Option<Objection<'static>> {
    let sizes = Vec::from_iter(points.iter().filter_map(|point| Spread::of(point, bound)));
    let (distance, window) = ((sizes.len() / 5).max(2), (sizes.len() / 4).max(3));
    let (mut slow, mut samples, mut found) = (0, 0, None);
    for place in sizes.len().saturating_sub(SEARCHED_SIZES).max(distance)..sizes.len() {
        let (size, smaller) = (&sizes[place], &sizes[..=place - distance]);
        let nearest = || smaller.iter().rev().take(window);
        let usual = nearest().map(Spread::worst).fold(SLOW / 2.0, f64::max);
        let allowed = nearest().map(|s| s.ln_excess + s.worst().ln()).fold(f64::MIN, f64::max);
        let outgrows = |factor: &&f64| {
            **factor > 2.0 * usual && size.ln_excess + (**factor / 2.0).ln() > allowed
        };
        let here = size.factors.iter().filter(outgrows).count();
        slow += here;
        samples += if slow > 0 { size.factors.len() } else { 0 };
        if here > 0 && slow >= 2 && slow as f64 >= LEAST_SLOW_SHARE * samples as f64 {
            found = Some(place);
        }
    }
    // The smaller sizes may have met no slow input by chance. If much larger ones are slow by the
    // same factor, such inputs cost more but grow no faster.
    let size = &sizes[found?];
    let later = sizes.iter().skip(found? + distance + 1).map(Spread::worst).fold(0.0, f64::max);
    let levels_off = (0.5..1.5).contains(&(later / size.worst()));
    (!levels_off).then_some(Objection::SlowInputs(size.n, size.worst()))
}

/// The samples of one size.
struct Spread {
    n: u64,
    /// The logarithm of the median divided by the bound.
    ln_excess: f64,
    /// Each sample divided by the median.
    factors: Vec<f64>,
}

impl Spread {
    fn of(point: &Point, bound: Class) -> Option<Self> {
        // The time that a sample spent waiting for a core says nothing of its input.
        let cpu = |i: usize| point.cpu_samples_s.get(i).copied().filter(|&cpu| cpu > 0.0);
        let usual = median(point.samples_s.iter().copied()).filter(|&usual| usual > 0.0)?;
        let is_busy = point.cpu_s.is_some_and(|cpu| cpu > usual / 2.0);
        let factor = |(i, &time): (usize, &f64)| {
            cpu(i).filter(|_| is_busy).map_or(time, |cpu| cpu.min(time)) / usual
        };
        let factors = point.samples_s.iter().enumerate().map(factor).collect();
        Some(Self { n: point.n, ln_excess: usual.ln() - bound.ln_at(point.n as f64), factors })
    }

    fn worst(&self) -> f64 {
        self.factors.iter().copied().fold(1.0, f64::max)
    }
}
