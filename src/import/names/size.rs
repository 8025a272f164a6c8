//! Which field of a benchmark group is n.

use std::collections::HashSet;

use super::name::{Field, MAX_WIDTH, Source};
use crate::import::options::Options;
use crate::import::values::Role;

/// A group of benchmarks whose names differ only in their numbers. Each has the same fields in the
/// same order.
pub(in crate::import) struct BenchmarkGroup<'a>(pub(in crate::import) Vec<&'a [Field]>);

/// The places of the fields with a meaning.
pub(in crate::import) struct Roles {
    pub(super) size: usize,
    pub(super) origin: Origin,
    /// The fields that only restate the size, as in `Gemm/64/64/64`.
    restating: Vec<usize>,
    pub(super) threads: Option<usize>,
    pub(super) variant: Option<usize>,
}

/// Why a field was taken for n.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin {
    Flag,
    Throughput,
    Called,
    Argument,
    FirstArgument,
    InName,
}

/// Why a benchmark group has no n.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::import) enum Unsized {
    NoSize,
    SeveralSizes,
}

impl Origin {
    pub(super) fn describe(self) -> &'static str {
        match self {
            Self::Flag => "as --size-column says",
            Self::Throughput => "the throughput",
            Self::Called => "the number that is called a size",
            Self::Argument => "the argument",
            Self::FirstArgument => "the first of the arguments that vary together",
            Self::InName => "the number in the name",
        }
    }
}

impl Roles {
    /// The fields that are no part of the variant's name.
    pub(in crate::import) fn taken(&self) -> Vec<usize> {
        [&[self.size][..], &self.restating, self.threads.as_slice()].concat()
    }
}

impl BenchmarkGroup<'_> {
    pub(in crate::import) fn roles(&self, options: &Options) -> Result<Roles, Unsized> {
        let find = |name: Option<&String>| self.find(name?);
        let (wanted, variant) =
            (find(options.size_column.peek()), find(options.variant_column.peek()));
        let is_threads = |&at: &usize| {
            let is_count =
                |fields: &&[Field]| fields[at].value.parse::<u32>().is_ok_and(|count| count > 0);
            self.field(at).role == Role::Threads && self.0.iter().all(is_count)
        };
        let numbers = || self.numbers().filter(|&at| Some(at) != variant);
        let open = |&at: &usize| !matches!(self.field(at).role, Role::Threads | Role::Bookkeeping);
        // A throughput of one call says nothing of its size.
        let throughput = numbers().find(|&at| {
            self.field(at).source == Source::Throughput && self.values(at).any(|value| value > 1)
        });
        let in_name =
            numbers().filter(open).filter(|&at| self.field(at).source != Source::Throughput);
        let in_name: Vec<usize> = in_name.collect();
        let named = self.most_like_a_size(&in_name);

        let throughput =
            throughput.filter(|&at| !named.is_ok_and(|size| self.is_exponential(at, size)));

        let (size, origin) = match (wanted, throughput) {
            (Some(size), _) if self.numbers().any(|at| at == size) => (size, Origin::Flag),
            (Some(_), _) => return Err(Unsized::NoSize),
            (None, Some(size)) => (size, Origin::Throughput),
            (None, None) => (named?, self.origin_of(named?, &in_name)),
        };
        let is_restating = |&at: &usize| {
            let restates = self.varies(at) || (Some(size) == throughput && named == Ok(at));
            at != size && restates && self.go_together(at, size)
        };
        Ok(Roles {
            size,
            origin,
            restating: in_name.iter().copied().filter(is_restating).collect(),
            threads: numbers().filter(|&at| at != size).rfind(is_threads),
            variant,
        })
    }

    /// Whether `throughput` counts the steps of exponential work, of which `size` is the exponent.
    /// recurve's own benchmarks state theirs so. No grid of up to three dimensions rises as fast.
    fn is_exponential(&self, throughput: usize, size: usize) -> bool {
        let pairs = || self.values(size).zip(self.values(throughput));
        let (Some(least), Some(most)) = (pairs().min(), pairs().max()) else { return false };
        let rise = |low: u64, high: u64| (high as f64 / low as f64).ln();
        self.varies(size)
            && pairs().all(|(n, steps)| (steps as f64 / (n as f64).exp2() - 1.0).abs() < 1e-9)
            || self.distinct(size) > 2
                && self.field(size).value.parse::<u64>().is_ok()
                && rise(least.1, most.1) > 3.1 * rise(least.0, most.0)
    }

    /// The field that the user means by `name`: its key, or its number from 1.
    pub(super) fn find(&self, name: &str) -> Option<usize> {
        let bare = ["parameter_", "Param: "].iter().find_map(|prefix| name.strip_prefix(prefix));
        let is_named = |field: &Field| field.key == name || Some(&*field.key) == bare;
        let by_number =
            || self.in_order().get(name.parse::<usize>().ok()?.checked_sub(1)?).copied();
        self.0[0].iter().position(is_named).or_else(by_number)
    }

    /// What the user may call each of the fields.
    pub(super) fn names(&self) -> Vec<String> {
        self.in_order().into_iter().map(|at| self.name(at)).collect()
    }

    /// The same, for the fields that hold numbers.
    pub(super) fn number_names(&self) -> Vec<String> {
        self.numbers().map(|at| self.name(at)).collect()
    }

    /// The fields as they are numbered: the arguments first.
    fn in_order(&self) -> Vec<usize> {
        let of = |source| (0..self.0[0].len()).filter(move |&at| self.field(at).source == source);
        of(Source::Argument).chain(of(Source::Inside)).chain(of(Source::Throughput)).collect()
    }

    fn name(&self, at: usize) -> String {
        match &*self.field(at).key {
            "" => {
                (self.in_order().iter().take_while(|&&other| other != at).count() + 1).to_string()
            }
            key => key.into(),
        }
    }

    fn most_like_a_size(&self, candidates: &[usize]) -> Result<usize, Unsized> {
        let weight = |&at: &usize| {
            let Field { role, source, .. } = self.field(at);
            let rank = if let Role::Size(rank) = *role { rank } else { usize::MAX };
            let is_bare = *source == Source::Inside && rank == usize::MAX;
            // What is called `n` or `size` is n even if only something else varies.
            (is_bare, !self.varies(at) && rank > 1, rank > 1, !self.varies(at), rank)
        };
        let mut found: Vec<usize> =
            candidates.iter().copied().filter(|&at| self.may_be_a_size(at)).collect();
        let best = found.iter().map(weight).min();
        found.retain(|at| Some(weight(at)) == best);
        match found[..] {
            [] => Err(Unsized::NoSize),
            [first, ref others @ ..] if others.iter().all(|&at| self.restates(at, first)) => {
                Ok(first)
            }
            _ => Err(Unsized::SeveralSizes),
        }
    }

    /// A bare number among letters may be a model number, as in `fnv64`, or count the variants, as
    /// in `sort1`, `sort2`.
    fn may_be_a_size(&self, at: usize) -> bool {
        let field = self.field(at);
        if field.source != Source::Inside || matches!(field.role, Role::Size(..=1)) {
            return true;
        }
        let counts = self.values(at).max() <= Some(self.distinct(at) as u64);
        let is_width = self.values(at).max() <= Some(MAX_WIDTH) || !self.varies(at);
        !(counts || (field.may_be_a_kind && is_width)) && (self.varies(at) || field.is_suffix)
    }

    fn origin_of(&self, size: usize, candidates: &[usize]) -> Origin {
        let field = self.field(size);
        let differs = |&at: &usize| self.varies(at) && !self.values(at).eq(self.values(size));
        let has_rival = candidates.iter().any(|at| differs(at) && self.go_together(*at, size));
        match field.role {
            Role::Size(_) => Origin::Called,
            _ if field.source == Source::Inside => Origin::InName,
            _ if has_rival => Origin::FirstArgument,
            _ => Origin::Argument,
        }
    }

    fn restates(&self, at: usize, size: usize) -> bool {
        self.values(at).eq(self.values(size)) || (self.varies(at) && self.go_together(at, size))
    }

    /// Whether each value of the field `at` always comes with the same `size`.
    fn go_together(&self, at: usize, size: usize) -> bool {
        let pairs = self.values(at).zip(self.values(size)).collect::<HashSet<_>>().len();
        let is_a_size = self.may_be_a_size(at) || self.values(at).eq(self.values(size));
        is_a_size && pairs == self.distinct(at) && pairs == self.distinct(size)
    }

    fn field(&self, at: usize) -> &Field {
        &self.0[0][at]
    }

    /// The fields that always hold a whole number.
    fn numbers(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.0[0].len()).filter(|&at| self.0.iter().all(|fields| fields[at].number.is_some()))
    }

    fn values(&self, at: usize) -> impl Iterator<Item = u64> {
        self.0.iter().filter_map(move |fields| fields[at].number)
    }

    fn varies(&self, at: usize) -> bool {
        self.values(at).any(|value| Some(value) != self.field(at).number)
    }

    fn distinct(&self, at: usize) -> usize {
        self.values(at).collect::<HashSet<_>>().len()
    }
}
