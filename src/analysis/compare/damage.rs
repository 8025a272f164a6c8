//! The rule of every gate, tried on good results that are damaged at random: none may pass.

use super::tests::{results, series};
use super::{Comparison, Gate};
use crate::analysis::bound::Judgement;
use crate::results::{Class, Gap, Reason, Results, Series};
use crate::seeded::Seeded;

/// Two linear series, with the noise of this seed.
fn good(seed: u64) -> Vec<Series> {
    let named =
        |name: &str, seed| Series { variant: name.into(), ..series(seed, 25, 0, &|n| n * 1e-9) };
    vec![named("a", seed), named("b", seed + 500)]
}

fn within_bound(run: &Results) -> bool {
    Judgement::of(&run.experiments, Class::N_LOG_N, false).gate() == Gate::Passed
}

/// Damages one series, and says whether that shows without the other run to compare with.
fn damage(all: &mut Vec<Series>, random: &mut Seeded) -> bool {
    use Reason::*;
    let reasons = [
        Failed,
        ExitStatus,
        Signal,
        TimedOut,
        WrongAnswer,
        Halted,
        Budget,
        Memory,
        BaselineEnded,
        NotTried,
        Interrupted,
        Blank,
        Unreadable,
        Unmatched,
        Rounded,
        NoSize,
        Other,
    ];
    let (which, reason) = (random.below(all.len()), reasons[random.below(reasons.len())]);
    let Series { points, gaps, .. } = &mut all[which];
    let (place, kind) = (random.below(points.len()), random.below(8));
    let mut slow_down = |sizes: std::ops::Range<usize>, every: usize, factor: f64| {
        let samples = points[sizes].iter_mut().flat_map(|point| &mut point.samples_s);
        samples.step_by(every).for_each(|time| *time *= factor);
    };
    match kind {
        0 => slow_down(place..place + 1, 1, 1.5 + random.below(100) as f64 / 10.0),
        1 => slow_down(0..10, 1, 1.12 + random.below(50) as f64 / 100.0),
        2 => slow_down(0..10, 3 + random.below(5), 20.0),
        // The largest sizes are in another unit.
        3 => slow_down(place.max(3)..10, 1, 1000.0),
        4 => gaps.extend(points.drain(place..).map(|point| Gap::new(point.n, reason))),
        5 => gaps.push(Gap::new(None, reason)),
        6 => drop(points.remove(place)),
        _ => drop(all.remove(which)),
    }
    (3..=5).contains(&kind)
}

#[test]
fn no_gate_passes_damaged_results() {
    let old = results(good(0));
    let passes = |new: &Results| {
        [Comparison::new(&old, new), Comparison::in_turns(&old, new)]
            .map(|c| c.fail_over(10.0).passes())
    };
    let sound = results(good(1));
    assert!(passes(&sound) == [true; 2] && within_bound(&sound));
    for seed in 1..=48 {
        let mut all = good(seed);
        let shows_alone = damage(&mut all, &mut Seeded::new(seed));
        // A gate must give the same answer once the results have been saved and opened again.
        let saved = serde_json::to_string(&Results::new(vec![crate::results::Measurement {
            series: all,
            seed: Some(1),
            ..Default::default()
        }]));
        let new = results(
            crate::results::store::parse(&saved.unwrap()).unwrap().experiments.remove(0).series,
        );
        assert_eq!(passes(&new), [false; 2], "seed {seed}");
        assert!(!shows_alone || !within_bound(&new), "seed {seed}");
    }
}
