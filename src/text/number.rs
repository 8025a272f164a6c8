//! One number.

/// The character between a number's whole part and its fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Mark {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
}
