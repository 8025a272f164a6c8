//! The JSON of pytest-benchmark.

use serde_json::Value as Json;

use super::json;
use crate::import::collector::Collector;
use crate::import::names::{Benchmark, Benchmarks, Name};
use crate::import::series::Figure;
use crate::import::text::Outcome;
use crate::import::values::{Unit, Value};
use crate::results::Machine;

pub(super) fn read(report: &Json, collector: &mut Collector) -> Outcome {
    collector.options.file_states(&Unit::Time(1.0));
    collector.tool = Some("pytest-benchmark");
    let cpu = &report["machine_info"]["cpu"];
    let machine = cpu["brand_raw"].as_str().zip(cpu["count"].as_u64());
    collector.machine =
        machine.map(|(cpu, cores)| Machine { cpu: cpu.into(), cores: cores as usize });
    let mut benchmarks = Benchmarks::default();
    for entry in json::items(&report["benchmarks"]) {
        let stats = &entry["stats"];
        let mut figures: Vec<Figure> =
            json::numbers(&stats["data"])?.into_iter().map(Figure::sample).collect();
        if let (true, Some(median)) = (figures.is_empty(), stats["median"].as_f64()) {
            let [low, high] = ["min", "max"].map(|key| stats[key].as_f64().unwrap_or(median));
            figures.push(Figure::sample(median).between(low, high));
        }
        let path =
            entry["fullname"].as_str().and_then(|name| name.split('[').next()?.rsplit_once("::"));
        let context = [path.map_or("", |(path, _)| path).into(), String::new()];
        benchmarks.push(Benchmark {
            name: name(entry)?,
            context,
            values: figures.into_iter().map(Value::Figure).collect(),
            ..Benchmark::default()
        })?;
    }
    collector.say("Read the times of the rounds.".into());
    benchmarks.collect(collector)
}

/// The test's name and parameters. A list or a function has only its part of the id in brackets.
fn name(entry: &Json) -> Outcome<Name> {
    let full = json::text(entry, "name")?;
    let (test, id) =
        full.strip_suffix(']').and_then(|name| name.split_once('[')).unwrap_or((full, ""));
    let all = entry["params"].as_object().into_iter().flatten();
    let plain: Vec<(&String, String)> =
        all.clone().filter_map(|(key, value)| Some((key, spelled(value)?))).collect();
    let mut name = Name::new(test);
    if plain.is_empty() || plain.len() < all.clone().count() {
        // pytest numbers what it cannot spell, as in `data0` and `data1`. That is never a size.
        let numbered = |part: &str| {
            all.clone()
                .map(|(key, _)| key)
                .find(|key| part.strip_prefix(*key).is_some_and(|at| at.parse::<u32>().is_ok()))
        };
        let told = |part: &str| match numbered(part) {
            Some(key) if plain.iter().any(|(spelled, _)| *spelled == key) => None,
            Some(key) => Some(format!("{key}#{}", &part[key.len()..])),
            None => plain.iter().all(|(_, value)| value != part).then(|| part.into()),
        };
        name.push_path(&id.split('-').filter_map(told).collect::<Vec<_>>().join("-"));
    }
    plain.iter().for_each(|(key, value)| name.push_parameter(key, value));
    Ok(name)
}

/// A parameter as a name shows it: a plain value, a number of NumPy's, or a shape such as `16x32`.
fn spelled(value: &Json) -> Option<String> {
    if let Json::Array(items) = value {
        let sides: Vec<u64> = items.iter().map(Json::as_u64).collect::<Option<_>>()?;
        // `[0, 1]` and `[3, 1, 2]` are inputs, and not their shapes.
        let is_shape = (1..=3).contains(&sides.len()) && sides.iter().all(|&side| side > 3);
        let sides =
            if sides.iter().all(|side| *side == sides[0]) { sides.get(..1)? } else { &sides };
        return is_shape.then(|| Vec::from_iter(sides.iter().map(u64::to_string)).join("x"));
    }
    let text = json::scalar(value)?;
    let Some(repr) = text.strip_prefix("UNSERIALIZABLE[") else {
        return Some(text).filter(|text| text.len() <= 80);
    };
    let inner = repr
        .strip_prefix("np.")
        .and_then(|call| call.split_once('('))
        .map_or(repr, |(_, inner)| inner);
    let number = inner.trim_end_matches([')', ']']);
    number.parse::<f64>().is_ok().then(|| number.into())
}
