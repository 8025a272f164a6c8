//! The JSON and CSV of hyperfine 1 and 2.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::benchmark::{Benchmark, Benchmarks};
use super::json;
use super::name::{Field, Name};
use super::sheet::Sheet;
use super::size::Family;
use super::template::take_out;
use crate::import::collector::Collector;
use crate::import::options::Options;
use crate::import::series::Figure;
use crate::import::text::table::Layout;
use crate::import::text::{Error, Outcome, printable, quote};
use crate::import::unit::Unit;

#[derive(Default)]
struct Run {
    command: String,
    parameters: Vec<(String, String)>,
    figures: Vec<Figure>,
    failed: bool,
}

pub(super) fn read_json(export: &Value, options: &Options, collector: &mut Collector) -> Outcome {
    if let Some(version @ 3..) = export["schema_version"].as_u64() {
        return Err(Error::new(format!(
            "this is hyperfine's schema {version}: only 1 and 2 are read"
        )));
    }
    let runs: Vec<Run> = json::items(&export["results"]).iter().map(run).collect::<Outcome<_>>()?;
    collect(runs, options, collector)
}

fn run(result: &Value) -> Outcome<Run> {
    let command = json::text(result, "command")?;
    let parameter = |(key, value): (&String, &Value)| {
        Some((key.clone(), json::scalar(value).or_else(|| json::scalar(&value["value"]))?))
    };
    let parameters = result["parameters"].as_object().into_iter().flatten().filter_map(parameter);
    let mut run =
        Run { command: command.into(), parameters: parameters.collect(), ..Run::default() };
    // The exit code of a command that a signal ended is null.
    let mut add = |seconds: f64, code: Option<&Value>| match code
        .is_none_or(|code| code.as_f64() == Some(0.0))
    {
        true => run.figures.push(Figure::Sample(seconds)),
        false => run.failed = true,
    };
    for (at, seconds) in json::numbers(&result["times"])?.into_iter().enumerate() {
        add(seconds, result["exit_codes"].get(at));
    }
    for measurement in json::items(&result["measurements"]) {
        let seconds = time(&measurement["time_wall_clock"], "value");
        let seconds = seconds.ok_or_else(|| {
            Error::new(format!("{} has a run without a wall-clock time", quote(command)))
        })?;
        add(seconds, measurement.get("exit_code"));
    }
    let summary = result.pointer("/summary/time_wall_clock").unwrap_or(result);
    if run.figures.is_empty() && !run.failed {
        run.figures.extend(summarise(["median", "min", "max"].map(|key| time(summary, key))));
    }
    Ok(run)
}

/// The seconds under `key`, in an object that may state another unit.
fn time(object: &Value, key: &str) -> Option<f64> {
    let unit = object["unit"].as_str().map_or(Some(Unit::Time(1.0)), Unit::named)?;
    matches!(unit, Unit::Time(_)).then_some(unit.apply(object[key].as_f64()?))
}

fn summarise([median, min, max]: [Option<f64>; 3]) -> Option<Figure> {
    let median = median?;
    Some(Figure::Summary { median, low: min.unwrap_or(median), high: max.unwrap_or(median) })
}

pub(super) fn read_csv(
    text: &str,
    layout: &Layout,
    options: &Options,
    collector: &mut Collector,
) -> Outcome {
    let find =
        |name: &str| layout.find(&format!("time_wall_clock_{name}")).or_else(|_| layout.find(name));
    let (command, unit) = (layout.find("command")?, find("unit").ok());
    let times = [find("median")?, find("min")?, find("max")?];
    let mut sheet = Sheet::new(layout, options.decimal_mark.get().copied(), &times, "parameter");
    let mut runs = Vec::new();
    let notes = layout.for_each_row(&mut text.as_bytes(), &mut |row| {
        let unit = unit.map_or("s", |column| row.cell(column));
        let Some(unit @ Unit::Time(_)) = Unit::named(unit) else {
            return Err(Error::at(row.line, format!("{} is not a unit of time", quote(unit))));
        };
        let [median, min, max] = times.map(|column| sheet.number(row, column));
        let summary =
            summarise([median?, min?, max?].map(|time| time.map(|time| unit.apply(time))));
        let (command, figures) = (row.cell(command), Vec::from_iter(summary));
        let parameters = sheet.parameters(row, command);
        runs.push(Run { command: command.into(), parameters, figures, failed: false });
        Ok(())
    })?;
    notes.into_iter().for_each(|note| collector.warn(note));
    collect(runs, options, collector)
}

fn collect(mut runs: Vec<Run>, options: &Options, collector: &mut Collector) -> Outcome {
    collector.tool = Some("hyperfine");
    let keys = |run: &Run| run.parameters.iter().map(|(key, _)| key.clone()).collect::<Vec<_>>();
    let all = runs.iter().map(keys).max_by_key(Vec::len).unwrap_or_default();
    if all.is_empty() {
        return Err(Error::new(
            "there are no sizes: run hyperfine with --parameter-list n 1000,2000,…",
        ));
    }
    for reference in runs.extract_if(.., |run| keys(run) != all) {
        collector.omit("no parameters, as a --reference has none", &quote(&reference.command));
    }
    let mut benchmarks = Benchmarks::default();
    let mut commands = Vec::new();
    for Run { command, parameters, figures, failed } in runs {
        commands.push(printable(&command));
        let name = Name::described(&printable(&command), &parameters);
        benchmarks.push(Benchmark { name, figures, failed, ..Benchmark::default() })?;
    }
    let family =
        Family(benchmarks.list.iter().map(|benchmark| &benchmark.name.fields[..]).collect());
    // The command names the variant unless the user says otherwise.
    let is_usual = options.variant_column.get().is_some_and(|name| name == "command");
    let size_column = options.size_column.get().cloned().into();
    let variant_column = options.variant_column.get().filter(|_| !is_usual).cloned().into();
    let options = &Options { size_column, variant_column, ..Options::default() };
    let variants = match family.roles(options) {
        Ok(roles) => {
            let dropped = [&[roles.size][..], roles.threads.as_slice(), &roles.twins].concat();
            name_variants(commands, &family.0, &dropped)
        }
        Err(why) => return Err(Error::new(format!("there are no sizes: the commands have {why}"))),
    };
    benchmarks.list.iter_mut().zip(variants).for_each(|(b, name)| b.variant = Some(name));
    benchmarks.collect(options, collector)
}

/// Each command without the `dropped` parameters, and with the others if it does not show them.
fn name_variants(mut commands: Vec<String>, runs: &[&[Field]], dropped: &[usize]) -> Vec<String> {
    for &at in dropped {
        let values: Vec<&str> = runs.iter().map(|fields| &*fields[at].value).collect();
        take_out(&mut commands, &runs[0][at].key, &values);
    }
    let settings = |fields: &&[Field]| {
        let kept = fields.iter().enumerate().filter(|(at, _)| !dropped.contains(at));
        kept.map(|(_, field)| format!("{}={}", field.key, field.value))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let settings: Vec<String> = runs.iter().map(settings).collect();
    let mut meanings = HashMap::<&str, HashSet<&str>>::new();
    for (command, settings) in commands.iter().zip(&settings) {
        meanings.entry(command).or_default().insert(settings);
    }
    let name = |(command, settings): (&String, &String)| match meanings[&**command].len() {
        1 => command.clone(),
        _ => format!("{command} ({settings})"),
    };
    commands.iter().zip(&settings).map(name).collect()
}
