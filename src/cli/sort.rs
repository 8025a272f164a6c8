//! `recurve sort`.

use std::collections::TryReserveError;
use std::io::{self, Write};
use std::ops::Range;
use std::path::PathBuf;

use super::explain::{self, Rest};
use super::failure::Outcome;
use super::{output, source, threads, variant};
use crate::algorithms::fork::{Fork, Parallel};
use crate::experiment::Experiment;
use crate::explain::explained::last_member;
use crate::explain::families::mergesort;
use crate::import::text::Error;
use crate::import::text::decimal::Decimal;
use crate::import::text::list::{self, Numbers};
use crate::suite::mergesort::{needs_scratch, sorts, tuned_sorts};

/// The numbers that one task prints, and the tasks that run while earlier text is written.
const CHUNK: usize = 1 << 14;
const BATCH: usize = 16;

/// Sort numbers, and print one a line
///
/// Reads integers and decimals between any usual separators, or one column of a table. Numbers of
/// up to 38 digits stay exact.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo '[3, -1, 2]' | recurve sort
  echo '5, 4, -7, 2, 5' | recurve sort --explain --html steps.html
  recurve sort numbers.txt --variant textbook
  recurve sort prices.csv --column close")]
pub(super) struct Args {
    /// The numbers; standard input if omitted or -
    file: Option<PathBuf>,
    /// The algorithm
    #[arg(long, default_value = variant::DEFAULT, value_parser = variant::parser(sorts::<i32>().variants()))]
    variant: String,
    #[command(flatten)]
    reading: source::Reading,
    #[command(flatten)]
    explaining: explain::Options,
}

/// Appends the shortest text that reads back as a key's number, in JSON too.
type Spell<'a, K> = &'a (dyn Fn(K, &mut Vec<u8>) + Sync);

pub(super) fn run(args: Args, json: bool) -> Outcome {
    args.explaining.check(args.file.as_deref(), json)?;
    variant::note_if_unexplained(&args.variant, &args.explaining);
    let job = Job { args: &args, json };
    threads::install(None, || match source::read_numbers(args.file.as_deref(), &args.reading)? {
        Numbers::I32(keys) => job.run(keys, sorts(), &spell_integer),
        Numbers::I64(keys) => job.run_64(keys, &spell_integer, &spell_integer),
        Numbers::I128(keys) => job.run(keys, sorts(), &spell_integer),
        Numbers::Scaled(keys, exponent) => job.run(keys, sorts(), &|units, text| {
            text.extend(Decimal { units, exponent }.to_string().bytes());
        }),
        Numbers::F64(values) => {
            let keys = values.into_iter().map(|value| flip(value.to_bits() as i64)).collect();
            job.run_64(keys, &spell_float, &|key, text| spell_float(key as i64, text))
        }
    })?
}

struct Job<'a> {
    args: &'a Args,
    json: bool,
}

impl Job<'_> {
    /// Each sort takes long to compile for each type. So only the tuned ones are built for 64 bits,
    /// and the others get such keys widened.
    fn run_64(&self, keys: Vec<i64>, spell: Spell<i64>, spell_wide: Spell<i128>) -> Outcome {
        let tuned = tuned_sorts();
        if tuned.variants().iter().any(|variant| variant.name == self.args.variant) {
            return self.run(keys, tuned, spell);
        }
        let wide = self.fitting(list::convert(&keys, i128::from))?;
        drop(keys);
        self.run(wide, sorts(), spell_wide)
    }

    fn run<K: Copy + Sync + Into<i128> + TryFrom<i128> + 'static>(
        &self,
        mut keys: Vec<K>,
        sorts: Experiment<Vec<K>>,
        spell: Spell<K>,
    ) -> Outcome {
        let rest = self.args.explaining.deliver(self.json, &|depth| {
            let wide = self.fitting(list::convert(&keys, K::into))?;
            // The recorded sort has a copy, and scratch for it.
            self.fitting(list::ensure_room(2 * size_of_val(&wide[..])))?;
            let spelled = |key: i128| {
                let mut text = Vec::new();
                K::try_from(key).into_iter().for_each(|key| spell(key, &mut text));
                String::from_utf8_lossy(&text).into_owned()
            };
            Ok(mergesort::explain(wide, &spelled, depth))
        })?;
        let Rest::Answer(explanation) = rest else { return Ok(()) };

        let variant = &self.args.variant;
        if needs_scratch(variant) {
            self.fitting(list::ensure_room(size_of_val(&keys[..])))?;
        }
        sorts.solve::<()>(variant, &mut keys).expect("the parser takes only these names");

        let format = |range: Range<usize>, end: u8| {
            let mut text = Vec::with_capacity(12 * range.len());
            for &key in &keys[range] {
                spell(key, &mut text);
                text.push(end);
            }
            text
        };
        output::stream(|out| {
            if !self.json {
                return print(keys.len(), &|range| format(range, b'\n'), out);
            }
            let others = keys.len().saturating_sub(1);
            let mut last = format(others..keys.len(), b',');
            last.pop();
            out.write_all(b"{\"sorted\":[")?;
            print(others, &|range| format(range, b','), out)?;
            out.write_all(&last)?;
            writeln!(out, "]{}}}", last_member(explanation.as_deref()))
        })
    }

    /// The value that was `made`, or a failure that says that memory ran out.
    fn fitting<T>(&self, made: Result<T, TryReserveError>) -> Outcome<T> {
        made.map_err(|error| source::failure(self.args.file.as_deref(), Error::from(error)))
    }
}

/// Prints `count` numbers as `format` spells them. One batch is formatted while the last one is
/// written.
fn print(
    count: usize,
    format: &(dyn Fn(Range<usize>) -> Vec<u8> + Sync),
    out: &mut dyn Write,
) -> io::Result<()> {
    let chunks = count.div_ceil(CHUNK);
    let chunk = |index: usize| vec![format(index * CHUNK..count.min((index + 1) * CHUNK))];
    let append = |mut texts: Vec<Vec<u8>>, more: Vec<Vec<u8>>| {
        texts.extend(more);
        texts
    };
    let mut ready: Option<Vec<Vec<u8>>> = None;
    for first in (0..chunks + BATCH).step_by(BATCH) {
        let (batch, mut next) = (first..chunks.min(first + BATCH), None);
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| next = Parallel::with_grain(0).join_all(BATCH, batch, chunk, append));
            ready.iter().flatten().try_for_each(|text| out.write_all(text))
        })?;
        ready = next;
    }
    Ok(())
}

fn spell_integer(key: impl itoa::Integer, text: &mut Vec<u8>) {
    text.extend_from_slice(itoa::Buffer::new().format(key).as_bytes());
}

/// Takes the bits of a float to an integer of the same rank under `total_cmp`, and back again.
fn flip(bits: i64) -> i64 {
    if bits < 0 { bits ^ i64::MAX } else { bits }
}

fn spell_float(key: i64, text: &mut Vec<u8>) {
    let value = f64::from_bits(flip(key) as u64);
    let needs_exponent = value != 0.0 && !(1e-7..1e21).contains(&value.abs());
    let written = if needs_exponent { write!(text, "{value:e}") } else { write!(text, "{value}") };
    written.expect("a vector takes all bytes");
}
