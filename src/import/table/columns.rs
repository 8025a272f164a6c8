//! What each column of a table of timings means.

use std::collections::HashSet;

use super::chooser::Chooser;
use crate::import::collector::Collector;
use crate::import::options::{Flag, Options};
use crate::import::text::table::Layout;
use crate::import::text::{Error, Outcome, unit_of_heading};
use crate::import::vocabulary::{Role, role};

pub(super) struct Columns {
    pub(super) size: usize,
    /// Each column of times, with the name that it gives to its series; empty if it gives none.
    pub(super) times: Vec<(usize, String)>,
    /// The columns whose cells together name the variant, each with what stands before its cells.
    pub(super) variant: Vec<(usize, String)>,
    pub(super) threads: Option<usize>,
    pub(super) experiment: Option<usize>,
    pub(super) input: Option<usize>,
    pub(super) unit: Option<usize>,
    /// The column that says how each run ended, and whether it does so by an exit code.
    pub(super) status: Option<(usize, bool)>,
    /// The round and the batch, in recurve's own export.
    pub(super) pairing: Option<(usize, usize)>,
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
        let keys = chooser.further_keys(text, (size, times[0]), variant.is_empty())?;
        chooser.free.retain(|column| !keys.contains(column));
        chooser.warn_of_unused();
        let mut variant: Vec<_> =
            variant.into_iter().map(|column| (column, String::new())).collect();
        variant.extend(keys.into_iter().map(|column| match chooser.is_numeric(column) {
            true => (column, layout.heading(column) + "="),
            false => (column, String::new()),
        }));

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
