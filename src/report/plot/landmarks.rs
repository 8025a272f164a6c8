//! What a plot of times points out: cliffs, overheads and crossovers.

use super::chart::{Chart, Dot, Layer, Role, shown};
use super::look::Look;
use crate::analysis::interpolation::Abscissa;
use crate::report::crossovers;
use crate::report::escape::shorten;
use crate::results::{Crossover, Measurement, Quantity, Series};
use crate::units;

/// Rings the cliffs, and says what the small markers mean.
pub(super) fn flaws(
    chart: &mut Chart,
    measurement: &Measurement,
    scale: &dyn Fn(&Series, u64, f64) -> f64,
) {
    for series in shown(measurement) {
        let cliffs = series.growth.cliffs.iter().filter_map(|&n| series.at(n));
        let dots = cliffs.map(|p| Dot::at(p.n as f64, scale(series, p.n, p.time().value)));
        let look = Look::of(measurement, series);
        chart.add(Layer::new(Role::Rings, "cliff, often a cache's", look, dots.collect()));
    }
    if chart.data().any(|dot| dot.faint) {
        let gap = if chart.subtitle.is_empty() { "" } else { " · " };
        chart.subtitle += &format!("{gap}small markers lie outside the clean range");
    }
}

pub(super) fn overheads(chart: &mut Chart, measurement: &Measurement) {
    for series in shown(measurement) {
        let (Some(overhead), [first, .., last]) = (series.growth.overhead_s, &series.points[..])
        else {
            continue;
        };
        let look = Look { dashes: Some((1, 3)), ..Look::of(measurement, series) };
        let label =
            format!("overhead of {}: {}", shorten(&series.variant, 18), units::seconds(overhead));
        let dots = [first, last].map(|point| Dot::at(point.n.max(1) as f64, overhead));
        // The axis reaches down to it, as it does to any bar.
        chart.add(Layer::new(Role::Bars, &label, look, vec![dots[0].clone()]));
        chart.add(Layer::new(Role::Guide, label, look, dots.into()));
    }
}

/// Marks every crossover of two lines of the plot, and names the first few in the legend.
pub(super) fn crossovers(chart: &mut Chart, measurement: &Measurement) {
    let abscissa = Abscissa::of(measurement);
    let drawn = |variant: &str| shown(measurement).any(|series| series.variant == variant);
    let time = |crossover: &Crossover| {
        let times = measurement.variant(&crossover.winner)?.by_size(Quantity::Time)?;
        abscissa.read(&times, crossover.n)
    };
    let mut ranked = crossovers::ranked(measurement);
    ranked.retain(|(_, crossover)| drawn(&crossover.winner) && drawn(&crossover.loser));
    let named = crossovers::named(measurement, &ranked);
    let others = if named == 0 { "crossovers" } else { "other crossovers" };
    for (place, (_, crossover)) in ranked.into_iter().enumerate() {
        let Some(time) = time(crossover) else { continue };
        let words = crossovers::words(measurement, crossover);
        let sizes = [crossover.low, crossover.n, crossover.high];
        let mut dots = sizes.map(|n| Dot::at(n.max(1) as f64, time.value));
        dots[1].tip = words.clone();
        let label = if place < named { words } else { others.into() };
        chart.add(Layer::new(Role::Spans, label, Look::plain(None), dots.into()));
    }
}
