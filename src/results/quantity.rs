//! A quantity by n: what fitting, plotting and comparing take, whatever was measured.

use super::{Estimate, Growth, Series};
use crate::units;

/// What a series may hold for each size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quantity {
    Time,
    Operations,
    Instructions,
    Memory,
}

impl Quantity {
    /// The measures of how much work a call does. Memory has a growth and gates of its own.
    pub(crate) const ALL: [Self; 3] = [Self::Time, Self::Operations, Self::Instructions];

    /// Whether measuring it again gives the same figure.
    pub(crate) fn is_exact(self) -> bool {
        self != Self::Time
    }

    /// A figure as people read it: `4.10 ms`, `1.05M`, `4.00 MiB`.
    pub(crate) fn show(self, value: f64) -> String {
        match self {
            Self::Time => units::seconds(value),
            Self::Operations | Self::Instructions => units::count(value),
            Self::Memory => units::bytes(value.round() as u64),
        }
    }
}

/// One quantity of one series.
#[derive(Clone, Debug)]
pub(crate) struct BySize<'a> {
    /// What the figures count, in the plural.
    pub(crate) unit: &'a str,
    /// By increasing n, and never empty. An exact figure is its own interval.
    pub(crate) points: Vec<(u64, Estimate)>,
    pub(crate) growth: &'a Growth,
}

impl Series {
    /// The figures of `quantity`, if it was measured at any size.
    pub(crate) fn by_size(&self, quantity: Quantity) -> Option<BySize<'_>> {
        let exact = |n: u64, count: u64| (n, Estimate::exact(count as f64));
        let (unit, points, growth): (&str, Vec<_>, _) = match quantity {
            Quantity::Time => {
                ("seconds", self.points.iter().map(|p| (p.n, p.time())).collect(), &self.growth)
            }
            Quantity::Operations => {
                let counts = self.counts.as_ref()?;
                let points = counts.points.iter().map(|p| exact(p.n, p.operations));
                (&counts.unit, points.collect(), &counts.growth)
            }
            Quantity::Instructions => {
                let executed = self.instructions.as_ref()?;
                let points = executed.points.iter().map(|p| exact(p.n, p.instructions));
                ("instructions", points.collect(), &executed.growth)
            }
            Quantity::Memory => {
                let memory = self.memory.as_ref()?;
                (
                    "bytes",
                    memory.points.iter().map(|p| exact(p.n, p.bytes)).collect(),
                    &memory.growth,
                )
            }
        };
        (!points.is_empty()).then_some(BySize { unit, points, growth })
    }
}

impl BySize<'_> {
    pub(crate) fn at(&self, n: u64) -> Option<Estimate> {
        self.points.binary_search_by_key(&n, |&(n, _)| n).ok().map(|place| self.points[place].1)
    }
}
