//! The `recurve` command.

fn main() -> std::process::ExitCode {
    recurve::cli::main()
}
