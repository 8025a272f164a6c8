//! Counts the inversions of an array while it is sorted by merging, and explains the recursion: as
//! text, as a drawing and as a page that steps through it.
//!
//!     cargo run --example inversions
//!
//! The same function runs on rayon. There, `label` and `note` cost nothing.

use std::fs;

use recurve::Walkthrough;
use recurve::fork::{Fork, Parallel, record};

/// `items` in order, and the number of pairs that were out of order.
fn inversions(fork: impl Fork, items: &[u32]) -> (Vec<u32>, usize) {
    fork.label(|| format!("{items:?}"));
    if items.len() < 2 {
        return (items.to_vec(), 0);
    }
    let (left, right) = items.split_at(items.len() / 2);
    let ((left, in_left), (right, in_right)) =
        fork.join(items.len(), move || inversions(fork, left), move || inversions(fork, right));

    let (mut merged, mut across) = (Vec::with_capacity(items.len()), 0);
    let (mut i, mut j) = (0, 0);
    while i < left.len() && j < right.len() {
        fork.count(1);
        if right[j] < left[i] {
            fork.note(|| format!("{} overtakes {:?}", right[j], &left[i..]));
            across += left.len() - i;
            merged.push(right[j]);
            j += 1;
        } else {
            merged.push(left[i]);
            i += 1;
        }
    }
    merged.extend(left[i..].iter().chain(&right[j..]));

    let total = in_left + in_right + across;
    fork.label(|| format!("{in_left} + {in_right} + {across} = {total}"));
    (merged, total)
}

fn main() -> std::io::Result<()> {
    let items = [5, 2, 8, 6, 1, 7, 4, 3];
    let ((_, count), recording) = record(|fork| inversions(fork, &items));
    let title = format!("{count} inversions: left + right + across");
    let walkthrough = Walkthrough::new(title, &recording).operations("comparisons");
    println!("{walkthrough}\n");

    fs::create_dir_all("target")?;
    fs::write("target/inversions.svg", walkthrough.svg())?;
    fs::write("target/inversions.html", walkthrough.html())?;
    println!("The drawing and the page: target/inversions.svg, target/inversions.html");

    let reversed = Vec::from_iter((0..50_000).rev());
    let (_, count) = inversions(Parallel::with_grain(4096), &reversed);
    println!("On rayon, {} reversed numbers have {count} inversions.", reversed.len());
    Ok(())
}
