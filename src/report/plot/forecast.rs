//! A forecast as a band that goes on from a series' last point.

use super::chart::{Chart, Dot, Layer, Role};
use crate::analysis::forecast::Forecaster;
use crate::report::forecasts::duration;
use crate::results::{Estimate, Measurement, Quantity, Series};

/// Enough for the band's edges to look like curves.
const STEPS: u32 = 12;

/// Draws the band as far as the largest of `sizes` that has a forecast. Each of them gets a
/// tooltip.
pub(super) fn add(
    chart: &mut Chart,
    (measurement, series): (&Measurement, &Series),
    quantity: Quantity,
    sizes: &[u64],
) -> Option<()> {
    let &(last, measured) = series.by_size(quantity)?.points.last()?;
    let sizes = Vec::from_iter(sizes.iter().copied().filter(|&n| n > last));
    // The fit is the costly part, and most plots have no forecast.
    sizes.first()?;
    let forecaster = Forecaster::of(series, quantity).ok()?;
    let end = sizes.iter().copied().filter(|&n| forecaster.at(n).is_ok()).max()?;

    let across = chart.x.spanning(&mut [last.max(1) as f64, end as f64].into_iter());
    let [from, to] = [last.max(1), end].map(|n| across.share(n as f64));
    let between =
        |step: u32| across.value_at(from + (to - from) * f64::from(step) / f64::from(STEPS));
    let mut places =
        std::collections::BTreeSet::from_iter((1..STEPS).map(|step| between(step) as u64));
    places.extend(&sizes);

    let name = format!("forecast for {}", measurement.label(series));
    let show = |value: f64| {
        if quantity == Quantity::Time { duration(value) } else { quantity.show(value) }
    };
    let dot = |n: u64, figure: Estimate| {
        let dot = Dot::of(&name, n, figure, &show);
        Dot { tip: dot.tip.filter(|_| sizes.contains(&n) && !series.unit_unknown), ..dot }
    };
    let mut dots = vec![dot(last, measured)];
    let ahead = places.into_iter().filter(|&n| n > last);
    dots.extend(ahead.filter_map(|n| Some(dot(n, forecaster.at(n).ok()?))));
    chart.add(Layer::of((measurement, series), Role::Band, "forecast, 90% sure", dots));
    Some(())
}
