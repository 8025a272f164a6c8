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

/// Okabe and Ito's colour-blind-safe palette, with Tol's wine in place of its yellow, which is hard
/// to see on white.
const PALETTE: [(Colour, (u32, f64)); 8] = [
    (Colour(0, 114, 178), (12, 0.0)),
    (Colour(213, 94, 0), (4, 45.0)),
    (Colour(0, 158, 115), (3, 0.0)),
    (Colour(204, 121, 167), (4, 0.0)),
    (Colour(230, 159, 0), (3, 180.0)),
    (Colour(136, 34, 85), (5, 0.0)),
    (Colour(86, 180, 233), (3, 90.0)),
    (Colour(110, 110, 110), (3, 270.0)),
];

const DASHES: [(u32, u32); 4] = [(7, 4), (3, 3), (12, 4), (2, 6)];

impl Look {
    /// The look of whatever belongs to no variant: reference curves, and the legend's entries for
    /// marks.
    pub(super) fn plain(dashes: Option<(u32, u32)>) -> Self {
        Self { colour: INK, marker: PALETTE[0].1, hollow: false, dashes }
    }

    /// No two series of a measurement have the same look: those that share a colour differ in their
    /// markers, and in their dashes if they are parallel.
    pub(super) fn of(measurement: &Measurement, series: &Series) -> Self {
        let places = palette::places(measurement, MOST_SERIES);
        let colour = |at: usize| places.get(at).map_or(0, |place| place % PALETTE.len());
        let own = measurement.series.element_offset(series).unwrap_or(0);
        let parallel = is_parallel(series);
        let is_alike = |&at: &usize| {
            colour(at) == colour(own) && is_parallel(&measurement.series[at]) == parallel
        };
        let alike = (0..own).filter(is_alike).count();
        let round = alike / PALETTE.len();
        Self {
            colour: PALETTE[colour(own)].0,
            marker: PALETTE[(colour(own) + alike) % PALETTE.len()].1,
            hollow: parallel,
            dashes: (parallel || round > 0).then_some(DASHES[(alike + round) % DASHES.len()]),
        }
    }
}

fn is_parallel(series: &Series) -> bool {
    series.threads > 1 || series.baseline.as_ref().is_some_and(|name| *name != series.variant)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seeded::Seeded;

    #[test]
    fn no_two_series_look_alike() {
        let mut random = Seeded::new(1);
        for colours in (1..=10).cycle().take(50) {
            let series = (0..MOST_SERIES).map(|place| Series {
                variant: place.to_string(),
                threads: 1 + random.below(2),
                colour: (random.below(3) > 0).then(|| random.below(colours) as u8),
                ..Series::default()
            });
            let measurement = Measurement { series: series.collect(), ..Measurement::default() };
            let looks =
                Vec::from_iter(measurement.series.iter().map(|s| Look::of(&measurement, s)));
            assert!((0..looks.len()).all(|place| !looks[..place].contains(&looks[place])));
        }
    }
}
