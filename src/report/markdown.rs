//! The findings and the table as Markdown.

use super::escape::{markdown, printable};
use super::findings;
use super::table::{self, Column, Table};
use crate::results::Measurement;

pub(super) fn page(measurement: &Measurement) -> String {
    let table = Table::of(measurement);
    let warnings = measurement.warnings.iter().map(|warning| format!("Warning: {warning}."));
    let blocks = [
        format!("## {}", markdown(&measurement.title())),
        list(&findings::of(measurement)),
        self::table(&table),
        list(&table.notes.iter().cloned().chain(warnings).collect::<Vec<_>>()),
        markdown(&table::setting(measurement).join(" · ")),
        measurement
            .command
            .as_ref()
            .map(|c| format!("Repeat it with:\n\n    {}", printable(c)))
            .unwrap_or_default(),
    ];
    blocks.into_iter().filter(|block| !block.is_empty()).collect::<Vec<_>>().join("\n\n") + "\n"
}

pub(super) fn table(table: &Table) -> String {
    let row = |cell: &dyn Fn(&Column) -> String| {
        format!("| {} |", table.columns.iter().map(cell).collect::<Vec<_>>().join(" | "))
    };
    let mut rows = vec![
        row(&|column| markdown(column.title)),
        row(&|column| if column.numeric { "--:" } else { ":--" }.into()),
    ];
    rows.extend((0..table.rows()).map(|place| row(&|column| markdown(&column.cells[place]))));
    rows.join("\n")
}

pub(super) fn list(items: &[String]) -> String {
    // The word joiner keeps a sentence that starts with a name like `- x` or `1. x` a sentence.
    let item = |text: &String| {
        let plain = text.starts_with(char::is_alphabetic);
        format!("- {}{}", if plain { "" } else { "\u{2060}" }, markdown(text))
    };
    items.iter().map(item).collect::<Vec<_>>().join("\n")
}
