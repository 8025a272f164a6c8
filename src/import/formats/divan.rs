//! The tree that divan prints.

use crate::import::collector::Collector;
use crate::import::roles;
use crate::import::table::Table;
use crate::import::text::{Outcome, failure, printable, quote};

pub(super) fn wrote(line: &str) -> bool {
    line.contains("│ slowest") && line.contains("│ median")
}

pub(super) fn read(text: &str, collector: &mut Collector) -> Outcome {
    collector.tool = Some("divan");
    let (mut table, mut path) = (Table::default(), Vec::<(usize, String)>::new());
    table.points_may_group = Some(false);
    for (number, line) in (1..).zip(text.lines()) {
        let Some((indent, node)) = line.split_once("├─ ").or_else(|| line.split_once("╰─ "))
        else {
            if let Some(reason) = failure::mentioned(line).filter(|_| !path.is_empty()) {
                collector.add_file_gap(reason, &format_args!("line {number} ({})", quote(line)));
            }
            continue;
        };
        let cells: Vec<&str> = node.split('│').map(str::trim).collect();
        let (name, fastest) = cells[0].split_once("  ").unwrap_or((cells[0], ""));
        let depth = indent.chars().count();
        path.retain(|&(above, _)| above < depth);
        path.push((
            depth,
            printable(
                &name
                    .strip_prefix("t=")
                    .map_or(name.into(), |threads| format!("threads={threads}")),
            ),
        ));
        if !fastest.trim().is_empty() && !fastest.contains("(ignored)") {
            table.add_row(number)?;
            table
                .set_under("name", &Vec::from_iter(path.iter().map(|(_, name)| &**name)).join("/"));
            let times = ["fastest", "slowest", "median", "mean"]
                .into_iter()
                .zip([fastest.trim()].into_iter().chain(cells[1..].iter().copied()));
            times.for_each(|(heading, cell)| table.set_under(heading, cell));
        }
    }
    roles::read(Vec::from_iter((table.rows() > 0).then_some(table)), collector)
}
