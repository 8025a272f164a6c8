//! Axes with ticks that people would choose, at any span.

use crate::results::Measurement;
use crate::units;

const MOST_TICKS: usize = 9;

#[derive(Clone)]
pub(super) struct Axis {
    pub(super) title: String,
    spacing: Spacing,
    unit: Unit,
    range: (f64, f64),
    ticks: Vec<f64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spacing {
    Log,
    /// Linear, over the data only.
    Linear,
    /// Linear, from zero.
    FromZero,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unit {
    Seconds,
    /// Whole numbers.
    Count,
    /// Whole numbers, with ticks at powers of two on a log axis.
    Cores,
    /// Any numbers.
    Number,
    Factor,
    Percent,
}

impl Axis {
    pub(super) fn new(title: impl Into<String>, spacing: Spacing, unit: Unit) -> Self {
        Self { title: title.into(), spacing, unit, range: (1.0, 2.0), ticks: Vec::new() }
    }

    /// The axis of n. Where growth is exponential, n is a logarithm already.
    pub(super) fn of_sizes(measurement: &Measurement, log: bool) -> Self {
        let spacing = match (measurement.is_exponential(), log) {
            (true, _) => Spacing::Linear,
            (false, true) => Spacing::Log,
            (false, false) => Spacing::FromZero,
        };
        let counted = &measurement.unit;
        Self::new(
            if counted.is_empty() { "n".into() } else { format!("n ({counted})") },
            spacing,
            Unit::Count,
        )
    }

    pub(super) fn can_show(&self, value: f64) -> bool {
        value.abs() < 1e100 && (self.spacing != Spacing::Log || value > 1e-100)
    }

    pub(super) fn ticks(&self) -> &[f64] {
        &self.ticks
    }

    fn contains(&self, value: f64) -> bool {
        (self.range.0..=self.range.1).contains(&value)
    }

    /// Where `value` lies, from 0 at the start of the axis to 1 at its end.
    pub(super) fn share(&self, value: f64) -> f64 {
        let [value, start, end] = [value, self.range.0, self.range.1].map(|v| self.warp(v));
        (value - start) / (end - start)
    }

    pub(super) fn value_at(&self, share: f64) -> f64 {
        let [start, end] = [self.range.0, self.range.1].map(|v| self.warp(v));
        self.unwarp(start + share * (end - start))
    }

    /// This axis, stretched over `values` with a margin.
    pub(super) fn spanning(&self, values: &mut dyn Iterator<Item = f64>) -> Self {
        let extremes = |(low, high): (f64, f64), value: f64| (low.min(value), high.max(value));
        let (low, high) = values.map(|v| self.warp(v)).fold((f64::MAX, f64::MIN), extremes);
        let low = if self.spacing == Spacing::FromZero { 0.0 } else { low };
        let margin = match self.spacing {
            // A flat line is shown as flat, and not as its noise magnified.
            Spacing::Log => (0.04 * (high - low)).max(0.35 - (high - low) / 2.0),
            _ if high > low => 0.04 * (high - low),
            _ => 1.0,
        };
        let start = if self.spacing == Spacing::FromZero { 0.0 } else { self.unwarp(low - margin) };
        let mut axis = Self { range: (start, self.unwarp(high + margin)), ..self.clone() };
        axis.ticks = axis.choose_ticks();
        axis
    }

    fn warp(&self, value: f64) -> f64 {
        if self.spacing == Spacing::Log { value.ln() } else { value }
    }

    fn unwarp(&self, value: f64) -> f64 {
        if self.spacing == Spacing::Log { value.exp() } else { value }
    }

    fn choose_ticks(&self) -> Vec<f64> {
        let whole = matches!(self.unit, Unit::Count | Unit::Cores);
        let usable = |tick: &f64| {
            self.contains(*tick)
                && (!whole || (tick - tick.round()).abs() < 1e-6 * tick.abs().max(1.0))
        };
        let (low, high) = self.range;
        if self.spacing == Spacing::Log {
            let (base, patterns): (f64, &[&[f64]]) = match self.unit {
                Unit::Cores => (2.0, &[&[1.0]]),
                _ => (10.0, &[&[1.0, 2.0, 5.0], &[1.0]]),
            };
            let powers = low.log(base).floor() as i32..=high.log(base).ceil() as i32;
            let ticks = |pattern: &[f64], every: i32| -> Vec<f64> {
                let powers = powers.clone().filter(|power| power % every == 0);
                powers
                    .flat_map(|p| pattern.iter().map(move |m| m * base.powi(p)))
                    .filter(usable)
                    .collect()
            };
            let dense = patterns.iter().map(|pattern| ticks(pattern, 1));
            let mut choices = dense.chain((2..400).map(|every| ticks(&[1.0], every)));
            // Under about a decade there are too few of these, and evenly spaced ones serve.
            if let Some(ticks) = choices.find(|t| t.len() <= MOST_TICKS).filter(|t| t.len() >= 3) {
                return ticks;
            }
        }
        let rough = ((high - low) / (MOST_TICKS - 1) as f64).max(if whole { 1.0 } else { 0.0 });
        let decade = 10f64.powf(rough.log10().floor());
        let step =
            [1.0, 2.0, 5.0].into_iter().find(|m| m * decade >= rough).unwrap_or(10.0) * decade;
        (0..=MOST_TICKS)
            .map(|i| ((low / step).ceil() + i as f64) * step + 0.0)
            .filter(usable)
            .collect()
    }

    pub(super) fn label(&self, value: f64) -> String {
        match self.unit {
            _ if value == 0.0 => "0".into(),
            Unit::Seconds => match units::seconds(value).split_once(' ') {
                Some((digits, unit)) => format!("{} {unit}", units::trim_zeros(digits)),
                None => value.to_string(),
            },
            Unit::Count | Unit::Cores => {
                let short = |tick: &f64| units::count(*tick);
                let distinct = self.ticks.windows(2).all(|pair| short(&pair[0]) != short(&pair[1]));
                if distinct { short(&value) } else { format!("{value:.0}") }
            }
            // Rounded, since a tick is a product of floats.
            Unit::Number => format!("{value:.9e}").parse().unwrap_or(value).to_string(),
            Unit::Factor => format!("{}×", units::count(value)),
            Unit::Percent => format!("{}%", units::count(value)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seeded::Seeded;

    fn labels(spacing: Spacing, unit: Unit, values: [f64; 2]) -> Vec<String> {
        let axis = Axis::new("", spacing, unit).spanning(&mut values.into_iter());
        axis.ticks.iter().map(|&tick| axis.label(tick)).collect()
    }

    #[test]
    fn labels_are_readable() {
        assert_eq!(
            labels(Spacing::Log, Unit::Seconds, [1e-7, 1e-3]),
            ["100 ns", "1 µs", "10 µs", "100 µs", "1 ms"]
        );
        assert_eq!(labels(Spacing::Log, Unit::Count, [256.0, 2e6]), ["1k", "10k", "100k", "1M"]);
        assert_eq!(labels(Spacing::Linear, Unit::Cores, [1.0, 2.0]), ["1", "2"]);
    }

    #[test]
    fn every_span_gets_distinct_ticks() {
        let mut random = Seeded::new(2);
        for _ in 0..2000 {
            let low = 1e-10 * 1.1f64.powi(random.below(300) as i32);
            let high = low * 1.02f64.powi(random.below(30).pow(2) as i32);
            for spacing in [Spacing::Log, Spacing::FromZero] {
                let labels = labels(spacing, Unit::Seconds, [low, high]);
                let distinct = labels.windows(2).all(|pair| pair[0] != pair[1]);
                assert!(
                    (3..=MOST_TICKS).contains(&labels.len()) && distinct,
                    "{low} {high} {labels:?}"
                );
            }
        }
    }
}
