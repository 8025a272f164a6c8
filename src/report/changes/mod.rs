//! A comparison as a table with a conclusion, for a terminal and for a pull request.

mod words;

use std::fmt;

use super::escape::{self, printable};
use super::table::{Column, Table};
use super::{markdown, terminal};
use crate::analysis::compare::{Change, Comparison, Gate};
use crate::results::Quantity;

/// A longer table is folded away in a pull request.
const UNFOLDED_ROWS: usize = 12;

impl Comparison {
    /// A summary for a pull request: the outcome first, then what caused it, then the table.
    pub fn markdown(&self) -> String {
        let all = table(self);
        let mut table = markdown::table(&all);
        if self.series.len() > UNFOLDED_ROWS {
            let summary = format!("<summary>All {} series</summary>", self.series.len());
            table = format!("<details>{summary}\n\n{table}\n\n</details>");
        }
        let warnings = self.warnings.iter().map(|warning| format!("Warning: {warning}."));
        let blocks = [
            format!("### {}{}", outcome(self), escape::markdown(&words::headline(self))),
            markdown::list(&words::causes(self)),
            if self.series.is_empty() { String::new() } else { table },
            markdown::list(&all.notes.into_iter().chain(warnings).collect::<Vec<_>>()),
        ];
        blocks.into_iter().filter(|block| !block.is_empty()).collect::<Vec<_>>().join("\n\n") + "\n"
    }

    /// The last words: the outcome, its causes, and what it does not cover.
    pub(crate) fn conclusion(&self) -> String {
        format!("{}{}", outcome(self), self.reasons())
    }

    /// The conclusion without the outcome, for a message that has its own.
    pub(crate) fn reasons(&self) -> String {
        let headline = words::headline(self);
        let not_compared = words::not_compared(self).map(|sentence| printable(&sentence));
        match words::causes(self) {
            causes if causes.is_empty() => {
                [headline + "."].into_iter().chain(not_compared).collect::<Vec<_>>().join(" ")
            }
            causes => {
                let causes = causes.iter().map(|cause| format!("  {}", printable(cause)));
                let lines = [headline + ":"].into_iter().chain(causes).chain(not_compared);
                lines.collect::<Vec<_>>().join("\n")
            }
        }
    }
}

/// The table, the warnings and the conclusion.
impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.series.is_empty() {
            writeln!(f, "{}", changes(self))?;
        }
        for warning in &self.warnings {
            writeln!(f, "warning: {}", printable(warning))?;
        }
        f.write_str(&self.conclusion())
    }
}

/// The table alone.
pub(crate) fn changes(comparison: &Comparison) -> String {
    terminal::align(&table(comparison))
}

fn outcome(comparison: &Comparison) -> &'static str {
    match comparison.gate() {
        Gate::Passed if comparison.fail_over.is_none() => "",
        Gate::Passed => "Passed: ",
        Gate::Undecided => "Undecided: ",
        Gate::Failed => "Failed: ",
    }
}

fn table(comparison: &Comparison) -> Table {
    let all = &comparison.series;
    let column = |title: &str, numeric: bool, cell: &dyn Fn(&Change) -> Option<String>| {
        Column::sparse(title, numeric, all.iter().map(cell).collect())
    };
    let experiment = |change: &Change| {
        let has_namesake =
            |c: &Change| c.experiment == change.experiment && c.input != change.input;
        let input = if all.iter().any(has_namesake) { &change.input } else { "" };
        Some(format!("{} {input}", change.experiment).trim().into())
    };
    let time = |change: &Change| change.of(Quantity::Time).map(|r| words::ratio(r, r.whole));
    let largest = |c: &Change| c.of(Quantity::Time).map(|r| words::times(r, r.largest.value));
    let count = |c: &Change, quantity| c.of(quantity).map(|r| words::times(r, r.whole.value));
    let instructions = column("instructions", true, &|c| count(c, Quantity::Instructions));
    let columns = [
        column("experiment", false, &experiment),
        column("variant", false, &|change| Some(change.label.clone())),
        column("time, new ÷ old", true, &time),
        // There is room for one of the two.
        instructions.or_else(|| column("largest n", true, &largest)),
        column("operations", true, &|change| count(change, Quantity::Operations)),
        column("change", false, &|change| Some(words::change(change, comparison.fail_over))),
    ];
    let notes = all.iter().filter_map(words::growth).collect();
    Table { columns: columns.into_iter().flatten().collect(), notes }
}
