//! What a plot shows, apart from how it is drawn.

use super::axis::Axis;
use super::look::{Look, MOST_SERIES};
use crate::report::escape::shorten;
use crate::results::{Estimate, Measurement, Series};

/// More points than this merge on the page.
pub(super) const MOST_POINTS: usize = 200;

pub(in crate::report) struct Chart {
    pub(super) title: String,
    pub(super) subtitle: String,
    pub(super) x: Axis,
    pub(super) y: Axis,
    /// Drawn in this order. The axes span the data and the bands; guides are cut off at them.
    pub(super) layers: Vec<Layer>,
}

pub(super) struct Layer {
    /// Its entry in the legend. Layers with the same label share one.
    pub(super) label: String,
    pub(super) look: Look,
    pub(super) role: Role,
    pub(super) dots: Vec<Dot>,
    /// The places in the measurement of the series that it is about. The page hides it with any
    /// of them.
    pub(super) series: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Role {
    /// Markers with intervals, joined by a line.
    Data,
    /// The area between `low` and `high`.
    Band,
    /// A thin line to compare with.
    Guide,
    /// Rings that point at data.
    Rings,
    /// Short level bars.
    Bars,
    /// Crosses with an interval along x. Each takes three dots: low, middle and high.
    Spans,
}

impl Role {
    /// In the order of the legend.
    pub(super) const ALL: [Self; 6] =
        [Self::Data, Self::Band, Self::Guide, Self::Rings, Self::Bars, Self::Spans];
}

#[derive(Clone, Default)]
pub(super) struct Dot {
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) low: f64,
    pub(super) high: f64,
    /// It was not used for the fit, and gets a small marker.
    pub(super) unused: bool,
    pub(super) tip: Option<Tip>,
}

/// A dot's figures in words. They are its tooltip, and its row in the table below the plot.
#[derive(Clone)]
pub(super) struct Tip {
    pub(super) name: String,
    /// Where the dot lies on the x axis.
    pub(super) place: String,
    pub(super) value: String,
    pub(super) interval: Option<[String; 2]>,
}

impl Dot {
    pub(super) fn at(x: f64, y: f64) -> Self {
        Self { x, y, low: y, high: y, ..Self::default() }
    }

    /// The dot of `name` at a whole `x`, with a tooltip in which `show` writes the figures.
    pub(super) fn of(name: &str, x: u64, y: Estimate, show: &dyn Fn(f64) -> String) -> Self {
        let Estimate { value, low, high } = y;
        let tip = Tip {
            name: shorten(name, 60),
            place: crate::units::size(x),
            value: show(value),
            interval: (low < high).then(|| [low, high].map(show)),
        };
        Self { x: x as f64, y: value, low, high, unused: false, tip: Some(tip) }
    }
}

impl Tip {
    /// `textbook, n = 1,024: 55 µs (53 µs to 57 µs)`, where `symbol` is `n`.
    pub(super) fn sentence(&self, symbol: &str) -> String {
        let Self { name, place, value, interval } = self;
        let interval = interval.as_ref().map(|[low, high]| format!(" ({low} to {high})"));
        format!("{name}, {symbol} = {place}: {value}{}", interval.unwrap_or_default())
    }
}

impl Layer {
    /// A layer that belongs to no series.
    pub(super) fn new(role: Role, label: impl Into<String>, look: Look, dots: Vec<Dot>) -> Self {
        Self { label: label.into(), look, role, dots, series: Vec::new() }
    }

    /// A layer in the look of `series`.
    pub(super) fn of(
        (measurement, series): (&Measurement, &Series),
        role: Role,
        label: impl Into<String>,
        dots: Vec<Dot>,
    ) -> Self {
        Self::new(role, label, Look::of(measurement, series), dots).about(measurement, series)
    }

    pub(super) fn about(mut self, measurement: &Measurement, series: &Series) -> Self {
        self.series.extend(measurement.series.element_offset(series));
        self
    }
}

impl Chart {
    pub(super) fn new(measurement: &Measurement, shows: &str, x: Axis, y: Axis) -> Self {
        let mut notes = Vec::from_iter(measurement.machine.as_ref().map(ToString::to_string));
        notes.extend(measurement.seed.map(|seed| format!("seed {seed}")));
        if measurement.series.len() > MOST_SERIES {
            notes.push(format!("the first {MOST_SERIES} of {} series", measurement.series.len()));
        }
        let title = format!("{}: {shows}", measurement.title());
        Self { title, subtitle: notes.join(" · "), x, y, layers: Vec::new() }
    }

    /// Adds a layer, without the dots that its axes cannot show, such as 0 on a log axis.
    pub(super) fn add(&mut self, mut layer: Layer) {
        layer.dots.retain(|dot| self.x.can_show(dot.x) && self.y.can_show(dot.y));
        for dot in &mut layer.dots {
            [dot.low, dot.high] =
                [dot.low, dot.high].map(|y| if self.y.can_show(y) { y } else { dot.y });
        }
        if !layer.dots.is_empty() {
            self.layers.push(layer);
        }
    }

    pub(super) fn has_data(&self) -> bool {
        self.data().next().is_some()
    }

    /// The dots that the axes must span.
    pub(super) fn data(&self) -> impl Iterator<Item = &Dot> {
        self.layers.iter().filter(|layer| layer.role != Role::Guide).flat_map(|layer| &layer.dots)
    }

    /// What stands below the legend.
    pub(super) fn footnote(&self) -> Option<&'static str> {
        self.data().any(|dot| dot.unused).then_some("Small markers were not used for the fit.")
    }
}

pub(super) fn shown(measurement: &Measurement) -> impl Iterator<Item = &Series> {
    measurement.series.iter().take(MOST_SERIES)
}
