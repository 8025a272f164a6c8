//! The JSON of pytest-benchmark.

use serde_json::Value;

use super::benchmark::{Benchmark, Benchmarks};
use super::json;
use super::name::Name;
use crate::import::collector::Collector;
use crate::import::options::Options;
use crate::import::series::Figure;
use crate::import::text::Outcome;
use crate::results::Machine;

pub(super) fn read(report: &Value, options: &Options, collector: &mut Collector) -> Outcome {
    collector.tool = Some("pytest-benchmark");
    let cpu = &report["machine_info"]["cpu"];
    let machine = cpu["brand_raw"].as_str().zip(cpu["count"].as_u64());
    collector.machine =
        machine.map(|(cpu, cores)| Machine { cpu: cpu.into(), cores: cores as usize });
    let mut benchmarks = Benchmarks::default();
    for entry in json::items(&report["benchmarks"]) {
        let stats = &entry["stats"];
        let mut figures: Vec<Figure> =
            json::numbers(&stats["data"])?.into_iter().map(Figure::Sample).collect();
        if let (true, Some(median)) = (figures.is_empty(), stats["median"].as_f64()) {
            let [low, high] = ["min", "max"].map(|key| stats[key].as_f64().unwrap_or(median));
            figures.push(Figure::Summary { median, low, high });
        }
        let path =
            entry["fullname"].as_str().and_then(|name| name.split('[').next()?.rsplit_once("::"));
        let context = [path.map_or("", |(path, _)| path).into(), String::new()];
        benchmarks.push(Benchmark {
            name: name(entry)?,
            context,
            figures,
            ..Benchmark::default()
        })?;
    }
    benchmarks.collect(options, collector)
}

/// The test's name and parameters. A list or a function has only its part of the id in brackets.
fn name(entry: &Value) -> Outcome<Name> {
    let full = json::text(entry, "name")?;
    let (test, id) =
        full.strip_suffix(']').and_then(|name| name.split_once('[')).unwrap_or((full, ""));
    let all = entry["params"].as_object().into_iter().flatten();
    let is_plain = |text: &String| text.len() <= 80 && !text.starts_with("UNSERIALIZABLE[");
    let plain =
        all.clone().filter_map(|(key, value)| Some((key, json::scalar(value).filter(is_plain)?)));
    let plain: Vec<(&String, String)> = plain.collect();
    let mut name = Name::new(test);
    if plain.is_empty() || plain.len() < all.count() {
        let is_told = |part: &&str| plain.iter().any(|(_, value)| value == part);
        name.push_path(&id.split('-').filter(|part| !is_told(part)).collect::<Vec<_>>().join("-"));
    }
    plain.iter().for_each(|(key, value)| name.push_parameter(key, value));
    Ok(name)
}
