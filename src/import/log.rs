//! Any log, read by a pattern.

use super::cells::{Cell, Cells};
use super::collector::Collector;
use super::options::Options;
use super::pattern::{Match, Pattern};
use super::series::Label;
use super::text::table::Notation;
use super::text::{Error, Failure, Outcome, count_lines, printable, quote, seconds_in};
use super::unit::Unit;
use crate::tokens::ascii;

/// The timings that the decimal mark is judged by.
const SAMPLE: usize = 500;

pub(super) fn read(
    text: &str,
    pattern: &Pattern,
    options: &Options,
    collector: &mut Collector,
) -> Outcome {
    let mut text = ascii(text);
    if text.contains('\x1b') {
        text = text.lines().map(|line| printable(line) + "\n").collect();
    }
    let mut matches = pattern.matches(&text);
    let first: Vec<Match> = matches.by_ref().take(SAMPLE).collect();
    if first.is_empty() {
        let line = text.lines().find(|line| has_digit(line)).unwrap_or(text.trim());
        return Err(Error::new(format!(
            "the pattern matches nothing in lines such as {}",
            quote(line)
        )));
    }
    let times: Vec<&str> = first.iter().map(|found| &text[found.time.clone()]).collect();
    let sizes: Vec<&str> = first.iter().map(|found| &text[found.size.clone()]).collect();
    let notation = Notation::new(options.decimal_mark.get().copied(), &times, &sizes, Some(false));
    let mut cells = Cells::new(notation, options);

    let (mut line, mut done) = (1, 0);
    let (mut around, mut stated) = (None, Ok(None));
    for found in first.into_iter().chain(matches) {
        note_unmatched(&text[done..found.all.start], line, done == 0, collector);
        line += count_lines(&text[done..found.time.start]);
        let (before, after) = surroundings(&text, &found);
        if around.replace((before, after)) != Some((before, after)) {
            stated = unit(before, after);
        }
        let mut figure = text[found.time.clone()].to_owned();
        let is_glued = text[found.time.end..].starts_with(char::is_alphabetic);
        let is_suffix = seconds_in(after).is_some() || (is_glued && stated == Ok(None));
        if is_suffix && Failure::named(&figure).is_none() {
            figure += after;
        }
        let n = cells.size(&text[found.size], line)?;
        let mut label = Label { variant: printable(&text[found.variant]), ..Label::default() };
        let cell = Cell { text: &figure, line, stated: &stated, pairing: None };
        cells.add(&cell, (&mut label, n), collector)?;
        done = found.all.end;
        line += count_lines(&text[found.time.start..done]);
    }
    note_unmatched(&format!("{}\n", &text[done..]), line, false, collector);
    cells.finish(collector)
}

fn has_digit(line: &str) -> bool {
    line.contains(|c: char| c.is_ascii_digit())
}

/// Names the whole lines with numbers in the `gap` between two matches, which starts on `line`.
fn note_unmatched(gap: &str, line: u64, starts_a_line: bool, collector: &mut Collector) {
    for (number, text) in (line..).zip(gap.split_inclusive('\n')).skip(usize::from(!starts_a_line))
    {
        if text.ends_with('\n') && has_digit(text) {
            let place = format_args!("line {number}");
            collector.omit("numbers that the pattern does not match", &place);
        }
    }
}

/// The label between the time and the field before it, and the word after it.
fn surroundings<'a>(text: &'a str, found: &Match) -> (&'a str, &'a str) {
    let fields = [found.size.end, found.variant.end].into_iter();
    let start = fields.filter(|&end| end <= found.time.start).fold(found.all.start, usize::max);
    let before = text[start..found.time.start].rsplit(['\n', ',', ';', '|']).next().unwrap_or("");
    let rest = text[found.time.end..].trim_start_matches([' ', '\t']);
    let (word, next) =
        rest.split_at(rest.find(|c: char| !c.is_alphabetic() && c != '/').unwrap_or(rest.len()));
    let starts_a_label = next.starts_with(['=', ':']) && rest.len() < text.len() - found.time.end;
    let word = if starts_a_label && seconds_in(word).is_none() { "" } else { word };
    (before.trim_end_matches([' ', '\t', '=', ':']), word)
}

/// A rate after the figure says the most, then a label before it, and last a word such as `moves`.
fn unit(before: &str, after: &str) -> Result<Option<Unit>, String> {
    match (Unit::of_heading(before), Unit::of_heading(after)) {
        (Ok(None), after) | (_, after @ (Err(_) | Ok(Some(Unit::Time(_) | Unit::Rate(_))))) => {
            after
        }
        (before, _) => before,
    }
}
