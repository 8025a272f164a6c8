//! `recurve report`.

use std::path::PathBuf;

use super::delivery::{DEFAULT_FOLDER, Formats};
use super::failure::{Failure, Outcome};
use super::output;
use crate::experiment;
use crate::report::{self, Format};
use crate::results::folder::Folder;

/// Redraw the table, the plots and index.html from saved results
#[derive(clap::Args)]
#[command(after_help = "Example:
  recurve report plots --format svg,png,csv,md")]
pub(super) struct Args {
    /// The folder with the results
    #[arg(value_name = "DIR", default_value = DEFAULT_FOLDER)]
    folder: PathBuf,
    #[command(flatten)]
    formats: Formats,
}

impl clap::ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        Some(self.extension().into())
    }
}

pub(super) fn run(args: Args, json: bool) -> Outcome {
    let name = args.folder.display();
    if !args.folder.is_dir() {
        return Err(Failure::usage(format!("{name} is no folder: name the --out of a run")));
    }
    let mut folder = Folder::open(&args.folder)?;
    let (results, unreadable) = experiment::load_folder(&args.folder)?;
    let unreadable: Vec<String> =
        unreadable.iter().map(|e| format!("{e}; it is left alone")).collect();
    if results.experiments.is_empty() {
        unreadable.iter().for_each(output::warn);
        return Err(Failure::usage(format!("{name} holds no results to draw")));
    }
    report::publish(&mut folder, &results, &results.experiments, &args.formats.list)?;
    folder.warnings.iter().for_each(output::warn);
    drop(folder);
    if json {
        output::json(&results)?
    } else {
        output::line(&results)?
    }
    if let Some(page) = report::page_in(&args.folder) {
        output::note(format_args!("Report: {}", page.display()));
    }
    if unreadable.is_empty() { Ok(()) } else { Err(Failure::usage(unreadable.join("\nerror: "))) }
}
