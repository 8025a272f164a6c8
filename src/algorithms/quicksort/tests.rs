use super::adversary::Adversary;
use super::*;
use crate::algorithms::fork::{Parallel, Sequential, trace};
use crate::seeded::Seeded;

const SMALL: Parallel = Parallel::with_grain(100);

#[test]
fn every_variant_sorts_as_std_does() {
    let mut random = Seeded::new(1);
    for n in (0..140).chain([255, 256, 257, 700]) {
        for distinct in [1, 2, 20, usize::MAX] {
            let shuffled: Vec<usize> = (0..n).map(|_| random.below(distinct)).collect();
            let mut sorted = shuffled.clone();
            sorted.sort_unstable();
            let reversed = sorted.iter().rev().copied().collect();
            type Sort<'a> = &'a dyn Fn(&mut [usize]);
            let sorts: [Sort; 9] = [
                &|items| textbook(Sequential, items),
                &|items| textbook(Parallel::with_grain(100), items),
                &super::textbook::quicksort,
                &|items| tuned::sort(items, 1, 30),
                &|items| tuned::sort(items, CUTOFF, 1),
                &|items| tuned::par_sort(SMALL, SMALL, items, CUTOFF, 30),
                &|items| tuned(items, 0),
                &|items| tuned(items, CUTOFF),
                &|items| tuned(items, usize::MAX),
            ];
            for input in [&shuffled, &sorted, &reversed] {
                for (number, sort) in sorts.iter().enumerate() {
                    let mut items = input.clone();
                    sort(&mut items);
                    assert_eq!(items, sorted, "sort {number}, n = {n}, {distinct} keys");
                }
            }
        }
    }
}

#[test]
fn sorted_input_is_quadratic_on_a_small_stack() {
    const N: u64 = 4000;
    let counts = || {
        let mut items = Vec::from_iter(0..N as usize);
        trace(GRAIN, |fork| textbook(fork, &mut items)).1.work
    };
    let thread = std::thread::Builder::new().stack_size(192 << 10).spawn(counts);
    assert_eq!(thread.unwrap().join().unwrap(), N * (N - 1) / 2);
}

/// The mean over all orders is 2(n + 1)Hₙ − 4n, which is 10.3 for n = 6.
#[test]
fn the_mean_count_is_that_of_the_analysis() {
    let comparisons = |mut number: usize| {
        let mut items = Vec::new();
        for item in 0..6 {
            items.insert(number % (item + 1), item);
            number /= item + 1;
        }
        trace(GRAIN, |fork| textbook(fork, &mut items)).1.work
    };
    assert_eq!((0..720).map(comparisons).sum::<u64>(), 72 * 103);
}

#[test]
fn an_adversary_cannot_make_the_tuned_sort_quadratic() {
    let n = 1 << 12;
    let adversary = Adversary::new(n);
    let mut items = adversary.items();
    tuned(&mut items, CUTOFF);
    assert!(items.is_sorted_by_key(|item| item.value()));
    let per_level = adversary.comparisons.get() / (12 * n);
    assert!((3..8).contains(&per_level), "{per_level} n log n");
}

/// Integers of each width and sign, and other types of the same widths, which must not pass for
/// them.
#[test]
fn the_tuned_sorts_keep_the_order_of_each_type() {
    fn check<T: Ord + Clone + Send + Sync>(n: usize, item: fn(u64) -> T) {
        let mut random = Seeded::new(n as u64);
        for mask in [u64::MAX, 0x8000_0000_8000_8081] {
            let input = Vec::from_iter((0..n).map(|_| item(random.next_u64() & mask)));
            let mut sorted = input.clone();
            sorted.sort_unstable();
            for sort in [tuned, par_tuned] {
                let mut items = input.clone();
                sort(&mut items, CUTOFF);
                assert!(items == sorted, "{n} of {}", std::any::type_name::<T>());
            }
        }
    }
    rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap().install(|| {
        macro_rules! check {
            ($($integer:ty),*) => {$(check(9001, |bits| bits as $integer);)*};
        }
        check!(i8, u8, i16, u16, i32, u32, isize);
        check(POOL_BYTES / 8 + 5, |bits| bits);
        check(POOL_ITEMS + 5, |bits| std::cmp::Reverse(bits as u32));
        check(500, |bits| &[3, 1, 2][bits as usize % 3]);
    });
}
