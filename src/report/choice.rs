//! A choice among saved results, for a slide or a report.

use super::escape::printable;
use super::palette;
use super::words::listed;
use crate::results::{Crossover, Measurement, Series};

/// More series than these are never drawn, so their colours do not matter.
const MOST_COLOURED: usize = u8::MAX as usize / 2;

/// An empty list of names chooses all.
pub(crate) struct Choice<'a> {
    pub(crate) experiments: &'a [String],
    pub(crate) inputs: &'a [String],
    pub(crate) variants: &'a [String],
    /// The input kinds of an experiment become one measurement.
    pub(crate) overlay_inputs: bool,
}

impl Choice<'_> {
    /// What is chosen of `all`. A name that matches nothing is an error, which lists those that do.
    pub(crate) fn of(&self, mut all: Vec<Measurement>) -> Result<Vec<Measurement>, String> {
        let wanted = names("experiment", self.experiments, all.iter().map(|m| &m.name).collect())?;
        all.retain(|measurement| wanted.is_empty() || wanted.contains(&measurement.name));
        let wanted = names("input", self.inputs, all.iter().map(|m| &m.input).collect())?;
        all.retain(|measurement| wanted.is_empty() || wanted.contains(&measurement.input));
        let variants = all.iter().flat_map(|m| &m.series).map(|series| &series.variant);
        let wanted = names("variant", self.variants, variants.collect())?;
        if !wanted.is_empty() {
            all.retain_mut(|measurement| keep_variants(measurement, &wanted));
        }
        if !self.overlay_inputs {
            return Ok(all);
        }
        let mut groups: Vec<Vec<Measurement>> = Vec::new();
        for measurement in all {
            match groups.iter_mut().find(|group| group[0].name == measurement.name) {
                Some(group) => group.push(measurement),
                None => groups.push(vec![measurement]),
            }
        }
        Ok(groups.into_iter().map(overlay).collect())
    }
}

/// The names in lists such as `a,b`. A list may be one name, as a command line with commas is.
fn names(kind: &str, lists: &[String], known: Vec<&String>) -> Result<Vec<String>, String> {
    let split = |list: &String| match known.contains(&list) {
        true => vec![list.clone()],
        false => list.split(',').map(|name| name.trim().into()).collect(),
    };
    let wanted: Vec<String> = lists.iter().flat_map(split).collect();
    let Some(unknown) = wanted.iter().find(|name| !known.contains(name)) else { return Ok(wanted) };
    let mut there: Vec<String> = Vec::new();
    for name in known.into_iter().filter(|name| !name.is_empty()).map(|name| format!("`{name}`")) {
        if !there.contains(&name) {
            there.push(name);
        }
    }
    let there = if there.is_empty() { "none".into() } else { there.join(", ") };
    Err(printable(&format!("these results have no {kind} `{unknown}`; they have {there}")))
}

/// Whether any series is left. Each keeps the colour that it has among all.
fn keep_variants(measurement: &mut Measurement, wanted: &[String]) -> bool {
    let places = palette::places(measurement, MOST_COLOURED);
    for (series, place) in measurement.series.iter_mut().zip(places) {
        series.colour = u8::try_from(place).ok();
    }
    measurement.series.retain(|series| wanted.contains(&series.variant));
    measurement.crossovers.retain(|c| wanted.contains(&c.winner) && wanted.contains(&c.loser));
    !measurement.series.is_empty()
}

/// One measurement of the input kinds of an experiment, whose series are named after them.
fn overlay(mut parts: Vec<Measurement>) -> Measurement {
    if parts.len() == 1 {
        return parts.remove(0);
    }
    let first = &parts[0];
    let shared = |same: &dyn Fn(&Measurement) -> bool| parts.iter().all(same);
    let inputs: Vec<String> = parts.iter().map(|part| part.input.clone()).collect();
    let mut whole = Measurement {
        name: first.name.clone(),
        unit: first.unit.clone(),
        rank: first.rank,
        seed: first.seed.filter(|_| shared(&|part| part.seed == first.seed)),
        machine: first.machine.clone().filter(|_| shared(&|part| part.machine == first.machine)),
        version: first.version.clone().filter(|_| shared(&|part| part.version == first.version)),
        ..Measurement::default()
    };
    if whole.machine.is_none() && parts.iter().any(|part| part.machine.is_some()) {
        let inputs = listed(&inputs);
        whole.warnings.push(format!("{inputs} were not all timed on the same machine"));
    }
    for Measurement { input, series, crossovers, warnings, .. } in parts {
        let named = |name: String| if input.is_empty() { name } else { format!("{name}, {input}") };
        whole.series.extend(series.into_iter().map(|series| Series {
            variant: named(series.variant),
            baseline: series.baseline.map(named),
            colour: None,
            ..series
        }));
        whole.crossovers.extend(crossovers.into_iter().map(|crossover| Crossover {
            winner: named(crossover.winner),
            loser: named(crossover.loser),
            ..crossover
        }));
        whole.warnings.extend(warnings.into_iter().map(|warning| format!("{input}: {warning}")));
    }
    whole
}
