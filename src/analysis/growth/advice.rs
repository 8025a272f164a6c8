//! What is wrong with a series, and what to measure for a sharper verdict.

use super::candidate::{Candidate, Hypothesis};
use super::curve::Curve;
use super::selection::may_be_start_up;
use crate::results::{Class, Cost, Growth};
use crate::units;

const FALLING: &str = "the times fall as n grows, so check that they are times and not rates";

/// Why the times are not worth fitting.
pub(super) fn check_clock(curve: &Curve) -> Result<(), String> {
    if let [first, _, .., last] = &curve.costs[..]
        && first.ln_value - last.ln_value > 3.0
    {
        return Err(FALLING.into());
    }
    curve.coarse_tick.map_or(Ok(()), |tick| {
        let tick = units::seconds(tick);
        Err(format!(
            "the clock is too coarse: it steps by {tick}, so time more work or print more digits"
        ))
    })
}

/// Why the times say nothing of growth, though a class fits them.
pub(super) fn check_times(curve: &Curve, growth: &Growth, best: Class) -> Result<(), &'static str> {
    let [first, .., a, b, last] = &curve.costs[..] else { return Ok(()) };
    let rises = |from: &Cost, to: &Cost| to.ln_value - from.ln_value;
    if growth.exponent_high.is_some_and(|most| most < -0.2) {
        Err(FALLING)
    } else if (best == Class::CONSTANT || rises(first, last) < 0.4)
        && may_be_start_up(curve)
        && rises(a, b) > 0.0
        && rises(b, last) > rises(a, b)
        && rises(first, last) > 0.08 + 2.0 * last.error
    {
        Err("the work only begins to show above the start-up, so measure larger sizes")
    } else {
        Ok(())
    }
}

/// A warning if the code seems to get quicker as it runs, which makes its growth read too low.
pub(super) fn warm_up(curve: &Curve, best: &Candidate) -> Option<String> {
    if curve.exact {
        return None;
    }
    let falls = |pair: &&[Cost]| {
        pair[0].ln_value - pair[1].ln_value > 0.3 + 2.0 * pair[0].error.hypot(pair[1].error)
    };
    let grows = best.law.power >= 0.5 && curve.is_short();
    // The first size is slow so often that the model expects it.
    if let Some(pair) = curve.costs[1..].windows(2).find(falls).filter(|_| grows) {
        let (from, to) = (units::size(pair[0].n), units::size(pair[1].n));
        return Some(format!(
            "the time falls from n = {from} to {to}, so warm up before timing, and repeat each size"
        ));
    }
    // Behind a start-up, a fitted law that is still steepening may be a usual one on its way.
    let visible = Vec::from_iter(best.steps.iter().filter(|step| step.work_share > 0.5));
    let sag = match visible[..] {
        [first, _, _, .., last] => {
            first.residual.midpoint(last.residual) - visible[visible.len() / 2].residual
        }
        _ => f64::INFINITY,
    };
    let free = !matches!(best.hypothesis, Hypothesis::Usual(_));
    (free && best.has_overhead() && sag > 0.05).then(|| {
        "growth may still be steepening after the start-up, so warm up or measure larger sizes"
            .into()
    })
}

/// What would confirm `best`, or tell it from `rival`.
pub(super) fn sharper(
    curve: &Curve,
    best: Class,
    shape: &Candidate,
    rival: Option<Class>,
) -> Option<String> {
    if best == Class::CONSTANT && may_be_start_up(curve) {
        return Some("start-up may hide the work, so try larger sizes".into());
    }
    let (rival, first, last) = (rival?, curve.first().n as f64, curve.last().n as f64);
    if best.is_exponential() || rival.is_exponential() {
        return Some("measure larger sizes".into());
    }
    if shape.steps[shape.steps.len() / 2].work_share < 0.5 {
        return Some("a fixed cost hides the work, so measure larger sizes".into());
    }
    let gap = |n: f64| best.ln_at(n) - rival.ln_at(n);
    let parting = |factor: f64| {
        // Below 16, lower-order terms hide any class.
        let down = factor.sqrt().min(first / 16.0).max(1.0);
        (gap(last * factor / down) - gap(first / down)).abs()
    };
    // The classes must part by a further 20%, which is more than a calm machine bends a curve.
    let enough = |factor: &f64| parting(*factor) >= parting(1.0) + 1.2_f64.ln();
    Some(match [4.0, 16.0, 64.0].into_iter().find(enough) {
        _ if parting(1.0) > 1.0 && curve.is_short() => "measure more sizes, and repeat each".into(),
        factor => format!("measure sizes {}× further apart", factor.unwrap_or(256.0)),
    })
}
