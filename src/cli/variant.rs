//! The `--variant` flag of the commands that solve a user's input.

use clap::builder::{PossibleValue, PossibleValuesParser};

use super::{explain, output};
use crate::harness::plan::Variant;

pub(super) const DEFAULT: &str = "tuned-par";

/// Takes the names of `variants`, and shows their descriptions in `--help`.
pub(super) fn parser(variants: &[Variant]) -> PossibleValuesParser {
    // clap takes only `'static` names, unless its feature for owned strings is switched on.
    PossibleValuesParser::new(variants.iter().map(|variant| {
        let description = variant.description.clone().unwrap_or_default();
        PossibleValue::new(&*variant.name.clone().leak()).help(description)
    }))
}

/// Says so if a variant was chosen that is not the one explained.
pub(super) fn note_if_unexplained(variant: &str, explaining: &explain::Options) {
    if explaining.is_wanted() && ![DEFAULT, "textbook"].contains(&variant) {
        output::note(format_args!(
            "note: the explanation is of the textbook recursion, not of {variant}"
        ));
    }
}
