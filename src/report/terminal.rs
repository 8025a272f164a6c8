//! Tables as aligned text.

use unicode_width::UnicodeWidthStr;

use super::escape::printable;
use super::reading::{divided, setting};
use super::style::Reference;
use super::summary::{self, Shown};
use super::table::{Column, Table};
use super::{by_size, crossovers, findings, notes};
use crate::results::{Class, Measurement, Point, Series};
use crate::units;

const WIDTH: usize = 100;
const GAP: &str = "  ";
/// Words are wrapped to no narrower a column than this.
const NARROWEST: usize = 10;
/// A longer word, such as a path, is broken before it squeezes the other columns.
const LONGEST_WORD: usize = 24;
/// A longer cell, such as a verdict on which the measures differ, wraps before it costs a column.
const USUAL_WORDS: usize = 34;
/// The rows of a table by size that nobody asked for: about a screen.
const MOST_ROWS: usize = 40;

/// Which tables of an experiment are printed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Layout {
    /// The tables by size, however many series and sizes there are.
    pub(crate) by_size: bool,
    /// Every column, note and crossover, on lines as long as they need.
    pub(crate) wide: bool,
    pub(crate) reference: Reference,
}

impl Layout {
    /// The [`text`](Self::text) of each experiment, followed by its warnings.
    pub(crate) fn text_of_all(self, all: &mut dyn Iterator<Item = &Measurement>) -> String {
        let text = |measurement: &Measurement| {
            let mut lines = vec![self.text(measurement)];
            let warnings = measurement.warnings.iter();
            lines.extend(warnings.flat_map(|warning| wrapped("warning: ", warning, self.width())));
            lines.join("\n")
        };
        all.map(text).collect::<Vec<_>>().join("\n\n")
    }

    fn width(self) -> usize {
        if self.wide { usize::MAX } else { WIDTH }
    }

    /// An experiment's heading, tables and notes.
    pub(crate) fn text(self, measurement: &Measurement) -> String {
        let width = self.width();
        let mut heading = vec![measurement.title()];
        heading.extend(setting(measurement));
        let mut lines = wrapped("", &heading.join(" · "), width);
        lines.extend(measurement.reading.iter().flat_map(|reading| wrapped(GAP, reading, width)));
        lines.extend(findings::opening(measurement).iter().flat_map(|s| wrapped(GAP, s, width)));
        lines.push(String::new());

        let (columns, mut notes) = (summary::columns(measurement), notes::of(measurement));
        let columns = if self.wide {
            notes.extend(notes::shapes(measurement));
            columns.into_iter().map(|(_, column)| column).collect()
        } else {
            notes.extend(crossovers::notes(measurement));
            fitting(columns)
        };
        let mut table = Table { columns, notes };
        if self.wide {
            table.notes.extend(table.explanations());
        }
        lines.extend(set(&table, width));
        if let Some(table) = crossovers::table(measurement).filter(|_| self.wide) {
            lines.push(String::new());
            lines.extend(set(&table, width));
        }
        if self.by_size || by_size::is_default(measurement) {
            let most = if self.by_size { usize::MAX } else { MOST_ROWS };
            for (series, table) in by_size::tables(measurement, self.reference, most) {
                lines.push(String::new());
                lines.extend(wrapped(
                    GAP,
                    &format!("{}, by size", measurement.label(series)),
                    width,
                ));
                lines.extend(set(&table, width));
            }
        }
        lines.join("\n")
    }
}

/// A series' times beside `bound`: the last column rises if it grows faster.
pub(crate) fn against(series: &Series, bound: Class) -> String {
    let scaled = |point: &Point| divided(point.time().value, bound, point.n);
    let first = series.points.first().map_or(1.0, scaled);
    let column = |title: &str, cell: &dyn Fn(&Point) -> String| {
        Column::new(title, true, series.points.iter().map(cell).collect())
    };
    let columns = vec![
        column("n", &|point| units::size(point.n)),
        column("time", &|point| units::seconds(point.time().value)),
        column("time ÷ bound", &|point| units::three_digits(scaled(point) / first)),
    ];
    let notes = vec![format!(
        "The last column starts at 1. If the time grew as {bound}, it would stay there."
    )];
    align(&Table { columns, notes })
}

/// A table and its notes within 100 columns.
pub(super) fn align(table: &Table) -> String {
    set(table, WIDTH).join("\n")
}

/// The columns that are always shown, and as many others as fit beside them.
fn fitting(mut columns: Vec<(Shown, Column)>) -> Vec<Column> {
    let room = |column: &Column| GAP.len() + natural_width(column).min(USUAL_WORDS);
    let always = columns.iter().filter(|(shown, _)| *shown == Shown::Always);
    let mut used: usize = always.map(|(_, column)| room(column)).sum();
    for turn in (0..=u8::MAX).map(Shown::IfRoom) {
        for (shown, column) in columns.iter_mut().filter(|(shown, _)| *shown == turn) {
            if used + room(column) <= WIDTH {
                (used, *shown) = (used + room(column), Shown::Always);
            }
        }
    }
    columns.into_iter().filter(|(shown, _)| *shown == Shown::Always).map(|(_, c)| c).collect()
}

fn texts(column: &Column) -> impl Iterator<Item = String> {
    std::iter::once(&column.title).chain(&column.cells).map(|text| printable(text))
}

fn natural_width(column: &Column) -> usize {
    texts(column).map(|text| text.width()).max().unwrap_or(0)
}

/// The width of each column. The widest are narrowed until all fit. Columns of words are narrowed
/// before columns of figures, and those that can wrap between words before those that cannot.
fn widths(columns: &[Column], width: usize) -> Vec<usize> {
    let longest_word = |column: &Column| {
        let words = texts(column).filter_map(|text| text.split(' ').map(str::width).max());
        words.max().unwrap_or(0).min(LONGEST_WORD)
    };
    let words: Vec<usize> = columns.iter().map(longest_word).collect();
    let mut widths: Vec<usize> = columns.iter().map(|c| natural_width(c).min(width)).collect();
    let total = widths.iter().map(|width| GAP.len() + width).sum::<usize>();
    for _ in width..total {
        let yielding = (0..columns.len()).filter(|&place| widths[place] > NARROWEST);
        let order = |&at: &usize| (widths[at] > words[at], !columns[at].numeric, widths[at]);
        let Some(place) = yielding.max_by_key(order) else { break };
        widths[place] -= 1;
    }
    widths
}

fn set(table: &Table, width: usize) -> Vec<String> {
    let widths = widths(&table.columns, width);
    let mut columns: Vec<_> = table.columns.iter().map(texts).collect();
    let mut lines = Vec::new();
    for _ in 0..=table.rows() {
        let texts = columns.iter_mut().map(|column| column.next().unwrap_or_default());
        let cells: Vec<_> = texts.zip(&widths).map(|(text, &w)| wrapped("", &text, w)).collect();
        for place in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
            let mut line = String::new();
            for ((cell, column), width) in cells.iter().zip(&table.columns).zip(&widths) {
                let text = cell.get(place).map_or("", String::as_str);
                let padding = " ".repeat(width.saturating_sub(text.width()));
                line.extend(if column.numeric {
                    [GAP, &padding, text]
                } else {
                    [GAP, text, &padding]
                });
            }
            lines.push(line.trim_end().into());
        }
    }
    lines.extend(table.notes.iter().flat_map(|note| wrapped("  * ", note, width)));
    lines
}

/// `text` in lines of at most `width`, which hang below `start`.
fn wrapped(start: &str, text: &str, width: usize) -> Vec<String> {
    let hanging = " ".repeat(start.len());
    let options = textwrap::Options::new(width)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .initial_indent(start)
        .subsequent_indent(&hanging);
    textwrap::wrap(&printable(text), options).into_iter().map(Into::into).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seeded::Seeded;

    #[test]
    fn any_words_fit_and_none_is_lost() {
        let mut random = Seeded::new(1);
        let mut words = || -> String {
            (0..random.below(300)).map(|_| ['x', 'é', '漢', '-', ' '][random.below(5)]).collect()
        };
        let letters = |text: &str| text.chars().filter(|c| c.is_alphabetic()).count();
        for _ in 0..50 {
            let texts = [words(), words(), words(), words(), words()];
            let columns = vec![
                Column::new(&texts[0], true, vec!["1".into(), "2".into()]),
                Column::new("", false, texts[1..3].to_vec()),
                Column::new("", false, vec![texts[3].clone(), String::new()]),
            ];
            let text = align(&Table { columns, notes: vec![texts[4].clone()] });
            assert!(text.lines().all(|line| line.width() <= WIDTH), "{text}");
            assert_eq!(letters(&text), letters(&texts.concat()));
        }
    }

    #[test]
    fn figures_wrap_before_a_word_is_broken() {
        let mut columns = vec![Column::new("instructions", false, vec![String::new()])];
        columns.extend((0..4).map(|_| Column::new("", true, vec!["1.00× (0.90 to 1.10)".into()])));
        assert!(align(&Table { columns, notes: Vec::new() }).contains("instructions"));
    }
}
