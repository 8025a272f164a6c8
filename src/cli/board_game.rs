//! What the board games' commands share: the choice of a search, its threads and its memory.

use std::str::FromStr;

use clap::builder::PossibleValue;

use super::failure::{Failure, Outcome};
use super::{output, threads};
use crate::algorithms::minimax::{ParseError, Table};
use crate::import::text;
use crate::suite::board_game::{Method, VARIANTS, Variant};
use crate::units;

const MAX_TABLE: u64 = 16 << 30;

impl clap::ValueEnum for Variant {
    fn value_variants<'a>() -> &'a [Self] {
        &VARIANTS
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name))
    }
}

#[derive(clap::Args)]
pub(super) struct Search {
    /// The search [default: tuned, or tuned-par if --threads asks for several]
    #[arg(long, value_name = "V", ignore_case = true)]
    variant: Option<Variant>,
    #[command(flatten)]
    pub(super) resources: Resources,
}

impl Search {
    pub(super) fn variant(&self) -> Variant {
        let several = self.resources.threads.is_some_and(|threads| threads > 1);
        self.variant.unwrap_or(Method::Tuned.variants()[usize::from(several)])
    }
}

#[derive(clap::Args)]
pub(super) struct Resources {
    /// Threads for a -par variant [default: one a core]
    #[arg(long, value_name = "N", value_parser = threads::parse)]
    threads: Option<usize>,
    /// The most memory for a tuned search's table: 512K, 64M, 2G
    #[arg(long, value_name = "SIZE", default_value = "64M", value_parser = parse_table)]
    table: u64,
}

impl Resources {
    /// Runs `job` with the threads that `variants` can use.
    pub(super) fn run<T: Send>(
        &self,
        variants: &[Variant],
        job: impl FnOnce() -> Outcome<T> + Send,
    ) -> Outcome<T> {
        if variants.iter().any(|variant| variant.parallel) {
            return threads::install(self.threads, job)?;
        }
        if let (Some(2..), [variant, ..]) = (self.threads, variants) {
            output::warn(format_args!("{variant} uses one thread; {variant}-par uses them all"));
        }
        job()
    }

    /// A table of the `useful` bytes, or of as many as are allowed. A larger one would take
    /// longer to clear than a short search takes.
    pub(super) fn table(&self, variant: Variant, useful: u64) -> Outcome<Table> {
        let bytes = if variant.method == Method::Tuned { useful.min(self.table) } else { 0 };
        usize::try_from(bytes).ok().and_then(|bytes| Table::try_new(bytes).ok()).ok_or_else(|| {
            let size = units::bytes(bytes);
            Failure::usage(format!("there is no memory for a table of {size}: lower --table"))
        })
    }
}

/// A bare number is MiB, as in other game programs.
fn parse_table(text: &str) -> Result<u64, String> {
    let text = text.trim().to_ascii_lowercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let power = match &text[number.len()..] {
        "b" => Some(0),
        "k" | "kb" | "kib" => Some(1),
        "" | "m" | "mb" | "mib" => Some(2),
        "g" | "gb" | "gib" => Some(3),
        "t" | "tb" | "tib" => Some(4),
        _ => None,
    };
    match number.trim().parse::<f64>().ok().zip(power).map(|(n, power)| n * 1024f64.powi(power)) {
        Some(bytes) if (64.0..=MAX_TABLE as f64).contains(&bytes) => Ok(bytes as u64),
        Some(_) => Err(format!("the limits are 64 B and {}", units::bytes(MAX_TABLE))),
        None => Err("expected a size such as 512K, 64M or 2G".into()),
    }
}

/// Reads a position that the shell may have split at its spaces. A board can start with `-`, so
/// `first` is also where a misspelt option ends up.
pub(super) fn read_position<P>(first: &str, more: &[String]) -> Outcome<P>
where
    P: FromStr<Err = ParseError>,
{
    let name = first.trim_start_matches('-');
    let is_option = name != first && name.starts_with(|c: char| c.is_ascii_lowercase());
    format!("{first} {}", more.join(" ")).parse().map_err(|error| {
        if is_option && !name.starts_with(['x', 'o', 'b', 'w']) {
            Failure::usage(format!("there is no option {}: see --help", text::quote(first)))
        } else {
            Failure::usage(error)
        }
    })
}

/// Reads a whole number from `least` to `most`.
pub(super) fn between(least: u32, most: u32) -> impl Fn(&str) -> Result<u32, String> + Clone {
    move |text| match text.trim().parse() {
        Ok(number) if (least..=most).contains(&number) => Ok(number),
        _ => Err(format!("expected a whole number from {least} to {most}, which is the limit")),
    }
}

/// A square board under its columns' letters, from its symbols in reading order.
pub(super) fn diagram(symbols: &[char]) -> String {
    let side = symbols.len().isqrt();
    let spaced = |row: &[char]| row.iter().flat_map(|&symbol| [' ', symbol]).collect::<String>();
    let letters: Vec<char> = ('a'..).take(side).collect();
    let rows = symbols.chunks(side).zip(1..).map(|(row, n)| format!("\n{n}{}", spaced(row)));
    format!(" {}{}", spaced(&letters), rows.collect::<String>())
}

/// What a search took: `1.4M nodes in 120 ms`.
pub(super) fn effort(nodes: u64, seconds: f64) -> String {
    let noun = if nodes == 1 { "node" } else { "nodes" };
    format!("{} {noun} in {}", units::count(nodes as f64), units::seconds(seconds))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn table_sizes_are_read_in_any_usual_spelling_within_the_limits() {
        for text in ["64", "64M", "64 MiB", "65536kb", "0.0625G", "67108864B"] {
            assert_eq!(parse_table(text), Ok(64 << 20), "{text}");
        }
        for text in ["0", "-1", "1T", "1e99"] {
            assert_eq!(parse_table(text).unwrap_err(), "the limits are 64 B and 16.0 GiB");
        }
        assert!(["", "nan", "64 é", "lots"].iter().all(|text| parse_table(text).is_err()));
    }
}
