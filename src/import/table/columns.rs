//! What each column of a table of timings means.

use std::collections::HashSet;

use super::{doubts, keys};
use crate::import::collector::Collector;
use crate::import::options::{Flag, Options};
use crate::import::pattern::ADVICE;
use crate::import::text::table::Layout;
use crate::import::text::{
    Error, Failure, Outcome, is_missing, seconds_in, split_unit, unit_of_heading,
};
use crate::import::vocabulary::{Role, is_spread, role, speaks_of_time};

pub(super) struct Columns {
    pub(super) size: usize,
    /// Each column of times, with the name that it gives to its series; empty if it gives none.
    pub(super) times: Vec<(usize, String)>,
    /// The columns whose cells together name the variant.
    pub(super) variant: Vec<usize>,
    pub(super) threads: Option<usize>,
    pub(super) experiment: Option<usize>,
    pub(super) input: Option<usize>,
    pub(super) unit: Option<usize>,
    /// The column that says how each run ended, and whether it does so by an exit code.
    pub(super) status: Option<(usize, bool)>,
    /// The round and the batch, in recurve's own export.
    pub(super) pairing: Option<(usize, usize)>,
}

/// Gives the columns their meanings one by one.
struct Chooser<'a> {
    layout: &'a Layout,
    roles: Vec<Role>,
    /// The columns that have no meaning yet.
    free: Vec<usize>,
    collector: &'a mut Collector,
}

impl Columns {
    pub(super) fn choose(
        text: &str,
        layout: &Layout,
        options: &Options,
        collector: &mut Collector,
    ) -> Outcome<Self> {
        let find = |flag: &Flag<String>| flag.get().map(|name| layout.find(name)).transpose();
        let (size, variant) = (find(&options.size_column)?, find(&options.variant_column)?);
        let times = options.time_columns.get().into_iter().flatten().map(|name| layout.find(name));
        let times: Vec<usize> = times.collect::<Outcome<_>>()?;
        let named: Vec<usize> = size.iter().chain(&variant).chain(&times).copied().collect();
        if named.iter().collect::<HashSet<_>>().len() < named.len() {
            return Err(Error::new("two flags name the same column"));
        }
        let roles = (0..layout.width).map(|column| role(&layout.heading(column))).collect();
        let free = (0..layout.width).filter(|column| !named.contains(column)).collect();
        let mut chooser = Chooser { layout, roles, free, collector };

        let threads =
            chooser.take(|c, column| c.roles[column] == Role::Threads && c.is_numeric(column));
        let experiment =
            chooser.take(|c, column| c.roles[column] == Role::Experiment && !c.is_numeric(column));
        let unit = chooser.take(|c, column| c.roles[column] == Role::Unit && !c.is_numeric(column));
        let status = chooser.take(|c, column| c.is_status(column));
        let status = status.map(|column| (column, chooser.roles[column] == Role::ExitCode));
        let pairing = experiment.and(layout.find("round").ok().zip(layout.find("batch").ok()));
        let size = size.map_or_else(|| chooser.size(), Ok)?;
        let input = layout.find("input").ok().filter(|_| experiment.is_some());
        let input = chooser.take(|_, column| Some(column) == input);
        let mut variant = Vec::from_iter(variant);
        if variant.is_empty() {
            let names =
                |c: &Chooser, column| c.roles[column] == Role::Variant && !c.is_empty(column);
            variant.extend(std::iter::from_fn(|| chooser.take(names)));
        }
        let times = if times.is_empty() { chooser.times(!variant.is_empty())? } else { times };
        chooser.free.retain(|column| !times.contains(column));
        chooser.warn_of_unused();
        variant.extend(chooser.further_keys(text, (size, times[0]), &variant)?);

        let name = |&column: &usize| {
            let heading = layout.heading(column);
            let name = match (chooser.roles[column], unit_of_heading(&heading).0) {
                (Role::Repeat, _) => String::new(),
                (Role::Time(_), _) | (_, "") if times.len() == 1 => String::new(),
                _ if times.len() == 1 && !variant.is_empty() => String::new(),
                (_, "") => format!("column {}", column + 1),
                (_, name) => name.into(),
            };
            (column, name)
        };
        let times: Vec<_> = times.iter().map(name).collect();
        let mut names = HashSet::new();
        if let Some((column, _)) = times.iter().find(|(_, n)| !n.is_empty() && !names.insert(n)) {
            let name = layout.describe(*column);
            return Err(Error::new(format!("two columns of times are called {name}: rename one")));
        }
        Ok(Self { size, times, variant, threads, experiment, input, unit, status, pairing })
    }
}

impl Chooser<'_> {
    fn take(&mut self, is_wanted: impl Fn(&Self, usize) -> bool) -> Option<usize> {
        let at = self.free.iter().position(|&column| is_wanted(self, column))?;
        Some(self.free.remove(at))
    }

    fn is_numeric(&self, column: usize) -> bool {
        self.layout.numeric.binary_search(&column).is_ok()
    }

    fn is_empty(&self, column: usize) -> bool {
        let mut cells = self.layout.sample.iter().map(|row| row.cell(column));
        cells.all(|cell| is_missing(cell) || Failure::named(cell).is_some())
    }

    fn is_status(&self, column: usize) -> bool {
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
                match self.free_numeric().nth(usize::from(what == "sizes")) {
                    Some(_) => {
                        format!("found no column of {what} among {all}: name it with {flag}")
                    }
                    None => format!("found no column of {what} among {all}; {ADVICE}"),
                }
            }
            _ => {
                let candidates = self.layout.describe_all(candidates.iter().copied());
                format!("the {what} may be in any of {candidates}: choose with {flag}")
            }
        })
    }

    fn size(&mut self) -> Outcome<usize> {
        let numeric: Vec<usize> = self.free_numeric().collect();
        let mut found =
            self.best(&numeric, |r| if let Role::Size(rank) = r { Some(rank) } else { None });
        if found.is_empty() {
            doubts::sizes_in_headings(self.layout)?;
            // What comes first may count anything: bytes, or operations.
            let is_open = |&column: &usize| match self.roles[column] {
                Role::Count => column == numeric[0],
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

    fn times(&mut self, is_long: bool) -> Outcome<Vec<usize>> {
        // A slow variant may have no times in the first rows.
        let is_open = |&column: &usize| {
            let named = !self.layout.heading(column).is_empty();
            let holds_times = self.is_numeric(column) || (named && self.is_empty(column));
            let is_index = !named && self.layout.header.is_some();
            holds_times && !is_index
        };
        let mut open: Vec<usize> = self.free.iter().copied().filter(is_open).collect();
        // A rate or a count serves only where there is no time.
        let is_other = |&column: &usize| matches!(self.roles[column], Role::Rate | Role::Count);
        if open.iter().any(is_other) && !open.iter().any(|&column| self.is_timed(column)) {
            open.retain(|&column| !is_spread(&self.layout.heading(column)));
            let mut unknown = open.iter().filter(|&&column| self.roles[column] == Role::Unknown);
            // The `pegs` beside `moves` are no time.
            if let (Some(&only), None) = (unknown.next(), unknown.next())
                && !self.layout.has_fractions(only)
                && !self.is_empty(only)
            {
                open.retain(|column| *column == only || is_other(column));
                return Err(self.ask("figures", "--time-column", &open));
            }
        }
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

    fn warn_of_unused(&mut self) {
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

    fn further_keys(
        &self,
        text: &str,
        places: (usize, usize),
        variant: &[usize],
    ) -> Outcome<Vec<usize>> {
        let may_name = |&column: &usize| {
            !self.is_numeric(column)
                && !self.is_empty(column)
                && self.roles[column] != Role::Bookkeeping
        };
        let candidates: Vec<usize> = self.free.iter().copied().filter(may_name).take(8).collect();
        let least = if variant.is_empty() && self.layout.header.is_none() { 1 } else { 2 };
        keys::among(candidates, (text, self.layout), places, least)
    }
}

/// Keeps the `columns` that are preferred, if there are any.
fn narrow(columns: &mut Vec<usize>, is_preferred: impl Fn(usize) -> bool) {
    if columns.iter().any(|&column| is_preferred(column)) {
        columns.retain(|&column| is_preferred(column));
    }
}
