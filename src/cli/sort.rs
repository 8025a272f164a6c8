//! `recurve sort`.

use super::failure::{Failure, Outcome};

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: Args, _json: bool) -> Outcome {
    Err(Failure::usage("this command is not built yet"))
}
