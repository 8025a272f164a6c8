//! The catalogue under criterion.

fn main() -> Result<(), recurve::Error> {
    recurve::Bench::catalogue().run()
}
