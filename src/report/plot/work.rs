//! The work on each level of a recursion.

use super::axis::{Axis, Spacing, Unit};
use super::chart::{Chart, Dot, Layer, Role, Tip, shown};
use crate::report::escape::shorten;
use crate::results::{Measurement, Series};
use crate::units;

pub(super) fn levels(measurement: &Measurement) -> Option<Chart> {
    let x = Axis::new("level of the recursion (0 is the first call)", Spacing::Linear, Unit::Count);
    let y = Axis::new("work, as a share of the busiest level", Spacing::FromZero, Unit::Percent);
    let mut chart = Chart::new(measurement, "work by level", x, y);
    // A parallel form has the levels of its baseline.
    let is_wanted = |s: &&Series| measurement.is_widest(s) && measurement.baseline_of(s).is_none();
    for series in shown(measurement).filter(is_wanted) {
        let Some(shape) = &series.shape else { continue };
        let Some(&busiest) = shape.levels.iter().max() else { continue };
        let unit = &shape.unit;
        let name = shorten(&series.variant, 24);
        let mut bars = Vec::new();
        for (level, &work) in shape.levels.iter().enumerate() {
            let (place, value) = (level.to_string(), format!("{} {unit}", units::size(work)));
            let tip = Some(Tip { name: name.clone(), place, value, interval: None });
            let (level, share) = (level as f64, 100.0 * work as f64 / busiest as f64);
            // A band with steps in it is a row of bars.
            let edge = |offset: f64, high: f64| Dot { low: 0.0, ..Dot::at(level + offset, high) };
            let top = Dot { tip, ..edge(0.0, share) };
            bars.extend([
                edge(-0.4, 0.0),
                edge(-0.4, share),
                top,
                edge(0.4, share),
                edge(0.4, 0.0),
            ]);
        }
        let label = format!(
            "{name}, n = {}: 100% is {} {unit}",
            units::size(shape.n),
            units::size(busiest)
        );
        chart.add(Layer::of((measurement, series), Role::Band, label, bars));
    }
    Some(chart)
}
