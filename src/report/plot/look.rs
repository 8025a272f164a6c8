//! Colours, markers and dashes. A variant keeps its look in every plot, and a parallel one has its
//! baseline's, dashed and hollow. Each colour has a marker of its own, for grey print.

use super::picture::{Colour, INK};
use crate::report::palette;
use crate::results::{Measurement, Series};

/// More lines than this cannot be told apart; the table still has them all.
pub(super) const MOST_SERIES: usize = 24;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Look {
    pub(super) colour: Colour,
    /// The marker is a regular polygon: its corners, and its turn in degrees.
    pub(super) marker: (u32, f64),
    pub(super) hollow: bool,
    /// The lengths of a dash and a gap.
    pub(super) dashes: Option<(u32, u32)>,
}

/// Okabe and Ito's colour-blind-safe palette, with Tol's wine for its yellow, which white swallows.
const PALETTE: [(Colour, (u32, f64)); 8] = [
    (Colour(0, 114, 178), (12, 0.0)),
    (Colour(213, 94, 0), (4, 45.0)),
    (Colour(0, 158, 115), (3, 0.0)),
    (Colour(204, 121, 167), (4, 0.0)),
    (Colour(230, 159, 0), (3, 180.0)),
    (Colour(86, 180, 233), (5, 0.0)),
    (Colour(136, 34, 85), (3, 90.0)),
    (Colour(110, 110, 110), (3, 270.0)),
];

const DASHES: [(u32, u32); 4] = [(7, 4), (3, 3), (12, 4), (2, 6)];

impl Look {
    /// For what is no variant's: reference curves, and the legend's entries for marks.
    pub(super) fn plain(dashes: Option<(u32, u32)>) -> Self {
        Self { colour: INK, marker: PALETTE[0].1, hollow: false, dashes }
    }

    pub(super) fn of(measurement: &Measurement, series: &Series) -> Self {
        let own = measurement.series.iter().position(|other| std::ptr::eq(other, series));
        let places = palette::places(measurement, MOST_SERIES);
        let place = own.and_then(|own| places.get(own).copied()).unwrap_or(0);
        let parallel = series.threads > 1
            || series.baseline.as_ref().is_some_and(|baseline| *baseline != series.variant);
        let siblings = measurement.series.iter().filter(|other| other.variant == series.variant);
        let wider = siblings.filter(|other| other.threads > series.threads).count();
        // Past the palette, colours come round again with other markers.
        let round = place / PALETTE.len();
        Self {
            colour: PALETTE[place % PALETTE.len()].0,
            marker: PALETTE[(place + round) % PALETTE.len()].1,
            hollow: parallel,
            dashes: parallel.then_some(DASHES[wider % DASHES.len()]),
        }
    }
}
