//! What kind of number n is.

use super::Measurement;

/// How n relates to the amount of work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Scale {
    /// The size of an input, which is stepped by doubling.
    #[default]
    Size,
    /// The logarithm of the work, which is stepped by one.
    Exponent,
    /// The depth of a search: an exponent whose base is the branching factor.
    Depth,
}

impl Measurement {
    /// Saved results say this only through their unit, so the two units keep their meaning.
    pub(crate) fn scale(&self) -> Scale {
        match self.unit.as_str() {
            "disks" => Scale::Exponent,
            "plies" => Scale::Depth,
            _ => Scale::Size,
        }
    }

    /// Whether n is the exponent of the work. It is if its unit says so, or if even the
    /// slowest-growing series is exponential.
    pub(crate) fn is_exponential(&self) -> bool {
        let classes = self.series.iter().filter_map(|s| s.expected.or(s.verdict.best));
        self.scale() != Scale::Size || classes.min().is_some_and(|class| class.is_exponential())
    }
}
