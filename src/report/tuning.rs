//! A tuning curve as a table, as JSON and as files.

use std::path::PathBuf;

use serde_json::{Number, Value, json};

use super::escape::printable;
use super::format::Format;
use super::mark::MARK;
use super::reading::setting;
use super::table::{Column, Table};
use super::terminal::align;
use crate::analysis::tuning::NOTICEABLE;
use crate::error::Error;
use crate::results::folder::{Folder, slug};
use crate::results::store;
use crate::results::tuning::{Candidate, TuningCurve};
use crate::units;

/// The fewest samples for which a median has a 95% interval.
const ENOUGH_SAMPLES: usize = 6;

/// The heading, a row for each value, and the finding.
pub(crate) fn text(curve: &TuningCurve) -> String {
    let title = printable(&format!("{}: {}", curve.measurement.title(), curve.subject()));
    let setting = printable(&setting(&curve.measurement).join(" · "));
    let column = |title: &str, numeric: bool, cell: &dyn Fn(&Candidate) -> String| {
        Column::new(title, numeric, curve.candidates.iter().map(cell).collect())
    };
    let is_best = |candidate: &Candidate| candidate.series == curve.best().series;
    let columns = vec![
        column("value", true, &|c| c.label.clone()),
        column("time", true, &|c| units::seconds(c.time_s)),
        column("over the best", true, &|c| format!("{:.2}×", c.slowdown.value)),
        column("95%", true, &|c| match is_best(c) || c.samples < ENOUGH_SAMPLES {
            true => "–".into(),
            false => format!("{:.2}–{:.2}", c.slowdown.low, c.slowdown.high),
        }),
        column("samples", true, &|c| c.samples.to_string()),
        column("", false, &|c| {
            if is_best(c) {
                "best"
            } else if c.as_good {
                "as good"
            } else {
                ""
            }
            .into()
        }),
    ];
    let table = align(&Table { columns, notes: notes(curve) });
    format!("{title}\n{setting}\n{table}\n{}", finding(curve))
}

fn finding(curve: &TuningCurve) -> String {
    let (parameter, best) = (printable(&curve.parameter), &curve.best().label);
    let in_use = curve.in_use.as_ref().map(|(_, value)| format!(" (in use: {value})"));
    let others: Vec<&str> = curve.as_good().map(|c| &*c.label).filter(|&l| l != best).collect();
    let others = if others.is_empty() { "none".into() } else { others.join(", ") };
    let margin = (NOTICEABLE - 1.0) * 100.0;
    format!(
        "Best {parameter}: {best}{}\nAs good, or not shown to be {margin:.0}% slower: {others}",
        in_use.unwrap_or_default()
    )
}

fn notes(curve: &TuningCurve) -> Vec<String> {
    let all = &curve.measurement.series;
    let untimed = all.iter().filter(|series| series.points.is_empty());
    let untimed: Vec<&str> = untimed.map(|series| &*series.variant).collect();
    let mut notes = Vec::new();
    if !untimed.is_empty() {
        notes.push(format!(
            "Not timed, since one call would not fit the budget: {}.",
            untimed.join(", ")
        ));
    }
    if curve.best().samples < ENOUGH_SAMPLES {
        notes.push(
            "So few samples give no interval, and the order may be luck: raise the budget.".into(),
        );
    }
    for (end, side) in [(0, "smaller"), (all.len() - 1, "larger")] {
        if curve.best().series == end && curve.as_good().count() < all.len() {
            notes.push(format!(
                "The best is at the end of the range: a {side} value may be better still."
            ));
        }
    }
    notes
}

pub(crate) fn json(curve: &TuningCurve) -> Value {
    // Whole numbers stay whole.
    let number = |c: &Candidate| c.label.parse::<Number>().map_or(json!(c.value), Value::Number);
    let row = |c: &Candidate| json!({ "value": number(c), "time_s": c.time_s, "slowdown": c.slowdown, "samples": c.samples });
    let measurement = &curve.measurement;
    json!({
        "experiment": measurement.name,
        "input": measurement.input,
        "variant": curve.in_use.as_ref().map(|(variant, _)| variant),
        "parameter": curve.parameter,
        "n": curve.n(),
        "threads": measurement.series[curve.best().series].threads,
        "seed": measurement.seed,
        "machine": measurement.machine,
        "best": number(curve.best()),
        "as_good": Value::from_iter(curve.as_good().map(number)),
        "in_use": curve.in_use.as_ref().map(|(_, value)| value),
        "values": Value::from_iter(curve.candidates.iter().map(row)),
        "notes": notes(curve),
        "warnings": measurement.warnings,
    })
}

/// Writes the JSON, and the plot in those of `formats` that are pictures. Returns their paths.
pub(crate) fn publish(
    folder: &mut Folder,
    curve: &TuningCurve,
    formats: &[Format],
) -> Result<Vec<PathBuf>, Error> {
    // Keys are written in order, which puts the mark at the start.
    let mut document = json(curve);
    document["about"] = MARK.into();
    let mut files = vec![("json", format!("{document}\n").into_bytes())];
    for &format in formats {
        let drawn = draw(curve, format).map_err(|why| Error::content(folder.path(), why))?;
        files.extend(drawn.map(|content| (format.extension(), content)));
    }
    let stem = format!("{}_tune-{}", store::stem(&curve.measurement), slug(&curve.parameter));
    let write = |(extension, content): (&str, Vec<u8>)| {
        folder.adopt(&format!("{stem}.{extension}"), MARK)?;
        folder.write_with_history(&stem, extension, &content)
    };
    files.into_iter().map(write).collect()
}

#[cfg(feature = "plots")]
fn draw(curve: &TuningCurve, format: Format) -> Result<Option<Vec<u8>>, String> {
    let picture = super::plot::tuning::picture(curve);
    Ok(match format {
        Format::Svg => Some(picture.svg().into_bytes()),
        Format::Png => Some(picture.png().map_err(|error| error.to_string())?),
        _ => None,
    })
}

#[cfg(not(feature = "plots"))]
fn draw(_: &TuningCurve, _: Format) -> Result<Option<Vec<u8>>, String> {
    Ok(None)
}
