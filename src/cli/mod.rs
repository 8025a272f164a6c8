//! The `recurve` command, for programs that embed it.

mod failure;
mod hanoi;
mod output;
mod recurrence;
mod reversi;
mod sort;
mod source;
mod subarray;
mod threads;
mod tictactoe;
mod tree;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Measures how algorithms scale.
#[derive(Parser)]
#[command(name = "recurve", version)]
struct Cli {
    /// Print one JSON document on standard output
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Recurrence(recurrence::Args),
    Subarray(subarray::Args),
    Sort(sort::Args),
    Hanoi(hanoi::Args),
    Tree(tree::Args),
    Tictactoe(tictactoe::Args),
    Reversi(reversi::Args),
}

/// Runs the command that this process was started with.
pub fn main() -> ExitCode {
    let Cli { json, command } = Cli::parse();
    let outcome = match command {
        Command::Recurrence(args) => recurrence::run(args, json),
        Command::Subarray(args) => subarray::run(args, json),
        Command::Sort(args) => sort::run(args, json),
        Command::Hanoi(args) => hanoi::run(args, json),
        Command::Tree(args) => tree::run(args, json),
        Command::Tictactoe(args) => tictactoe::run(args, json),
        Command::Reversi(args) => reversi::run(args, json),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            if let Some(message) = failure.message {
                output::note(format_args!("error: {message}"));
            }
            ExitCode::from(failure.status)
        }
    }
}
