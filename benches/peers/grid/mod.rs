//! The sorts against std's, over every element, size and pattern.

mod patterns;
mod race;

use recurve::mergesort::{sort, sort_by, sort_by_key};

use crate::figures::Line;
use crate::row::figure;
use patterns::{PATTERNS, Source};
use race::{Sort, race};

const SIZES: [usize; 7] = [20, 50, 100, 900, 10_000, 300_000, 10_000_000];

/// A short input is one of many different ones, so that the branch predictor cannot learn it.
const FEWEST_ITEMS: usize = 30_000;

/// Races `n` keys at a time as one kind of element. `None` where the element is too slow or too large for that size.
type Cell = Box<dyn Fn(&[u64], usize) -> Option<f64>>;

/// `make` turns a key and its place into an element, and keeps the keys' order.
fn element<T: Clone + PartialEq + 'static>(
    most: usize,
    make: fn(u64, u64) -> T,
    sorts: Vec<Sort<T>>,
) -> Cell {
    Box::new(move |keys, n| {
        let inputs = || Vec::from_iter(keys.iter().zip(0..).map(|(&key, place)| make(key, place)));
        (n <= most).then(|| race(&inputs(), n, &sorts))
    })
}

/// Numbers are held against the quicker of std's two sorts.
macro_rules! number {
    ($most:expr, $make:expr, $order:expr) => {
        element($most, $make, vec![sort, |v| v.sort_by($order), |v| v.sort_unstable_by($order)])
    };
}

fn record<const WORDS: usize>(most: usize) -> Cell {
    let make = |key, place| std::array::from_fn(|word| if word == 0 { key } else { place });
    let sorts: [Sort<[u64; WORDS]>; 2] =
        [|v| sort_by_key(v, |record| record[0]), |v| v.sort_by_key(|record| record[0])];
    element(most, make, sorts.into())
}

fn elements() -> [(&'static str, Cell); 8] {
    let (all, not_the_largest) = (usize::MAX, 300_000);
    let words: [Sort<u32>; 2] = [|v| sort_by(v, u32::cmp), |v| v.sort()];
    let strings: [Sort<String>; 2] = [|v| sort_by(v, String::cmp), |v| v.sort()];
    [
        ("`sort`, i32", number!(all, |key, _| (key >> 32) as i32 ^ i32::MIN, i32::cmp)),
        ("`sort`, u64", number!(all, |key, _| key, u64::cmp)),
        (
            "`sort`, f64",
            number!(not_the_largest, |key, _| (key as i64 ^ i64::MIN) as f64, f64::total_cmp),
        ),
        ("`sort_by`, u32", element(all, |key, _| (key >> 32) as u32, words.into())),
        ("`sort_by_key`, 16 bytes", record::<2>(not_the_largest)),
        ("`sort_by_key`, 64 bytes", record::<8>(not_the_largest)),
        ("`sort_by_key`, 256 bytes", record::<32>(not_the_largest)),
        (
            "`sort_by`, strings",
            element(not_the_largest, |key, _| format!("{key:016x}"), strings.into()),
        ),
    ]
}

/// Prints how many times as fast as std each cell is. Returns the geometric mean and the worst cell for
/// each kind of element.
pub(crate) fn run() -> Vec<Line> {
    let elements = elements();
    let mut rows = vec![[const { Vec::new() }; SIZES.len()]; elements.len()];
    for (size, n) in SIZES.into_iter().enumerate() {
        for (_, pattern) in PATTERNS {
            let mut source = Source::new(n as u64);
            let keys =
                Vec::from_iter((0..FEWEST_ITEMS.div_ceil(n)).flat_map(|_| pattern(n, &mut source)));
            for ((_, cell), rows) in elements.iter().zip(&mut rows) {
                rows[size].extend(cell(&keys, n));
            }
        }
    }
    println!("\n| Against std | n | {} |", PATTERNS.map(|(name, _)| name).join(" | "));
    println!("|---|{}", "--:|".repeat(PATTERNS.len() + 1));
    for ((name, _), rows) in elements.iter().zip(&rows) {
        for (n, row) in SIZES.iter().zip(rows).filter(|(_, row)| !row.is_empty()) {
            println!(
                "| {name} | {n} | {} |",
                Vec::from_iter(row.iter().copied().map(figure)).join(" | ")
            );
        }
    }
    let summary = |((name, _), rows): (&(&str, Cell), &[Vec<f64>; SIZES.len()])| {
        let cells = rows.concat();
        let worst = cells.iter().copied().fold(f64::INFINITY, f64::min);
        let mean = (cells.iter().map(|ratio| ratio.ln()).sum::<f64>() / cells.len() as f64).exp();
        [name.to_string(), "std".into(), format!("{}, {}", figure(mean), figure(worst))]
    };
    elements.iter().zip(&rows).map(summary).collect()
}
