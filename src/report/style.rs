//! What a user may choose about how results are drawn.

use crate::results::Class;

#[derive(Clone, Default)]
pub(crate) struct Style {
    /// Heads the page and every plot.
    #[cfg_attr(not(feature = "plots"), expect(dead_code))]
    pub(crate) title: Option<String>,
    pub(crate) reference: Reference,
}

/// The growth that figures are compared with: as a curve beside them, and as their divisor.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(crate) enum Reference {
    /// What each series is expected to follow.
    #[default]
    Expected,
    Class(Class),
    /// No curve. The divisor is the expected growth.
    None,
}
