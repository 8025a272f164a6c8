//! The columns that tell series apart, such as `order` with `sorted` and `random`, or `cutoff` with
//! 8 and 64. Without them, the times of different things would be pooled.

use super::profile::Groups;
use super::{Columns, Roles};
use crate::import::collector::MAX_SERIES;
use crate::import::values::{Role, Summary, has, words};

/// Each candidate costs several passes over the table.
const MAX_CANDIDATES: usize = 64;

/// Words that only describe n.
const MAGNITUDES: &str = "tiny small medium mid big large huge giant very extra x xs s m l xl";

/// Runs that are numbered 1, 2, 3 differ by less than this factor; settings may differ by more.
const SAME_THING: f64 = 1.5;

impl Columns {
    /// The columns of numbers that were chosen and not measured: most of their values are tried at
    /// most of the sizes.
    pub(super) fn settings(&self, size: Option<usize>) -> Vec<usize> {
        let mut open = self.those(&|at| {
            let is_open = matches!(self.role(at), Role::Unknown | Role::Parameter | Role::Size(_));
            is_open
                && self.profiles[at].is_numeric
                && !self.is_timed(at)
                && !self.heading(at).is_empty()
        });
        open.truncate(MAX_CANDIDATES);
        let Some(size) = size.filter(|_| !open.is_empty()) else {
            open.retain(|&at| self.role(at) == Role::Parameter);
            return open;
        };
        let sizes = Groups::by(&self.table, size, true);
        let first_timed = self.those(&|at| self.is_timed(at)).first().copied();
        open.retain(|&at| {
            let values = Groups::by(&self.table, at, !self.table.is_sparse);
            let pairs = values.and(&sizes).count;
            let is_named = matches!(self.role(at), Role::Parameter | Role::Size(0 | 1 | 3));
            let is_full = self.profiles[at].numbers().count() == self.table.rows();
            let is_grid =
                (is_full || is_named) && sizes.count > 1 && 2 * pairs > values.count * sizes.count;
            // People put what they chose before what they measured.
            let is_before = first_timed.is_some_and(|time| at < time)
                && is_full
                && 2 * values.count <= self.table.rows();
            pairs > sizes.count
                && (is_grid || (is_named || is_before) && self.profiles[at].is_whole)
        });
        open
    }

    /// Takes the columns that name the series, beginning with the `flagged` one.
    pub(super) fn keys(
        &mut self,
        roles: &Roles,
        flagged: Option<usize>,
        settings: &[usize],
    ) -> Vec<usize> {
        let is_named = |at: usize| {
            self.role(at) == Role::Variant
                && (self.profiles[at].has_words || self.profiles[at].is_numeric)
        };
        let mut keys = flagged.map_or_else(|| self.those(&is_named), |column| vec![column]);
        if let (None, Some(size)) = (flagged, roles.size) {
            keys.retain(|&at| !self.only_names_input(at, size));
        }
        let mut open = self.those(&|at| {
            let may_name = match self.role(at) {
                Role::Derived | Role::Count | Role::Rate => false,
                // `run 1` numbers a sample, but `insert` under the heading `test` names a series.
                Role::Bookkeeping => !self.table.cells(at).take(100).all(|cell| {
                    cell.starts_with(char::is_numeric) || cell.ends_with(char::is_numeric)
                }),
                _ => true,
            };
            !keys.contains(&at)
                && (settings.contains(&at)
                    || self.profiles[at].has_words && may_name && !self.names_a_column(at, roles))
        });
        open.truncate(MAX_CANDIDATES);
        let first_time = roles.times.first().map_or(0, |time| time.0);
        let by = |at: usize| Groups::by(&self.table, at, at < first_time && !self.table.is_sparse);
        if !open.is_empty() {
            let one = || Groups::one(self.table.rows());
            let sizes = roles.size.map_or_else(one, |at| Groups::by(&self.table, at, true));
            let known =
                keys.iter().chain(&roles.threads).chain(&roles.experiment).chain(&roles.input);
            let mut series = known.fold(one(), |series, &at| series.and(&by(at)));
            let mut points = series.and(&sizes);
            for at in open {
                let values = by(at);
                let (finer_series, finer_points) = (series.and(&values), points.and(&values));
                let parts_samples = finer_points.count > points.count;
                let recurs = sizes.count == 1 || values.recur_over(&sizes);
                let is_key = match self.role(at) {
                    Role::Section => finer_series.count > series.count,
                    _ if self.profiles[at].is_numeric => {
                        parts_samples && !self.numbers_runs(at, &values, first_time)
                    }
                    // Words after the times are remarks on them, unless ignoring the words would
                    // pool different samples.
                    _ if at > first_time => {
                        parts_samples
                            && recurs
                            && (self.table.is_sparse
                                || self.table.cells(at).all(|cell| !cell.is_empty()))
                    }
                    _ if parts_samples => recurs,
                    _ => {
                        let is_only_name = values.count == 1
                            && self.table.lacks_header
                            && !self.table.is_sparse
                            && keys.is_empty();
                        is_only_name
                            || finer_series.count > series.count
                                && finer_series.recur_over(&sizes)
                                && !self.describes_size(at)
                    }
                };
                if is_key && (finer_series.count <= MAX_SERIES || roles.size.is_none()) {
                    keys.push(at);
                    (series, points) = (finer_series, finer_points);
                }
            }
        }
        self.free.retain(|at| !keys.contains(at));
        keys
    }

    /// Whether `column` has a name for each size, such as that of an input file, and so names no
    /// series. Where the names hold the size, as `merge_1000` does, it is taken out of them.
    fn only_names_input(&mut self, column: usize, size: usize) -> bool {
        let (names, sizes) =
            (Groups::by(&self.table, column, true), Groups::by(&self.table, size, true));
        if sizes.count < 3 || names.recur_over(&sizes) {
            return false;
        }
        let mut stems = self.table.columns[column].clone();
        for (row, (name, n)) in self.table.cells(column).zip(self.table.cells(size)).enumerate() {
            stems.set(row, name.replace(n, "").trim_matches([' ', '_', '-', '/', '=']));
        }
        if (0..self.table.rows()).all(|row| !stems.cell(row).is_empty()) {
            self.table.columns[column] = stems;
        }
        let names = Groups::by(&self.table, column, true);
        names.count == sizes.count && names.and(&sizes).count == sizes.count
    }

    /// Whether the cells of `column` name columns of times, as those under `winner` do.
    fn names_a_column(&self, column: usize, roles: &Roles) -> bool {
        let subjects: Vec<String> = roles
            .times
            .iter()
            .take(MAX_CANDIDATES)
            .map(|time| Summary::of(self.heading(time.0)).key)
            .collect();
        let is_name = |cell: &str| {
            let name = Summary::of(cell).key;
            subjects.iter().any(|subject| !name.is_empty() && subject.starts_with(&name))
        };
        subjects.len() > 1
            && self
                .table
                .cells(column)
                .take(100)
                .all(|cell| is_name(cell) || has("tie equal same -", &cell.to_lowercase()))
    }

    fn describes_size(&self, column: usize) -> bool {
        self.table
            .cells(column)
            .take(100)
            .all(|cell| words(cell).iter().any(|word| has(MAGNITUDES, word)))
    }

    /// Whether `column` holds 1, 2, 3 and the times in `time` do not depend on it.
    fn numbers_runs(&self, column: usize, values: &Groups, time: usize) -> bool {
        let is_ordinal = self.profiles[column]
            .numbers()
            .all(|value| value.fract() == 0.0 && value <= values.count as f64);
        let mut logarithms = vec![(0.0, 0.0); values.count];
        for (&group, time) in
            values.of_row.iter().zip(&self.profiles[time].values).filter(|(_, time)| **time > 0.0)
        {
            let (sum, count) = &mut logarithms[group as usize];
            (*sum, *count) = (*sum + time.ln(), *count + 1.0);
        }
        let means = || logarithms.iter().map(|(sum, count)| sum / count);
        is_ordinal
            && means().fold(f64::MIN, f64::max) - means().fold(f64::MAX, f64::min) < SAME_THING.ln()
    }
}
