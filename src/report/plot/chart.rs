//! What a plot shows, apart from how it is drawn.

use super::axis::Axis;
use super::look::{Look, MOST_SERIES};
use crate::results::{Measurement, Series};

/// More points than this merge on the page.
pub(super) const MOST_POINTS: usize = 200;

pub(super) struct Chart {
    pub(super) title: String,
    pub(super) subtitle: String,
    pub(super) x: Axis,
    pub(super) y: Axis,
    /// Drawn in this order. The axes span the data and the bands; guides are cut off at them.
    pub(super) layers: Vec<Layer>,
}

pub(super) struct Layer {
    /// Its entry in the legend. Layers with the same label share one.
    pub(super) label: Option<String>,
    pub(super) look: Look,
    pub(super) role: Role,
    pub(super) dots: Vec<Dot>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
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
    /// Set aside by the verdict.
    pub(super) faint: bool,
    /// Shown under the pointer.
    pub(super) tip: String,
}

impl Dot {
    pub(super) fn at(x: f64, y: f64) -> Self {
        Self { x, y, low: y, high: y, ..Self::default() }
    }
}

impl Layer {
    pub(super) fn new(role: Role, label: impl Into<String>, look: Look, dots: Vec<Dot>) -> Self {
        Self { label: Some(label.into()).filter(|label| !label.is_empty()), look, role, dots }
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
}

pub(super) fn shown(measurement: &Measurement) -> impl Iterator<Item = &Series> {
    measurement.series.iter().take(MOST_SERIES)
}
