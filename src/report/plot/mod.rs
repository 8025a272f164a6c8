//! The plots of one experiment. `growth`, `parallel` and `work` say what each one shows, as a
//! `chart::Chart`; `draw` lays any chart out as a `picture`, which is written as SVG or PNG.

mod axis;
mod chart;
mod draw;
mod ends;
mod frame;
mod growth;
mod legend;
mod look;
mod marks;
mod parallel;
mod picture;
mod work;

use self::chart::Chart;
use self::picture::Picture;
use crate::results::Measurement;

pub(super) struct Plot {
    /// Its part of the file name.
    pub(super) name: String,
    /// How to read it.
    pub(super) caption: &'static str,
    pub(super) picture: Picture,
}

/// A kind of plot: its name, its caption, and its chart if the measurement has the data.
type Kind = (&'static str, &'static str, fn(&Measurement) -> Option<Chart>);

const KINDS: [Kind; 8] = [
    (
        "time",
        "Median time with its 95% interval. The steeper the line, the faster the growth.",
        growth::time_on_log_axes,
    ),
    ("time-linear", "The same times on linear axes.", growth::time_on_linear_axes),
    (
        "normalised",
        "Time divided by the expected growth. A flat line means that the theory holds.",
        growth::normalised,
    ),
    ("counts", "Exact operations of one call, without any noise.", work::counts),
    (
        "levels",
        "The work on each level of the recursion, as a share of the busiest level.",
        work::levels,
    ),
    (
        "speedup",
        "Sequential time over parallel time, from paired samples. Above 1, parallelism pays.",
        parallel::by_size,
    ),
    (
        "speedup-threads",
        "Speed-up at the largest size. The ceiling is what independent copies gain here.",
        parallel::by_threads,
    ),
    (
        "prediction",
        "What work and span allow. A band levels off where the longest chain of work sets the time.",
        parallel::prediction,
    ),
];

pub(super) fn all(measurement: &Measurement) -> Vec<Plot> {
    let mut plots = Vec::new();
    for (name, caption, chart) in KINDS {
        if let Some(chart) = chart(measurement).filter(Chart::has_data) {
            let picture = draw::picture(&chart, draw::FULL);
            plots.push(Plot { name: name.into(), caption, picture });
        }
    }
    plots
}

pub(super) fn is_name(name: &str) -> bool {
    KINDS.iter().any(|kind| kind.0 == name)
}
