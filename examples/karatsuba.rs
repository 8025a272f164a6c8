//! Karatsuba against schoolbook multiplication of polynomials. The recursion is written once, over
//! `Fork`, and recurve runs it sequentially, on rayon, and traced for its counts, work and span.
//!
//!     cargo run --release --example karatsuba

use std::num::Wrapping;

use recurve::fork::Fork;
use recurve::{Experiment, doubling, recursion};

type Coefficient = Wrapping<u64>;

/// Up to this length, splitting costs more additions than it saves multiplications.
const SCHOOLBOOK_UP_TO: usize = 32;

/// The product of two polynomials of n coefficients, as 2n coefficients.
fn schoolbook(a: &[Coefficient], b: &[Coefficient]) -> Vec<Coefficient> {
    let mut product = vec![Wrapping(0); 2 * a.len()];
    for (i, x) in a.iter().enumerate() {
        product[i..].iter_mut().zip(b).for_each(|(sum, y)| *sum += x * y);
    }
    product
}

/// The same from three products of half the length, since
/// `a0·b1 + a1·b0 = (a0 + a1)(b0 + b1) − a0·b0 − a1·b1`.
fn karatsuba(fork: impl Fork, a: &[Coefficient], b: &[Coefficient]) -> Vec<Coefficient> {
    let n = a.len();
    if n <= SCHOOLBOOK_UP_TO || n % 2 == 1 {
        fork.count((n * n) as u64);
        return schoolbook(a, b);
    }
    let ((a0, a1), (b0, b1)) = (a.split_at(n / 2), b.split_at(n / 2));
    let (low, high, mixed) = fork.join3(
        n,
        || karatsuba(fork, a0, b0),
        || karatsuba(fork, a1, b1),
        || karatsuba(fork, &add(a0, a1), &add(b0, b1)),
    );
    let mut product = [&low[..], &high[..]].concat();
    for i in 0..n {
        product[n / 2 + i] += mixed[i] - low[i] - high[i];
    }
    product
}

fn add(a: &[Coefficient], b: &[Coefficient]) -> Vec<Coefficient> {
    a.iter().zip(b).map(|(x, y)| x + y).collect()
}

fn polynomial(n: usize, seed: u64) -> Vec<Coefficient> {
    (0..n as u64).map(|i| Wrapping(i ^ seed) * Wrapping(0x9E37_79B9_7F4A_7C15)).collect()
}

fn main() -> Result<(), recurve::Error> {
    let results =
        Experiment::new("multiplication", |n, seed| (polynomial(n, seed), polynomial(n, !seed)))
            .sizes(doubling(64..=32_768))
            .unit("coefficients")
            .reads("schoolbook", |(a, b)| schoolbook(a, b))
            .theory("n^2")
            .recursion("karatsuba", 512, recursion!(|fork, (a, b)| karatsuba(fork, a, b)))
            .theory("T(n) = 3T(n/2) + n")
            .operations("multiplications")
            .run()?;
    println!("{results}");
    results.save("target/karatsuba")?;
    println!("Results and plots: target/karatsuba");
    Ok(())
}
