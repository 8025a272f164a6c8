//! The `--pattern` flag: a line of a log, with fields in place of what varies.

use std::ops::Range;

use regex_lite::{Captures, Regex};

use super::sections::{Between, is_decorated};
use crate::import::collector::Collector;
use crate::import::table::{Column, Table};
use crate::import::text::table::size_with;
use crate::import::text::{
    Error, Mark, Outcome, count_lines, failure, printable, quote, seconds_in,
};
use crate::import::values::{Role, Unit};
use crate::results::Reason;
use crate::tokens::ascii;

#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    pub(super) whole: Regex,
    /// The pattern without its first field, if it has all three fields. A log may give a name or a
    /// size once, before several timings.
    pub(super) rest: Option<Regex>,
}

/// The places of the fields of one timing.
#[derive(Clone, Debug, Default)]
struct Match {
    all: Range<usize>,
    variant: Range<usize>,
    size: Range<usize>,
    time: Range<usize>,
}

impl Pattern {
    /// A row for each match in `text`. Lines with figures that it does not match become gaps.
    pub(super) fn table(&self, text: &str, collector: &mut Collector) -> Outcome<Table> {
        let mut text = ascii(text);
        if text.contains('\x1b') {
            text = text.lines().map(|line| printable(line) + "\n").collect();
        }
        let mut table = Table::default();
        (table.is_settled, table.is_sparse, table.points_may_group) = (true, true, Some(false));
        let fields = [
            ("{variant}", Role::Variant),
            ("{n}", Role::Size(0)),
            ("{time}", Role::Time),
            ("unit", Role::Unit),
        ];
        for (heading, role) in fields {
            table.columns.push_mut(Column::new(heading)).role = role;
        }
        let (mut between, mut sizes) = (Between::default(), Vec::new());
        // Notes the whole lines in what lies between two matches, which starts on `line`.
        let mut pass_over = |gap: &str, line: u64, row: usize| {
            let lines = (line..).zip(gap.split_inclusive('\n')).skip(usize::from(row > 0));
            for (number, text) in
                lines.filter(|(_, text)| text.ends_with('\n')).map(|(at, text)| (at, text.trim()))
            {
                let words = || text.split(|c: char| !c.is_alphanumeric());
                let has_figures =
                    words().any(|word| word.starts_with(char::is_numeric)) && !is_decorated(text);
                let reason = failure::mentioned(text)
                    .filter(|_| row > 0)
                    .or(has_figures.then_some(Reason::Unmatched));
                if let Some(reason) = reason {
                    collector
                        .add_file_gap(reason, &format_args!("line {number} ({})", quote(text)));
                }
                if !(has_figures
                    && words().any(|word| {
                        seconds_in(word.trim_start_matches(char::is_numeric)).is_some()
                    }))
                {
                    between.push(row, text);
                }
            }
        };
        let (mut line, mut done, mut around, mut stated) = (1, 0, None, "");
        for found in self.matches(&text) {
            pass_over(&text[done..found.all.start], line, table.rows());
            line += count_lines(&text[done..found.time.start]);
            let (before, after) = surroundings(&text, &found);
            if around.replace((before, after)) != Some((before, after)) {
                stated = with_unit(before, after);
            }
            let figure = &text[found.time.clone()];
            let is_glued = text[found.time.end..].starts_with(char::is_alphabetic);
            let is_suffix = (seconds_in(after).is_some() || is_glued && stated.is_empty())
                && failure::named(figure).is_none();
            table.add_row(line)?;
            table.set(0, &printable(&text[found.variant]));
            table.set(1, &text[found.size.clone()]);
            table.set(2, &format!("{figure}{}", if is_suffix { after } else { "" }));
            table.set(3, stated);
            sizes.push(size_with(&text[found.size], Mark::Point).unwrap_or(0));
            done = found.all.end;
            line += count_lines(&text[found.time.start..done]);
        }
        if table.rows() == 0 {
            let line =
                text.lines().find(|line| line.contains(char::is_numeric)).unwrap_or(text.trim());
            return Err(Error::new(format!(
                "the pattern matches nothing in lines such as {}",
                quote(line)
            )));
        }
        pass_over(&format!("{}\n", &text[done..]), line, table.rows());
        between.add_to(&mut table, &sizes);
        Ok(table)
    }

    /// The timings in `text`, in order.
    fn matches<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Match> + 'a {
        let whole = self.whole.captures_iter(text).map(|found| Match::default().with(&found, 0));
        let (mut whole, mut last) = (whole.peekable(), None::<Match>);
        std::iter::from_fn(move || {
            let end = whole.peek().map_or(text.len(), |next| next.all.start);
            let further = last.as_ref().zip(self.rest.as_ref()).and_then(|(last, rest)| {
                Some(last.clone().with(&rest.captures(&text[last.all.end..end])?, last.all.end))
            });
            last = further.or_else(|| whole.next());
            last.clone()
        })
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

/// The one that states the figure's unit, if either does. A rate after the figure says the most,
/// then a label before it, and last a word such as `moves`.
fn with_unit<'a>(before: &'a str, after: &'a str) -> &'a str {
    match (Unit::of_heading(before), Unit::of_heading(after)) {
        (Ok(None), Ok(None)) => "",
        (Ok(None), _) | (_, Err(_) | Ok(Some(Unit::Time(_) | Unit::Rate(_)))) => after,
        _ => before,
    }
}

impl Match {
    /// Takes on the fields that were `found` in the text from `offset` on.
    fn with(self, found: &Captures, offset: usize) -> Self {
        let place = |name| found.name(name).map(|at| offset + at.start()..offset + at.end());
        Self {
            all: place("all").unwrap_or(self.all),
            variant: place("variant").unwrap_or(self.variant),
            size: place("n").unwrap_or(self.size),
            time: place("time").or(place("failure")).unwrap_or(self.time),
        }
    }
}
