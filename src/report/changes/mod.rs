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
        let mut table = markdown::table(&table(self));
        if self.series.len() > UNFOLDED_ROWS {
            let summary = format!("<summary>All {} series</summary>", self.series.len());
            table = format!("<details>{summary}\n\n{table}\n\n</details>");
        }
        let warnings = self.warnings.iter().map(|warning| format!("Warning: {warning}."));
        let blocks = [
            format!("### {}{}", outcome(self), escape::markdown(&words::headline(self))),
            markdown::list(&words::causes(self)),
            if self.series.is_empty() { String::new() } else { table },
            markdown::list(&warnings.collect::<Vec<_>>()),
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
    // A column without any figure is left out.
    let column = |title: &'static str, numeric: bool, cell: &dyn Fn(&Change) -> Option<String>| {
        let cells: Vec<Option<String>> = comparison.series.iter().map(cell).collect();
        let filled = cells.iter().any(Option::is_some);
        let cells = cells.into_iter().map(|cell| cell.unwrap_or_else(|| "–".into())).collect();
        filled.then(|| Column::new(title, numeric, cells))
    };
    let time = |change: &Change| change.of(Quantity::Time).map(|r| words::ratio(r, r.whole));
    let largest = |c: &Change| c.of(Quantity::Time).map(|r| words::times(r, r.largest.value));
    let threaded = comparison.series.iter().any(|change| change.threads > 1);
    let count = |change: &Change, quantity: Quantity| {
        change.of(quantity).map(|ratios| words::times(ratios, ratios.whole.value))
    };
    let columns = [
        column("experiment", false, &|c| {
            Some(format!("{} {}", c.experiment, c.input).trim().into())
        }),
        column("variant", false, &|change| Some(change.variant.clone())),
        column("threads", true, &|change| threaded.then(|| change.threads.to_string())),
        column("time, new ÷ old", true, &time),
        column("largest n", true, &largest),
        column("operations", true, &|change| count(change, Quantity::Operations)),
        column("instructions", true, &|change| count(change, Quantity::Instructions)),
        column("change", false, &|change| Some(words::change(change, comparison.fail_over))),
        column("growth", false, &words::growth),
    ];
    Table { columns: columns.into_iter().flatten().collect(), notes: Vec::new() }
}
