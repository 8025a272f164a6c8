//! Which growth class the data support.
