//! Reference curves: c·g(n), with c fitted to one series. The solid one is a class that fits.

use super::chart::{Chart, Dot, Layer, Role};
use super::look::Look;
use crate::analysis::measures::allows;
use crate::analysis::stats::median;
use crate::report::escape::shorten;
use crate::report::reading::{headline, yardstick};
use crate::report::style::Reference;
use crate::report::words::raised;
use crate::results::{Class, Measurement, Quantity, Series};
use crate::units;

/// A curve through fewer sizes would seem to show a fit where any class has one.
const FEWEST_SIZES: usize = 3;

/// The dashes of the curves that fit. More curves than these would bury the data.
const FITTING: [Option<(u32, u32)>; 3] = [None, Some((10, 4)), Some((5, 7))];
const FOR_COMPARISON: Option<(u32, u32)> = Some((2, 3));

/// A class, and the series that its constant is fitted to.
pub(super) struct Curve<'a> {
    class: Class,
    series: &'a Series,
    /// The series may grow as this class. Otherwise the curve is only there to compare with.
    fits: bool,
}

/// The curves for a plot of `all`. Unless the user names a class, times get the class of each
/// sequential variant, and n log n if that is not among them. Counts have their classes in their
/// labels, and get only the curve of the experiment's main variant.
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
    if quantity != Quantity::Time {
        curves.truncate(1);
    } else if reference == Reference::Expected && curves.iter().all(|c| c.class != Class::N_LOG_N) {
        curves.push(Curve { class: Class::N_LOG_N, series: first, fits: false });
    }
    curves
}

/// A curve for each class that one of `all` follows, fitted to the first that does.
pub(super) fn followed<'a>(
    all: &[&'a Series],
    quantity: Quantity,
    reference: Reference,
) -> Vec<Curve<'a>> {
    let mut curves: Vec<Curve> = Vec::new();
    for &series in all.iter().filter(|s| reference != Reference::None && can_fit(s, quantity)) {
        let Some(growth) = series.by_size(quantity).map(|figures| figures.growth) else { continue };
        let fits = |class: &Class| growth.best.is_some() && allows(growth, *class);
        let class = match reference {
            Reference::Class(class) => Some(class),
            _ if quantity == Quantity::Memory => {
                growth.best.filter(|&class| class > Class::CONSTANT)
            }
            _ => yardstick(series, reference).filter(fits).or(growth.best),
        };
        let class = class.filter(|class| curves.iter().all(|known| known.class != *class));
        curves.extend(class.map(|class| Curve { class, series, fits: fits(&class) }));
    }
    curves.truncate(FITTING.len());
    curves
}

fn can_fit(series: &Series, quantity: Quantity) -> bool {
    series.by_size(quantity).is_some_and(|figures| {
        figures.points.iter().filter(|(_, figure)| figure.value > 0.0).count() >= FEWEST_SIZES
    })
}

/// Draws the curves across the sizes of the chart's data.
pub(super) fn add(
    chart: &mut Chart,
    measurement: &Measurement,
    curves: &[Curve],
    quantity: Quantity,
) {
    const STEPS: u32 = 40;
    let sizes = || chart.data().map(|dot| dot.x);
    let Some((first, last)) = sizes().reduce(f64::min).zip(sizes().reduce(f64::max)) else {
        return;
    };
    let across = chart.x.spanning(&mut [first, last].into_iter());
    let (start, length) = (across.share(first), across.share(last) - across.share(first));
    for (place, curve) in curves.iter().enumerate() {
        let Some((fixed, ln_c)) = curve.constants(quantity) else { continue };
        let dot = |step: u32| {
            let n = across.value_at(start + length * f64::from(step) / f64::from(STEPS));
            Dot::at(n, fixed + (ln_c + curve.class.ln_at(n)).exp())
        };
        let show = |c: f64| match quantity {
            Quantity::Time => units::seconds(c),
            Quantity::Memory => format!("{} B", units::three_digits(c)),
            _ => units::three_digits(c),
        };
        let (dashes, purpose) = match curve.fits {
            true => (FITTING[place], format!("fitted to {}", shorten(&curve.series.variant, 18))),
            false => (FOR_COMPARISON, "only for comparison".into()),
        };
        let label = format!(
            "{}c·{}, c = {} ({purpose})",
            if fixed > 0.0 { format!("{} + ", quantity.show(fixed)) } else { String::new() },
            formula(curve.class),
            show(ln_c.exp()),
        );
        let dots = (0..=STEPS).map(dot).collect();
        let layer = Layer::new(Role::Guide, label, Look::plain(dashes), dots);
        chart.add(layer.about(measurement, curve.series));
    }
}

impl Curve<'_> {
    /// The cost that does not depend on n, and the logarithm of c. Both come from the sizes that
    /// the verdict used.
    fn constants(&self, quantity: Quantity) -> Option<(f64, f64)> {
        let figures = self.series.by_size(quantity)?;
        let fixed = match quantity {
            Quantity::Memory => self.series.memory.as_ref()?.fixed_bytes.unwrap_or(0) as f64,
            _ => figures.growth.overhead_s.unwrap_or(0.0),
        };
        let (first, last) = figures.growth.fitted_range.unwrap_or((0, u64::MAX));
        let used = figures.points.iter().filter(|(n, _)| (first..=last).contains(n));
        let ratios = used.map(|(n, at)| (at.value - fixed).ln() - self.class.ln_at(*n as f64));
        let ratios: Vec<f64> = ratios.filter(|ratio| ratio.is_finite()).collect();
        // A count has no noise to average out, and its lower-order terms fade at the larger sizes.
        let from = if quantity == Quantity::Time { 0 } else { ratios.len() / 2 };
        Some((fixed, median(ratios[from..].iter().copied())?))
    }
}

/// `n·log₂ n`: the constant depends on the base.
fn formula(class: Class) -> String {
    let product = raised(&class.to_string()).replace("log", "log₂").replace(' ', "·");
    product.replace("log₂·", "log₂ ").replace("sqrt·", "√")
}
