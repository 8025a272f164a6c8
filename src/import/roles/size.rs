//! Which column is n.

use std::collections::{HashMap, HashSet};

use super::Columns;
use super::profile::{Groups, Profile};
use crate::import::names::size_in_label;
use crate::import::options::Flag;
use crate::import::table::{Column, Table};
use crate::import::text::table::is_summary;
use crate::import::text::{Error, Outcome, Setting, is_missing};
use crate::import::values::{Role, Statistic, Summary, role};

/// A column with more different labels than this is not searched for sizes.
const MAX_LABELS: usize = 100_000;

/// Smaller numbers in the headings are as often versions or threads.
const LEAST_SIZE_IN_HEADINGS: u64 = 100;

impl Columns {
    /// The column that `--size-column` names. Where the rows have names such as `grid/8/100`, the
    /// flag may mean one of their arguments instead, and is then left for later.
    pub(super) fn flagged_size(
        &mut self,
        flag: &Flag<String>,
        is_alone: bool,
    ) -> Outcome<Option<usize>> {
        let found = flag.peek().and_then(|name| self.table.find(name).ok());
        let has_arguments = |at: usize| {
            self.profiles[at].has_words && self.table.cell(0, at).contains(char::is_numeric)
        };
        let is_unfit = |at: usize| {
            self.profiles[at].has_time_unit
                || (!self.profiles[at].is_whole && self.sizes_in_labels(at).is_none())
        };
        if found.is_none_or(is_unfit) && !self.those(&has_arguments).is_empty() {
            return Ok(None);
        }
        let Some(column) = self.flagged(flag, is_alone)? else { return Ok(None) };
        Ok(Some(self.split_labels(column).unwrap_or(column)))
    }

    /// Takes the column that is called n or the like, or else the first that can be n.
    pub(super) fn size(&mut self) -> Outcome<Option<usize>> {
        let can_be = |at: usize| match &self.profiles[at] {
            Profile { is_numeric: true, has_time_unit, .. } => !has_time_unit,
            _ => self.sizes_in_labels(at).is_some(),
        };
        let mut found = self.those(&|at| matches!(self.role(at), Role::Size(_)) && can_be(at));
        // An `n` that never changes may count repetitions, and one that runs 1, 2, 3 the rows.
        let rank = |&at: &usize| {
            let (profile, Role::Size(rank)) = (&self.profiles[at], self.role(at)) else {
                unreachable!()
            };
            let is_idle = profile.is_numeric && (!profile.is_whole || !profile.varies());
            (
                is_idle && rank != 1 && rank != 3,
                rank == 2 || rank == 4,
                is_idle || profile.counts_rows(),
                rank,
            )
        };
        let best = found.iter().map(rank).min();
        found.retain(|at| Some(rank(at)) == best);
        if found.is_empty() {
            found = self.unnamed_sizes();
        } else if found[1..].iter().all(|&other| self.restates(other, found[0])) {
            found.truncate(1);
        }
        match found[..] {
            [] => Ok(None),
            [column] => {
                self.free.retain(|&at| at != column);
                Ok(Some(self.split_labels(column).unwrap_or(column)))
            }
            _ => {
                let choices =
                    found.iter().take(8).map(|&at| Setting::Size(self.table.flag_name(at)));
                let why = format!("n may be in any of {}", self.table.describe(&found));
                Err(Error::new(why).offering(choices.collect()))
            }
        }
    }

    /// The columns that could be n where no heading says so. Under a header, n comes first.
    fn unnamed_sizes(&self) -> Vec<usize> {
        let first_numeric = self.those(&|at| self.profiles[at].is_numeric).first().copied();
        let mut found = self.those(&|at| match self.role(at) {
            _ if self.profiles[at].has_words => self.sizes_in_labels(at).is_some(),
            Role::Unknown | Role::Parameter => self.profiles[at].is_whole,
            // What comes first may count anything: bytes, or operations.
            Role::Count => self.profiles[at].is_whole && Some(at) == first_numeric,
            _ => false,
        });
        let is_label = |at: usize| self.profiles[at].has_words;
        narrow(&mut found, &|at| is_label(at) || self.profiles[at].varies());
        // A data frame writes the numbers of its rows under an empty heading.
        let is_index = |at: usize| self.heading(at).is_empty() && self.profiles[at].counts_rows();
        let numeric = self.those(&|at| self.profiles[at].is_numeric);
        if !self.table.lacks_header && numeric.len() > 2 {
            narrow(&mut found, &|at| !is_index(at));
        }
        // People choose round sizes, and clocks do not.
        let is_round = |value: f64| {
            value.log2().fract() == 0.0 || value.to_string().trim_end_matches('0').len() <= 2
        };
        if self.table.lacks_header && numeric.len() > 2 {
            narrow(&mut found, &|at| self.profiles[at].numbers().take(100).all(is_round));
        }
        // One column must be left for the times, and n does not come after them.
        let first_timed = self.those(&|at| self.is_timed(at)).first().copied();
        let has_names = !self.those(&|at| self.profiles[at].has_words).is_empty();
        found.retain(|&at| {
            numeric != [at] && !(has_names && first_timed.is_some_and(|time| time < at))
        });
        if !self.table.lacks_header
            || numeric.len() == 2
            || found.first().is_some_and(|&at| self.profiles[at].has_words)
        {
            found.truncate(1);
        }
        found
    }

    /// Whether `other` rises and falls with `size`, as the columns of a square matrix do.
    fn restates(&self, other: usize, size: usize) -> bool {
        let [ours, theirs] = [size, other].map(|at| Groups::by(&self.table, at, false));
        match self.heading(other) == self.heading(size) {
            true => self.table.cells(other).eq(self.table.cells(size)),
            false => ours.count == theirs.count && ours.and(&theirs).count == ours.count,
        }
    }

    /// The size and the rest of each label, in a column such as `Size 25000` or `merge/1024`.
    fn sizes_in_labels(&self, column: usize) -> Option<HashMap<&str, (u64, String)>> {
        let (mut labels, mut sizes) = (HashMap::new(), Vec::new());
        for cell in self.table.cells(column).filter(|cell| !is_missing(cell) && !is_summary(cell)) {
            if !labels.contains_key(cell) {
                let found = size_in_label(cell).filter(|_| labels.len() < MAX_LABELS)?;
                sizes.push(found.0);
                labels.insert(cell, found);
            }
        }
        let count = |items: HashSet<_>| -> usize { items.len() };
        let different = sizes.iter().collect::<HashSet<_>>().len();
        let rests = count(labels.values().map(|(_, rest)| (0, rest)).collect());
        let is_named = matches!(self.role(column), Role::Size(_));
        // `sort1` and `sort2` are numbered. Words such as `tiny` and `huge` come in order.
        let are_amounts = different >= 3 && sizes.iter().max() > Some(&(different as u64));
        let are_ordered = sizes.is_sorted() || sizes.iter().rev().is_sorted();
        let keeps_all_apart =
            count(labels.values().map(|(n, rest)| (*n, rest)).collect()) == labels.len();
        let fits =
            (are_amounts || is_named && different > 0) && (rests < labels.len() || are_ordered);
        (fits && keeps_all_apart).then_some(labels)
    }

    /// Moves the sizes out of the labels in `column` into a column of their own, which is returned.
    /// What is left of the labels may name the series.
    fn split_labels(&mut self, column: usize) -> Option<usize> {
        let labels = self.sizes_in_labels(column).filter(|_| self.profiles[column].has_words)?;
        let numbered = format!("column {}", column + 1);
        let heading =
            Some(self.heading(column)).filter(|name| !name.is_empty()).unwrap_or(&numbered);
        let (mut sizes, mut rests) = (Column::new(heading), Column::new(heading));
        for (row, cell) in self.table.cells(column).enumerate() {
            let label = labels.get(cell);
            sizes.set(row, &label.map_or(cell.into(), |(n, _)| n.to_string()));
            rests.set(row, label.map_or("", |(_, rest)| rest));
        }
        let different: HashSet<&str> = labels.values().map(|(_, rest)| &**rest).collect();
        let only_says_size = different.iter().all(|rest| matches!(role(rest), Role::Size(_)));
        let names_series = different.len() < labels.len()
            && (different.len() > 1 || rests.role == Role::Variant && !only_says_size);
        rests.role = Role::Variant;
        if names_series {
            self.free.push(column);
            self.free.sort_unstable();
        }
        self.table.columns[column] = rests;
        self.table.columns.push(sizes);
        self.profiles.push(Profile::of(&self.table, self.profiles.len()));
        Some(self.profiles.len() - 1)
    }

    /// The same table with a row for each size, if the sizes are in its headings, as they are in
    /// `algorithm, 1000, 2000` and in `merge 1000, merge 2000`.
    pub(super) fn with_sizes_down(&self, flag: Option<&String>) -> Outcome<Option<Table>> {
        let (table, profiles) = (&self.table, &self.profiles);
        let in_heading = |at: usize| {
            let is_run = Summary::of(self.heading(at)).statistic == Statistic::Repetition;
            let (n, rest) =
                size_in_label(self.heading(at)).filter(|_| !profiles[at].has_words && !is_run)?;
            Some((at, n, rest))
        };
        let sized: Vec<(usize, u64, String)> =
            self.free.iter().filter_map(|&at| in_heading(at)).collect();
        let others = self.those(&|at| sized.binary_search_by_key(&at, |column| column.0).is_err());
        let may_be_n = |&at: &usize| {
            let is_open =
                matches!(self.role(at), Role::Unknown | Role::Count) && !profiles[at].counts_rows();
            match profiles[at].has_words {
                true => self.sizes_in_labels(at).is_some(),
                false => {
                    profiles[at].is_whole && (is_open || matches!(self.role(at), Role::Size(_)))
                }
            }
        };
        let is_plain = |rest: &str| rest.is_empty() || matches!(role(rest), Role::Size(_));
        let are_sizes = sized.iter().all(|(.., rest)| is_plain(rest))
            || sized.len() >= 3 && sized.iter().any(|&(_, n, _)| n >= LEAST_SIZE_IN_HEADINGS);
        if sized.len() < 2 || !are_sizes || flag.is_some() || others.iter().any(may_be_n) {
            return Ok(None);
        }

        let mut turned = Table::default();
        (turned.is_sparse, turned.points_may_group) = (true, table.points_may_group);
        turned.captions = [&table.titles[..], &table.captions].concat();
        turned.captions.extend(others.iter().take(1).map(|&at| self.heading(at).to_owned()));
        let (labels, kept): (Vec<usize>, Vec<usize>) =
            others.iter().partition(|&&at| profiles[at].has_words);
        let mut names = vec![""; labels.len()];
        for row in 0..table.rows() {
            for (name, &at) in
                names.iter_mut().zip(&labels).filter(|(_, at)| !table.cell(row, **at).is_empty())
            {
                *name = table.cell(row, at);
            }
            for (at, n, rest) in &sized {
                turned.add_row(table.lines[row])?;
                turned.set_under("n", &n.to_string());
                let settings = kept
                    .iter()
                    .filter(|&&at| matches!(self.role(at), Role::Threads | Role::Parameter));
                settings.for_each(|&at| turned.set_under(self.heading(at), table.cell(row, at)));
                let heading =
                    format!("{} {}", names.join(" "), if is_plain(rest) { "" } else { rest });
                let cell = Some(table.cell(row, *at)).filter(|cell| !cell.is_empty());
                turned.set_under(heading.trim(), cell.unwrap_or("-"));
            }
        }
        Ok(Some(turned))
    }
}

/// Keeps the `columns` that are preferred, if there are any.
pub(super) fn narrow(columns: &mut Vec<usize>, is_preferred: &dyn Fn(usize) -> bool) {
    if columns.iter().any(|&column| is_preferred(column)) {
        columns.retain(|&column| is_preferred(column));
    }
}
