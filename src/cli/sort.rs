//! `recurve sort`.

use std::cmp::Ordering;
use std::io::{self, Write};
use std::path::PathBuf;

use rayon::prelude::{ParallelIterator, ParallelSlice, ParallelSliceMut};

use super::failure::Outcome;
use super::{output, source, threads};
use crate::fork::{Parallel, Sequential};
use crate::import::text::Error;
use crate::import::text::list::{self, Numbers};
use crate::mergesort::{self, GRAIN, Key};

/// The numbers that one task prints, and the tasks that run while earlier text is written.
const CHUNK: usize = 1 << 14;
const BATCH: usize = 16;

/// Sort numbers, and print one a line
///
/// Reads integers and decimals between any usual separators, or one column of a table. Integers of
/// up to 38 digits stay exact.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo '[3, -1, 2]' | recurve sort
  recurve sort numbers.txt --variant textbook
  recurve sort prices.csv --column close")]
pub(super) struct Args {
    /// The numbers; standard input if omitted or -
    file: Option<PathBuf>,
    /// The algorithm
    #[arg(long, default_value = "tuned-par")]
    variant: Variant,
    #[command(flatten)]
    reading: list::Options,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Variant {
    Textbook,
    TextbookPar,
    Tuned,
    TunedPar,
    StdStable,
    StdUnstable,
    RayonStable,
    RayonUnstable,
}

pub(super) fn run(args: Args, json: bool) -> Outcome {
    threads::install(None, || match source::read_numbers(args.file.as_deref(), &args.reading)? {
        Numbers::I32(values) => sort_and_print(values, &args, json),
        Numbers::I64(values) => sort_and_print(values, &args, json),
        Numbers::I128(values) => sort_and_print(values, &args, json),
        Numbers::F64(values) => sort_and_print(values, &args, json),
    })?
}

fn sort_and_print<T: Value>(mut values: Vec<T>, args: &Args, json: bool) -> Outcome {
    sort(&mut values, args.variant)
        .map_err(|error| source::failure(args.file.as_deref(), error))?;
    output::stream(|out| {
        if !json {
            return print(&values, b'\n', out);
        }
        let mut text = Vec::new();
        out.write_all(b"{\"sorted\":[")?;
        if let Some((last, others)) = values.split_last() {
            print(others, b',', out)?;
            last.append_to(&mut text);
        }
        out.write_all(&text)?;
        out.write_all(b"]}\n")
    })
}

fn sort<T: Value>(values: &mut [T], variant: Variant) -> Result<(), Error> {
    if !matches!(variant, Variant::StdUnstable | Variant::RayonUnstable) {
        list::ensure_room(size_of_val(values))?;
    }
    match variant {
        Variant::Textbook => mergesort::textbook_by(Sequential, values, T::compare),
        Variant::TextbookPar => {
            mergesort::textbook_by(Parallel::with_grain(GRAIN), values, T::compare);
        }
        Variant::Tuned => mergesort::sort(values),
        Variant::TunedPar => mergesort::par_sort(values),
        Variant::StdStable => values.sort_by(T::compare),
        Variant::StdUnstable => values.sort_unstable_by(T::compare),
        Variant::RayonStable => values.par_sort_by(T::compare),
        Variant::RayonUnstable => values.par_sort_unstable_by(T::compare),
    }
    Ok(())
}

/// Prints each value with `end` after it. One batch is formatted while the last one is written.
fn print<T: Value>(values: &[T], end: u8, out: &mut dyn Write) -> io::Result<()> {
    let format = |chunk: &[T]| {
        let mut text = Vec::with_capacity(12 * chunk.len());
        for value in chunk {
            value.append_to(&mut text);
            text.push(end);
        }
        text
    };
    let mut ready: Vec<Vec<u8>> = Vec::new();
    for batch in values.chunks(BATCH * CHUNK).chain([&[][..]]) {
        let mut next = Vec::new();
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| next = batch.par_chunks(CHUNK).map(format).collect());
            ready.iter().try_for_each(|text| out.write_all(text))
        })?;
        ready = next;
    }
    Ok(())
}

trait Value: Key + Copy + Send + Sync {
    fn compare(&self, other: &Self) -> Ordering;

    /// Appends the shortest text that reads back as this value, in JSON too.
    fn append_to(self, text: &mut Vec<u8>);
}

macro_rules! integer_values {
    ($($integer:ty),*) => {$(
        impl Value for $integer {
            fn compare(&self, other: &Self) -> Ordering {
                self.cmp(other)
            }

            fn append_to(self, text: &mut Vec<u8>) {
                text.extend_from_slice(itoa::Buffer::new().format(self).as_bytes());
            }
        }
    )*};
}

integer_values!(i32, i64, i128);

impl Value for f64 {
    fn compare(&self, other: &Self) -> Ordering {
        self.total_cmp(other)
    }

    fn append_to(self, text: &mut Vec<u8>) {
        let needs_exponent = self != 0.0 && !(1e-7..1e21).contains(&self.abs());
        let written =
            if needs_exponent { write!(text, "{self:e}") } else { write!(text, "{self}") };
        written.expect("a vector takes all bytes");
    }
}
