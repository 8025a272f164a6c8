//! What each column of a table of timings means.

use std::collections::{HashMap, HashSet};

use crate::import::collector::MAX_SERIES;
use crate::import::text::table::Layout;
use crate::import::text::{Error, is_missing, seconds_in, split_unit, unit_of_heading};
use crate::import::vocabulary::{Role, is_spread, role, speaks_of_time};
use crate::import::{Options, Outcome};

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
    /// The round and the batch, in recurve's own export.
    pub(super) pairing: Option<(usize, usize)>,
}

/// Gives the columns their meanings one by one.
struct Chooser<'a> {
    layout: &'a Layout,
    roles: Vec<Role>,
    /// The columns that have no meaning yet.
    free: Vec<usize>,
    warnings: &'a mut Vec<String>,
}

impl Columns {
    pub(super) fn choose(
        text: &str,
        layout: &Layout,
        options: &Options,
        warnings: &mut Vec<String>,
    ) -> Outcome<Self> {
        let find =
            |name: &Option<String>| name.as_deref().map(|name| layout.find(name)).transpose();
        let (size, variant) = (find(&options.size_column)?, find(&options.variant_column)?);
        let times = options.time_column.iter().map(|name| layout.find(name));
        let times: Vec<usize> = times.collect::<Outcome<_>>()?;
        let named: Vec<usize> = size.iter().chain(&variant).chain(&times).copied().collect();
        if named.iter().collect::<HashSet<_>>().len() < named.len() {
            return Err(Error::new("two flags name the same column"));
        }
        let roles = (0..layout.width).map(|column| role(&layout.heading(column))).collect();
        let free = (0..layout.width).filter(|column| !named.contains(column)).collect();
        let mut chooser = Chooser { layout, roles, free, warnings };

        let threads =
            chooser.take(|c, column| c.roles[column] == Role::Threads && c.is_numeric(column));
        let experiment =
            chooser.take(|c, column| c.roles[column] == Role::Experiment && !c.is_numeric(column));
        let unit = chooser.take(|c, column| c.roles[column] == Role::Unit && !c.is_numeric(column));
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
        variant.extend(chooser.further_keys(text, size, &variant)?);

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
        Ok(Self { size, times, variant, threads, experiment, input, unit, pairing })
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
        self.layout.sample.iter().all(|row| is_missing(row.cell(column)))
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
                format!("found no column of {what} among {all}: name it with {flag}")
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
            let is_open =
                |&column: &usize| self.roles[column] == Role::Unknown && !self.is_timed(column);
            found = numeric.iter().copied().filter(is_open).collect();
            let has_fractions = |&column: &usize| self.layout.has_fractions(column);
            if found.len() == 2 && has_fractions(&found[0]) && !has_fractions(&found[1]) {
                found.remove(0);
            }
            // Under a header or beside one other column, n comes first.
            if self.layout.header.is_some() || found.len() == 2 {
                found.truncate(1);
            }
            if let ([size], 3..) = (&found[..], numeric.len()) {
                let name = self.layout.describe(*size);
                self.warnings
                    .push(format!("{name} is taken for n: if it is not, give --size-column"));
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
            holds_times
                && !is_index
                && matches!(
                    self.roles[column],
                    Role::Time(_) | Role::Repeat | Role::Size(3..) | Role::Unknown
                )
        };
        let mut found: Vec<usize> = self.free.iter().copied().filter(is_open).collect();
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
            self.warnings.push(format!("not used: {unused}; to use such a column, give {flags}"));
        }
    }

    /// The columns of words that tell series apart, such as `order` with `sorted` and `random`.
    /// Without them, the times of different things would be pooled.
    fn further_keys(&self, text: &str, size: usize, variant: &[usize]) -> Outcome<Vec<usize>> {
        let may_name = |&column: &usize| {
            !self.is_numeric(column)
                && !self.is_empty(column)
                && self.roles[column] != Role::Bookkeeping
        };
        let candidates: Vec<usize> = self.free.iter().copied().filter(may_name).take(8).collect();
        if candidates.is_empty() {
            return Ok(candidates);
        }
        // For each candidate and each of its words: the first size, and whether there is another.
        let mut words = vec![HashMap::<String, (String, bool)>::new(); candidates.len()];
        self.layout.for_each_row(text.as_bytes(), |row| {
            for (words, &column) in words.iter_mut().zip(&candidates) {
                if let Some((first, varies)) = words.get_mut(row.cell(column)) {
                    *varies |= first != row.cell(size);
                } else if words.len() <= MAX_SERIES {
                    words.insert(row.cell(column).into(), (row.cell(size).into(), false));
                }
            }
            Ok(())
        })?;
        let is_key = |words: &HashMap<String, (String, bool)>| {
            let least = if variant.is_empty() && self.layout.header.is_none() { 1 } else { 2 };
            let series = words.values().filter(|(_, varies)| *varies).count();
            (least..=MAX_SERIES).contains(&words.len())
                && 2 * series >= words.len()
                && !words.contains_key("")
        };
        Ok(candidates
            .into_iter()
            .zip(&words)
            .filter(|(_, words)| is_key(words))
            .map(|(c, _)| c)
            .collect())
    }
}

/// Keeps the `columns` that are preferred, if there are any.
fn narrow(columns: &mut Vec<usize>, is_preferred: impl Fn(usize) -> bool) {
    if columns.iter().any(|&column| is_preferred(column)) {
        columns.retain(|&column| is_preferred(column));
    }
}
