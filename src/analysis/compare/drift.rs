//! The ratio of two runs' times, allowing for the machine's drift between them.
//!
//! On a shared machine, other programs can slow everything by half for seconds on end, which is far
//! more than the scatter within a run shows. So both runs are first corrected to one machine speed.
//! The constants below allow for the drift that is left. `.ci/drift` measures how often unchanged
//! code passes with them.

use super::matching::Match;
use super::mean;
use super::ratios::{Method, Ratios, Scope, Tests};
use super::turns::by_round;
use crate::analysis::stats::{median, quantile};
use crate::analysis::{machine_speed, ratio};
use crate::results::{Estimate, Measurement, Point, Quantity, Series};

/// The least drift that is allowed for where the runs' speed probes cannot be compared.
const UNPROBED_DRIFT: f64 = 0.09;
/// Speed probes this close, as the log of a ratio, are the same.
const SAME_SPEED: f64 = 0.03;
/// When the speed probe slows by some factor, code slows by at most this power of it.
const SENSITIVITY: f64 = 1.5;
/// The part of a correction that may be wrong, because that power is only estimated.
const CORRECTION_ERROR: f64 = 0.3;

/// The comparison at one size. Every figure is the logarithm of a ratio.
#[derive(Clone, Copy)]
struct Size {
    ln_ratio: f64,
    /// Half the width of the ratio's 95% interval, from this size's samples alone.
    doubt: f64,
    /// The median distance of a round's ratio from that of all rounds.
    scatter: Option<f64>,
    /// What the correction for the machine's speed took off.
    correction: f64,
}

pub(super) fn ratios(found: Match, among: Tests) -> Option<Ratios> {
    // Two versions of the speed probe do not compare. Each run then keeps its own correction.
    let same_loop = found.before.speed_probe_version == found.experiment.speed_probe_version;
    let gap = speed_gap(found.old, found.new).filter(|_| same_loop);
    let shared = found.new.points.iter().filter_map(|new| Some([found.old.at(new.n)?, new]));
    let mut points: Vec<Point> = shared.flatten().cloned().collect();
    if gap.is_some() {
        points = at_one_speed(points, found.new.threads);
    }
    let (pairs, _) = points.as_chunks::<2>();
    let sizes: Vec<(u64, Vec<Size>)> =
        pairs.iter().map(|[old, new]| (new.n, Vec::from_iter(size(old, new)))).collect();
    let scatter = median(sizes.iter().flat_map(|(_, size)| size).filter_map(|size| size.scatter));
    let unseen = SENSITIVITY * gap.unwrap_or(0.0);
    let ratios =
        Ratios::pool((Quantity::Time, "seconds", Method::Apart), &sizes, &|scope, sizes| {
            let mean = |part: &dyn Fn(&Size) -> f64| {
                sizes.iter().map(part).sum::<f64>() / sizes.len() as f64
            };
            let own = mean(&|size| size.scatter.unwrap_or(0.0).max(scatter.unwrap_or(0.0)));
            let drift = drift(scope, own).max(if gap.is_some() { 0.0 } else { UNPROBED_DRIFT });
            let doubt = (mean(&|size| size.doubt.powi(2)) / sizes.len() as f64).sqrt();
            let misjudged = CORRECTION_ERROR * mean(&|size| size.correction);
            let margin = among.widening(scope) * drift.hypot(doubt).hypot(misjudged);
            let value = mean(&|size| size.ln_ratio);
            Some(Estimate {
                value,
                low: value - margin - unseen.max(0.0),
                high: value + margin - unseen.min(0.0),
            })
        })?;
    let side = |side: usize| {
        let points = pairs.iter().map(|pair| pair[side].clone()).collect();
        Series { points, ..Series::default() }
    };
    // The machine's speed changes the mean just as it changes the medians.
    let mean = mean::apart(&side(0), &side(1)).filter(|_| unseen <= 0.0);
    Some(Ratios { mean, widening: among.widening(Scope::Whole), ..ratios })
}

/// The drift that the speed probe does not show, as the log of a ratio. Even steady code has some,
/// from its layout in memory. Code that is slowed by other programs' use of the memory or of
/// another core scatters within a run, and drifts in proportion. The fewer sizes a scope has, the
/// less of that averages out.
fn drift(scope: Scope, scatter: f64) -> f64 {
    let (steady, per_scatter) = match scope {
        Scope::Whole | Scope::Mean => (0.06, 0.6),
        Scope::Largest => (0.06, 2.0),
        Scope::Size(_) => (0.1, 3.0),
    };
    f64::hypot(steady, per_scatter * scatter)
}

/// Half the 95% interval of two points' ratio, by their own intervals, as the log of a ratio.
pub(super) fn doubt(old: &Point, new: &Point) -> f64 {
    let spread = |point: &Point| (point.time().high / point.time().low).ln() / 2.0;
    Some(spread(old).hypot(spread(new))).filter(|doubt| doubt.is_finite()).unwrap_or(0.0)
}

/// Corrects the points of both runs as one series, so that both get the same correction.
fn at_one_speed(points: Vec<Point>, threads: usize) -> Vec<Point> {
    let series = vec![Series { points, threads, ..Series::default() }];
    let mut both = Measurement { series, ..Measurement::default() };
    machine_speed::adjust(&mut both);
    both.series.remove(0).points
}

/// How much slower all the new speed probes are than all the old, as the log of a ratio. It is
/// negative if they are quicker. No sample shows what such a gap does to the code, so it cannot be
/// corrected for. `None` without speed probes.
fn speed_gap(old: &Series, new: &Series) -> Option<f64> {
    let range = |series: &Series| {
        let probes = series
            .points
            .iter()
            .flat_map(|point| &point.speed_probes_ns)
            .filter(|&&probe| probe > 0);
        let probes: Vec<f64> = probes.map(|&probe| f64::from(probe).ln()).collect();
        Some((quantile(&probes, 0.1)?, quantile(&probes, 0.9)?))
    };
    let ((old_least, old_most), (new_least, new_most)) = (range(old)?, range(new)?);
    let beyond = |gap: f64| (gap - SAME_SPEED).max(0.0);
    Some(beyond(new_least - old_most) - beyond(old_least - new_most))
}

fn size(old: &Point, new: &Point) -> Option<Size> {
    // With one seed, the rounds of both runs had the same inputs, and pairing them cancels that.
    let Estimate { value, low, high } = ratio::ratio(new, old)?;
    let rounds = by_round(old, new, Point::times);
    let plain = median(by_round(old, new, |point| &point.samples_s));
    let distances = rounds.iter().map(|ln_ratio| (ln_ratio - value.ln()).abs());
    Some(Size {
        ln_ratio: value.ln(),
        doubt: if rounds.is_empty() { doubt(old, new) } else { (high / low).ln() / 2.0 },
        scatter: median(distances).filter(|_| rounds.len() > 2),
        correction: plain.map_or(0.0, |plain| plain - value.ln()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One size with twelve samples of `time`, of which `slowed` are taken while another program
    /// slows the machine by 45%.
    fn run(time: f64, slowed: u32) -> Measurement {
        let probe = |i: u32| if i < slowed { 14_500 } else { 10_000 } + 20 * i % 90;
        let speed_probes_ns = Vec::from_iter((0..12).map(probe));
        let samples_s =
            speed_probes_ns.iter().map(|&probe| time * f64::from(probe) / 1e4).collect();
        of(Point { speed_probes_ns, samples_s, rounds: (0..12).collect(), ..Point::default() })
    }

    fn of(point: Point) -> Measurement {
        let series = vec![Series { points: vec![point], ..Series::default() }];
        let mut measurement = Measurement { series, ..Measurement::default() };
        crate::analysis::derive(&mut measurement);
        measurement
    }

    fn between(before: &Measurement, experiment: &Measurement) -> Estimate {
        let found =
            Match { before, experiment, old: &before.series[0], new: &experiment.series[0] };
        ratios(found, Tests { wholes: 1, parts: 1 }).unwrap().whole
    }

    #[test]
    fn a_neighbour_is_no_slowdown_and_hides_none() {
        let same = between(&run(1.0, 2), &run(1.0, 10));
        assert!((same.value - 1.0).abs() < 0.04 && same.low < 1.0 && same.high < 1.2, "{same:?}");
        let slower = between(&run(1.0, 10), &run(1.3, 2));
        assert!((slower.value - 1.3).abs() < 0.05 && slower.low > 1.1, "{slower:?}");
        let unlike = between(&run(1.0, 0), &run(1.0, 12));
        assert!(unlike.value > 1.4 && unlike.low < 1.0, "{unlike:?}");
    }

    #[test]
    fn another_probe_loop_invents_no_change_and_hides_none() {
        let rebuilt = |time: f64, factor: f64| {
            let mut point = run(time, 6).series[0].points[0].clone();
            point
                .speed_probes_ns
                .iter_mut()
                .for_each(|probe| *probe = (f64::from(*probe) * factor) as u32);
            Measurement { speed_probe_version: Some(2), ..of(point) }
        };
        for (time, factor) in [(1.0, 0.8), (1.0, 1.25), (1.3, 1.25)] {
            let found = between(&run(1.0, 6), &rebuilt(time, factor));
            assert!((found.value - time).abs() < 0.01 && found.low > 0.9 * time, "{found:?}");
        }
    }

    #[test]
    fn probes_on_one_side_alone_do_not_narrow_the_interval() {
        let (measured, imported) = (run(1.0, 0), of(Point { median_s: 1.0, ..Point::default() }));
        for (old, new) in [(&measured, &imported), (&imported, &measured), (&imported, &imported)] {
            let Estimate { value, high, .. } = between(old, new);
            assert!(((high / value).ln() - 0.09).abs() < 1e-3, "{high}");
        }
    }

    #[test]
    fn scattered_code_needs_a_larger_slowdown_than_steady_code() {
        // Times like those of a scan of memory, which vary while the speed probe stays the same.
        let scattered = |factor: f64, shift: usize| {
            let mut times = [87.0, 125.0, 221.0, 144.0, 168.0, 218.0, 262.0, 130.0, 190.0];
            times.rotate_left(shift);
            let (samples_s, rounds) = (times.map(|time| time * factor).into(), (0..9).collect());
            of(Point { speed_probes_ns: vec![10_000; 9], samples_s, rounds, ..Point::default() })
        };
        assert!(between(&scattered(1.0, 0), &scattered(1.3, 1)).low < 1.0);
        assert!(between(&scattered(1.0, 0), &scattered(3.0, 1)).low > 1.1);
        assert!(between(&run(1.0, 2), &run(1.3, 2)).low > 1.2);
    }
}
