//! Sizes and figures, as they are written in a table or a log.

use super::collector::Collector;
use super::options::Options;
use super::series::{Figure, Label};
use super::text::table::{Notation, parse_size};
use super::text::{Error, Failure, Outcome, is_missing, quote, seconds_in, split_unit};
use super::unit::Unit;

/// A figure as it is written.
pub(super) struct Cell<'a> {
    pub(super) text: &'a str,
    pub(super) line: u64,
    /// The unit that its heading, its row or a title states, or why that one is of no use.
    pub(super) stated: &'a Result<Option<Unit>, String>,
    /// The round and the batch, in recurve's own export.
    pub(super) pairing: Option<(u32, u32)>,
}

pub(super) struct Cells<'a> {
    notation: Notation,
    options: &'a Options,
    /// The first lines with a time that has a unit in its cell, and that has no unit anywhere.
    first_with_unit: Option<u64>,
    first_without: Option<u64>,
}

impl<'a> Cells<'a> {
    pub(super) fn new(notation: Notation, options: &'a Options) -> Self {
        Self { notation, options, first_with_unit: None, first_without: None }
    }

    pub(super) fn size(&mut self, text: &str, line: u64) -> Outcome<u64> {
        parse_size(text, |number| self.notation.count(number)).map_err(|why| Error::at(line, why))
    }

    /// Hands what `cell` holds to `collector`: a figure, a failure or nothing.
    pub(super) fn add(
        &mut self,
        cell: &Cell,
        (label, n): (&mut Label, u64),
        collector: &mut Collector,
    ) -> Outcome {
        let place = format_args!("line {}", cell.line);
        let stated = self.options.unit.peek().or(cell.stated.as_ref().unwrap_or(&None).as_ref());
        label.counted.clear();
        if let Some(Unit::Count(what)) = stated {
            label.counted += what;
        }
        if let Some(how) = Failure::named(cell.text) {
            return collector.fail(label, n, how);
        }
        if is_missing(cell.text) {
            return collector.add_blank(label, &place);
        }
        let value = self.value(cell, label, collector).map_err(|why| Error::at(cell.line, why))?;
        let figure = match cell.pairing {
            Some((round, batch)) => Figure::Paired { seconds: value, round, batch },
            None => Figure::Sample(value),
        };
        collector.add(label, n, figure, &place)
    }

    fn value(
        &mut self,
        cell: &Cell,
        label: &mut Label,
        collector: &mut Collector,
    ) -> Result<f64, String> {
        let (number, suffix) = split_unit(cell.text);
        if !suffix.is_empty() {
            self.first_with_unit.get_or_insert(cell.line);
            label.counted.clear();
            let unit = seconds_in(suffix).filter(|_| !number.is_empty());
            let unit = unit.ok_or_else(|| format!("{} is not a time", quote(cell.text)))?;
            // The shell's `time` prints 1m2.500s.
            let minutes = number.split_once('m').filter(|_| suffix == "s");
            let minutes =
                minutes.and_then(|(count, rest)| Some((count.parse::<u32>().ok()?, rest)));
            let (minutes, number) = minutes.unwrap_or((0, number));
            let seconds = Unit::Time(unit).apply(self.notation.value(number)?.to_f64());
            return Ok(60.0 * f64::from(minutes) + seconds);
        }
        let unit = match (self.options.unit.get(), cell.stated) {
            (Some(given), Ok(Some(stated))) if given != stated => {
                collector.warn("--unit overrides another unit that the file states");
                given
            }
            (Some(unit), _) | (None, Ok(Some(unit))) => unit,
            (None, Err(why)) => return Err(why.clone()),
            (None, Ok(None)) => {
                self.first_without.get_or_insert(cell.line);
                &Unit::Time(1.0)
            }
        };
        let value = self.notation.value(number)?.to_f64();
        match unit {
            Unit::Rate(_) if value == 0.0 => return Err("a rate of zero gives no time".into()),
            Unit::Rate(_) => collector.warn("the rates are inverted, to give the time of one call"),
            Unit::Count(_) if value.fract() != 0.0 => collector.warn("the counts are rounded"),
            _ => {}
        }
        Ok(unit.apply(value))
    }

    /// Reports what was assumed about units.
    pub(super) fn finish(self, collector: &mut Collector) -> Outcome {
        match (self.first_without, self.first_with_unit) {
            (Some(bare), Some(line)) => {
                let why = format!("this time has no unit, though line {line} has one: give --unit");
                return Err(Error::at(bare, why));
            }
            (Some(_), None) => collector
                .warn("the times have no unit, and are taken for seconds: if not, give --unit"),
            _ => {}
        }
        Ok(())
    }
}
