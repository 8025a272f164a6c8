//! What the user says where a guess would be unsafe.

use std::cell::Cell;

use super::pattern::Pattern;
use super::text::Mark;
use super::unit::Unit;

/// How to read timings. Everything that is not given is recognised from the file.
#[derive(Debug, Default)]
pub(crate) struct Options {
    pub(crate) size_column: Flag<String>,
    pub(crate) time_columns: Flag<Vec<String>>,
    pub(crate) variant_column: Flag<String>,
    pub(crate) unit: Flag<Unit>,
    pub(crate) decimal_mark: Flag<Mark>,
    pub(crate) pattern: Flag<Pattern>,
    /// The saved baseline of a criterion folder.
    pub(crate) baseline: Flag<String>,
}

impl Options {
    /// Why a flag that was given has had no effect so far.
    pub(crate) fn unused(&self) -> Option<&'static str> {
        let flags = [
            (
                self.size_column.is_unused(),
                "--size-column: there is no column or parameter to choose",
            ),
            (self.time_columns.is_unused(), "--time-column: there is no other time to choose"),
            (self.variant_column.is_unused(), "--variant-column: the variants are named already"),
            (self.unit.is_unused(), "--unit: every figure states its own unit"),
            (self.decimal_mark.is_unused(), "--decimal-mark: this format has only one"),
            (self.pattern.is_unused(), "--pattern: it reads a file, and no folder"),
            (self.baseline.is_unused(), "--baseline: only a criterion folder has baselines"),
        ];
        flags.into_iter().find_map(|(is_unused, why)| is_unused.then_some(why))
    }
}

/// A flag that knows whether a reader has asked for it, so that none is ignored unnoticed.
#[derive(Debug)]
pub(crate) struct Flag<T> {
    value: Option<T>,
    used: Cell<bool>,
}

impl<T> Flag<T> {
    /// The value, which the caller will honour or refuse.
    pub(super) fn get(&self) -> Option<&T> {
        self.used.set(true);
        self.value.as_ref()
    }

    /// The value, for a caller that only steers by it.
    pub(super) fn peek(&self) -> Option<&T> {
        self.value.as_ref()
    }

    fn is_unused(&self) -> bool {
        self.value.is_some() && !self.used.get()
    }
}

impl<T> From<Option<T>> for Flag<T> {
    fn from(value: Option<T>) -> Self {
        Self { value, used: Cell::new(false) }
    }
}

impl<T> Default for Flag<T> {
    fn default() -> Self {
        None.into()
    }
}
