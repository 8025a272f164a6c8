//! Logs that label their numbers, such as `merge: n=1000 took 0.5 ms`. Each label becomes a column,
//! and each line with a time becomes a row.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::log_line::{Cells, Line, MAX_FIGURES};
use super::numbered_lines;
use super::sections::{Between, is_decorated};
use crate::import::collector::Collector;
use crate::import::table::Table;
use crate::import::text::table::{is_numeric, size_with};
use crate::import::text::{Error, Mark, Outcome, quote};
use crate::import::values::{Role, role};
use crate::results::Reason;

const MAX_LABELS: usize = 1000;

/// Starts the heading of a column of words, so that no label can be taken for it.
const WORDS: char = '\t';

/// Whether most lines with numbers have words between them.
pub(super) fn is_log(head: &str) -> bool {
    let (mut labelled, mut plain) = (0, 0);
    for text in head.lines().take(500) {
        let Line { figures, rest } = Line::new(text);
        let words =
            figures.iter().skip(usize::from(figures.len() > 1)).map(|figure| figure.words.len());
        let is_labelled = text.contains([':', '=']) || words.sum::<usize>() + rest.len() > 0;
        // In `size: 1,000` the comma separates no cells.
        let mut cells = text.split([',', ';', '\t', '|']).skip(1);
        let has_cells = cells.any(|cell| is_numeric(cell.trim())) && !text.contains([':', '=']);
        let count = if is_labelled && !has_cells { &mut labelled } else { &mut plain };
        // `real 0m1.5s` may be either.
        let is_either = has_cells && matches!(&figures[..], [only] if !only.words.is_empty());
        *count += usize::from(!figures.is_empty() && !is_either);
    }
    labelled > plain
}

pub(super) fn table(text: &str, collector: &mut Collector) -> Outcome<Table> {
    let mut log = Log::default();
    (log.table.is_sparse, log.table.points_may_group) = (true, Some(false));
    for (number, text) in numbered_lines(text) {
        let text = plain(&text);
        let line = Line::new(&text);
        let trouble = line.failure().filter(|_| log.table.rows() > 0);
        if let Some(reason) =
            trouble.or((log.table.columns.len() > MAX_LABELS).then_some(Reason::Unreadable))
        {
            collector.add_file_gap(reason, &format_args!("line {number} ({})", quote(&text)));
            log.waiting = None;
            continue;
        }
        for cells in line.cells() {
            // `Quick sort, 3 pivots` is a heading, though it has a number.
            let is_prose = cells.settings.is_empty()
                || is_decorated(&text)
                || !line.rest.is_empty() && !text.contains(['=', ':']);
            if cells.times.is_empty() && is_prose && !cells.settings.iter().any(is_size) {
                log.between.push(log.table.rows(), &text);
            } else {
                log.add(number, cells, &line.rest.join(" "))?;
            }
        }
    }
    log.finish(collector)
}

#[derive(Default)]
struct Log {
    table: Table,
    between: Between,
    /// The size of each row, as far as it is known yet; 0 if it is not.
    sizes: Vec<u64>,
    /// What earlier lines have set, such as the size.
    context: Vec<(String, String)>,
    /// The line of a size that has no time yet.
    waiting: Option<u64>,
}

impl Log {
    fn add(
        &mut self,
        line: u64,
        Cells { name, mut settings, times }: Cells,
        rest: &str,
    ) -> Outcome {
        // The words in `Merge comparisons: 12` say nothing of the times that follow.
        let is_named = !times.is_empty()
            || settings
                .iter()
                .any(|setting| is_size(setting) || role(&setting.0) == Role::Parameter);
        if let Some((first, _)) = settings.first().filter(|_| is_named) {
            settings.insert(0, (format!("{WORDS}{first}"), name));
        }
        // What stands beside a time holds for that time alone, except for the size.
        for setting in settings.iter().filter(|setting| times.is_empty() || is_size(setting)) {
            self.context.retain(|(key, _)| *key != setting.0);
            self.context.drain(..self.context.len().saturating_sub(MAX_FIGURES));
            let is_new_size = is_size(setting)
                && size_with(&setting.1, Mark::Point) != self.sizes.last().copied();
            self.waiting = self.waiting.or(is_new_size.then_some(line));
            self.context.push(setting.clone());
        }
        if times.is_empty() {
            return Ok(());
        }
        self.table.add_row(line)?;
        for (heading, cell) in self.context.iter().chain(&settings).chain(&times) {
            self.table.set_under(heading, cell);
        }
        self.table.set_under(&WORDS.to_string(), rest);
        let named = self.context.iter().rev().filter(|setting| is_size(setting));
        let size = named.chain(&settings).find_map(|(_, cell)| size_with(cell, Mark::Point));
        self.sizes.push(size.unwrap_or(0));
        self.waiting = None;
        Ok(())
    }

    fn finish(mut self, collector: &mut Collector) -> Outcome<Table> {
        match (self.waiting, &self.sizes[..]) {
            (Some(line), [0, .., 1..=u64::MAX]) => {
                let why = "each size seems to follow its time. Describe the two lines together, as \
                           in --pattern 'time: {time} size: {n}'";
                return Err(Error::at(line, why));
            }
            (Some(line), [_, ..]) => {
                collector.add_file_gap(Reason::Blank, &format_args!("line {line}"))
            }
            _ => {}
        }
        for column in self.table.columns.iter_mut().filter(|c| c.heading.starts_with(WORDS)) {
            (column.heading, column.role) = ("words".into(), Role::Unknown);
        }
        // Unless a label names n, the order of the numbers is all that is known of them.
        self.table.lacks_header =
            !self.table.columns.iter().any(|c| matches!(c.role, Role::Size(_)));
        self.between.add_to(&mut self.table, &self.sizes);
        Ok(self.table)
    }
}

fn is_size((key, _): &(String, String)) -> bool {
    !key.starts_with(WORDS) && matches!(role(key), Role::Size(_))
}

/// `line` without the tags of a web page, and with `4.8e-2` for `4.8 x 10^(-2)`.
fn plain(line: &str) -> Cow<'_, str> {
    static TAG: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("</?(br|p|b|li|pre|code) ?/?>").unwrap());
    static POWER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(\d) ?[x×*] ?10\^[({]?(-?\d+)[)}]?").unwrap());
    if !line.contains(['<', '^']) {
        return line.into();
    }
    POWER.replace_all(&TAG.replace_all(line, " "), "${1}e$2").into_owned().into()
}
