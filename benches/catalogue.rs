//! The catalogue under criterion.

#[global_allocator]
static HEAP: recurve::HeapCounter = recurve::HeapCounter::new();

fn main() -> Result<(), recurve::Error> {
    recurve::Bench::catalogue().run()
}
