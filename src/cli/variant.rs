//! The `--variant` flag of the commands that solve a user's input.

use clap::builder::{PossibleValue, PossibleValuesParser};

use super::{explain, output};
use crate::suite::solver::Solver;

pub(super) const DEFAULT: &str = "tuned-par";

/// Takes the names that the catalogue gives to `solvers`.
pub(super) fn parser<O>(solvers: Vec<Solver<i32, O>>) -> PossibleValuesParser {
    // clap keeps only names that live for ever, unless all of it is built for owned strings.
    let names = solvers.iter().flat_map(Solver::names);
    PossibleValuesParser::new(names.map(|name| PossibleValue::new(&*name.leak())))
}

/// Says so if a variant was chosen that is not the one explained.
pub(super) fn note_if_unexplained(variant: &str, explaining: &explain::Options) {
    if explaining.is_wanted() && ![DEFAULT, "textbook"].contains(&variant) {
        output::note(format_args!(
            "note: the explanation is of the textbook recursion, not of {variant}"
        ));
    }
}
