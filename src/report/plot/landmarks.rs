//! What a plot of times points out: jumps, fixed costs and crossovers.

use super::chart::{Chart, Dot, Layer, Role, Tip, shown};
use super::look::Look;
use crate::analysis::interpolation::Abscissa;
use crate::report::crossovers;
use crate::report::escape::shorten;
use crate::results::{Measurement, Quantity, Series};
use crate::units;

/// Rings the sizes at which the time per element jumps. `scale` turns a time into the plot's y.
pub(super) fn jumps(
    chart: &mut Chart,
    measurement: &Measurement,
    scale: &dyn Fn(&Series, u64, f64) -> f64,
) {
    for series in shown(measurement) {
        let jumps = series.growth.cliffs.iter().filter_map(|&n| series.at(n));
        let dots = jumps.map(|p| Dot::at(p.n as f64, scale(series, p.n, p.time().value)));
        let label = "time per element jumps here";
        chart.add(Layer::of((measurement, series), Role::Rings, label, dots.collect()));
    }
}

/// Draws a level line at the time that a call takes whatever its size.
pub(super) fn fixed_costs(chart: &mut Chart, measurement: &Measurement) {
    for series in shown(measurement) {
        let (Some(fixed), [first, .., last]) = (series.growth.overhead_s, &series.points[..])
        else {
            continue;
        };
        let look = Look { dashes: Some((1, 3)), ..Look::of(measurement, series) };
        let (name, time) = (shorten(&series.variant, 18), units::seconds(fixed));
        let label = format!("{name} takes {time} whatever n is");
        let dots = [first, last].map(|point| Dot::at(point.n.max(1) as f64, fixed));
        // An axis reaches down to a bar, but not to a guide.
        for (role, dots) in [(Role::Bars, &dots[..1]), (Role::Guide, &dots[..])] {
            chart.add(Layer::new(role, &label, look, dots.into()).about(measurement, series));
        }
    }
}

/// Marks every crossover of two lines of the plot, and names the first few in the legend.
pub(super) fn crossovers(chart: &mut Chart, measurement: &Measurement) {
    let drawn = |variant: &str| shown(measurement).any(|series| series.variant == variant);
    let mut ranked = crossovers::ranked(measurement);
    ranked.retain(|(_, crossover)| drawn(&crossover.winner) && drawn(&crossover.loser));
    let named = crossovers::named(measurement, &ranked);
    for (place, (_, crossover)) in ranked.into_iter().enumerate() {
        let [Some(winner), Some(loser)] =
            [&crossover.winner, &crossover.loser].map(|name| measurement.variant(name))
        else {
            continue;
        };
        let times = winner.by_size(Quantity::Time);
        let time = times.and_then(|times| Abscissa::of(measurement).read(&times, crossover.n));
        let Some(time) = time else { continue };
        let sizes = [crossover.low, crossover.n, crossover.high];
        let mut dots = sizes.map(|n| Dot::at(n.max(1) as f64, time.value));
        dots[1].tip = Some(Tip {
            name: format!("{} overtakes {}", winner.variant, loser.variant),
            place: units::size(crossover.n),
            value: units::seconds(time.value),
            interval: None,
        });
        let label = match place < named {
            true => crossovers::words(measurement, crossover),
            false => "one variant overtakes another".into(),
        };
        let layer = Layer::new(Role::Spans, label, Look::plain(None), dots.into());
        chart.add(layer.about(measurement, winner).about(measurement, loser));
    }
}
