//! A file with several tables: which of them hold timings, and what tells those apart.

use super::Columns;
use crate::import::collector::Collector;
use crate::import::table::Table;
use crate::import::values::{Role, Statistic, Summary, role};
use crate::results::Reason;

/// How much of a caption may become part of a name.
const LONGEST_NAME: usize = 60;

/// How surely a table holds timings.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    None,
    /// It has sizes and other numbers, which may as well be speed-ups.
    Figures,
    /// A heading, a cell or a title speaks of time.
    Stated,
}

/// Keeps the tables for which there is the best evidence.
pub(super) fn choose_tables(all: &mut Vec<Columns>, collector: &mut Collector) {
    // A unit that is stated once holds for the like tables after it.
    for at in 1..all.len() {
        let (before, this) = (&all[at - 1], &all[at]);
        if this.evidence() == Evidence::Figures
            && before.stated_above() != Ok(None)
            && before.those(&|at| before.is_timed(at)).is_empty()
            && headings(before).eq(headings(this))
        {
            let stating = [&before.table.titles[..], &before.table.captions].concat();
            all[at].table.captions.splice(..0, stating.into_iter().rev().take(16));
        }
    }
    let Some(best) = all.iter().map(Columns::evidence).max() else { return };
    let best =
        if collector.options.unit.peek().is_some() { best.min(Evidence::Figures) } else { best };
    for other in all.extract_if(.., |columns| columns.evidence() < best) {
        let place = format!("the table at {}", other.table.place(0));
        if other.evidence() == Evidence::Figures {
            collector.add_file_gap(
                Reason::Unreadable,
                &format_args!("{place}, which needs --unit if it holds times"),
            );
        } else {
            collector.say(format!("Left out {place}, which holds no timings."));
        }
    }
}

impl Columns {
    fn evidence(&self) -> Evidence {
        let table = &self.table;
        let numeric = self.those(&|at| self.profiles[at].is_numeric);
        let any = |is: &dyn Fn(Role) -> bool| numeric.iter().any(|&at| is(self.role(at)));
        let mut titles = table.captions.last().into_iter().chain(table.titles.last());
        let is_other = titles.any(|title| {
            title.split(' ').count() <= 4 && matches!(role(title), Role::Derived | Role::Count)
        });
        let has_sizes = any(&|role| matches!(role, Role::Size(_))) || table.lacks_header;
        let is_headed = !numeric.is_empty() && table.rows() > 1 && !table.lacks_header;
        match () {
            () if numeric.iter().any(|&at| self.is_timed(at))
                || any(&|role| role == Role::Rate) =>
            {
                Evidence::Stated
            }
            () if is_other => Evidence::None,
            () if (is_headed || has_sizes && numeric.len() > 1)
                && self.stated_above() != Ok(None) =>
            {
                Evidence::Stated
            }
            () if numeric.len() > 1
                && (has_sizes || table.columns.iter().any(|c| matches!(c.role, Role::Size(_)))) =>
            {
                Evidence::Figures
            }
            () => Evidence::None,
        }
    }
}

fn headings(columns: &Columns) -> impl Iterator<Item = &String> {
    columns.table.columns.iter().map(|column| &column.heading)
}

/// For each table, the words that tell it from the others: its titles, or else its caption, or
/// else its number if its columns differ. Tables that nothing tells apart are pooled.
pub(super) fn sections(all: &[Columns]) -> Vec<String> {
    let tells = |text: &String, texts: fn(&Table) -> &[String]| {
        let is_run = Summary::of(text).statistic == Statistic::Repetition;
        !is_run && all.iter().any(|other| !texts(&other.table).contains(text))
    };
    let (mut names, mut captions) = (Vec::new(), Vec::new());
    for Columns { table, .. } in all {
        let titles = table.titles.iter().filter(|title| tells(title, |table| &table.titles));
        names.push(Vec::from_iter(titles.map(String::as_str)).join(" "));
        captions.push(table.captions.last().filter(|text| tells(text, |table| &table.captions)));
    }
    let told_apart = (0..all.len()).map(|at| {
        let mut namesakes = (0..all.len()).filter(|&other| names[other] == names[at]);
        let more = match captions[at] {
            Some(own) if namesakes.clone().any(|other| captions[other] != Some(own)) => {
                own.chars().take(LONGEST_NAME).collect()
            }
            _ if namesakes.any(|other| !headings(&all[other]).eq(headings(&all[at]))) => {
                format!("table {}", at + 1)
            }
            _ => String::new(),
        };
        format!("{} {more}", names[at]).trim_matches([' ', ':']).to_owned()
    });
    told_apart.collect()
}
