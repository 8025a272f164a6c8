//! `recurve fit`.

use std::path::{Path, PathBuf};

use super::delivery::{self, Delivery};
use super::failure::{Failure, Outcome};
use crate::import;
use crate::{Measurement, analysis};

/// Find the growth of timings that were taken elsewhere
///
/// It reads tables (CSV and the like), Google Benchmark JSON, hyperfine JSON and CSV, criterion
/// folders and recurve's own results, and tells them apart by itself.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  recurve fit times.csv --out report
  recurve fit target/criterion --at-most 'n log n'")]
pub(super) struct Args {
    /// Files or criterion folders [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    delivery: delivery::Args,
    #[command(flatten)]
    options: Reading,
}

pub(super) fn run(args: Args, json: bool) -> Outcome {
    let standard_input = [PathBuf::from("-")];
    let files = if args.files.is_empty() { &standard_input[..] } else { &args.files };
    let mut all: Vec<Measurement> = Vec::new();
    for file in files {
        for mut measurement in read(file, &args.options)? {
            // Two files of one name, from different folders, must not replace each other.
            let name = measurement.name.clone();
            for copy in 2.. {
                if all
                    .iter()
                    .all(|m| (&m.name, &m.input) != (&measurement.name, &measurement.input))
                {
                    break;
                }
                measurement.name = format!("{name}-{copy}");
            }
            measurement.command.get_or_insert_with(|| delivery::command_line(files));
            all.push(measurement);
        }
    }
    let mut delivery = Delivery::new(args.delivery, json)?;
    delivery.deliver(all)?;
    delivery.finish()
}

pub(super) type Reading = import::Options;

/// The two sides of a comparison.
pub(super) fn read_pair(
    old: &Path,
    new: &Path,
    reading: &Reading,
) -> Outcome<[Vec<Measurement>; 2]> {
    Ok([read(old, reading)?, read(new, reading)?])
}

/// Timings in any format, or a folder of saved results, with their verdicts.
pub(super) fn read(path: &Path, options: &Reading) -> Outcome<Vec<Measurement>> {
    if path.is_dir() {
        match crate::experiment::load_folder(path)? {
            (_, unreadable) if !unreadable.is_empty() => {
                let errors: Vec<String> = unreadable.iter().map(ToString::to_string).collect();
                return Err(Failure::usage(errors.join("\nerror: ")));
            }
            (saved, _) if !saved.experiments.is_empty() => return Ok(saved.experiments),
            _ => {}
        }
    }
    let mut measurements = import::read(Some(path), options).map_err(Failure::usage)?;
    measurements.iter_mut().for_each(analysis::derive);
    Ok(measurements)
}
