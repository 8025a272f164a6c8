//! Workloads of known growth. record.py describes the arguments.

use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::hint::black_box;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

type Call = Box<dyn FnMut() -> u64>;

fn random() -> u64 {
    static STATE: AtomicU64 = AtomicU64::new(1);
    let x = STATE.load(Relaxed).wrapping_add(0x9e37_79b9_7f4a_7c15);
    STATE.store(x, Relaxed);
    let x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb)
}

fn keys(n: usize) -> Vec<u64> {
    (0..n).map(|_| random() >> 24).collect()
}

/// Each call reads another window of a pool, so that the branch predictor cannot learn it.
fn reads(n: usize, work: fn(&[u64]) -> u64) -> Call {
    const SPARE: usize = 1 << 16;
    let pool = keys(n + SPARE);
    Box::new(move || work(black_box(&pool[random() as usize % SPARE..][..n])))
}

fn changed(keys: &[u64], change: fn(&mut [u64])) -> u64 {
    let mut copy = keys.to_vec();
    change(&mut copy);
    copy[0]
}

/// Runs `work` on both halves, on two threads from a grain on.
fn halves(keys: &[u64], work: fn(&[u64]) -> u64) -> u64 {
    if keys.len() < 1 << 15 {
        return work(keys);
    }
    let (left, right) = keys.split_at(keys.len() / 2);
    std::thread::scope(|scope| {
        let other = scope.spawn(|| work(left));
        work(right) ^ other.join().unwrap()
    })
}

fn digest(keys: &[u64]) -> u64 {
    keys.iter().fold(1, |sum, key| (0..4).fold(sum, |sum, _| (sum * 31 + key) % 1_000_000_007))
}

fn inversions(keys: &[u64]) -> u64 {
    (0..keys.len()).map(|i| keys[..i].iter().filter(|&&key| key > keys[i]).count() as u64).sum()
}

fn mergesort(keys: &[u64]) -> Vec<u64> {
    if keys.len() < 2 {
        return keys.to_vec();
    }
    let (left, right) = keys.split_at(keys.len() / 2);
    let (left, right, mut i, mut j) = (mergesort(left), mergesort(right), 0, 0);
    let next = |_| {
        let from_left = j == right.len() || i < left.len() && left[i] <= right[j];
        let (run, at) = if from_left { (&left, &mut i) } else { (&right, &mut j) };
        *at += 1;
        run[*at - 1]
    };
    (0..keys.len()).map(next).collect()
}

fn tournament(keys: &[u64]) -> u64 {
    let (left, right) = keys.split_at(keys.len() / 2);
    if left.is_empty() { right[0] } else { tournament(left).max(tournament(right)) }
}

/// Seven calls on half the size and quadratic work, as in Strassen's multiplication.
fn sevenfold(n: usize) -> u64 {
    let here = black_box(vec![1u64; n * n]).iter().sum();
    if n <= 8 { here } else { (0..7).map(|_| sevenfold(n / 2)).sum::<u64>() + here }
}

fn hanoi(disks: usize, from: u8, to: u8, moves: &mut Vec<(u8, u8)>) {
    if disks > 0 {
        hanoi(disks - 1, from, 3 - from - to, moves);
        moves.push((from, to));
        hanoi(disks - 1, 3 - from - to, to, moves);
    }
}

fn prepare(name: &str, n: usize) -> Call {
    match name {
        "ends" => reads(n, |v| v[0] + v[v.len() - 1]),
        "digits" => Box::new(move || {
            std::iter::successors(Some(n as u64), |&x| (x > 0).then(|| x / black_box(2))).sum()
        }),
        "btree_lookup" => {
            let tree = BTreeSet::from_iter(keys(n));
            Box::new(move || tree.contains(&(random() >> 24)).into())
        }
        "sum" => reads(n, |v| v.iter().sum()),
        "copy" => reads(n, |v| black_box(v.to_vec())[0]),
        "digest" => reads(n, digest),
        "digest_parallel" => reads(n, |v| halves(v, digest)),
        "tournament" => reads(n, tournament),
        "tournament_parallel" => reads(n, |v| halves(v, tournament)),
        "hash_set" => reads(n, |v| v.iter().collect::<HashSet<_>>().len() as u64),
        "linked_list" => reads(n, |v| v.iter().collect::<LinkedList<_>>().into_iter().sum()),
        "select" => reads(n, |v| changed(v, |v| _ = v.select_nth_unstable(v.len() / 2))),
        "sort" => reads(n, |v| changed(v, <[u64]>::sort)),
        "sort_unstable" => reads(n, |v| changed(v, <[u64]>::sort_unstable)),
        "mergesort" => reads(n, |v| mergesort(v)[0]),
        "mergesort_parallel" => reads(n, |v| halves(v, |v| mergesort(v)[0])),
        "heap" => reads(n, |v| BinaryHeap::from(v.to_vec()).into_sorted_vec()[0]),
        "btree" => reads(n, |v| {
            let mut tree = BTreeSet::new();
            v.iter().filter(|&key| tree.insert(key)).count() as u64
        }),
        "hash_counts" => reads(n, |v| {
            let mut counts = HashMap::new();
            v.iter().for_each(|key| *counts.entry(key % v.len() as u64).or_insert(0) += 1);
            counts.len() as u64
        }),
        "hash_strings" => {
            reads(n, |v| v.iter().map(u64::to_string).collect::<HashSet<_>>().len() as u64)
        }
        "ring" => reads(n, |v| {
            let mut ring = VecDeque::new();
            v.iter().for_each(|&key| if key % 2 == 0 { ring.push_back(key) } else { ring.push_front(key) });
            ring.into_iter().sum()
        }),
        "next_greater" => reads(n, |v| {
            let mut stack = Vec::new();
            for &key in v {
                while stack.pop_if(|top| *top < key).is_some() {}
                stack.push(key);
            }
            stack.len() as u64
        }),
        "btree_counts" => reads(n, |v| {
            let mut counts = BTreeMap::new();
            v.iter().for_each(|key| *counts.entry(key % v.len() as u64).or_insert(0) += 1);
            counts.len() as u64
        }),
        "sort_strings" => reads(n, |v| {
            let mut words = Vec::from_iter(v.iter().map(u64::to_string));
            words.sort();
            words[0].len() as u64
        }),
        "searches" => reads(n, |v| {
            let sorted = Vec::from_iter(0..v.len() as u64);
            v.iter().filter_map(|key| sorted.binary_search(&(key % 1_000_000)).ok()).count() as u64
        }),
        "heap_pushes" => reads(n, |v| {
            let mut heap = BinaryHeap::new();
            v.iter().for_each(|&key| heap.push(key));
            std::iter::from_fn(|| heap.pop()).fold(0, |hash, key| hash >> 1 ^ key)
        }),
        "closest_pair" => reads(n, |v| {
            let gaps = |i: usize| v[..i].iter().map(move |key| key.abs_diff(v[i]));
            (0..v.len()).flat_map(gaps).min().unwrap()
        }),
        "sorted_inserts" => reads(n, |v| {
            let mut sorted: Vec<u64> = Vec::new();
            for &key in v {
                sorted.insert(sorted.iter().take_while(|&&other| other < key).count(), key);
            }
            sorted[0]
        }),
        "groups" => reads(n, |v| {
            let mut groups: HashMap<u64, Vec<u64>> = HashMap::new();
            v.iter().for_each(|&key| groups.entry(key % (v.len() as u64 / 4)).or_default().push(key));
            groups.len() as u64
        }),
        "hash_lookups" => reads(n, |v| {
            let all: HashSet<_> = v.iter().collect();
            v.iter().filter(|&key| all.contains(&(key ^ 1))).count() as u64
        }),
        "boxes" => reads(n, |v| black_box(Vec::from_iter(v.iter().map(Box::new))).len() as u64),
        "parse" => reads(n, |v| {
            let text = Vec::from_iter(v.iter().map(u64::to_string)).join(" ");
            text.split(' ').filter_map(|word| word.parse::<u64>().ok()).sum()
        }),
        "sort_by_digits" => reads(n, |v| changed(v, |v| v.sort_by_key(|key| key.reverse_bits()))),
        "btree_churn" => reads(n, |v| {
            let mut tree: BTreeSet<_> = v.iter().collect();
            v.iter().filter(|&key| tree.remove(key)).count() as u64
        }),
        "ranks" => reads(n, |v| {
            let mut sorted = v.to_vec();
            sorted.sort_unstable();
            v.iter().map(|key| sorted.partition_point(|other| other < key) as u64).sum()
        }),
        "rising_runs" => reads(n, |v| {
            let mut longest: Vec<u64> = Vec::new();
            for key in v {
                let before = v.iter().zip(&longest).filter(|(other, _)| *other < key);
                longest.push(1 + before.map(|(_, &length)| length).max().unwrap_or(0));
            }
            longest[v.len() - 1]
        }),
        "inversions" => reads(n, inversions),
        "contains" => reads(n, |v| v.iter().filter(|&key| v.contains(&(key + 1))).count() as u64),
        "sevenfold" => Box::new(move || sevenfold(n)),
        "slices" => reads(n, |v| {
            let sums = |end| (0..end).map(move |start| v[start..end].iter().sum());
            (0..v.len()).flat_map(sums).max().unwrap()
        }),
        "hanoi" => Box::new(move || {
            let mut moves = Vec::new();
            hanoi(n, 0, 2, &mut moves);
            black_box(moves).len() as u64
        }),
        _ => panic!("no workload is called {name}"),
    }
}

fn main() {
    let args: Vec<String> = std::env::args().collect();
    let shortest: f64 = args[2].parse().unwrap();
    for repeats in args[3..].chunk_by(|a, b| a == b) {
        let mut call = prepare(&args[1], repeats[0].parse().unwrap());
        for _ in repeats {
            let mut batches = (0..).map(|k| 4u32.pow(k)).map(|calls| {
                let start = Instant::now();
                (0..calls).for_each(|_| _ = black_box(call()));
                (start.elapsed().as_secs_f64(), f64::from(calls))
            });
            let (took, calls) = batches.find(|&(took, _)| took >= shortest).unwrap();
            println!("{:e}", took / calls);
        }
    }
}
