//! The plots of one experiment. `growth`, `parallel` and `work` say what each one shows, as a
//! `chart::Chart`; `draw` lays any chart out as a `picture`, which is written as SVG or PNG.
//! A new plot is a function that gives a chart, and a line in `KINDS`.

mod axis;
mod chart;
mod curves;
mod draw;
mod ends;
mod forecast;
mod frame;
mod growth;
mod json;
mod landmarks;
mod legend;
mod look;
mod marks;
mod parallel;
mod picture;
pub(super) mod tuning;
mod work;

use self::axis::Spacing;
pub(super) use self::chart::Chart;
use self::picture::Picture;
use super::style::{Reference, Style};
use crate::results::{Measurement, Quantity, Series};

pub(super) struct Plot {
    /// Its part of the file name.
    pub(super) name: &'static str,
    /// How to read it.
    pub(super) caption: &'static str,
    pub(super) chart: Chart,
}

/// A kind of plot: its name, its caption, and its chart if the measurement has the data.
type Kind = (&'static str, &'static str, fn(&Measurement, Reference) -> Option<Chart>);

/// The most telling first: the page opens with the first few that an experiment has.
const KINDS: [Kind; 10] = [
    (
        "time",
        "The steeper a line, the faster the time grows. On a log scale, equal distances stand for \
         equal factors. That makes n, n log n and n^2 all look like straight lines, so compare \
         their slopes. The true time is very likely within the short bar through each marker.",
        |m, reference| Some(growth::of_all(m, Quantity::Time, Spacing::Log, reference)),
    ),
    (
        "normalised",
        "Each figure is divided by the growth that we expect. A level line means that it does grow \
         that way, and a rising line that it grows faster.",
        growth::normalised,
    ),
    (
        "speedup",
        "The time of the sequential variant, divided by the time of the parallel one. Above 1×, \
         the parallel variant is the faster.",
        |m, _| parallel::by_size(m),
    ),
    (
        "time-linear",
        "The same times on ordinary axes, where n^2 bends upwards and n log n is almost straight.",
        |m, reference| Some(growth::of_all(m, Quantity::Time, Spacing::FromZero, reference)),
    ),
    (
        "counts",
        "The operations that one call makes. They are counted, so they do not depend on how fast \
         the machine is.",
        |m, reference| Some(growth::of_all(m, Quantity::Operations, Spacing::Log, reference)),
    ),
    (
        "instructions",
        "The machine instructions that one call executes. Other programs on the machine do not \
         change them.",
        |m, reference| Some(growth::of_all(m, Quantity::Instructions, Spacing::Log, reference)),
    ),
    (
        "memory",
        "The most memory in use at one time. A variant that needs none has no line here.",
        |m, reference| Some(growth::of_all(m, Quantity::Memory, Spacing::Log, reference)),
    ),
    (
        "levels",
        "The operations on each level of the recursion tree. Where the bars are about equal, the \
         total is the work of one level times the number of levels.",
        |m, _| work::levels(m),
    ),
    (
        "speedup-threads",
        "How much faster more threads are, at the largest size. The machine's limit is what the \
         same cores gain when each runs its own copy of the sequential variant.",
        |m, _| parallel::by_threads(m),
    ),
    (
        "prediction",
        "What more cores could gain. A band levels off because some steps of the recursion must \
         wait for others, however many cores there are.",
        |m, _| parallel::prediction(m),
    ),
];

pub(super) fn all(measurement: &Measurement, style: &Style) -> Vec<Plot> {
    let plot = |&(name, caption, chart): &Kind| {
        let mut chart = chart(measurement, style.reference).filter(Chart::has_data)?;
        if let Some(title) = &style.title {
            let shows = std::mem::replace(&mut chart.title, title.clone());
            chart.subtitle = [shows, chart.subtitle].join(" · ").trim_end_matches(" · ").into();
        }
        Some(Plot { name, caption, chart })
    };
    KINDS.iter().filter_map(plot).collect()
}

/// The small plot of an experiment's card.
pub(super) fn card(
    measurement: &Measurement,
    series: &[&Series],
    reference: Reference,
) -> Option<Chart> {
    growth::of_few(measurement, series, reference).filter(Chart::has_data)
}

impl Chart {
    /// The chart at the size of a printed page's text.
    pub(super) fn picture(&self) -> Picture {
        draw::picture(self, draw::FULL)
    }

    /// The chart at the size of a card.
    pub(super) fn small_picture(&self) -> Picture {
        draw::picture(self, draw::CARD)
    }
}

pub(super) fn is_name(name: &str) -> bool {
    KINDS.iter().any(|kind| kind.0 == name)
}
