//! The table of a comparison.

use super::table::{Column, Table};
use super::terminal;
use crate::analysis::compare::{Change, Comparison};
use crate::results::{Class, Estimate};

pub(crate) fn changes(comparison: &Comparison) -> String {
    let column = |title: &'static str, numeric: bool, cell: &dyn Fn(&Change) -> String| Column {
        title,
        numeric,
        cells: comparison.series.iter().map(cell).collect(),
    };
    let ratio = |r: Estimate| format!("{:.2}× ({:.2} to {:.2})", r.value, r.low, r.high);
    let columns = vec![
        column("experiment", false, &|c| format!("{} {}", c.experiment, c.input).trim().into()),
        column("variant", false, &|change| change.variant.clone()),
        column("threads", true, &|change| change.threads.to_string()),
        column("new ÷ old", true, &|change| ratio(change.ratio)),
        column("at the largest sizes", true, &|change| ratio(change.ratio_at_largest)),
        column("time", false, &|change| verdict(change).into()),
        column("growth", false, &growth),
    ];
    terminal::align(&Table { columns, notes: Vec::new() })
}

fn verdict(change: &Change) -> &'static str {
    match (change.at_least() > 1.0, change.ratio.high.min(change.ratio_at_largest.high) < 1.0) {
        (true, true) => "mixed",
        (true, false) => "slower",
        (false, true) => "faster",
        (false, false) => "no clear change",
    }
}

fn growth(change: &Change) -> String {
    let name = |class: Option<Class>| class.map_or_else(|| "can't tell".into(), |c| c.to_string());
    let (old, new) = (name(change.old_growth), name(change.new_growth));
    match (change.growth_changed, old == new) {
        (true, _) => format!("changed from {old} to {new}"),
        (false, true) => new,
        (false, false) => format!("{old}, then {new}: within the doubt"),
    }
}
