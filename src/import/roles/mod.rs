//! What each column of a table is for: n, a time, a name of the series, or nothing.

mod keys;
mod profile;
mod rows;
mod size;
mod tables;
mod times;

use profile::Profile;
use tables::{choose_tables, sections};

use super::collector::Collector;
use super::names::Benchmarks;
use super::options::Flag;
use super::table::Table;
use super::text::{Error, Outcome, Setting};
use super::values::{Role, Status, Unit};

/// A table whose columns are given their roles one by one.
struct Columns {
    table: Table,
    profiles: Vec<Profile>,
    /// The columns that have no role yet.
    free: Vec<usize>,
}

/// The roles that were found.
#[derive(Default)]
struct Roles {
    /// `None` where the size is in the names of the rows or tables, if it is anywhere.
    size: Option<usize>,
    /// Each column of figures, with the name that it gives to its series; empty if it gives none.
    times: Vec<(usize, String)>,
    /// The columns whose cells together name the series.
    keys: Vec<usize>,
    threads: Option<usize>,
    unit: Option<usize>,
    statuses: Vec<(usize, Status)>,
    /// The columns of recurve's own export.
    experiment: Option<usize>,
    input: Option<usize>,
    round_and_batch: Option<(usize, usize)>,
}

/// Reads the timings in the tables of one file.
pub(super) fn read(tables: Vec<Table>, collector: &mut Collector) -> Outcome {
    let mut all: Vec<Columns> = tables.into_iter().map(Columns::new).collect();
    choose_tables(&mut all, collector);
    let (is_alone, sections) = (all.len() == 1, sections(&all));
    let (mut benchmarks, mut other_sizes) = (Benchmarks::default(), Vec::new());
    for (mut columns, section) in all.into_iter().zip(sections) {
        if let Some(fault) = columns.table.fault.take() {
            return Err(fault);
        }
        if let Some(turned) = columns.with_sizes_down(collector.options.size_column.peek())? {
            columns = Columns::new(turned);
        }
        let roles = columns.choose(is_alone, collector)?;
        if roles.size.is_none() {
            let whole = (0..columns.profiles.len())
                .filter(|&at| columns.profiles[at].is_whole && !columns.is_timed(at))
                .take(8);
            other_sizes.extend(whole.map(|at| Setting::Size(columns.table.flag_name(at))));
        }
        rows::read(&columns, &roles, &section, &mut benchmarks, collector)?;
    }
    benchmarks.collect(collector).map_err(|mut error| {
        error.choices.extend(other_sizes);
        error
    })
}

impl Columns {
    fn new(mut table: Table) -> Self {
        table.join_second_header();
        let free: Vec<usize> = (0..table.columns.len()).collect();
        let profiles = free.iter().map(|&column| Profile::of(&table, column)).collect();
        Self { table, profiles, free }
    }

    fn role(&self, column: usize) -> Role {
        self.table.columns[column].role
    }

    fn heading(&self, column: usize) -> &str {
        &self.table.columns[column].heading
    }

    /// Whether the heading or the cells of `column` say that it holds times.
    fn is_timed(&self, column: usize) -> bool {
        let profile = &self.profiles[column];
        !matches!(self.role(column), Role::Derived | Role::Parameter)
            && (profile.has_time_unit || (self.role(column) == Role::Time && profile.is_numeric))
    }

    /// The unit that the titles state, or the heading of a column of names: `Name (time in ms)`.
    fn stated_above(&self) -> Outcome<Option<Unit>> {
        let of_names = (0..self.profiles.len()).filter(|&at| !self.profiles[at].is_numeric).take(1);
        let Table { titles, captions, .. } = &self.table;
        let corner = of_names.map(|at| self.heading(at)).filter(|name| name.contains(['(', '[']));
        Unit::of_titles(&Vec::from_iter(
            titles.iter().chain(captions).map(String::as_str).chain(corner),
        ))
    }

    /// The free columns that are wanted.
    fn those(&self, is_wanted: &dyn Fn(usize) -> bool) -> Vec<usize> {
        self.free.iter().copied().filter(|&column| is_wanted(column)).collect()
    }

    /// Takes the first free column with this role that holds numbers, or that holds words.
    fn take(&mut self, role: Role, is_numeric: bool) -> Option<usize> {
        let is_it =
            |&at: &usize| self.role(at) == role && self.profiles[at].is_numeric == is_numeric;
        self.free.iter().position(is_it).map(|at| self.free.remove(at))
    }

    fn choose(&mut self, is_alone: bool, collector: &Collector) -> Outcome<Roles> {
        let options = collector.options;
        let size = self.flagged_size(&options.size_column, is_alone)?;
        let variant = self.flagged(&options.variant_column, is_alone)?;
        let names = options.time_columns.peek().filter(|_| !self.table.is_settled);
        let mut times = Vec::new();
        for name in names.into_iter().flatten() {
            times.extend(self.flagged(&Some(name.clone()).into(), is_alone)?);
        }
        if !times.is_empty() {
            options.time_columns.get();
        }

        let mut roles = Roles {
            threads: self.take(Role::Threads, true),
            unit: self.take(Role::Unit, false),
            experiment: self.take(Role::Experiment, false),
            ..Roles::default()
        };
        if roles.experiment.is_some() {
            let [input, round, batch] =
                ["input", "round", "batch"].map(|name| self.table.find(name).ok());
            roles.input = input.filter(|&at| !self.profiles[at].is_numeric);
            roles.round_and_batch = round.zip(batch);
        }
        let status = |&at: &usize| {
            Some((at, Status::of_column(self.heading(at), &mut self.table.cells(at))?))
        };
        roles.statuses = self.free.iter().filter_map(status).collect();
        self.free.retain(|&at| Some(at) != roles.input && roles.statuses.iter().all(|s| s.0 != at));

        roles.size = if size.is_some() { size } else { self.size()? };
        let settings = self.settings(roles.size);
        roles.times = self.times(times, roles.size, &settings)?;
        roles.keys = self.keys(&roles, variant, &settings);
        Ok(roles)
    }

    /// Takes the column that `flag` names. Of several tables, not all need to have it.
    fn flagged(&mut self, flag: &Flag<String>, is_alone: bool) -> Outcome<Option<usize>> {
        let Some(name) = flag.peek().filter(|_| !self.table.is_settled) else { return Ok(None) };
        let column = match self.table.find(name) {
            Err(_) if !is_alone => return Ok(None),
            found => found?,
        };
        flag.get();
        let at = self.free.iter().position(|&free| free == column);
        Ok(Some(self.free.remove(at.ok_or_else(|| Error::new("two flags name the same column"))?)))
    }
}
