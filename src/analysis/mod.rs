//! Pure functions of results.

pub(crate) mod growth;
pub(crate) mod recurrence;
pub(crate) mod stats;
