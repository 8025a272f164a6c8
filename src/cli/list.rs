//! `recurve list`.

use serde_json::{Map, json};

use super::failure::Outcome;
use super::output;
use crate::suite::CATALOGUE;
use crate::units;

/// List the experiments, with their variants and input kinds
#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: Args, json: bool) -> Outcome {
    let (mut blocks, mut documents) = (Vec::new(), Vec::new());
    for entry in CATALOGUE {
        let plan = entry.job(entry.inputs[0])?.plan;
        let variants: Vec<&str> = plan.variants.iter().map(|variant| &*variant.name).collect();
        let [first, last, most] =
            [entry.sizes.start(), entry.sizes.end(), entry.allowed.end()].map(|&n| units::size(n));
        let mut block = format!(
            "{}\n  sizes: {first} to {last} {} by default, and at most {most}\n  inputs: {}\n  variants:",
            entry.name,
            entry.unit,
            entry.inputs.join(", "),
        );
        let width = variants.iter().map(|name| name.len()).max().unwrap_or(0);
        let mut descriptions = Map::new();
        for variant in &plan.variants {
            let description = variant.description.as_deref().unwrap_or_default();
            block += &format!("\n    {:width$}  {description}", variant.name);
            descriptions.insert(variant.name.clone(), description.into());
        }
        blocks.push(block);
        documents.push(json!({
            "name": entry.name,
            "variants": variants,
            "descriptions": descriptions,
            "inputs": entry.inputs,
            "unit": entry.unit,
            "sizes": plan.sizes,
            "by_default": entry.by_default,
            "max_size": entry.allowed.end(),
        }));
    }
    if json {
        output::json(&json!({ "experiments": documents }))
    } else {
        output::line(blocks.join("\n\n"))
    }
}
