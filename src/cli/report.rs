//! `recurve report`.

use std::path::{Path, PathBuf};

use super::delivery::DEFAULT_FOLDER;
use super::failure::{Failure, Outcome};
use super::forecast::Forecasts;
use super::output;
use super::presentation::{Formats, Tables};
use crate::report::{self, Choice, Format, Layout, Reference, Style};
use crate::results::folder::Folder;
use crate::results::{Measurement, Results};
use crate::{experiment, suite};

/// Redraw the tables, plots and index.html of saved results, or draw a choice of them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  recurve report plots --format svg,png,csv,md
  recurve report --experiment mergesort --variant textbook --by-size
  recurve report --experiment mergesort --variant textbook --overlay-inputs \\
      --title 'Mergesort: best, worst and random' --format png --out slides")]
pub(super) struct Args {
    /// The folder with the results
    #[arg(value_name = "DIR", default_value = DEFAULT_FOLDER)]
    folder: PathBuf,
    /// Only these experiments
    #[arg(long = "experiment", value_name = "NAMES")]
    experiments: Vec<String>,
    /// Only these input kinds
    #[arg(long = "input", value_name = "KINDS")]
    inputs: Vec<String>,
    /// Only these variants
    #[arg(long = "variant", value_name = "NAMES")]
    variants: Vec<String>,
    /// Put the input kinds of an experiment on one plot
    #[arg(long)]
    overlay_inputs: bool,
    /// The title of the plots and of the page
    #[arg(long, requires = "out")]
    title: Option<String>,
    /// The one curve to draw, and the class to divide by; `none` draws no curve
    #[arg(long, value_name = "CLASS|none", value_parser = reference)]
    reference: Option<Reference>,
    /// Draw into this folder, and leave DIR as it is. Without it, a choice is only printed
    #[arg(long, value_name = "DIR2")]
    out: Option<PathBuf>,
    #[command(flatten)]
    formats: Formats,
    #[command(flatten)]
    tables: Tables,
    #[command(flatten)]
    forecasts: Forecasts,
}

fn reference(text: &str) -> Result<Reference, String> {
    if text.trim().eq_ignore_ascii_case("none") {
        return Ok(Reference::None);
    }
    text.parse().map(Reference::Class).map_err(|error| format!("{error}; or write none"))
}

pub(super) fn run(args: Args, json: bool) -> Outcome {
    let name = args.folder.display();
    if !args.folder.is_dir() {
        return Err(Failure::usage(format!("{name} is no folder: name the --out of a run")));
    }
    let target = args.target()?;
    // No run may change the results between reading them and drawing them into their own folder.
    let own = target.filter(|target| *target == args.folder).map(Folder::open).transpose()?;
    let (mut results, unreadable) = experiment::load_folder(&args.folder)?;
    results.experiments.iter_mut().for_each(|measurement| args.forecasts.answer(measurement));
    let unreadable: Vec<String> =
        unreadable.iter().map(|e| format!("{e}; it is left alone")).collect();
    if results.experiments.is_empty() {
        unreadable.iter().for_each(output::warn);
        return Err(Failure::usage(format!("{name} holds no results to draw")));
    }
    let choose = |all: Vec<Measurement>| args.choice().of(all).map_err(Failure::usage);
    // Other programs get the results as they were saved, without the catalogue's order and colours.
    let mut styled = results.experiments.clone();
    styled.iter_mut().for_each(suite::add_style);
    let chosen = choose(styled)?;
    let style = Style { title: args.title.clone(), reference: args.reference.unwrap_or_default() };
    if let Some(target) = target {
        let mut folder = own.map_or_else(|| Folder::open(target), Ok)?;
        style.publish(&mut folder, &chosen, &chosen, &args.formats.list)?;
        folder.warnings.iter().for_each(output::warn);
    }
    if json {
        output::json(&Results::new(choose(results.experiments)?))?;
    } else {
        let layout = Layout { reference: style.reference, ..args.tables.layout() };
        output::line(layout.text_of_all(&mut report::in_order(&chosen).into_iter()))?;
    }
    match target.map(report::page_in) {
        None => output::note(
            "Nothing was drawn. To get plots of these results, name a new folder with --out.",
        ),
        Some(page) => page.iter().for_each(|p| output::note(format!("Report: {}", p.display()))),
    }
    if unreadable.is_empty() { Ok(()) } else { Err(Failure::usage(unreadable.join("\nerror: "))) }
}

impl Args {
    fn choice(&self) -> Choice<'_> {
        Choice {
            experiments: &self.experiments,
            inputs: &self.inputs,
            variants: &self.variants,
            overlay_inputs: self.overlay_inputs,
        }
    }

    /// The folder to draw into. The plots and the page of a folder of results show all of them and
    /// nothing else, so neither a choice nor another folder's results may replace them.
    fn target(&self) -> Outcome<Option<&Path>> {
        let is_choice = self.overlay_inputs
            || self.title.is_some()
            || self.reference.is_some()
            || [&self.experiments, &self.inputs, &self.variants].iter().any(|l| !l.is_empty());
        let is_own = |out: &Path| out.canonicalize().ok() == self.folder.canonicalize().ok();
        match &self.out {
            None if is_choice && self.formats.list != [Format::Svg] => {
                Err(Failure::usage("a choice needs --out DIR2 to write --format into"))
            }
            None if is_choice => Ok(None),
            None => Ok(Some(&self.folder)),
            Some(out) if is_own(out) && !is_choice => Ok(Some(&self.folder)),
            Some(out) if holds_results(out) => Err(Failure::usage(format!(
                "{} holds results, whose plots and page this would replace: name another --out",
                out.display()
            ))),
            Some(out) => Ok(Some(out)),
        }
    }
}

fn holds_results(folder: &Path) -> bool {
    experiment::load_folder(folder).is_ok_and(|(results, _)| !results.experiments.is_empty())
}
