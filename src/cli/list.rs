//! `recurve list`.

use serde_json::json;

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
        blocks.push(format!(
            "{}\n  variants  {}\n  inputs    {}\n  sizes     {first}..{last} {}, and at most {most}",
            entry.name,
            variants.join(", "),
            entry.inputs.join(", "),
            entry.unit,
        ));
        documents.push(json!({
            "name": entry.name,
            "variants": variants,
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
