//! The `recurve` command.

#[global_allocator]
static HEAP: recurve::HeapCounter = recurve::HeapCounter::new();

fn main() -> std::process::ExitCode {
    recurve::cli::main()
}
