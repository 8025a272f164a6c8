//! The JSON and CSV of hyperfine 1 and 2.

use std::collections::{HashMap, HashSet};

use serde_json::Value as Json;

use super::json;
use super::sheet::Sheet;
use super::template::take_out;
use crate::import::collector::Collector;
use crate::import::names::{Benchmark, BenchmarkGroup, Benchmarks, Field, Name};
use crate::import::series::Figure;
use crate::import::table::Table;
use crate::import::text::{Error, Outcome, printable, quote};
use crate::import::values::{Unit, Value};
use crate::results::Reason;

#[derive(Default)]
struct Run {
    command: String,
    parameters: Vec<(String, String)>,
    values: Vec<Value>,
}

pub(super) fn read_json(export: &Json, collector: &mut Collector) -> Outcome {
    if let Some(version @ 3..) = export["schema_version"].as_u64() {
        return Err(Error::new(format!(
            "this is hyperfine's schema {version}: only 1 and 2 are read"
        )));
    }
    let runs: Vec<Run> = json::items(&export["results"]).iter().map(run).collect::<Outcome<_>>()?;
    collect(runs, collector)
}

fn run(result: &Json) -> Outcome<Run> {
    let command = json::text(result, "command")?;
    let parameter = |(key, value): (&String, &Json)| {
        Some((key.clone(), json::scalar(value).or_else(|| json::scalar(&value["value"]))?))
    };
    let parameters = result["parameters"].as_object().into_iter().flatten().filter_map(parameter);
    let mut run =
        Run { command: command.into(), parameters: parameters.collect(), ..Run::default() };
    // The exit code of a command that a signal ended is null.
    let mut add = |seconds: f64, code: Option<&Json>| {
        run.values.push(match code.map_or(Some(0.0), Json::as_f64) {
            Some(0.0) => Value::Figure(Figure::sample(seconds)),
            Some(_) => Value::Gap(Reason::ExitStatus),
            None => Value::Gap(Reason::Signal),
        });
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
    if run.values.is_empty() {
        run.values.extend(summarise(["median", "min", "max"].map(|key| time(summary, key))));
    }
    Ok(run)
}

/// The seconds under `key`, in an object that may state another unit.
fn time(object: &Json, key: &str) -> Option<f64> {
    let unit = object["unit"].as_str().map_or(Some(Unit::Time(1.0)), Unit::named)?;
    matches!(unit, Unit::Time(_)).then_some(unit.apply(object[key].as_f64()?))
}

fn summarise([median, min, max]: [Option<f64>; 3]) -> Option<Value> {
    let median = median?;
    Some(Value::Figure(
        Figure::sample(median).between(min.unwrap_or(median), max.unwrap_or(median)),
    ))
}

pub(super) fn read_csv(table: &Table, collector: &mut Collector) -> Outcome {
    let find =
        |name: &str| table.find(&format!("time_wall_clock_{name}")).or_else(|_| table.find(name));
    let (command, unit) = (table.find("command")?, find("unit").ok());
    let times = [find("median")?, find("min")?, find("max")?];
    let mut sheet =
        Sheet::new(table, collector.options.decimal_mark.get().copied(), &times, "parameter");
    let mut runs = Vec::new();
    for row in 0..table.rows() {
        let unit = unit.map_or("s", |column| table.cell(row, column));
        let Some(unit @ Unit::Time(_)) = Unit::named(unit) else {
            return Err(Error::at(
                table.lines[row],
                format!("{} is not a unit of time", quote(unit)),
            ));
        };
        let [median, min, max] = times.map(|column| sheet.number(row, column));
        let summary =
            summarise([median?, min?, max?].map(|time| time.map(|time| unit.apply(time))));
        let command = table.cell(row, command);
        let parameters = sheet.parameters(row, command);
        runs.push(Run { command: command.into(), parameters, values: Vec::from_iter(summary) });
    }
    collect(runs, collector)
}

fn collect(mut runs: Vec<Run>, collector: &mut Collector) -> Outcome {
    let options = collector.options;
    collector.tool = Some("hyperfine");
    collector.say("Read the wall-clock times.".into());
    options.file_states(&Unit::Time(1.0));
    let keys = |run: &Run| run.parameters.iter().map(|(key, _)| key.clone()).collect::<Vec<_>>();
    let all = runs.iter().map(keys).max_by_key(Vec::len).unwrap_or_default();
    // A `--reference` has no parameters.
    runs.sort_by_key(|run| keys(run) != all);
    let swept = runs.iter().filter(|run| keys(run) == all && !all.is_empty()).count();
    let mut benchmarks = Benchmarks::default();
    for Run { command, parameters, values } in runs {
        let command = printable(&command);
        let name =
            if swept == 0 { Name::new(&command) } else { Name::described(&command, &parameters) };
        benchmarks.push(Benchmark { name, values, ..Benchmark::default() })?;
    }
    // The command names the variant anyway.
    if options.variant_column.peek().is_some_and(|name| name == "command") {
        options.variant_column.get();
    }
    let list = &mut benchmarks.list[..swept];
    if !list.is_empty() {
        let group =
            BenchmarkGroup(list.iter().map(|benchmark| &benchmark.name.fields[..]).collect());
        let taken = group.roles(options).map_or_else(|_| Vec::new(), |roles| roles.taken());
        let commands = list.iter().map(|benchmark| benchmark.name.text.clone()).collect();
        let variants = name_variants(commands, &group.0, &taken);
        list.iter_mut().zip(variants).for_each(|(benchmark, name)| benchmark.variant = Some(name));
    }
    benchmarks.collect(collector).map_err(|error| match swept {
        0 => Error::new(format!("{error}. Run hyperfine with --parameter-list n 1000,2000,…"))
            .offering(error.choices),
        _ => error,
    })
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
