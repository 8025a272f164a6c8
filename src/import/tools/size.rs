//! Which field of a family of benchmarks is n.

use std::collections::HashSet;

use super::name::{Field, Source};
use crate::import::options::Options;
use crate::import::text::{enumerate, quote};
use crate::import::vocabulary::Role;

/// The widest digest, word or vector, in bits.
const MAX_WIDTH: u64 = 512;

/// The benchmarks that differ only in their numbers. Each has the same fields in the same order.
pub(super) struct Family<'a>(pub(super) Vec<&'a [Field]>);

/// The places of the fields with a meaning.
pub(super) struct Roles {
    pub(super) size: usize,
    /// The fields that only restate the size, as in `Gemm/64/64/64`.
    pub(super) twins: Vec<usize>,
    pub(super) threads: Option<usize>,
    pub(super) variant: Option<usize>,
    /// What the user should know of the choice.
    pub(super) remark: Option<&'static str>,
}

impl Family<'_> {
    /// The roles, or what the benchmarks have that keeps them from having any.
    pub(super) fn roles(&self, options: &Options) -> Result<Roles, String> {
        let find = |name: Option<&String>| self.find(name?);
        let (wanted, variant) = (options.size_column.get(), find(options.variant_column.get()));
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

        let (size, remark) = match (find(wanted), throughput, &named) {
            (Some(size), ..) if self.numbers().any(|at| at == size) => (size, None),
            (Some(_), ..) => return Err("a --size-column that holds no size".into()),
            (None, Some(size), Ok(other)) if !self.values(size).eq(self.values(*other)) => {
                (size, Some("the throughput, and not the number in the name"))
            }
            (None, Some(size), _) => (size, None),
            (None, None, Ok(size)) => (*size, self.remark_on(*size, &in_name)),
            (None, None, Err(why)) => return Err(why.clone()),
        };
        let is_twin = |&at: &usize| {
            let restates = self.varies(at) || (Some(size) == throughput && named == Ok(at));
            at != size && restates && self.go_together(at, size)
        };
        Ok(Roles {
            size,
            twins: in_name.iter().copied().filter(is_twin).collect(),
            threads: numbers().filter(|&at| at != size).rfind(is_threads),
            variant,
            remark: match wanted {
                Some(_) if find(wanted).is_none() => {
                    Some("found as usual, since --size-column names nothing there")
                }
                _ => remark,
            },
        })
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

    /// The fields as they are numbered: the arguments first.
    fn in_order(&self) -> Vec<usize> {
        let of = |source| (0..self.0[0].len()).filter(move |&at| self.field(at).source == source);
        of(Source::Argument).chain(of(Source::Inside)).chain(of(Source::Throughput)).collect()
    }

    fn name(&self, at: usize) -> String {
        match &*self.field(at).key {
            "" => format!(
                "`{}`",
                self.in_order().iter().take_while(|&&other| other != at).count() + 1
            ),
            key => quote(key),
        }
    }

    fn most_like_a_size(&self, candidates: &[usize]) -> Result<usize, String> {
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
            [] if self.numbers().next().is_none() => Err("no argument that gives a size".into()),
            [] => Err(format!(
                "no number that is surely a size: if one is, name it with \
                 --size-column ({})",
                enumerate(self.names())
            )),
            [first, ref others @ ..] if others.iter().all(|&at| self.restates(at, first)) => {
                Ok(first)
            }
            _ => {
                let names = enumerate(found.iter().map(|&at| self.name(at)).collect());
                Err(format!(
                    "several arguments that may be n: choose among {names} with --size-column"
                ))
            }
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

    fn remark_on(&self, size: usize, candidates: &[usize]) -> Option<&'static str> {
        let field = self.field(size);
        let differs = |&at: &usize| self.varies(at) && !self.values(at).eq(self.values(size));
        let has_rival = candidates.iter().any(|at| differs(at) && self.go_together(*at, size));
        match field.role {
            Role::Size(_) => None,
            _ if field.source == Source::Inside => Some("the number in the name"),
            _ if has_rival => Some("the first of the arguments that vary together"),
            _ if !field.key.is_empty() => Some("a parameter that is not called so"),
            _ => None,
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
