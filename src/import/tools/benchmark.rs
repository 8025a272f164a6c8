//! From the benchmarks of any tool to series.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::name::{Name, Source};
use super::namesakes::{Placed, tell_apart};
use super::size::{Family, Roles};
use crate::import::collector::Collector;
use crate::import::options::Options;
use crate::import::series::{Figure, Label};
use crate::import::text::{Error, Failure, Outcome, enumerate, quote};
use crate::import::vocabulary::Role;

/// More than a day of any tool at a second each.
const MAX_BENCHMARKS: usize = 100_000;

/// One piece of code with one set of arguments, and all of its runs.
#[derive(Clone, Debug, Default)]
pub(super) struct Benchmark {
    pub(super) name: Name,
    /// How many bytes at the start of the name are that of its experiment.
    pub(super) group: usize,
    /// The variant's name, where the tool has a better one than `name` gives.
    pub(super) variant: Option<String>,
    /// What else tells it from others: its package, or its timer. A variant's name shows what differs.
    pub(super) context: [String; 2],
    pub(super) threads: usize,
    /// What the figures count; empty if they are seconds.
    pub(super) counted: String,
    pub(super) figures: Vec<Figure>,
    pub(super) failed: bool,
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

    fn place(&self, roles: &Roles) -> Placed {
        let Name { text, fields } = &self.name;
        let number = |at: usize| fields[at].number.unwrap_or(0);
        let mut dropped = [&[roles.size][..], &roles.twins, roles.threads.as_slice()].concat();
        let variant = |dropped: &[usize]| self.name.without(self.group..text.len(), dropped);
        let full_name = self.variant.clone().unwrap_or_else(|| variant(&dropped));
        let experiment = self.name.without(0..self.group, &dropped);
        // People often set the iterations for each size.
        let is_setting = |&at: &usize| {
            let field = &fields[at];
            field.role == Role::Bookkeeping
                && field.source == Source::Argument
                && field.number.is_some()
        };
        dropped.extend((0..fields.len()).filter(is_setting));
        let variant = match (roles.variant, &self.variant) {
            (Some(at), _) => fields[at].value.clone(),
            (None, Some(name)) => name.clone(),
            (None, None) => variant(&dropped),
        };
        let variant = if variant.is_empty() { experiment.clone() } else { variant };
        let threads = roles.threads.map_or(1, number).max(self.threads as u64) as usize;
        let counted = self.counted.clone();
        let label = Label { experiment, variant, threads, counted, ..Label::default() };
        Placed { label, n: number(roles.size), full_name, context: self.context.clone() }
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

    /// The place in `list` of the benchmark known by `key`, which `new` makes if it is the first.
    pub(super) fn entry(&mut self, key: String, new: &dyn Fn() -> Benchmark) -> Outcome<usize> {
        let at = *self.index.entry(key).or_insert(self.list.len());
        if at == self.list.len() {
            self.push(new())?;
        }
        Ok(at)
    }

    /// Finds n in each family, and hands the figures to `collector`.
    pub(super) fn collect(&self, options: &Options, collector: &mut Collector) -> Outcome {
        let (families, family_of) = self.families();
        refuse_unknown_columns(&families, options)?;
        let roles: Vec<_> = families.iter().map(|family| family.roles(options)).collect();
        let (mut placed, mut remarks) = (Vec::new(), BTreeMap::<_, Vec<String>>::new());
        let mut left_out = BTreeMap::<&str, Vec<&Benchmark>>::new();
        let mut sized = Vec::new();
        let mut seen = vec![false; families.len()];
        for (benchmark, &family) in self.list.iter().zip(&family_of) {
            match &roles[family] {
                Ok(roles) => {
                    placed.push(benchmark.place(roles));
                    sized.push(benchmark);
                    if let (Some(remark), false) =
                        (roles.remark, std::mem::replace(&mut seen[family], true))
                    {
                        remarks.entry(remark).or_default().push(quote(&benchmark.name.text));
                    }
                }
                Err(why) => left_out.entry(why).or_default().push(benchmark),
            }
        }
        let omissions = left_out.iter().map(|(why, benchmarks)| {
            let names = benchmarks.iter().map(|benchmark| quote(&benchmark.name.text));
            format!("left out {}, with {why}", enumerate(names.collect()))
        });
        let omissions: Vec<String> = omissions.collect();
        let unsized_failures: Vec<_> = left_out.values().flatten().filter(|b| b.failed).collect();
        if placed.is_empty() && unsized_failures.is_empty() && !omissions.is_empty() {
            return Err(Error::new(format!("there are no sizes: {}", omissions.join("; "))));
        }
        omissions.into_iter().for_each(|omission| collector.warn(omission));
        for (remark, names) in remarks {
            let names = enumerate(names);
            collector.warn(format!(
                "in {names} and the like, n is {remark}: if that is wrong, give --size-column"
            ));
        }

        tell_apart(&mut placed, collector);
        for (benchmark, Placed { label, n, .. }) in sized.into_iter().zip(&placed) {
            let place = quote(&benchmark.name.text);
            benchmark
                .figures
                .iter()
                .try_for_each(|&figure| collector.add(label, *n, figure, &place))?;
            if benchmark.failed {
                collector.fail(label, *n, Failure::Error)?;
            } else if benchmark.figures.is_empty() {
                collector.omit("no time", &place);
            }
        }
        for benchmark in unsized_failures {
            let label = Label { variant: benchmark.name.text.clone(), ..Label::default() };
            collector.abort(Some(&label), "it failed")?;
        }
        Ok(())
    }

    /// The families, and the place among them of each benchmark's.
    fn families(&self) -> (Vec<Family<'_>>, Vec<usize>) {
        let (mut families, mut index) = (Vec::<Family>::new(), HashMap::new());
        // A tool that names the variants itself has one set of parameters for all of them.
        let join = |Benchmark { name, context, variant, .. }: &Benchmark| {
            (variant.is_none().then(|| name.family()), context.clone(), name.fields.len())
        };
        let mut places = Vec::new();
        for benchmark in &self.list {
            let at = *index.entry(join(benchmark)).or_insert(families.len());
            if at == families.len() {
                families.push(Family(Vec::new()));
            }
            families[at].0.push(&benchmark.name.fields);
            places.push(at);
        }
        (families, places)
    }
}

fn refuse_unknown_columns(families: &[Family], options: &Options) -> Outcome {
    for name in [&options.size_column, &options.variant_column].iter().filter_map(|flag| flag.get())
    {
        if families.iter().all(|family| family.find(name).is_none()) {
            let known: BTreeSet<String> = families.iter().flat_map(Family::names).collect();
            let known = if known.is_empty() {
                "none".into()
            } else {
                enumerate(known.into_iter().collect())
            };
            return Err(Error::new(format!(
                "there is no parameter {}; the benchmarks have {known}",
                quote(name)
            )));
        }
    }
    Ok(())
}
