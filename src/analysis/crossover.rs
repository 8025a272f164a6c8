//! The sizes at which two variants change places.
//!
//! At each size, one of the two is clearly ahead or neither is. They change places between a run of
//! sizes that one leads and a run that the other leads, where the ratio of their times passes 1.

use super::interpolation::Abscissa;
use super::stats::median;
use crate::results::{BySize, Crossover, Estimate, Measurement, Quantity, Series};

/// The number of pairs grows with the square of the number of variants, and no reader can follow
/// more than this many.
const MOST_VARIANTS: usize = 32;

/// The limits on the assumed error of a ratio's logarithm, whatever its samples say. A difference
/// below the lower limit is too small to choose an algorithm by. Above the upper limit, what looks
/// like scatter between a few far-apart sizes is really the bend of the curve.
const DOUBT: (f64, f64) = (0.04, 0.25);

/// Turns the median bend into two standard deviations of normal noise: 2 ÷ (0.6745 · √1.5). A bend
/// is the distance of a value from the mean of its two neighbours.
const DOUBT_PER_BEND: f64 = 2.42;

/// A parallel series counts as level with its baseline up to this speed-up, and as faster from the
/// next one.
const LEVEL: f64 = 1.05;
const FASTER: f64 = 1.1;

/// The logarithm of how many times quicker the first variant is than the second, at one size.
#[derive(Clone, Copy)]
struct Lead {
    n: u64,
    place: f64,
    ln: Estimate,
    /// Its interval comes from several timings.
    repeated: bool,
}

/// Sizes at which the same variant is clearly ahead, with none between at which the other is.
struct Run {
    first_leads: bool,
    /// Places in the list of leads.
    start: usize,
    end: usize,
    sizes: usize,
}

/// Every change of places between two variants that solve the problem, by increasing size.
pub(super) fn all(measurement: &Measurement) -> Vec<Crossover> {
    let abscissa = Abscissa::of(measurement);
    // A run that was interrupted in its first round has only one call at each size, without a
    // warm-up.
    let is_warm = |series: &&Series| series.points.iter().any(|point| point.rounds.len() != 1);
    let timed = measurement
        .contenders()
        .filter(is_warm)
        .filter_map(|s| Some((s, s.by_size(Quantity::Time)?)));
    let timed: Vec<_> = timed.take(MOST_VARIANTS).collect();
    let mut found: Vec<Crossover> = Vec::new();
    for (place, (first, first_times)) in timed.iter().enumerate() {
        // A time that a program reports itself leaves out its start-up, so it cannot be compared
        // with the time of another's whole process.
        for (second, second_times) in timed[..place].iter().filter(|(s, _)| s.timed == first.timed)
        {
            let paired = |n: u64| first.speedup_over(second, n);
            let leads = leads(first_times, second_times, &paired, abscissa);
            let changes = runs(&leads);
            let changes = changes.windows(2).map(|pair| {
                let sizes = locate(&leads, pair[0].end, pair[1].start, abscissa);
                (if pair[1].first_leads { [*first, *second] } else { [*second, *first] }, sizes)
            });
            // For a parallel series and its baseline, the crossover is the break-even size that the
            // speed-up reports too.
            let gains =
                [[*first, *second], [*second, *first]].into_iter().find_map(|[own, base]| {
                    measurement
                        .baseline_of(own)
                        .filter(|&baseline| std::ptr::eq(baseline, base))?;
                    Some(([own, base], break_even(measurement, own, base)?))
                });
            let changes = changes.filter(|_| gains.is_none());
            for (pair, [n, low, high]) in
                changes.chain(gains.filter(|(_, [n, ..])| *n > leads[0].n))
            {
                let [winner, loser] = pair.map(|series| series.variant.clone());
                let place = found.partition_point(|earlier| earlier.n <= n);
                found.insert(place, Crossover { winner, loser, n, low, high });
            }
        }
    }
    found
}

/// The size from which a parallel series stays faster than its baseline, with its interval. Below
/// its grain it is the same code, so it need not have been behind before.
pub(super) fn break_even(
    measurement: &Measurement,
    series: &Series,
    baseline: &Series,
) -> Option<[u64; 3]> {
    let abscissa = Abscissa::of(measurement);
    let (own, base) = (series.by_size(Quantity::Time)?, baseline.by_size(Quantity::Time)?);
    let mut leads = leads(&own, &base, &|n| series.speedup_over(baseline, n), abscissa);
    let ahead = (0..leads.len()).rev().take_while(|&place| leads[place].ln.value > 0.0);
    let is_faster =
        |&place: &usize| leads[place].ln.low > 0.0 && leads[place].ln.value > FASTER.ln();
    let to = ahead.filter(is_faster).last()?;
    let Some(from) = leads[..to].iter().rposition(|lead| lead.ln.value <= LEVEL.ln()) else {
        return Some([leads[to].n, leads[0].n, leads[to].n]);
    };
    for Lead { ln, .. } in &mut leads {
        [ln.value, ln.low, ln.high] = [ln.value, ln.low, ln.high].map(|ln| ln - LEVEL.ln());
    }
    Some(locate(&leads, from, to, abscissa))
}

/// The lead at each size of either variant that lies within the sizes of the other.
fn leads(
    first: &BySize,
    second: &BySize,
    paired: &dyn Fn(u64) -> Option<Estimate>,
    abscissa: Abscissa,
) -> Vec<Lead> {
    let mut sizes: Vec<u64> = first.points.iter().chain(&second.points).map(|&(n, _)| n).collect();
    sizes.sort_unstable();
    sizes.dedup();
    let unpaired = |n: u64| {
        let (a, b) = (abscissa.read(first, n)?, abscissa.read(second, n)?);
        Some(Estimate { value: b.value / a.value, low: b.low / a.high, high: b.high / a.low })
    };
    let lead = |n: u64| {
        let ratio = paired(n).or_else(|| unpaired(n))?;
        let [value, low, high] = [ratio.value, ratio.low, ratio.high].map(f64::ln);
        let ln = Estimate { value, low, high };
        let lead = Lead { n, place: abscissa.place(n), ln, repeated: low < high };
        (low.is_finite() && high.is_finite()).then_some(lead)
    };
    let mut leads: Vec<Lead> = sizes.into_iter().filter_map(lead).collect();
    // A single timing has no interval, but its neighbours show how far it scatters.
    let bend = median(leads.windows(3).map(bend).collect::<Vec<_>>()).unwrap_or(0.0);
    let doubt = (DOUBT_PER_BEND * bend).clamp(DOUBT.0, DOUBT.1);
    for Lead { ln, .. } in &mut leads {
        (ln.low, ln.high) = (ln.low.min(ln.value - doubt), ln.high.max(ln.value + doubt));
    }
    leads
}

/// How far the middle of three leads lies from the line through the other two.
fn bend(three: &[Lead]) -> f64 {
    let [a, b, c] = [three[0], three[1], three[2]];
    let part = (b.place - a.place) / (c.place - a.place).max(f64::MIN_POSITIVE);
    (b.ln.value - a.ln.value - part * (c.ln.value - a.ln.value)).abs()
}

/// The runs that are too long to be chance, which alternate between the two variants.
fn runs(leads: &[Lead]) -> Vec<Run> {
    let clear =
        leads.iter().enumerate().filter(|(_, lead)| lead.ln.low > 0.0 || lead.ln.high < 0.0);
    let mut runs = Vec::new();
    for (place, lead) in clear {
        extend(
            &mut runs,
            Run { first_leads: lead.ln.low > 0.0, start: place, end: place, sizes: 1 },
        );
    }
    // The longest run that chance produces grows with the logarithm of the number of sizes. A run
    // of one size counts only at either end, where it is cut short. Elsewhere it is an outlier.
    let fewest = (leads.len() / 8).max(2).ilog2() as usize;
    let mut kept = Vec::new();
    for run in runs {
        let is_cut_short = run.start == 0 && is_credible(leads[0], leads.first_chunk())
            || run.end + 1 == leads.len() && is_credible(leads[run.end], leads.last_chunk());
        if run.sizes >= fewest + usize::from(!is_cut_short) {
            extend(&mut kept, run);
        }
    }
    kept
}

/// Whether a lead at the first or last size is real, and not an outlier. It is if it comes from
/// several timings, or if the two sizes next to it point towards it. The line through those two
/// misses it by about twice the bend.
fn is_credible(end: Lead, three: Option<&[Lead; 3]>) -> bool {
    end.repeated || three.is_none_or(|three| 2.0 * bend(three) < end.ln.value.abs())
}

fn extend(runs: &mut Vec<Run>, run: Run) {
    match runs.last_mut().filter(|last| last.first_leads == run.first_leads) {
        Some(last) => (last.end, last.sizes) = (run.end, last.sizes + run.sizes),
        None => runs.push(run),
    }
}

/// The size at which the lead changes between `leads[from]` and `leads[to]`, and its interval.
fn locate(leads: &[Lead], from: usize, to: usize, abscissa: Abscissa) -> [u64; 3] {
    // A ratio that bends here may cross far from where a straight line does. If it jumps, or too
    // few sizes show its course, the interval becomes the whole gap.
    let around = &leads[from.saturating_sub(1)..leads.len().min(to + 2)];
    let bend = around.windows(3).map(bend).reduce(f64::max).unwrap_or(f64::MAX);
    let rising = leads[to].ln.value > 0.0;
    let gain = |ln: Estimate| match rising {
        true => [ln.value, ln.high + bend, ln.low - bend],
        false => [-ln.value, -ln.low + bend, -ln.high - bend],
    };
    // The estimate and the two ends of its interval are three curves. One that crosses zero several
    // times is taken to cross once, after the total length for which it is below zero.
    let mut places = [leads[from].place; 3];
    for pair in leads[from..=to].windows(2) {
        for ((place, a), b) in places.iter_mut().zip(gain(pair[0].ln)).zip(gain(pair[1].ln)) {
            let below = -a.min(b) / (a - b).abs().max(f64::MIN_POSITIVE);
            *place += below.clamp(0.0, 1.0) * (pair[1].place - pair[0].place);
        }
    }
    let [n, low, high] = places.map(|place| abscissa.size(place));
    let (behind, ahead) = (leads[from].n, leads[to].n);
    // Further digits are below what the interval resolves.
    let step = 10f64.powf(((high - low) / 2.0).max(1.0).log10().floor());
    let rounded = |size: f64, round: fn(f64) -> f64| (round(size / step) * step) as u64;
    let n = rounded(n, if step > 1.0 { f64::round } else { f64::ceil });
    let n = n.max(rounded(behind as f64 + 1.0, f64::ceil)).min(ahead);
    [n, rounded(low, f64::floor).max(behind).min(n), rounded(high, f64::ceil).clamp(n, ahead)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::Point;
    use crate::seeded::Seeded;

    fn series(variant: &str, sizes: &[u64], time: &mut dyn FnMut(f64) -> f64) -> Series {
        let point = |&n: &u64| Point { n, samples_s: vec![time(n as f64)], ..Point::default() };
        let mut points: Vec<Point> = sizes.iter().map(point).collect();
        for point in &mut points {
            [point.median_s, point.low_s, point.high_s] = [point.samples_s[0]; 3];
        }
        Series { variant: variant.into(), threads: 1, points, ..Series::default() }
    }

    fn between(a: Series, b: Series) -> Vec<Crossover> {
        all(&Measurement { series: vec![a, b], ..Measurement::default() })
    }

    fn doubling(from: u64, count: u32) -> Vec<u64> {
        (0..count).map(|power| from << power).collect()
    }

    /// A factor whose logarithm is nearly normal, with this standard deviation.
    fn noise(random: &mut Seeded, deviation: f64) -> f64 {
        let sum: f64 = (0..12).map(|_| random.below(1000) as f64 / 999.0).sum();
        (deviation * (sum - 6.0)).exp()
    }

    fn karatsuba(crossing: f64, n: f64) -> f64 {
        crossing.powf(0.415) * n.powf(1.585)
    }

    #[test]
    fn two_powers_cross_where_algebra_says() {
        let school = || series("school", &doubling(4, 9), &mut |n| n * n);
        // The second is measured at other sizes than the first.
        for sizes in [doubling(4, 9), doubling(5, 8)] {
            let found = between(school(), series("fast", &sizes, &mut |n| karatsuba(47.6, n)));
            let [Crossover { winner, loser, n, low, high }] = &found[..] else {
                panic!("{found:?}")
            };
            assert_eq!((&winner[..], &loser[..], *n), ("fast", "school", 48));
            assert!((40..48).contains(low) && (49..56).contains(high), "{found:?}");
        }
    }

    #[test]
    fn the_interval_holds_the_true_size_under_noise() {
        let (mut random, sizes, mut held) = (Seeded::new(1), doubling(4, 12), 0);
        for _ in 0..400 {
            let truth = 30.0 + random.below(400) as f64;
            let school = series("a", &sizes, &mut |n| n * n * noise(&mut random, 0.05));
            let fast = series("b", &sizes, &mut |n| karatsuba(truth, n) * noise(&mut random, 0.05));
            let found = between(school, fast);
            assert!(found.len() == 1 && found[0].winner == "b", "{found:?}");
            held += usize::from((found[0].low as f64..=found[0].high as f64).contains(&truth));
        }
        println!("the interval held the true size in {held} of 400");
        assert!(held >= 380);
    }

    #[test]
    fn equals_seldom_change_places() {
        let mut random = Seeded::new(2);
        for (sizes, trials) in [(doubling(4, 12), 400), (Vec::from_iter(1..2000), 20)] {
            let mut noisy = |name| series(name, &sizes, &mut |n| n * noise(&mut random, 0.05));
            let alarms =
                (0..trials).filter(|_| !between(noisy("a"), noisy("b")).is_empty()).count();
            println!("equals at {} sizes changed places in {alarms} of {trials}", sizes.len());
            assert!(alarms * 20 <= trials);
        }
    }

    #[test]
    fn a_hiccup_is_no_crossover_but_a_stretch_is_two() {
        let slow_at = |slow: &[f64]| {
            let mut time = |n: f64| if slow.contains(&n) { 2.0 * n } else { 0.5 * n };
            between(
                series("a", &doubling(1, 12), &mut |n| n),
                series("b", &doubling(1, 12), &mut time),
            )
        };
        [1.0, 64.0, 2048.0].into_iter().for_each(|n| assert_eq!(slow_at(&[n]), []));
        let found = slow_at(&[64.0, 128.0, 256.0]);
        // A jump may lie anywhere between two sizes.
        let gaps = Vec::from_iter(found.iter().map(|c| (&c.winner[..], c.low, c.high)));
        assert_eq!(gaps, [("a", 32, 64), ("b", 256, 512)]);
    }

    #[test]
    fn a_trend_may_cross_in_the_last_gap_but_not_in_a_first_round() {
        let school = series("a", &doubling(4, 5), &mut |n| n * n);
        let mut fast = series("b", &doubling(4, 5), &mut |n| karatsuba(47.6, n));
        assert_eq!(between(school.clone(), fast.clone())[0].n, 48);
        fast.points.iter_mut().for_each(|point| point.rounds = vec![0]);
        assert_eq!(between(school, fast), []);
    }

    #[test]
    fn a_parallel_series_that_starts_level_has_one_break_even_size() {
        let mut time = |n: f64| if n <= 4096.0 { n } else { 0.55 * n };
        let parallel = series("b", &doubling(256, 10), &mut time);
        let parallel = Series { threads: 2, baseline: Some("a".into()), ..parallel };
        let series = vec![series("a", &doubling(256, 10), &mut |n| n), parallel];
        let mut measurement = Measurement { series, ..Measurement::default() };
        crate::analysis::derive(&mut measurement);
        let [crossover] = &measurement.crossovers[..] else {
            panic!("{:?}", measurement.crossovers)
        };
        assert!(crossover.winner == "b" && (4097..=8192).contains(&crossover.n), "{crossover:?}");
        assert_eq!(measurement.series[1].speedup.unwrap().pays_from, Some(crossover.n));
    }

    #[test]
    fn a_physical_limit_has_no_crossovers() {
        let limit = Series { limit: true, ..series("b", &doubling(1, 8), &mut |_| 16.0) };
        assert_eq!(between(series("a", &doubling(1, 8), &mut |n| n), limit), []);
    }
}
