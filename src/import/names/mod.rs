//! Benchmarks that are known by their names, such as `Sort/1000`: finding n and the series in them.

mod name;
mod namesakes;
mod size;

use std::collections::{BTreeSet, HashMap};

use name::Source;
pub(super) use name::{Field, Name, size_in_label};
use namesakes::{Placed, tell_apart};
pub(super) use size::BenchmarkGroup;
use size::{Roles, Unsized};

use super::collector::Collector;
use super::options::Options;
use super::series::Label;
use super::text::{Error, Outcome, Setting, enumerate, quote};
use super::values::{Role, Value};
use crate::results::Reason;

/// At a second each, this many benchmarks would take more than a day to run.
const MAX_BENCHMARKS: usize = 100_000;

/// One piece of code with one set of arguments, and all of its runs.
#[derive(Clone, Debug, Default)]
pub(super) struct Benchmark {
    pub(super) name: Name,
    /// How many bytes at the start of the name are that of its experiment.
    pub(super) experiment_bytes: usize,
    /// The variant's name, where the tool has a better one than `name` gives.
    pub(super) variant: Option<String>,
    /// What else tells it from others: its package, or its timer. A variant's name shows what
    /// differs.
    pub(super) context: [String; 2],
    /// Its threads and its unit. The names are filled in once n is found.
    pub(super) label: Label,
    /// What each run gave.
    pub(super) values: Vec<Value>,
}

/// Benchmarks in the order in which they first appeared.
#[derive(Default)]
pub(super) struct Benchmarks {
    pub(super) list: Vec<Benchmark>,
    index: HashMap<String, usize>,
}

impl Benchmark {
    pub(super) fn named(name: &str) -> Self {
        Self { name: Name::new(name), ..Self::default() }
    }

    pub(super) fn on_threads(self, threads: usize) -> Self {
        Self { label: Label { threads, ..self.label }, ..self }
    }

    pub(super) fn has_failed(&self) -> bool {
        self.values.iter().any(|value| matches!(value, Value::Gap(reason) if reason.is_failure()))
    }

    /// Without `roles` it has no size, and stands at n = 1 under its whole name.
    fn place(&self, roles: Option<&Roles>) -> Placed {
        let Name { text, fields } = &self.name;
        let number = |at: usize| fields[at].number.unwrap_or(0);
        let mut dropped = roles.map_or_else(Vec::new, Roles::taken);
        let variant =
            |dropped: &[usize]| self.name.without(self.experiment_bytes..text.len(), dropped);
        let full_name = self.variant.clone().unwrap_or_else(|| variant(&dropped));
        let experiment =
            self.name.without(0..self.experiment_bytes, &dropped) + &self.label.experiment;
        // People often set the iterations for each size.
        let is_setting = |&at: &usize| {
            let field = &fields[at];
            field.role == Role::Bookkeeping
                && field.source == Source::Argument
                && field.number.is_some()
        };
        dropped.extend((0..fields.len()).filter(is_setting));
        let variant = match (roles.and_then(|roles| roles.variant), &self.variant) {
            (Some(at), _) => fields[at].value.clone(),
            (None, Some(name)) => name.clone(),
            (None, None) => variant(&dropped),
        };
        let variant = if variant.is_empty() { experiment.clone() } else { variant };
        let threads = roles.and_then(|roles| roles.threads).map_or(1, number) as usize;
        let threads = threads.max(self.label.threads);
        let label = Label { experiment, variant, threads, ..self.label.clone() };
        let n = roles.map_or(1, |roles| number(roles.size));
        Placed { label, n, full_name, context: self.context.clone() }
    }

    /// `n` is `None` for a benchmark that is kept only because it failed.
    fn hand_over(&self, label: &Label, n: Option<u64>, collector: &mut Collector) -> Outcome {
        let place = quote(&self.name.text);
        if self.values.is_empty() {
            collector.add_gap(label, n, Reason::Blank, &place)?;
        }
        self.values.iter().try_for_each(|&value| match (value, n) {
            (Value::Figure(figure), Some(n)) => collector.add(label, n, figure, &place),
            (Value::Figure(_), None) => Ok(()),
            (Value::Gap(reason), _) => collector.add_gap(label, n, reason, &place),
        })
    }
}

impl Benchmarks {
    pub(super) fn push(&mut self, benchmark: Benchmark) -> Outcome {
        if self.list.len() == MAX_BENCHMARKS {
            return Err(Error::new(format!("more than the limit of {MAX_BENCHMARKS} benchmarks")));
        }
        self.list.push(benchmark);
        Ok(())
    }

    /// The benchmark known by `key`, which `new` makes if it is the first.
    pub(super) fn entry(
        &mut self,
        key: String,
        new: &dyn Fn() -> Benchmark,
    ) -> Outcome<&mut Benchmark> {
        let at = *self.index.entry(key).or_insert(self.list.len());
        if at == self.list.len() {
            self.push(new())?;
        }
        Ok(&mut self.list[at])
    }

    /// Finds n in each benchmark group, and hands the figures to `collector`.
    pub(super) fn collect(&self, collector: &mut Collector) -> Outcome {
        let (options, (groups, group_of)) = (collector.options, self.groups());
        if self.list.is_empty() {
            return Ok(());
        }
        refuse_unknown_columns(&groups, collector)?;
        let roles: Vec<_> = groups.iter().map(|group| group.roles(options)).collect();
        let with_roles =
            self.list.iter().zip(&group_of).map(|(one, &at)| (one, roles[at].as_ref().ok()));
        let is_kept = |(one, roles): &(&Benchmark, Option<&Roles>)| {
            roles.is_some() || options.for_comparison || one.has_failed()
        };
        let (kept, left_out): (Vec<_>, Vec<_>) = with_roles.partition(is_kept);
        let mut doubts = roles
            .iter()
            .zip(&groups)
            .filter_map(|(roles, group)| Some((roles.as_ref().err()?, group)));
        if kept.is_empty() && collector.is_empty() {
            let names = enumerate(left_out.iter().map(|(one, _)| quote(&one.name.text)).collect());
            let is_open = doubts.any(|(why, _)| *why == Unsized::SeveralSizes);
            let why = if is_open {
                "n may be any of several numbers in"
            } else {
                "no number is surely a size in"
            };
            let choices: BTreeSet<String> =
                groups.iter().flat_map(BenchmarkGroup::number_names).collect();
            let error = Error::new(format!("there are no sizes: {why} {names}"));
            return Err(error.offering(choices.into_iter().map(Setting::Size).collect()));
        }
        for (one, _) in &left_out {
            collector.add_file_gap(Reason::NoSize, &quote(&one.name.text));
        }
        if let Some((_, group)) =
            doubts.find(|(why, _)| **why == Unsized::SeveralSizes && !left_out.is_empty())
        {
            let names = enumerate(group.number_names().iter().map(|name| quote(name)).collect());
            collector.warn(&format!("some benchmarks have several numbers that may be n: give one of {names} as --size-column"));
        }
        let mut placed: Vec<Placed> = kept.iter().map(|&(one, roles)| one.place(roles)).collect();
        tell_apart(&mut placed, collector);
        let mut seen = BTreeSet::new();
        for (&(one, roles), Placed { label, n, .. }) in kept.iter().zip(&placed) {
            if seen.insert(roles.map(|roles| roles.origin)) {
                let name = quote(&one.name.text);
                collector.say(match roles {
                    Some(roles) => format!("In {name}, n is {n}, {}.", roles.origin.describe()),
                    None => format!("{name} has no size."),
                });
            }
            one.hand_over(
                label,
                (roles.is_some() || options.for_comparison).then_some(*n),
                collector,
            )?;
        }
        Ok(())
    }

    /// The benchmark groups, and for each benchmark the index of its group.
    fn groups(&self) -> (Vec<BenchmarkGroup<'_>>, Vec<usize>) {
        let (mut groups, mut index) = (Vec::<BenchmarkGroup>::new(), HashMap::new());
        // A tool that names the variants itself has one set of parameters for all of them.
        let join = |Benchmark { name, context, variant, .. }: &Benchmark| {
            (variant.is_none().then(|| name.without_numbers()), context.clone(), name.fields.len())
        };
        let mut places = Vec::new();
        for benchmark in &self.list {
            let at = *index.entry(join(benchmark)).or_insert(groups.len());
            if at == groups.len() {
                groups.push(BenchmarkGroup(Vec::new()));
            }
            groups[at].0.push(&benchmark.name.fields);
            places.push(at);
        }
        (groups, places)
    }
}

/// A flag that names a column of another table in the file is no mistake.
fn refuse_unknown_columns(groups: &[BenchmarkGroup], collector: &Collector) -> Outcome {
    let Options { size_column, variant_column, .. } = collector.options;
    for flag in [size_column, variant_column].into_iter().filter(|flag| flag.is_unused()) {
        let Some(name) = flag.get() else { continue };
        if groups.iter().all(|group| group.find(name).is_none()) {
            let known: BTreeSet<String> = groups.iter().flat_map(BenchmarkGroup::names).collect();
            let known = enumerate(known.iter().map(|name| quote(name)).collect());
            let known = if known.is_empty() { "none" } else { &known };
            let name = quote(name);
            return Err(Error::new(format!(
                "there is no parameter {name}; the benchmarks have {known}"
            )));
        }
    }
    Ok(())
}
