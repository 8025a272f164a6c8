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
    /// What else tells it from others: its package, or its timer. A variant's name shows what
    /// differs.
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

    fn hand_over(&self, Placed { label, n, .. }: &Placed, collector: &mut Collector) -> Outcome {
        let place = quote(&self.name.text);
        for &figure in &self.figures {
            collector.add(label, *n, figure, &place)?;
        }
        if self.failed {
            collector.fail(label, *n, Failure::Error)?;
        } else if self.figures.is_empty() {
            collector.omit("no time", &place);
        }
        Ok(())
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
        let (mut sized, mut left_out) = (Vec::new(), BTreeMap::<&str, Vec<&Benchmark>>::new());
        for (benchmark, &family) in self.list.iter().zip(&family_of) {
            match &roles[family] {
                Ok(roles) => sized.push((benchmark, roles)),
                Err(why) => left_out.entry(why).or_default().push(benchmark),
            }
        }
        let omissions =
            left_out.iter().map(|(why, all)| format!("left out {}, with {why}", names(all)));
        let omissions: Vec<String> = omissions.collect();
        let failures: Vec<_> = left_out.values().flatten().filter(|one| one.failed).collect();
        if sized.is_empty() && failures.is_empty() && !omissions.is_empty() {
            return Err(Error::new(format!("there are no sizes: {}", omissions.join("; "))));
        }
        omissions.into_iter().for_each(|omission| collector.warn(omission));
        remark_on_sizes(&sized, collector);

        let mut placed: Vec<Placed> = sized.iter().map(|(one, roles)| one.place(roles)).collect();
        tell_apart(&mut placed, collector);
        for ((benchmark, _), placed) in sized.iter().zip(&placed) {
            benchmark.hand_over(placed, collector)?;
        }
        failures.into_iter().try_for_each(|benchmark| {
            let label = Label { variant: benchmark.name.text.clone(), ..Label::default() };
            collector.abort(Some(&label), "it failed")
        })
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

fn names(benchmarks: &[&Benchmark]) -> String {
    enumerate(benchmarks.iter().map(|benchmark| quote(&benchmark.name.text)).collect())
}

/// Says how n was found, wherever it might have been another number.
fn remark_on_sizes(sized: &[(&Benchmark, &Roles)], collector: &mut Collector) {
    let (mut remarks, mut families) = (BTreeMap::<_, Vec<&Benchmark>>::new(), BTreeSet::new());
    for &(benchmark, roles) in sized {
        if let Some(remark) = roles.remark.filter(|_| families.insert(std::ptr::from_ref(roles))) {
            remarks.entry(remark).or_default().push(benchmark);
        }
    }
    for (remark, examples) in remarks {
        let examples = names(&examples);
        collector.warn(format!(
            "in {examples} and the like, n is {remark}: if that is wrong, give --size-column"
        ));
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
