//! `recurve completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::failure::Outcome;
use super::output;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  recurve completions bash > ~/.local/share/bash-completion/completions/recurve
  recurve completions fish > ~/.config/fish/completions/recurve.fish")]
pub(super) struct Args {
    /// The shell
    shell: Shell,
}

pub(super) fn run(args: Args) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut super::Cli::command(), "recurve", &mut script);
    output::stream(|out| out.write_all(&script))
}
