//! Reference curves: c·g(n), with c fitted to one series.

use super::chart::{Chart, Dot, Layer, Role};
use super::look::Look;
use crate::analysis::stats::median;
use crate::report::escape::shorten;
use crate::report::reading::{headline, yardstick};
use crate::report::style::Reference;
use crate::results::{Class, Measurement, Quantity, Series};
use crate::units;

/// A curve through fewer sizes would seem to show a fit where any class has one.
const FEWEST_SIZES: usize = 3;

/// One for each curve; more curves than these would bury the data.
const DASHES: [Option<(u32, u32)>; 4] = [None, Some((2, 3)), Some((10, 4)), Some((5, 7))];

/// A class, and the series that it is fitted to.
type Curve<'a> = (Class, &'a Series);

/// The curves for a plot of `all`. Unasked, times get n log n and each class that a sequential
/// variant follows; counts, whose classes stand in their labels, get only the headline's.
pub(super) fn chosen<'a>(
    measurement: &Measurement,
    all: &[&'a Series],
    quantity: Quantity,
    reference: Reference,
) -> Vec<Curve<'a>> {
    let mut solvers: Vec<&Series> = all.iter().copied().filter(|series| !series.limit).collect();
    let headline = headline(measurement);
    if let Some(place) = solvers.iter().position(|s| headline.is_some_and(|h| std::ptr::eq(h, *s)))
    {
        solvers[..=place].rotate_right(1);
    }
    solvers.retain(|series| can_fit(series, quantity));
    let Some(&first) = solvers.first() else { return Vec::new() };
    solvers.retain(|s| std::ptr::eq(*s, first) || measurement.baseline_of(s).is_none());
    let mut curves = followed(&solvers, quantity, reference);
    if quantity.is_exact() {
        curves.truncate(1);
    } else if reference == Reference::Expected {
        let place = curves.iter().position(|(class, _)| *class == Class::N_LOG_N);
        let main = place.map_or((Class::N_LOG_N, first), |place| curves.remove(place));
        curves.insert(0, main);
    }
    curves
}

/// Each class that is the yardstick of one of `all`, with the first of them.
pub(super) fn followed<'a>(
    all: &[&'a Series],
    quantity: Quantity,
    reference: Reference,
) -> Vec<Curve<'a>> {
    let mut curves: Vec<Curve> = Vec::new();
    for &series in all.iter().filter(|s| reference != Reference::None && can_fit(s, quantity)) {
        let is_new = |class: &Class| curves.iter().all(|(known, _)| known != class);
        curves.extend(yardstick(series, reference).filter(is_new).map(|class| (class, series)));
    }
    curves
}

fn can_fit(series: &Series, quantity: Quantity) -> bool {
    series.by_size(quantity).is_some_and(|figures| {
        figures.points.iter().filter(|(_, figure)| figure.value > 0.0).count() >= FEWEST_SIZES
    })
}

/// Draws the curves across the sizes of the chart's data.
pub(super) fn add(chart: &mut Chart, curves: &[Curve], quantity: Quantity) {
    const STEPS: u32 = 40;
    let sizes = || chart.data().map(|dot| dot.x);
    let Some((first, last)) = sizes().reduce(f64::min).zip(sizes().reduce(f64::max)) else {
        return;
    };
    let across = chart.x.spanning(&mut [first, last].into_iter());
    let (start, length) = (across.share(first), across.share(last) - across.share(first));
    for (&(class, series), dashes) in curves.iter().zip(DASHES) {
        let Some(figures) = series.by_size(quantity) else { continue };
        let overhead = figures.growth.overhead_s.unwrap_or(0.0);
        // Lower-order terms matter least in the larger half of the sizes.
        let larger = figures.points[figures.points.len() / 2..].iter();
        let ratios = larger.map(|(n, at)| (at.value - overhead).ln() - class.ln_at(*n as f64));
        let ratios: Vec<f64> = ratios.filter(|ratio| ratio.is_finite()).collect();
        let Some(ln_c) = median(ratios) else { continue };
        let dot = |step: u32| {
            let n = across.value_at(start + length * f64::from(step) / f64::from(STEPS));
            Dot::at(n, overhead + (ln_c + class.ln_at(n)).exp())
        };
        let show = if quantity.is_exact() { units::three_digits } else { units::seconds };
        let label = format!(
            "{}c·{}, c = {} ({})",
            if overhead > 0.0 { "overhead + " } else { "" },
            formula(class),
            show(ln_c.exp()),
            shorten(&series.variant, 18)
        );
        let dots = (0..=STEPS).map(dot).collect();
        chart.add(Layer::new(Role::Guide, label, Look::plain(dashes), dots));
    }
}

/// `n·log₂ n`: the constant depends on the base.
fn formula(class: Class) -> String {
    let product = class.to_string().replace("log", "log₂").replace(' ', "·");
    product.replace("log₂·", "log₂ ").replace("sqrt·", "√")
}
