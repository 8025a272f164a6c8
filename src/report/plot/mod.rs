//! The plots of one experiment. `growth`, `parallel` and `work` say what each one shows, as a
//! `chart::Chart`; `draw` lays any chart out as a `picture`, which is written as SVG or PNG.

mod axis;
mod chart;
mod curves;
mod draw;
mod ends;
mod frame;
mod growth;
mod landmarks;
mod legend;
mod look;
mod marks;
mod parallel;
mod picture;
pub(super) mod tuning;
mod work;

use self::axis::Spacing;
use self::chart::Chart;
use self::picture::Picture;
use super::style::{Reference, Style};
use crate::results::{Measurement, Quantity, Series};

pub(super) struct Plot {
    /// Its part of the file name.
    pub(super) name: &'static str,
    /// How to read it.
    pub(super) caption: &'static str,
    pub(super) picture: Picture,
}

/// A kind of plot: its name, its caption, and its chart if the measurement has the data.
type Kind = (&'static str, &'static str, fn(&Measurement, Reference) -> Option<Chart>);

const KINDS: [Kind; 9] = [
    (
        "time",
        "The time with its 95% interval. The steeper the line, the faster the growth.",
        |m, reference| Some(growth::of_all(m, Quantity::Time, Spacing::Log, reference)),
    ),
    ("time-linear", "The same times on linear axes.", |m, reference| {
        Some(growth::of_all(m, Quantity::Time, Spacing::FromZero, reference))
    }),
    (
        "normalised",
        "The cost divided by a growth class. A flat line means that the class holds.",
        growth::normalised,
    ),
    ("counts", "Exact operations of one call, without any noise.", |m, reference| {
        Some(growth::of_all(m, Quantity::Operations, Spacing::Log, reference))
    }),
    (
        "instructions",
        "Executed instructions of one call, which no cache or neighbour changes.",
        |m, reference| Some(growth::of_all(m, Quantity::Instructions, Spacing::Log, reference)),
    ),
    (
        "levels",
        "The work on each level of the recursion, as a share of the busiest level.",
        |m, _| work::levels(m),
    ),
    (
        "speedup",
        "Sequential time over parallel time, from paired samples. Above 1, parallelism pays.",
        |m, _| parallel::by_size(m),
    ),
    (
        "speedup-threads",
        "Speed-up at the largest size. The ceiling is what independent copies gain here.",
        |m, _| parallel::by_threads(m),
    ),
    (
        "prediction",
        "What work and span allow. A band levels off where the longest chain of work sets the time.",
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
        Some(Plot { name, caption, picture: draw::picture(&chart, draw::FULL) })
    };
    KINDS.iter().filter_map(plot).collect()
}

/// The small plot of an experiment's card.
pub(super) fn card(
    measurement: &Measurement,
    series: &[&Series],
    reference: Reference,
) -> Option<Picture> {
    let chart = growth::of_few(measurement, series, reference).filter(Chart::has_data)?;
    Some(draw::picture(&chart, draw::CARD))
}

pub(super) fn is_name(name: &str) -> bool {
    KINDS.iter().any(|kind| kind.0 == name)
}
