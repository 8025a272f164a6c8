//! Finds the columns that no flag names, by their headings and their first cells.

use super::{doubts, keys};
use crate::import::collector::Collector;
use crate::import::pattern::ADVICE;
use crate::import::text::table::Layout;
use crate::import::text::{Error, Failure, Outcome, is_missing, seconds_in, split_unit};
use crate::import::vocabulary::{Role, is_spread, speaks_of_time};

/// Gives the columns their meanings one by one.
pub(super) struct Chooser<'a> {
    pub(super) layout: &'a Layout,
    pub(super) roles: Vec<Role>,
    /// The columns that have no meaning yet.
    pub(super) free: Vec<usize>,
    pub(super) collector: &'a mut Collector,
}

impl Chooser<'_> {
    pub(super) fn take(&mut self, is_wanted: impl Fn(&Self, usize) -> bool) -> Option<usize> {
        let at = self.free.iter().position(|&column| is_wanted(self, column))?;
        Some(self.free.remove(at))
    }

    pub(super) fn is_numeric(&self, column: usize) -> bool {
        self.layout.numeric.binary_search(&column).is_ok()
    }

    pub(super) fn is_empty(&self, column: usize) -> bool {
        let mut cells = self.layout.sample.iter().map(|row| row.cell(column));
        cells.all(|cell| is_missing(cell) || Failure::named(cell).is_some())
    }

    pub(super) fn is_status(&self, column: usize) -> bool {
        match self.roles[column] {
            Role::Status => !self.is_numeric(column),
            role => role == Role::ExitCode,
        }
    }

    fn is_timed(&self, column: usize) -> bool {
        let has_unit = |cell: &str| seconds_in(split_unit(cell).1).is_some();
        matches!(self.roles[column], Role::Time(..=2) | Role::Repeat)
            || speaks_of_time(&self.layout.heading(column))
            || self.layout.sample.iter().any(|row| has_unit(row.cell(column)))
    }

    fn free_numeric(&self) -> impl Iterator<Item = usize> {
        self.free.iter().copied().filter(|&column| self.is_numeric(column))
    }

    /// Those of `columns` with the lowest rank, of those that have one.
    fn best(&self, columns: &[usize], rank: impl Fn(Role) -> Option<usize>) -> Vec<usize> {
        let rank = |column: &usize| rank(self.roles[*column]);
        let best = columns.iter().filter_map(rank).min();
        columns.iter().copied().filter(|column| best.is_some() && rank(column) == best).collect()
    }

    fn ask(&self, what: &str, flag: &str, candidates: &[usize]) -> Error {
        Error::new(match candidates {
            [] => {
                let all = self.layout.describe_all(0..self.layout.width);
                // A flag helps only if n and the time can each have a column.
                let may_be_n =
                    |&column: &usize| !self.is_timed(column) && !self.layout.has_fractions(column);
                let numeric: Vec<usize> =
                    (0..self.layout.width).filter(|&c| self.is_numeric(c)).collect();
                let by_flag = (numeric.len() > 1 && numeric.iter().any(may_be_n))
                    .then(|| format!(": name it with {flag}"));
                format!(
                    "found no column of {what} among {all}{}; {ADVICE}",
                    by_flag.unwrap_or_default()
                )
            }
            _ => {
                let candidates = self.layout.describe_all(candidates.iter().copied());
                format!("the {what} may be in any of {candidates}: choose with {flag}")
            }
        })
    }

    pub(super) fn size(&mut self) -> Outcome<usize> {
        let numeric: Vec<usize> = self.free_numeric().collect();
        let mut found =
            self.best(&numeric, |r| if let Role::Size(rank) = r { Some(rank) } else { None });
        if found.is_empty() {
            doubts::sizes_in_headings(self.layout)?;
            // What comes first may count anything: bytes, or operations.
            let is_open = |&column: &usize| match self.roles[column] {
                Role::Count | Role::Rate => column == numeric[0],
                role => role == Role::Unknown && !self.is_timed(column),
            };
            found = numeric.iter().copied().filter(is_open).collect();
            let has_fractions = |&column: &usize| self.layout.has_fractions(column);
            if found.len() == 2 && has_fractions(&found[0]) && !has_fractions(&found[1]) {
                found.remove(0);
            }
            // Under a header or beside one other column, n comes first.
            if self.layout.header.is_some() || found.len() == 2 {
                found.truncate(1);
            }
            if let [size] = found[..] {
                doubts::sizes_in_names(self.layout, size)?;
                if numeric.len() > 2 {
                    let name = self.layout.describe(size);
                    self.collector
                        .warn(format!("{name} is taken for n: if it is not, give --size-column"));
                }
            }
        }
        let [size] = found[..] else { return Err(self.ask("sizes", "--size-column", &found)) };
        self.free.retain(|&column| column != size);
        Ok(size)
    }

    pub(super) fn times(&mut self, is_long: bool) -> Outcome<Vec<usize>> {
        // A slow variant may have no times in the first rows.
        let is_open = |&column: &usize| {
            let named = !self.layout.heading(column).is_empty();
            let holds_times = self.is_numeric(column) || (named && self.is_empty(column));
            let is_index = !named && self.layout.header.is_some();
            holds_times && !is_index
        };
        let mut open: Vec<usize> = self.free.iter().copied().filter(is_open).collect();
        self.ask_beside_counts(&mut open)?;
        // A rate or a count serves only where there is no time.
        let mut found = self.best(&open, |role| match role {
            Role::Time(_) | Role::Repeat | Role::Size(3..) | Role::Unknown => Some(0),
            Role::Rate => Some(1),
            Role::Count | Role::Size(2) => Some(2),
            _ => None,
        });
        narrow(&mut found, |column| self.is_timed(column));
        narrow(&mut found, |column| self.roles[column] == Role::Repeat);
        let is_plain = |column: usize| matches!(self.roles[column], Role::Time(_));
        if is_long || found.iter().any(|&column| is_plain(column)) {
            narrow(&mut found, |column| self.is_numeric(column));
            narrow(&mut found, |column| !is_spread(&self.layout.heading(column)));
        }
        if found.iter().all(|&column| is_plain(column)) {
            found = self
                .best(&found, |role| if let Role::Time(rank) = role { Some(rank) } else { None });
        }
        let are_repeats = found.iter().all(|&column| self.roles[column] == Role::Repeat);
        let is_wide =
            !is_long && self.layout.header.is_some() && !found.iter().all(|&c| is_plain(c));
        match found.len() {
            1 => Ok(found),
            2.. if are_repeats || is_wide => Ok(found),
            _ => Err(self.ask("times", "--time-column", &found)),
        }
    }

    /// Beside a rate or a count, a column needs a sign of being a time: the `pegs` beside `moves`
    /// are none, and neither is the `min` beside `ops/s`.
    fn ask_beside_counts(&self, open: &mut Vec<usize>) -> Outcome {
        let is_other = |&column: &usize| matches!(self.roles[column], Role::Rate | Role::Count);
        if !open.iter().any(is_other) || open.iter().any(|&column| self.is_timed(column)) {
            return Ok(());
        }
        open.retain(|&column| !is_spread(&self.layout.heading(column)));
        let mut unknown = open.iter().filter(|&&column| self.roles[column] == Role::Unknown);
        match (unknown.next(), unknown.next()) {
            (Some(&only), None) if !self.layout.has_fractions(only) && !self.is_empty(only) => {
                open.retain(|column| *column == only || is_other(column));
                Err(self.ask("figures", "--time-column", open))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn warn_of_unused(&mut self) {
        let is_named =
            |column| self.layout.header.is_none() || !self.layout.heading(column).is_empty();
        let matters = |&column: &usize| {
            self.roles[column] != Role::Bookkeeping && (is_named(column) || column > 0)
        };
        let unused = self.layout.describe_all(self.free_numeric().filter(matters));
        if !unused.is_empty() {
            let flags = "--time-column or --variant-column";
            self.collector.warn(format!("not used: {unused}; to use such a column, give {flags}"));
        }
    }

    pub(super) fn further_keys(
        &self,
        text: &str,
        places: (usize, usize),
        is_unnamed: bool,
    ) -> Outcome<Vec<usize>> {
        let may_name = |&column: &usize| match self.roles[column] {
            _ if self.is_empty(column) => false,
            role if !self.is_numeric(column) => role != Role::Bookkeeping,
            Role::Unknown | Role::Size(_) => {
                !self.layout.heading(column).is_empty() && !self.is_timed(column)
            }
            _ => false,
        };
        let candidates: Vec<usize> = self.free.iter().copied().filter(may_name).take(8).collect();
        let least = if is_unnamed && self.layout.header.is_none() { 1 } else { 2 };
        keys::among(candidates, (text, self.layout), places, least)
    }
}

/// Keeps the `columns` that are preferred, if there are any.
fn narrow(columns: &mut Vec<usize>, is_preferred: impl Fn(usize) -> bool) {
    if columns.iter().any(|&column| is_preferred(column)) {
        columns.retain(|&column| is_preferred(column));
    }
}
