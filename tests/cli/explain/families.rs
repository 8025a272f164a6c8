//! `recurve explain`, held to answers that are worked out here in the plainest way.

use std::f64::consts::TAU;

use serde_json::{Value, json};

use crate::common::{Ran, Scratch};

fn run(line: &str, input: &str) -> Ran {
    let words = ["explain"].into_iter().chain(line.split(' '));
    Scratch::new().pipe(&Vec::from_iter(words), input.as_bytes())
}

fn explained(line: &str, input: &str) -> Value {
    run(&format!("{line} --json"), input).ends(0, &[]).json()
}

/// `n` numbers from −9 to 9, with many ties.
fn numbers(n: usize, seed: i64) -> Vec<i64> {
    (0..n as i64).map(|i| (i * i * i * 31 + i * seed * 7 + seed * seed) % 1009 % 19 - 9).collect()
}

#[test]
fn every_family_of_the_catalogue_has_text_a_drawing_and_a_page() {
    let dir = Scratch::new();
    let catalogue = dir.run("list --json", &[]).json();
    let families = catalogue["experiments"].as_array().or(catalogue.as_array()).unwrap();
    assert!(families.len() >= 12);
    for family in families.iter().map(|entry| entry["name"].as_str().unwrap()) {
        for size in ["", "--size 2", "--size 4 --depth 0", "--size 4 --seed 9"] {
            let line = format!("explain {family} {size} --svg a.svg --html a.html");
            let text = dir.run(&line, &[]).ends(0, &[]).out;
            roxmltree::Document::parse(&dir.read("a.svg")).unwrap();
            // The heading is the title, a colon and the answer. The page keeps the answer for later.
            let (title, _) = text.lines().next().unwrap().split_once(": ").unwrap();
            let title = title.replace('\'', "&#39;");
            assert!(dir.read("a.html").contains(&format!("<title>{title}</title>")), "{line}");
            assert!(!dir.read("a.svg").contains("NaN"), "{line}");
        }
    }
}

#[test]
fn quicksort_and_selection_agree_with_a_sort() {
    for n in [1, 2, 3, 8, 30, 64, 300] {
        let (values, mut sorted) = (numbers(n, 3), numbers(n, 3));
        sorted.sort_unstable();
        let found = explained("quicksort", &format!("{values:?}"));
        assert_eq!(found["answer"], json!(sorted));
        // The comparisons are recorded, and the ranges come from the partitions that are shown.
        for call in found["explanation"]["calls"].as_array().unwrap() {
            let [start, end, comparisons] =
                ["start", "end", "comparisons"].map(|key| call[key].as_u64().unwrap());
            assert_eq!(comparisons, (end - start).saturating_sub(1), "{call}");
        }
        for rank in [0, n / 3, n - 1] {
            let found = explained(&format!("selection --rank {rank}"), &format!("{values:?}"));
            assert_eq!(found["answer"], sorted[rank]);
            for call in found["explanation"]["calls"].as_array().unwrap() {
                assert_eq!(call["comparisons"], 2 * call["size"].as_u64().unwrap());
            }
        }
    }
    run("quicksort", "0.5 -1.25 0.25").ends(0, &["-1.25 | 0.25 | 0.5"]);
}

#[test]
fn karatsuba_shows_its_three_products_in_decimal_digits() {
    let steps =
        ["low: 34 × 78", "high: 12 × 56", "differences: 22 × 22", "2652 + 672 − 484", "= 7006652"];
    run("karatsuba", "1234 × 5678").ends(0, &steps);
    let long = format!("1{} {}", "0".repeat(63), "9".repeat(20));
    run("karatsuba --json", &long)
        .ends(0, &[&format!("\"answer\":{}{},", "9".repeat(20), "0".repeat(63))]);
}

#[test]
fn strassen_agrees_with_rows_times_columns() {
    for n in [1, 2, 3, 4, 7] {
        let (a, b) = (numbers(n * n, 1), numbers(n * n, 2));
        let entry =
            |at: usize| (0..n).map(|k| a[at / n * n + k] * b[k * n + at % n]).sum::<i64>() as f64;
        let product = Vec::from_iter((0..n * n).map(entry));
        let text = format!("{:?} {:?}", Vec::from_iter(a.chunks(n)), Vec::from_iter(b.chunks(n)));
        assert_eq!(
            explained("strassen --depth 2", &text)["answer"],
            json!(Vec::from_iter(product.chunks(n)))
        );
    }
    let steps = [
        "= 5 × 13",
        "= 7 × 5",
        "= 1 × (-2)",
        "= 4 × 2",
        "= 3 × 8",
        "= 2 × 11",
        "= -2 × 15",
        "65 + 8 − 24 + (-30)",
    ];
    run("strassen", "1 2\n3 4\n\n5 6\n7 8").ends(0, &steps);
}

#[test]
fn the_transform_is_that_of_the_definition() {
    for n in [1, 2, 8, 256] {
        let signal = numbers(n, 5);
        let found = explained("fft", &format!("{signal:?}"));
        for k in 0..n {
            let part = |of: fn(f64) -> f64| -> f64 {
                (0..n).map(|j| signal[j] as f64 * of(-TAU * (j * k) as f64 / n as f64)).sum()
            };
            let [re, im] = [0, 1].map(|at| found["answer"][k][at].as_f64().unwrap());
            assert!((re - part(f64::cos)).hypot(im - part(f64::sin)) < 1e-8);
        }
    }
    run("fft", "1 2 3 4").ends(0, &["X = 10, -2+2i, -2, -2-2i", "w = -i"]);
}

#[test]
fn the_closest_pair_is_that_of_all_pairs() {
    for n in [2, 3, 4, 11, 40, 200] {
        let points = Vec::from_iter(
            numbers(n, 4).into_iter().zip(0..).map(|(x, i)| (x * 9 + i % 7, i * 37 % 211)),
        );
        let distances = (0..n).flat_map(|i| (0..i).map(move |j| (i, j))).map(|(i, j)| {
            ((points[i].0 - points[j].0) as f64).hypot((points[i].1 - points[j].1) as f64)
        });
        let found = explained("closest-pair", &format!("{points:?}"));
        assert_eq!(found["answer"]["distance"], distances.fold(f64::MAX, f64::min));
    }
    let across = "0 0\n4 5\n5 5\n9 0";
    run("closest-pair", across).ends(0, &["try B–C, 1 apart", "closer, so d = 1"]);
    run("closest-pair --svg -", across).ends(0, &["class=\"strip\""]);
    assert!(
        !run("closest-pair --svg -", "1 1\n1 1\n1 1\n1 1")
            .ends(0, &["0 apart"])
            .out
            .contains("NaN")
    );
}

#[test]
fn a_board_is_searched_by_minimax() {
    assert_eq!(
        explained("tictactoe", "xx.oo....")["answer"],
        json!({ "move": "c1", "value": 100 })
    );
    run("reversi --size 1", "f5").ends(0, &["MAX has 3 moves"]);
}

#[test]
fn bad_input_is_refused_with_its_reason() {
    let sorted = format!("{:?}", Vec::from_iter(0..500));
    for (line, input, reason) in [
        ("fft", "1 2 3", "power of two"),
        ("selection --rank 3", "1 2 3", "ranks are 0 to 2"),
        ("quicksort --rank 1", "1 2 3", "--rank goes with"),
        ("quicksort", &sorted, "worst case"),
        ("quicksort -", "", "standard input"),
        ("quicksort --size 0", "", "limit"),
        ("quicksort - --size 3", "1 2", "does not go with a file"),
        ("karatsuba", "12", "two whole numbers"),
        ("strassen", "1 2\n3 4\n5 6\n7", "line 4"),
        ("strassen --size 99", "", "limit of 1 to 16"),
        ("closest-pair", "1 2", "2 to 2000 points"),
        ("game-tree --size 6", "", "power of two"),
        ("hanoi 3", "", "pipe it in"),
        ("hanoi", "three", "number of disks"),
        ("fft --svg a.png", "", ".png"),
    ] {
        assert_eq!(run(line, input).ends(2, &[reason]).out, "");
    }
}

#[test]
fn small_points_are_not_rounded_away_and_leading_zeros_cost_nothing() {
    run("fft", "1000 0.25 0.5 0").ends(0, &["X = 1000.75, 999.5-0.25i, 1000.25, 999.5+0.25i"]);
    run("fft", "50000 1 0 0 0 0 0 0").ends(0, &["50000.71-0.71i"]);
    run("fft", "0 0").ends(0, &["X = 0, 0"]);
    run("karatsuba", "007 0008").ends(0, &["7 × 8 = 56", "took 1 multiplication of"]);
    run("karatsuba", "0 00").ends(0, &["0 × 0 = 0"]);
}
