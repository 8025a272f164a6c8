//! The cell of a time, a rate or a count.

use super::unit::Unit;
use crate::import::collector::Collector;
use crate::import::series::Figure;
use crate::import::text::table::Notation;
use crate::import::text::{
    Error, Outcome, Setting, failure, quote, seconds_in, split_figure, whole_minutes,
};
use crate::results::Reason;

/// The unit that a heading, a title or a row states, or why figures in that unit are of no use.
pub(in crate::import) type Stated = Outcome<Option<Unit>>;

/// What one run gave.
#[derive(Clone, Copy, Debug)]
pub(in crate::import) enum Value {
    Figure(Figure),
    Gap(Reason),
}

/// Reads the figures of one table, which share a decimal mark.
pub(in crate::import) struct Figures {
    pub(in crate::import) notation: Notation,
    /// The unit of the figure that was read last. `None` if nothing stated one.
    pub(in crate::import) unit: Option<Unit>,
    /// The letters after the last figure that had any, and their unit. Most cells repeat them.
    suffix: (String, Option<Unit>),
}

impl Figures {
    pub(in crate::import) fn new(notation: Notation) -> Self {
        Self { notation, unit: None, suffix: (String::new(), None) }
    }

    /// The unit comes from the cell, or else from `--unit`, or else is the `stated` one.
    pub(in crate::import) fn read(
        &mut self,
        cell: &str,
        stated: &Stated,
        collector: &mut Collector,
    ) -> Outcome<Value> {
        let (number, suffix) = split_figure(cell);
        if !number.contains(char::is_numeric) || cell.starts_with('>') || cell.starts_with('#') {
            return Ok(Value::Gap(failure::mentioned(cell).unwrap_or(Reason::Blank)));
        } else if cell.starts_with(char::is_alphabetic)
            && let Some(reason) = failure::mentioned(cell)
        {
            return Ok(Value::Gap(reason));
        }
        let options = collector.options;
        let unit = if suffix.is_empty() {
            let given = options.unit.get();
            if matches!((given, stated), (Some(given), Ok(Some(stated))) if given != stated) {
                collector.warn("--unit overrides another unit that the file states");
            }
            given.map_or_else(|| stated.clone(), |unit| Ok(Some(unit.clone())))?
        } else {
            if self.suffix.0 != suffix {
                self.suffix = (
                    suffix.into(),
                    seconds_in(suffix).map_or_else(
                        || Unit::of_heading(suffix),
                        |unit| Ok(Some(Unit::Time(unit))),
                    )?,
                );
            }
            let unit = self.suffix.1.clone();
            let unit = unit.ok_or_else(|| Error::new(format!("{} is not a time", quote(cell))))?;
            options.file_states(&unit);
            Some(unit)
        };
        let (minutes, number) = whole_minutes(number);
        let written = self.notation.value(number)?.to_f64();
        let (scale, step) = (unit.as_ref().unwrap_or(&Unit::Time(1.0)), self.notation.step(number));
        let value = match scale {
            // Programs write -1 for a run that they skipped.
            _ if written < 0.0 => Value::Gap(Reason::Blank),
            // `<1 ms` says no more than the 0 of a clock that ticks every millisecond.
            _ if cell.starts_with('<') => {
                Value::Figure(Figure::sample(0.0).rounded(scale.apply(written)))
            }
            _ => scale.value(written + 60.0 * minutes, step),
        };
        if matches!(scale, Unit::Count(_)) && written.fract() != 0.0 {
            collector.warn("the counts are rounded to whole numbers");
        }
        self.unit = unit;
        Ok(value)
    }

    /// The question for a figure without a unit, where other figures have one in their cells.
    pub(in crate::import) fn ask_for_unit() -> Error {
        let units = ["ns", "us", "ms", "s"].map(Setting::Unit);
        Error::new("this time has no unit, though others have one").offering(units.into())
    }
}
